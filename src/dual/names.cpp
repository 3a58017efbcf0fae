#include "dual/names.h"

#include "core/words.h"
#include "frontend/lexer.h"
#include "mappings/choice.h"
#include "mappings/support_headers.h"
#include "syntax/conditions.h"
#include "syntax/expressions.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Regex.h>

namespace hipshift::dual {
namespace {

constexpr StringRef GetProperties = "cudaGetDeviceProperties";

/// A change that a macro could make.
struct Use {
  StringRef name;
  /// It is `#ifdef name` or `defined(name)`, and `value` is the macro that is tested in its place.
  bool isTest = false;
  std::string parameters, value;
};

TokenId tokenAt(uint32_t offset, const Tokens &tokens) {
  if (const TokenId id = tokens.codeFrom(offset);
      tokens.code.contains(id) && tokens[id].offset == offset)
    return id;
  const auto after = llvm::partition_point(tokens.directives, [&](const Directive &directive) {
    return tokens[directive.tokens.begin].offset <= offset;
  });
  if (after != tokens.directives.begin())
    for (TokenId id = std::prev(after)->tokens.begin; !tokens.isEnd(id); ++id)
      if (tokens[id].offset == offset)
        return id;
  return NoToken;
}

/// The preprocessor does not expand the name in `#define name`, `#pragma name` or `a##name`.
bool isExpanded(TokenId id, const Tokens &tokens) {
  const Directive *directive = tokens.directiveOf(id);
  if (!directive)
    return true;
  if (tokens.is(id - 1, "##") || tokens.is(id + 1, "##"))
    return false;
  return directive->kind == DirectiveKind::If || directive->kind == DirectiveKind::Elif ||
         (directive->kind == DirectiveKind::Define && id != directive->operand());
}

/// The preprocessor would take `f<a, b>(c)` for two arguments, and `__VA_ARGS__` for any number.
bool isOneMacroArgument(Span argument, const Tokens &tokens) {
  for (TokenId id = argument.begin; id < argument.end; ++id) {
    if (tokens.is(id, ',') || tokens.is(id, "...") || tokens.is(id, "__VA_ARGS__"))
      return false;
    if (tokens.is(id, '('))
      id = std::max(id, tokens[id].match);
  }
  return true;
}

/// Turns the rewrite of `cuMemFree(p)` to `hipFree((void *)p)` into `(_1)` and `hipFree((void
/// *)(_1))`.
std::optional<Use> useAsCall(TokenId name, const Edit &edit, const Tokens &tokens) {
  const std::optional<SmallVector<Span>> arguments = callArguments(tokens, name);
  if (!arguments || tokens[tokens[name + 1].match].end() != edit.range.end)
    return std::nullopt;
  SmallVector<std::string> parameters;
  for (const Span argument : *arguments) {
    if (!isOneMacroArgument(argument, tokens))
      return std::nullopt;
    parameters.push_back("_" + std::to_string(parameters.size() + 1));
  }
  Use use{.name = tokens.text(name), .parameters = "(" + llvm::join(parameters, ", ") + ")"};
  for (const Piece &piece : edit.pieces) {
    if (piece.source.empty()) {
      use.value += piece.text;
      continue;
    }
    // A piece holds arguments, or the commas and spaces between them.
    const auto isInPiece = [&](TokenId id) { return piece.source.contains(tokens.range(id)); };
    for (TokenId id = name + 1; id <= tokens[name + 1].match; ++id) {
      if (!isInPiece(id))
        continue;
      const auto *argument =
          llvm::find_if(*arguments, [&](Span each) { return each.contains(id); });
      if (argument == arguments->end()) {
        use.value += tokens.is(id, ',') ? ", " : tokens.text(id);
        continue;
      }
      if (id != argument->begin || !isInPiece(argument->end - 1))
        return std::nullopt;
      use.value += "(" + parameters[argument - arguments->begin()] + ")";
      id = argument->end - 1;
    }
  }
  // One use may have had brackets that another lacks.
  static const llvm::Regex alone("([(,<] ?)\\((_[0-9]+)\\)([,)>])");
  while (alone.match(use.value))
    use.value = alone.sub("\\1\\2\\3", use.value);
  return use;
}

/// Finds the one name that differs where `cub::BlockScan` becomes `hipcub::BlockScan`.
std::optional<Use> useInQualifiedName(TokenId first, const Edit &edit, const Tokens &tokens) {
  const std::string text = edit.pieces[0].text;
  const Tokens fresh = lex(text);
  std::optional<Use> use;
  TokenId id = first;
  for (TokenId other = fresh.code.begin; other < fresh.code.end; ++other, ++id) {
    if (tokens.text(id) == fresh.text(other))
      continue;
    if (use || !tokens.isName(id) || !fresh.isName(other) || !tokens.is(id + 1, "::"))
      return std::nullopt;
    use = Use{.name = tokens.text(id), .value = fresh.text(other).str()};
  }
  return tokens[id - 1].end() == edit.range.end ? use : std::nullopt;
}

std::optional<Use> useOf(const Change &change, const Tokens &tokens) {
  const Edit &edit = change.front();
  const TokenId name = change.size() == 1 ? tokenAt(edit.range.begin, tokens) : NoToken;
  if (!tokens.isName(name) || edit.range.empty() || !isExpanded(name, tokens))
    return std::nullopt;
  const bool isLiteral = edit.pieces.size() == 1 && edit.pieces[0].source.empty();
  std::optional<Use> use;
  if (isLiteral && edit.range == tokens.range(name))
    use = Use{tokens.text(name), isDefinedTest(tokens, name), "", edit.pieces[0].text};
  else if (isLiteral && tokens.is(name + 1, "::"))
    use = useInQualifiedName(name, edit, tokens);
  else
    use = useAsCall(name, edit, tokens);
  const bool fitsOneLine = use && use->value.find_first_of("\r\n") == std::string::npos;
  return fitsOneLine ? use : std::nullopt;
}

/// Matches the change of `properties.major`, `.minor` or `.warpSize` to CUDA's usual value.
bool readsFilledProperty(const Change &change, const Tokens &tokens) {
  const Edit &edit = change.front();
  if (change.size() != 1 || edit.pieces.empty())
    return false;
  const StringRef call = StringRef(edit.pieces.front().text).split('(').first;
  if (oneOf(call, {"HIPSHIFT_CAPABILITY_MAJOR", "HIPSHIFT_CAPABILITY_MINOR",
                   "HIPSHIFT_WARP_SIZE_OF", "hipshift::warp_size_of"}))
    return true;
  const StringRef text = tokens.text(edit.range);
  return call == "hipshift::cuda_properties" &&
         (text.ends_with("major") || text.ends_with("minor") || text.ends_with("warpSize"));
}

/// Gives `threadIdx`, or the like, if the change is there to give it CUDA's type.
StringRef indexOf(const Change &change, const Tokens &tokens) {
  const Edit &edit = change.front();
  return edit.aim == Aim::IndexType ? tokens.text(edit.range).take_while(isNameCharacter) : "";
}

/// Whether a file has the name only as the built-in variable, and not as in `dim3 blockDim(8, 8)`.
bool isOnlyBuiltIn(StringRef name, const DraftFile &file) {
  const Tokens &tokens = file.lexed->syntax.tokens;
  for (TokenId id = 0; id < tokens.all.size(); ++id) {
    if (!tokens.isName(id) || tokens.text(id) != name)
      continue;
    if (tokens.isMemberAccess(id - 1) || tokens.is(id - 1, "::") || !isExpanded(id, tokens))
      return false;
    const auto isOfThis = [&](const Change &change) {
      return change.front().aim == Aim::IndexType && change.front().range == tokens.range(id);
    };
    if (!tokens.is(id + 1, '.') && llvm::none_of(file.draft.changes, isOfThis))
      return false;
  }
  return true;
}

/// Adds the names that stand in a file's translation, in code that hipcc may compile.
void addRemainingNames(const Project &project, const DraftFile &file, llvm::StringSet<> &names) {
  const Syntax &syntax = file.lexed->syntax;
  const Regions regions = project.regionsOf(file.id, syntax);
  const Rendered rendered = render(syntax.tokens.source, file.draft.changes);
  const Tokens tokens = lex(rendered.text);
  for (TokenId id = 0; id < tokens.all.size(); ++id) {
    if (!tokens.isName(id) || names.contains(tokens.text(id)))
      continue;
    const Region region = regions.at(rendered.map.toSource(tokens[id].offset));
    // A condition is read even if its branch is not.
    const Directive *directive = tokens.directiveOf(id);
    const bool isCondition = directive && (directive->kind == DirectiveKind::If ||
                                           directive->kind == DirectiveKind::Elif);
    if (isCondition || (region != Region::Nvidia && region != Region::Dead))
      names.insert(tokens.text(id));
  }
}

/// These have CUDA's names only in their form for NVIDIA's platform, which no ROCm build reads.
bool isForNvidiaToo(StringRef macro) {
  return oneOf(macro,
               {"HIPSHIFT_CUDA_ARCH_AS", "HIPSHIFT_CUDA_VERSION_AS", "HIPSHIFT_CAPABILITY_MAJOR",
                "HIPSHIFT_CAPABILITY_MINOR", "HIPSHIFT_WARP_SIZE_OF", "HIPSHIFT_LAUNCH_BOUNDS"});
}

/// A macro of a support header's is expanded in the project's code, so the names in its body count
/// too.
void addNamesInSupportMacros(ArrayRef<DraftFile> files, llvm::StringSet<> &names) {
  std::set<std::string> headers;
  for (const DraftFile &file : files)
    for (const SpelledHeader &need : file.draft.needs)
      if (const StringRef name = supportHeaderName(need.header); !name.empty())
        addWithIncludes(name, headers);
  for (size_t before = 0; before != names.size();) {
    before = names.size();
    for (const std::string &header : headers) {
      const Tokens tokens = lex(supportHeaderText(header));
      for (const Directive &directive : tokens.directives) {
        const StringRef macro = tokens.text(directive.operand());
        if (directive.kind != DirectiveKind::Define || !names.contains(macro) ||
            isForNvidiaToo(macro))
          continue;
        for (TokenId id = directive.operand(); id < directive.tokens.end; ++id)
          names.insert(tokens.text(id));
      }
    }
  }
}

template <class Form> const Form &commonest(const std::map<Form, unsigned> &counts) {
  return llvm::max_element(counts, llvm::less_second())->first;
}

struct Counts {
  std::map<std::string, unsigned> tests;
  std::map<std::pair<std::string, std::string>, unsigned> values;
};

/// Where a name is changed in several ways, the commonest gets the macro.
Macro macroFor(StringRef name, const Counts &counts) {
  Macro macro{.value = "1"};
  if (!counts.values.empty())
    std::tie(macro.parameters, macro.value) = commonest(counts.values);
  if (!counts.tests.empty())
    macro.test = commonest(counts.tests);
  // Other people's headers take this one to mean device code, whatever its value.
  else if (name == "__CUDA_ARCH__")
    macro.test = "__HIP_DEVICE_COMPILE__";
  return macro;
}

} // namespace

Names::Names(const Project &project, ArrayRef<DraftFile> files) {
  std::map<StringRef, Counts> uses;
  llvm::StringSet<> remaining;
  bool readsProperties = false, asksHipItself = false;
  for (const DraftFile &file : files) {
    const Tokens &tokens = file.lexed->syntax.tokens;
    addRemainingNames(project, file, remaining);
    asksHipItself |= tokens.source.contains("hipGetDeviceProperties");
    for (const Change &change : file.draft.changes) {
      readsProperties |= readsFilledProperty(change, tokens);
      if (const StringRef name = indexOf(change, tokens); !name.empty())
        indices.insert(name.str());
      if (const std::optional<Use> use = useOf(change, tokens))
        ++(use->isTest ? uses[use->name].tests[use->value]
                       : uses[use->name].values[{use->parameters, use->value}]);
    }
  }
  addNamesInSupportMacros(files, remaining);
  for (const auto &[name, counts] : uses) {
    // The C++ library has a `max` of its own, and is read after the macros.
    const auto isLibcs = [](const Row &row) { return *row.library == "libc"; };
    const ArrayRef<Row> rows = project.table.name(name);
    const bool isCudas =
        rows.empty() ? looksLikeCuda(name) || name.starts_with("__") : llvm::none_of(rows, isLibcs);
    if (isCudas && !remaining.contains(name))
      macros.emplace(name, macroFor(name, counts));
  }

  std::erase_if(indices, [&](StringRef name) {
    return !llvm::all_of(files, [&](const DraftFile &file) { return isOnlyBuiltIn(name, file); });
  });
  for (const std::string &name : indices)
    macros[name] = {.test = "__HIP__", .value = "hipshift::index_of(" + name + ")"};

  const bool wantsRealWidth = project.options.warp == Warp::Native ||
                              remaining.contains("native_properties") ||
                              remaining.contains("native");
  fillsProperties =
      readsProperties && !asksHipItself && !wantsRealWidth && macros.contains(GetProperties);
}

bool Names::covers(const Change &change, const Tokens &tokens) const {
  if (const StringRef name = indexOf(change, tokens); !name.empty())
    return indices.contains(name.str());
  // A macro for the built-in warpSize would rename the member too.
  if (fillsProperties && readsFilledProperty(change, tokens))
    return !macros.contains("warpSize") || !tokens.text(change.front().range).ends_with("warpSize");
  const std::optional<Use> use = useOf(change, tokens);
  const auto macro = use ? macros.find(use->name) : macros.end();
  if (!use || macro == macros.end())
    return false;
  return use->isTest
             ? use->value == macro->second.test
             : use->parameters == macro->second.parameters && use->value == macro->second.value;
}

} // namespace hipshift::dual
