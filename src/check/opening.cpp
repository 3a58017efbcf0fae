#include "check/opening.h"

#include "core/paths.h"
#include "frontend/lexer.h"
#include "mappings/support_headers.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

#include <set>

namespace hipshift {
namespace {

bool isStandardHeader(StringRef name) {
  constexpr StringRef OfC =
      "assert ctype errno fenv float inttypes limits locale math signal stdarg "
      "stdbool stddef stdint stdio stdlib string time wchar";
  constexpr StringRef Others =
      "algorithm any array atomic bitset chrono complex condition_variable deque exception "
      "filesystem fstream functional future initializer_list iomanip ios iosfwd iostream istream "
      "iterator limits list locale map memory mutex new numeric optional ostream queue random "
      "ratio regex set sstream stack stdexcept string string_view thread tuple type_traits "
      "typeinfo unordered_map unordered_set utility valarray variant vector "
      "fcntl.h strings.h sys/stat.h sys/time.h sys/types.h unistd.h"; // These are POSIX's.
  const auto lists = [](StringRef list, StringRef word) {
    return llvm::is_contained(llvm::split(list, ' '), word);
  };
  if (lists(Others, name))
    return true;
  return (name.consume_back(".h") || name.consume_front("c")) && lists(OfC, name);
}

/// These can be included twice, as a precompiled one is.
bool isRocmHeader(StringRef name) {
  return name.contains('/') &&
         oneOf(name.split('/').first, {"hip", "hipblas", "hipcub", "hipfft", "hiprand", "hipsolver",
                                       "hipsparse", "rocprim", "thrust"});
}

class Reader {
public:
  explicit Reader(ArrayRef<std::string> folders) : folders(folders) {}

  /// Tells whether the opening goes on after this file.
  bool read(const std::string &path) {
    const std::string real = realPath(path);
    // A second reading may take other branches, unless the file guards against it.
    if (!seen.insert(real).second)
      return guarded.contains(real);
    const std::optional<std::string> text = llvm::expectedToOptional(readFile(path));
    if (!text)
      return false;
    const Tokens tokens = lex(*text);
    const uint32_t code = tokens.code.empty() ? UINT32_MAX : tokens[tokens.code.begin].offset;
    const bool hasGuard = opensWithGuard(tokens);
    for (const Directive &directive : tokens.directives) {
      if (tokens[directive.tokens.begin].offset > code)
        return false;
      const bool isFirst = &directive == &tokens.directives.front();
      const bool isLast = &directive == &tokens.directives.back();
      if (isPragmaOnce(tokens, directive) || (hasGuard && isLast))
        guarded.insert(real);
      else if (!(hasGuard && isFirst) && !readDirective(tokens, directive, path))
        return false;
    }
    return tokens.code.empty();
  }

  std::vector<OpeningStep> steps;

private:
  static bool isPragmaOnce(const Tokens &tokens, const Directive &directive) {
    return tokens.is(directive.keyword(), "pragma") && tokens.is(directive.operand(), "once");
  }

  /// Matches `#ifndef A_H`, `#define A_H`, and an `#endif` as the last directive.
  bool opensWithGuard(const Tokens &tokens) const {
    const ArrayRef<Directive> all = tokens.directives;
    if (all.size() < 3 || !tokens.is(all[0].keyword(), "ifndef"))
      return false;
    const StringRef name = tokens.text(all[0].operand());
    return all[1].kind == DirectiveKind::Define && tokens.text(all[1].operand()) == name &&
           all.back().kind == DirectiveKind::Endif && !defined.contains(name.str());
  }

  bool readDirective(const Tokens &tokens, const Directive &directive, StringRef path) {
    const StringRef operand = tokens.text(directive.operand());
    if (directive.kind == DirectiveKind::Define) {
      defined.insert(operand.str());
      macros.push_back(operand.str());
      return true;
    }
    if (!tokens.is(directive.keyword(), "include") ||
        !tokens.is(directive.operand(), TokenKind::Header))
      return false;
    const StringRef name = operand.drop_front().drop_back();
    if (const std::string own = find(name, operand.starts_with("\"") ? folderOf(path) : "");
        !own.empty())
      return readProjects(own);
    if (isRocmHeader(name))
      steps.push_back({("<" + name + ">").str(), std::exchange(macros, {})});
    return isRocmHeader(name) || isStandardHeader(name);
  }

  bool readProjects(const std::string &path) {
    if (!isSupportHeader(path, llvm::expectedToOptional(readFile(path)).value_or("")))
      return read(path);
    steps.push_back({'"' + joinPath("", path) + '"', std::exchange(macros, {})});
    return true;
  }

  /// Gives the project's header of this name, or an empty path.
  std::string find(StringRef name, StringRef firstFolder) const {
    SmallVector<StringRef> searched(folders.begin(), folders.end());
    if (!firstFolder.empty())
      searched.insert(searched.begin(), firstFolder);
    for (const StringRef folder : searched)
      if (std::string path = (folder + "/" + name).str(); llvm::sys::fs::is_regular_file(path))
        return path;
    return "";
  }

  ArrayRef<std::string> folders;
  std::set<std::string> seen, guarded, defined;
  std::vector<std::string> macros;
};

} // namespace

std::vector<OpeningStep> readOpening(StringRef unit, ArrayRef<std::string> folders) {
  Reader reader(folders);
  reader.read(unit.str());
  return std::move(reader.steps);
}

} // namespace hipshift
