// Inline PTX becomes portable C++. Assembly for the host or for an AMD GPU is left alone.
#include "ptx/translate.h"
#include "rules/common/asm_strings.h"
#include "rules/common/carry_chains.h"
#include "rules/common/macro_variants.h"
#include "rules/common/rows.h"
#include "rules/rules.h"

#include <llvm/ADT/StringExtras.h>

namespace hipshift::rules {
namespace {

constexpr FindingKind UnsupportedPtx{
    .id = "inline-ptx",
    .severity = Severity::Error,
    .summary = "inline PTX can't be carried over",
    .advice = "Write it with HIP's device functions.",
    .why = "PTX is NVIDIA's assembly language. hipshift turns most of it into C++, and hipcc "
           "refuses what is left.",
    .before = "asm volatile(\"exit;\");",
    .after = "return;"};

constexpr FindingKind DifferentPtx{
    .id = "ptx-differs",
    .severity = Severity::Warning,
    .summary = "inline PTX was translated, but means something else on an AMD GPU",
    .advice = "Check how the result is used.",
    .why = "The code compiles, but a value that describes the hardware has another range or "
           "meaning. An index that is made from it may be out of bounds.",
    .before = "asm(\"mov.u32 %0, %%smid;\" : \"=r\"(slot));\ncounts[slot] += 1;",
    .after = "atomicAdd(&counts[blockIdx.x % slots], 1);"};

constexpr StringRef SharedCarry = "hipshift::ptx::carry_flag()";

/// Where an asm statement keeps a carry that it takes from, or leaves for, another statement.
enum class Carry : uint8_t { InFunction, InSharedMemory };

bool isPtx(const AsmStrings &strings, TokenId at, const File &file) {
  if (ptx::looksLikePtx(strings.text))
    return true;
  // Other text is only PTX in a function that nothing but the GPU runs.
  const Scope *function = file.syntax.enclosing(file.syntax.scopeOf(at), ScopeKind::Function);
  const uint16_t spaces = file.spacesAt(at);
  const bool isDeviceOnly = spaces && !(spaces & TraitHost) && function && function->name;
  if (!isDeviceOnly || ptx::looksLikeAmdAssembly(strings.text))
    return false;
  // An empty template only hinders the optimiser. Clang takes it, but not with PTX's registers.
  return !strings.isComplete || !StringRef(strings.text).trim().empty() ||
         llvm::any_of(strings.constraints, [](StringRef constraint) {
           return constraint.find_first_of("hlfd") != StringRef::npos;
         });
}

bool holds(ArrayRef<PpToken> tokens, StringRef text) {
  return llvm::any_of(tokens, [&](const PpToken &token) { return token.text == text; });
}

/// Whether a comma stands outside all brackets, as in `a, b` but not in `f(a, b)`.
bool hasBareComma(ArrayRef<PpToken> expression) {
  int depth = 0;
  return llvm::any_of(expression, [&](const PpToken &token) {
    depth += oneOf(token.text, {"(", "["}) ? 1 : oneOf(token.text, {")", "]"}) ? -1 : 0;
    return depth == 0 && token.text == ",";
  });
}

/// Translates the asm statements that are written at one place: in code, in a macro's body, or in
/// the expansion of a macro.
class Translator {
public:
  Translator(TokenId at, Carry carry, const File &file, RuleOutput &out)
      : at(at), carry(carry), file(file), tokens(file.tokens), out(out),
        macro(macroAround(tokens, at)) {}

  /// Gives the C++ for a statement, or reports why there is none. Every form that its macros may
  /// give it must come out the same.
  std::optional<std::vector<Piece>> translate(const AsmStatement &statement,
                                              ArrayRef<AsmStrings> forms) {
    std::optional<ptx::Translation> translation;
    for (const AsmStrings &form : forms) {
      std::optional<ptx::Translation> ofForm = translateForm(statement, form);
      if (!ofForm)
        return std::nullopt;
      if (translation && translation->statements != ofForm->statements)
        return refuseUnsettled(form);
      translation = std::move(ofForm);
    }
    for (const std::string &header : translation->headers)
      out.need(header, tokens[at].offset);
    for (const std::string &caveat : translation->caveats)
      out.report(DifferentPtx, at, caveat);
    if (translation->usesNamedBarriers &&
        !file.index.calls.anyHas(EffectNamedBarrier, file.index.filesNear(file.visible.file())))
      return refuseUnsettled(forms.front());
    if (translation->usesMatrixCores && llvm::is_contained(file.options.gpus, "gfx90a") &&
        out.isFirst("subnormal", tokens[at].offset))
      out.report({.kind = &DifferentPtx,
                  .offset = tokens[at].offset,
                  .message = "the matrix cores of gfx90a take subnormal operands for zero",
                  .dependsOnGpu = true});
    if (translation->usesLanes && file.options.warp == Warp::Native)
      out.report(DifferentPtx, at,
                 "this PTX still works on 32 lanes, while other code spans the wave");
    if (macro)
      renameParametersNamedIn(translation->statements);
    return layOut(translation->statements, statement);
  }

  /// Writes tokens out. Those that stand in the file keep the edits that other rules make in them.
  void append(ArrayRef<PpToken> rest, std::vector<Piece> &pieces) {
    for (bool isFirst = true; !rest.empty(); isFirst = false) {
      const PpToken &first = rest.front();
      size_t count = 1;
      while (first.original && count < rest.size() &&
             rest[count].original == first.original + count)
        ++count;
      if (first.followsSpace && !isFirst)
        pieces.emplace_back(" ");
      if (first.original)
        pieces.emplace_back(tokens.range(Span{first.original, rest[count - 1].original + 1}));
      else
        pieces.emplace_back(translateWord(first));
      rest = rest.drop_front(count);
    }
  }

  /// Gives what ends a line and indents the next like the token's own.
  std::string lineBreakAt(TokenId id) const {
    const StringRef before = tokens.source.take_front(tokens[id].offset);
    const StringRef line = before.substr(before.rfind('\n') + 1);
    const bool hasReturn = tokens.source.split('\n').first.ends_with("\r");
    return std::string(tokens.directiveOf(id) ? " \\" : "") + (hasReturn ? "\r\n" : "\n") +
           line.take_front(line.find_first_not_of(" \t")).str();
  }

  std::nullopt_t refuseUnsettled(const AsmStrings &strings) {
    out.report(UnsupportedPtx, at,
               "the preprocessor puts this PTX together in a way that the tree does not settle: '" +
                   StringRef(strings.text).trim().split('\n').first.trim() + "'",
               "Give its macros with -D, or write each variant out as a whole asm statement, and "
               "translate again.");
    return std::nullopt;
  }

private:
  std::optional<ptx::Translation> translateForm(const AsmStatement &statement,
                                                const AsmStrings &form) {
    if (!form.isComplete)
      return refuseUnsettled(form);
    Expected<std::vector<ptx::Statement>> parsed = ptx::parse(form.text);
    if (!parsed) {
      out.report(UnsupportedPtx, at, "in this PTX, " + llvm::toString(parsed.takeError()));
      return std::nullopt;
    }
    std::vector<ptx::Argument> arguments;
    for (const auto [operand, constraint] : llvm::zip(statement.operands, form.constraints))
      arguments.push_back(describe(operand.expression, constraint));
    const ptx::CarryUse use = ptx::carryUse(*parsed);
    const bool isLink = use.takes || use.leaves;
    auto result = ptx::translate(*parsed, arguments, /*outerCarry=*/isLink);
    if (const auto *refusal = std::get_if<ptx::Refusal>(&result)) {
      out.report(UnsupportedPtx, at, refusal->message, refusal->advice);
      return std::nullopt;
    }

    auto &translation = std::get<ptx::Translation>(result);
    if (parsed->empty() && statement.clobbersMemory)
      translation.statements.emplace_back(R"(asm volatile("" ::: "memory"))");
    for (std::string &code : translation.statements)
      code = bindNames(code, /*sharesCarry=*/isLink && carry == Carry::InSharedMemory);
    return std::move(translation);
  }

  /// In `#define LOAD(r, at) asm(...)`, the argument would replace an `at` in the new code too. So
  /// that parameter becomes `at_`.
  void renameParametersNamedIn(ArrayRef<std::string> code) {
    const auto inName = [](char c) { return llvm::isAlnum(c) || c == '_'; };
    const auto placesOf = [&](StringRef name) {
      std::vector<TokenId> places;
      for (TokenId id = macro->parameters.begin; id < macro->body.end; ++id)
        if (tokens.text(id) == name)
          places.push_back(id);
      return places;
    };
    const std::string text = llvm::join(code, ";");
    for (StringRef rest = text; !rest.empty(); rest = rest.drop_while(inName).drop_until(inName)) {
      const StringRef name = rest.take_while(inName);
      const std::vector<TokenId> places = placesOf(name);
      if (places.empty() || places.front() >= macro->parameters.end ||
          !out.isFirst(("parameter " + Twine(places.front())).str(), tokens[at].offset))
        continue;
      std::string unused = name.str();
      while (!placesOf(unused).empty())
        unused += '_';
      for (const TokenId id : places)
        out.replace(id, {unused});
    }
  }

  ptx::Argument describe(ArrayRef<PpToken> expression, const std::string &constraint) const {
    const bool hasParameter = macro && llvm::any_of(expression, [&](const PpToken &token) {
                                return macro->parameterIndex(tokens, token.original).has_value();
                              });
    const bool isName = llvm::all_of(
        expression, [](const PpToken &token) { return token.isName() || token.text == "."; });
    return {.constraint = constraint,
            .needsBrackets = (hasParameter && expression.size() == 1) || holds(expression, "?") ||
                             holds(expression, ","),
            .isName = isName && !hasParameter};
  }

  /// The new code uses CUDA's global names too. It needs what their rows need, and a `::` where the
  /// project has the name as well: `tanhf` may be the very function that holds the asm statement.
  std::string bindNames(StringRef code, bool sharesCarry) {
    const auto inName = [](char c) { return llvm::isAlnum(c) || c == '_' || c == ':' || c == '.'; };
    const auto isInScope = [](const Symbol *symbol) { return !symbol->scope.empty(); };
    std::string bound;
    while (!code.empty()) {
      StringRef name = code.take_while(inName);
      const StringRef gap = code.drop_front(name.size()).take_until(inName);
      code = code.drop_front(name.size() + gap.size());
      if (sharesCarry && name == ptx::CarryName) {
        name = SharedCarry;
        out.need("\"hipshift/ptx_carry.h\"", tokens[at].offset);
      }
      const Choice choice = file.choose(file.table.name(name), at, [](auto &) { return true; });
      if (choice.row)
        out.need(*choice.row->needs, tokens[at].offset);
      const bool isHidden =
          gap.starts_with("(") && llvm::any_of(file.visible.symbols(name), isInScope);
      bound += ((isHidden ? "::" : "") + name + gap).str();
    }
    return bound;
  }

  /// Gives the HIP name for a word that comes from a macro's body, which no other rule sees here.
  std::string translateWord(const PpToken &word) {
    const ArrayRef<Row> rows = word.isName() ? file.table.name(word.text) : ArrayRef<Row>();
    if (rows.empty() || file.visible.traits(word.text) & TraitShadows)
      return word.text;
    const Choice choice =
        file.choose(rows, at, [](const Row &row) { return row.kind != RowKind::Call; });
    if (!choice.row && !rows.front().keepsName() && looksLikeCuda(word.text))
      out.report(UnsupportedPtx, at, "this macro builds PTX, and calls '" + word.text + "' too",
                 "Move the asm statement into a macro of its own, and translate again.");
    if (!choice.row || !useRow(choice, word.text, at, file, out))
      return word.text;
    return choice.row->replacement(word.text);
  }

  /// Joins the statements, and puts each operand's expression where `@n@` stands for it.
  std::vector<Piece> layOut(ArrayRef<std::string> code, const AsmStatement &statement) {
    std::string text = code.empty() ? "(void)0" : code.front();
    if (code.size() > 1) {
      const std::string lineBreak = lineBreakAt(at);
      text = "do {" + lineBreak + "  " + llvm::join(code, ";" + lineBreak + "  ") + ";" +
             lineBreak + "} while (0)";
    }
    std::vector<Piece> pieces;
    for (StringRef rest = text; !rest.empty();) {
      const auto [literal, after] = rest.split('@');
      pieces.emplace_back(literal);
      unsigned index = 0;
      rest = after;
      if (rest.consumeInteger(10, index))
        break;
      rest = rest.drop_front();
      const ArrayRef<PpToken> expression = statement.operands[index].expression;
      const bool keepsBrackets = hasBareComma(expression);
      pieces.emplace_back(keepsBrackets ? "(" : "");
      append(expression, pieces);
      pieces.emplace_back(keepsBrackets ? ")" : "");
    }
    return pieces;
  }

  TokenId at;
  Carry carry;
  const File &file;
  const Tokens &tokens;
  RuleOutput &out;
  const std::optional<Macro> macro; ///< The #define that holds `at`.
};

bool anyIsPtx(ArrayRef<AsmStrings> forms, TokenId at, const File &file) {
  return llvm::any_of(forms, [&](const AsmStrings &form) { return isPtx(form, at, file); });
}

/// `localChains` is what findLocalCarryChains gives.
void translateWrittenOut(Span span, const std::map<TokenId, TokenId> &localChains, const File &file,
                         RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  const TokenId at = span.begin;
  const std::optional<Macro> macro = macroAround(tokens, at);
  if (macro && file.regions.buildsAssembly(tokens.text(macro->name)))
    return; // It is translated where the macro is used.
  const PpTokens written = copyTokens(tokens, span);
  const std::optional<AsmStatement> statement = parseAsm(written);
  if (!statement)
    return;
  const std::vector<AsmStrings> forms = asmStringsOf(*statement, at, file);
  if (!anyIsPtx(forms, at, file))
    return;

  const Scope *function = file.syntax.enclosing(file.syntax.scopeOf(at), ScopeKind::Function);
  const auto chain = function && !macro ? localChains.find(function->head.end) : localChains.end();
  const bool isLocal = chain != localChains.end();
  Translator translator(at, isLocal ? Carry::InFunction : Carry::InSharedMemory, file, out);
  if (file.syntax.hasDirectiveBetween(at, span.end - 1)) {
    translator.refuseUnsettled(forms.front());
    return;
  }
  if (std::optional<std::vector<Piece>> code = translator.translate(*statement, forms))
    out.replace(tokens.range(span), std::move(*code));
  if (isLocal && chain->second == at) {
    const uint32_t start = tokens[chain->first].end();
    out.replace(Range{start, start},
                {translator.lineBreakAt(chain->first + 1), "bool ", ptx::CarryName, " = false;"});
  }
}

/// Gives each form of a macro's use in which the macros that build assembly are expanded. An
/// argument that stands for one token is expanded too, since `#` or `##` may need its value.
std::vector<PpTokens> expandBuilders(Span use, const File &file) {
  const auto expands = [&](const PpToken &name) {
    if (name.original == use.begin || file.regions.buildsAssembly(name.text))
      return true;
    if (!name.original || !file.regions.isMacroOfTree(name.text))
      return false;
    const std::vector<PpTokens> values =
        file.regions.expansions({name.original, name.original + 1});
    return values.size() == 1 && values.front().size() == 1 &&
           file.table.name(values.front().front().text).empty();
  };
  return file.regions.expansions(copyTokens(file.tokens, use), use.begin, expands);
}

/// Whether a macro that builds assembly builds PTX, as far as its own text tells.
bool buildsPtx(const PpToken &name, TokenId at, const File &file) {
  const auto holdsAssembly = [](ArrayRef<PpToken> expansion) {
    return llvm::any_of(expansion, [](const PpToken &token) { return isAsmKeyword(token.text); });
  };
  const PpTokens call{name, {.text = "("}, {.text = ")"}};
  return llvm::any_of(file.regions.expansions(call, at), [&](const PpTokens &expansion) {
    return holdsAssembly(expansion) && isPtx({.text = joinLiterals(expansion)}, at, file);
  });
}

/// Gives an expansion's text with its PTX translated. It is empty if there is no PTX, or if that
/// was reported.
std::vector<Piece> translateExpansion(ArrayRef<PpToken> rest, Translator &translator, TokenId at,
                                      const File &file) {
  std::vector<Piece> pieces;
  for (size_t n = 0; n < rest.size();) {
    // Some other macro has yet to call this one, out of our sight.
    if (file.regions.buildsAssembly(rest[n].text) && buildsPtx(rest[n], at, file)) {
      translator.refuseUnsettled({.text = rest[n].text});
      return {};
    }
    const std::optional<AsmStatement> statement = parseAsm(rest.drop_front(n));
    const auto forms = statement ? asmStringsOf(*statement, at, file) : std::vector<AsmStrings>();
    if (!anyIsPtx(forms, at, file)) {
      ++n;
      continue;
    }
    const std::optional<std::vector<Piece>> code = translator.translate(*statement, forms);
    if (!code)
      return {};
    translator.append(rest.take_front(n), pieces);
    pieces.emplace_back(n ? " " : "");
    llvm::append_range(pieces, *code);
    rest = rest.drop_front(std::exchange(n, 0) + statement->tokens.size());
  }
  if (!pieces.empty())
    translator.append(rest, pieces);
  return pieces;
}

/// Writes out both forms of a macro that has two, under the test that chooses. It gives false if
/// the macro has no such forms.
bool translateVariants(Span use, Translator &translator, const File &file, RuleOutput &out) {
  const std::optional<MacroVariants> variants = variantsOf(use, file);
  if (!variants)
    return false;
  const std::vector<Piece> first = translateExpansion(variants->first, translator, use.begin, file);
  const std::vector<Piece> second =
      translateExpansion(variants->otherwise, translator, use.begin, file);
  if (first.empty() || second.empty())
    return false;
  const std::string newline = translator.lineBreakAt(use.begin);
  std::vector<Piece> code{newline, variants->test, newline};
  llvm::append_range(code, first);
  code.insert(code.end(), {newline, "#else", newline});
  llvm::append_range(code, second);
  code.insert(code.end(), {newline, "#endif", newline});
  out.replace(file.tokens.range(use), std::move(code));
  return true;
}

/// Writes out a use of a macro such as `LOAD(u32, to, from)`, whose argument is part of the PTX.
/// `builder` is the name of that macro in the use.
void translateMacroUse(Span use, TokenId builder, const File &file, RuleOutput &out) {
  Translator translator(use.begin, Carry::InSharedMemory, file, out);
  const std::vector<PpTokens> expansions = expandBuilders(use, file);
  if (expansions.size() != 1) {
    const PpToken name = copyTokens(file.tokens, {builder, builder + 1}).front();
    if (!translateVariants(use, translator, file, out) && buildsPtx(name, use.begin, file))
      translator.refuseUnsettled({.text = name.text});
    return;
  }
  std::vector<Piece> code = translateExpansion(expansions.front(), translator, use.begin, file);
  if (!code.empty())
    out.replace(file.tokens.range(use), std::move(code));
}

/// Gives the call `LOAD(…)` for its name, and the call `FOR_EACH(LOAD)` for its argument.
Span useAround(TokenId name, const File &file) {
  const Tokens &tokens = file.tokens;
  if (tokens.is(name + 1, '(') && tokens[name + 1].match)
    return {name, tokens[name + 1].match + 1};
  TokenId open = name - 1;
  while (!tokens.isEnd(open) && !tokens.isAny(open, "(;{}"))
    open = tokens.is(open, ')') && tokens[open].match ? tokens[open].match - 1 : open - 1;
  const bool isArgument = tokens.is(open, '(') && tokens[open].match &&
                          file.regions.isMacroOfTree(tokens.text(open - 1));
  return isArgument ? Span{open - 1, tokens[open].match + 1} : Span{name, name + 1};
}

void run(const File &file, RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  std::vector<Span> statements;
  for (TokenId id = 0; id < tokens.all.size(); ++id) {
    if (!tokens.isName(id) || out.isClaimed(id))
      continue;
    if (const Span statement = asmSpanAt(tokens, id); !statement.empty()) {
      statements.push_back(statement);
    } else if (tokens.code.contains(id) && file.regions.buildsAssembly(tokens.text(id))) {
      const Span use = useAround(id, file);
      translateMacroUse(use, id, file, out);
      id = use.end - 1;
    }
  }
  const std::map<TokenId, TokenId> localChains = findLocalCarryChains(statements, file);
  for (const Span statement : statements)
    translateWrittenOut(statement, localChains, file, out);
}

} // namespace

const Rule InlinePtx{.findings = {&UnsupportedPtx, &DifferentPtx}, .runOnFile = run};

} // namespace hipshift::rules
