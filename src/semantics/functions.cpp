// Which side runs a function, and whether two declarations are of one function.
#include "semantics/semantics.h"
#include "syntax/signatures.h"

#include <llvm/ADT/StringExtras.h>

namespace hipshift {
namespace {

/// Macros are followed no deeper than this.
constexpr unsigned DeepestMacro = 64;

/// `template void f<int>(…);` or `template <> void f<int>(…)`
bool isInstance(const Tokens &tokens, TokenId start) {
  const TokenId keyword = tokens.is(start, "extern") ? start + 1 : start;
  return tokens.is(keyword, "template") &&
         (!tokens.is(keyword + 1, '<') || tokens.is(keyword + 2, '>'));
}

std::string keyOf(const std::string &signature, bool isTemplate) {
  return isTemplate ? "template " + signature : signature;
}

size_t arityOf(StringRef signature) { return signature.count(','); }

/// The token after a macro's name and its arguments.
TokenId afterInvocation(const Tokens &tokens, TokenId name) {
  return (tokens.is(name + 1, '(') ? std::max(name, tokens[name + 1].match) : name) + 1;
}

/// Keeps spaces that all declarations agree on, and 0 otherwise.
uint16_t agreed(std::optional<uint16_t> earlier, uint16_t spaces) {
  return earlier.value_or(spaces) == spaces ? spaces : 0;
}

} // namespace

Semantics::MacroSpaces Semantics::spacesOfMacro(StringRef name, unsigned depth) {
  const ArrayRef<MacroText> definitions = macros(name);
  if (definitions.empty() || depth > DeepestMacro)
    return {};
  const auto [known, isNew] = macroSpaces.try_emplace(name);
  MacroSpaces &result = known->second;
  if (!isNew)
    return result;
  for (const MacroText &definition : definitions) {
    const MacroSpaces own = spacesIn(definition.tokens(), definition.macro().body, depth + 1);
    result.spaces |= own.spaces;
    result.endsDeclaration |= own.endsDeclaration;
  }
  return result;
}

/// The spaces of a whole declaration, such as `template __global__ void fill<T>(T *);`, say
/// nothing of what follows it.
Semantics::MacroSpaces Semantics::spacesIn(const Tokens &text, Span head, unsigned depth) {
  MacroSpaces found;
  for (TokenId id = head.begin; id < head.end; ++id) {
    if (text.isAny(id, ";}"))
      found = {0, true};
    if (!text.isName(id))
      continue;
    const MacroSpaces macro = spacesOfMacro(text.text(id), depth);
    if (macro.endsDeclaration) {
      found = macro;
      id = afterInvocation(text, id) - 1;
    } else {
      found.spaces |= spaceOf(text.text(id)) | macro.spaces;
    }
  }
  return found;
}

uint16_t Semantics::spacesIn(Span head) { return spacesIn(tokens, head, 0).spaces; }

uint16_t Semantics::spacesAt(TokenId id) {
  const Scope *function = tokens.code.contains(id)
                              ? syntax.enclosing(syntax.scopeOf(id), ScopeKind::Function)
                              : nullptr;
  if (!function)
    return 0;
  if (!function->name) // A lambda, whose head may start with the statement that holds it.
    return TraitDevice | (spacesIn(function->head) & TraitHost);
  // The name counts too, since it is a macro in `KERNEL(fill) { … }`.
  return spacesIn({function->head.begin, function->name + 1});
}

TokenId Semantics::startOf(const Function &function) {
  TokenId start = function.head;
  for (TokenId id = start; id < function.name; ++id)
    if (tokens.isName(id) && spacesOfMacro(tokens.text(id), 0).endsDeclaration)
      start = std::min(afterInvocation(tokens, id), function.name);
  return start;
}

/// Whether a signature has a type that could be written in another way too.
bool Semantics::hasAlias(StringRef signature) const {
  return llvm::any_of(llvm::split(signature, ' '), [&](StringRef word) {
    return oneOf(word, {"::", "<", "(", "["}) || isStandardInteger(word) ||
           index.traitsAnywhere(word).value_or(0) & (TraitAlias | TraitDefinition);
  });
}

const Semantics::Overloads &Semantics::overloadsOf(StringRef name, StringRef scope) {
  const auto [known, isNew] = overloads.try_emplace(name);
  llvm::StringMap<Overloads> &byScope = known->second;
  for (const Symbol *symbol : isNew ? visible.symbols(name) : SmallVector<const Symbol *>()) {
    if (symbol->form != Form::Function && symbol->form != Form::Prototype)
      continue;
    uint16_t spaces = symbol->traits & TraitSpaces;
    if (symbol->traits & TraitPrefixed)
      spaces |= spacesOfMacro(symbol->target, 0).spaces;
    Overloads &all = byScope[symbol->scope];
    const bool isTemplate = symbol->traits & TraitTemplate;
    if (isTemplate)
      all.spacesOfTemplates = agreed(all.spacesOfTemplates, spaces);
    if (!spaces)
      continue;
    uint16_t &recorded =
        all.spacesBySignature.try_emplace(keyOf(symbol->signature, isTemplate), spaces)
            .first->second;
    recorded = agreed(recorded, spaces);
    all.arities.insert(arityOf(symbol->signature));
    // Two declarations of a template may name its parameters differently.
    if (isTemplate || hasAlias(symbol->signature))
      all.aritiesWithAliases.insert(arityOf(symbol->signature));
  }
  return byScope[scope];
}

uint16_t Semantics::spacesElsewhere(const Function &function) {
  const Overloads &others = overloadsOf(tokens.text(function.name), functionPath(syntax, function));
  if (isInstance(tokens, startOf(function)))
    return others.spacesOfTemplates.value_or(0);
  const std::string signature = signatureOf(tokens, function);
  // A template never declares a plain function again. But a class template's member has the word
  // `template` only where it is defined outside its class.
  const bool isTemplate = tokens.holds({startOf(function), function.name}, "template");
  const bool mayBeMember =
      tokens.is(function.name - 1, "::") || syntax.scopeOf(function.name).kind == ScopeKind::Class;
  for (const bool asTemplate : {isTemplate, isTemplate != mayBeMember})
    if (const auto same = others.spacesBySignature.find(keyOf(signature, asTemplate));
        same != others.spacesBySignature.end())
      return same->second;
  const size_t arity = arityOf(signature);
  const bool isContested = others.aritiesWithAliases.contains(arity) ||
                           (others.arities.contains(arity) && hasAlias(signature));
  if (!isContested)
    return 0;

  const Readings &readings =
      ask({QuestionKind::RedeclaredWithSpaces, tokens[function.name].offset, ""});
  uint16_t spaces = 0;
  if (agreedAnswer(readings) == Answer::Yes)
    for (const StringRef keyword : llvm::split(readings.begin()->detail, ' '))
      spaces |= spaceOf(keyword);
  return spaces;
}

} // namespace hipshift
