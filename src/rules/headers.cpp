#include "rules/headers.h"

#include "rules/common/rows.h"

#include <llvm/ADT/StringExtras.h>

namespace hipshift::rules {

const FindingKind HeaderNotTranslated{
    .id = "header-not-translated",
    .severity = Severity::Warning,
    .summary = "an #include reaches a header with CUDA code that lies outside the given paths",
    .advice = "Translate a folder that holds this header too, or name its folder as another path.",
    .why = "The header stays CUDA. It may not compile, or it may compile and be wrong: hipcc does "
           "not define __CUDA_ARCH__, so a test of it takes the other branch in device code.",
    .before = "hipshift translate project/app -o out    # app includes ../common/math.cuh",
    .after = "hipshift translate project -o out"};

const FindingKind UnknownInclude{
    .id = "include-by-macro",
    .severity = Severity::Warning,
    .summary = "a macro names the header of an #include, and hipshift can't follow or rewrite it",
    .advice = "Give hipshift the macro's value with -D, as the build does.",
    .why = "If the header has CUDA code and no ending such as .h or .cuh, or lies outside the "
           "tree, it is not translated.",
    .before = "hipshift translate src -o out    # main.cu has `#include BACKEND`",
    .after = "hipshift translate src -o out -D 'BACKEND=\"fast.inc\"'"};

namespace {

/// Gives the name that the tables have for a header. One that is named by its place in the toolkit,
/// as in "/usr/local/cuda/include/cuda_runtime.h", is still that header.
StringRef tableName(const Include &include, const Table &table) {
  const StringRef path = include.path;
  const size_t folder = path.rfind("/include/");
  if (folder == StringRef::npos || !table.header(path).empty())
    return path;
  const StringRef name = path.substr(folder + StringRef("/include/").size());
  return path.starts_with("/") && !table.header(name).empty() ? name : path;
}

/// Whether a unit that holds the file has a `using namespace`, other than that for `std`.
bool isNearUsedNamespace(const File &file) {
  return llvm::any_of(file.index.filesNear(file.visible.file()).list(), [&](FileId id) {
    return !file.index.files[id].facts.usedNamespaces.empty();
  });
}

void mapHeader(const Include &include, IncludeLine &line, const File &file, RuleOutput &out) {
  const TokenId at = line.directive->operand();
  const StringRef name = tableName(include, file.table);
  const Choice choice = file.choose(file.table.header(name), at, [](const Row &) { return true; });
  if (!choice.row || !useRow(choice, name, at, file, out))
    return;
  std::string hip = choice.row->replacement(name);
  if (hip == "<hiprand/hiprand_kernel.h>" && isNearUsedNamespace(file))
    hip = "\"hipshift/rand_kernel.h\"";
  if (hip == "<" + include.path + ">")
    return;
  SmallVector<StringRef> headers;
  if (hip != "drop")
    llvm::SplitString(hip, headers, " ");
  if (!headers.empty() && file.indexed.reach & ReachC)
    headers.insert(headers.begin(), "\"hipshift/platform.h\"");
  line.headers.assign(headers.begin(), headers.end());
  line.mapped = true;
}

void reportIfUntranslated(const Include &include, TokenId at, const File &file, RuleOutput &out) {
  const std::string &header = file.index.files[include.target].untranslatedCuda;
  if (!header.empty())
    out.report(HeaderNotTranslated, at,
               "'" + header +
                   "' has CUDA code, and is not translated: it is outside the paths given");
}

void translateWrittenOut(const Include &include, IncludeLine &line, const File &file,
                         RuleOutput &out) {
  if (include.target == NoFile)
    return mapHeader(include, line, file, out);
  reportIfUntranslated(include, line.directive->operand(), file, out);
  const std::string spelled = line.headers[0];
  if (file.options.rename)
    line.headers[0] = renamed(StringRef(spelled).drop_back()) + spelled.back();
}

/// Matches `#ifdef PLUGIN` around `#include PLUGIN`, which most builds never take.
bool isOptionalHook(const Directive &directive, const Syntax &syntax) {
  const Tokens &tokens = syntax.tokens;
  const Branch &branch = syntax.branches[syntax.branchAt(tokens[directive.operand()].offset)];
  return branch.directive &&
         tokens.holds(branch.directive->tokens, tokens.text(directive.operand()));
}

/// `includes` has each header that the macro may name.
void translateNamedByMacro(ArrayRef<Include> includes, IncludeLine &line, const File &file,
                           RuleOutput &out) {
  const Directive &directive = *line.directive;
  const TokenId at = directive.operand();
  const StringRef macro = file.tokens.text(at);
  if (includes.empty() && file.isNvcc() && file.tokens.isName(at)) {
    const bool isHook = isOptionalHook(directive, file.syntax);
    if (!isHook || out.isFirst(UnknownInclude.id, file.tokens[at].offset))
      out.report({&UnknownInclude, file.tokens[at].offset,
                  ("cannot tell which header '" + macro + "' names").str(), "",
                  isHook ? Severity::Note : Severity::Warning});
  }
  const bool isTheOnlyOne =
      includes.size() == 1 && file.regions.expansions({at, directive.tokens.end}).size() == 1;
  for (const Include &include : includes) {
    const bool isRenamed = file.options.rename && renamed(include.path) != include.path;
    IncludeLine mapped = line;
    if (include.target == NoFile)
      mapHeader(include, mapped, file, out);
    else
      reportIfUntranslated(include, at, file, out);
    if (mapped.mapped && isTheOnlyOne)
      line = std::move(mapped);
    else if (mapped.mapped || (isRenamed && include.target != NoFile))
      out.report(UnknownInclude, at,
                 "'" + macro + "' may name '" + include.path + "', which has another name on ROCm",
                 "Write out an #include for each header, under an #if, and translate again.");
  }
}

} // namespace

std::vector<IncludeLine> translateIncludes(const File &file, RuleOutput &out) {
  std::vector<IncludeLine> lines;
  for (const Directive &directive : file.tokens.directives) {
    const TokenId name = directive.operand();
    if (directive.kind != DirectiveKind::Include || name >= directive.tokens.end)
      continue;
    const uint32_t offset = file.tokens[name].offset;
    if (file.regions.at(offset) == Region::Nvidia)
      continue;
    const auto found =
        std::ranges::equal_range(file.indexed.facts.includes, offset, {}, &Include::offset);
    const ArrayRef<Include> includes(std::to_address(found.begin()), found.size());
    const bool isWrittenOut = file.tokens.is(name, TokenKind::Header) && includes.size() == 1;
    const bool isCudas = includes.size() == 1 && includes.front().target == NoFile;
    // A support header stands where one of CUDA's stood before an earlier translation.
    const bool isSupport = llvm::any_of(includes, [&](const Include &include) {
      return include.target != NoFile && file.index.files[include.target].facts.isSupport;
    });
    IncludeLine line{.directive = &directive, .isProjects = !isCudas && !isSupport};
    if (isWrittenOut)
      line.headers = {file.tokens.text(name).str()};
    if (out.isEditable(offset) && isWrittenOut)
      translateWrittenOut(includes.front(), line, file, out);
    else if (out.isEditable(offset))
      translateNamedByMacro(includes, line, file, out);
    if (isWrittenOut || !includes.empty())
      lines.push_back(std::move(line));
  }
  return lines;
}

std::string nameBeforeRename(StringRef path) {
  return path.consume_back(".hip") ? path.str() + ".cu" : path.str();
}

std::string renamed(StringRef path) {
  return fileTypeOf(path) == FileType::Cuda ? (path.drop_back(2) + "hip").str() : path.str();
}

} // namespace hipshift::rules
