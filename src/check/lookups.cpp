#include "check/lookups.h"

#include "buildfiles/command_line.h"
#include "check/diagnostics.h"
#include "core/paths.h"
#include "core/words.h"
#include "mappings/support_headers.h"

#include <llvm/ADT/StringExtras.h>

namespace hipshift {
namespace {

/// Clang writes `\` before `\` and `"`, and `\n` for a line end.
std::string unescaped(StringRef line) {
  std::string path;
  for (size_t at = 0; at < line.size(); ++at) {
    const bool isEscape = line[at] == '\\' && at + 1 < line.size();
    at += isEscape ? 1 : 0;
    path += isEscape && line[at] == 'n' ? '\n' : line[at];
  }
  return path;
}

void addCommand(ArrayRef<std::string> words, Lookups &lookups) {
  for (const CommandLine::Argument &argument : readCommandLine(words, /*isNvcc=*/false).arguments) {
    if (StringRef word = argument.text; word.consume_front("@")) {
      lookups.files.insert(word.str());
    } else if (argument.value && isIncludeFlag(word)) {
      lookups.folders.insert(*argument.value);
    }
  }
}

/// A quoted name is looked for beside the file that includes it, before any other folder.
void addProjectFile(const std::string &path, Lookups &lookups) {
  lookups.folders.insert(folderOf(path).str());
  const std::string text = llvm::expectedToOptional(readFile(path)).value_or("");
  const bool isOurs = isSupportHeader(path, text);
  for (std::string &name : headersTestedIn(text)) {
    lookups.awaitsHeader |= !isOurs;
    lookups.isPartial |= name.empty();
    lookups.names.insert(std::move(name));
  }
  lookups.isPartial |= StringRef(text).contains("#embed") || StringRef(text).contains(".incbin");
}

} // namespace

bool Lookups::anyPlace(llvm::function_ref<bool(StringRef)> test) const {
  std::string path;
  for (const std::string &folder : folders)
    for (const std::string &name : names) {
      path.assign(folder).append("/").append(name);
      if (test(name.starts_with('/') ? name : path))
        return true;
    }
  return false;
}

std::vector<std::string> environmentToListHeaders(StringRef listPath) {
  return {"CC_PRINT_HEADERS=1", "CC_PRINT_HEADERS_FILE=" + listPath.str()};
}

std::optional<std::set<std::string>> readHeaderList(StringRef listPath) {
  const std::optional<std::string> list = llvm::expectedToOptional(readFile(listPath));
  if (!list)
    return std::nullopt;
  std::set<std::string> files;
  for (const StringRef line : llvm::split(*list, '\n'))
    if (!line.empty())
      files.insert(unescaped(line));
  return files;
}

std::vector<std::string> headersTestedIn(StringRef text) {
  std::vector<std::string> names;
  for (StringRef rest : llvm::drop_begin(llvm::split(text, "__has_include"))) {
    rest = rest.drop_while(isNameCharacter).ltrim(" \t");
    if (!rest.consume_front("("))
      continue;
    rest = rest.ltrim(" \t");
    const bool isWrittenOut = rest.consume_front("<") || rest.consume_front("\"");
    names.push_back(isWrittenOut ? rest.substr(0, rest.find_first_of(">\"\n")).str() : "");
  }
  return names;
}

SmallVector<StringRef> namesIn(StringRef file, const std::set<std::string> &folders) {
  SmallVector<StringRef> names;
  for (const StringRef folder : folders)
    if (StringRef rest = file; rest.consume_front(folder.rtrim('/')) && rest.consume_front("/"))
      names.push_back(rest);
  return names;
}

Lookups findLookups(std::set<std::string> headers, ArrayRef<std::string> words,
                    ArrayRef<std::string> systemFolders, StringRef log) {
  const std::set<std::string> system(systemFolders.begin(), systemFolders.end());
  Lookups lookups{.files = std::move(headers), .folders = system};
  lookups.files.insert(words.back());
  for (const std::string &file : lookups.files)
    if (namesIn(file, system).empty())
      addProjectFile(file, lookups);
  addCommand(words, lookups);
  for (std::string &name : headersMissedIn(log)) {
    lookups.awaitsHeader = true;
    lookups.names.insert(std::move(name));
  }
  for (const std::string &file : lookups.files)
    if (file != words.back())
      for (const StringRef name : namesIn(file, lookups.folders))
        lookups.names.insert(name.str());
  lookups.names.erase("");
  return lookups;
}

} // namespace hipshift
