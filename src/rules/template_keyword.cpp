// In device code, nvcc lets `Traits<T>::get<0>(x)` do without the keyword `template`. Clang reads
// the
// `<` as less-than. The keyword is allowed before any member template, so adding it is always
// right.
#include "rules/rules.h"

namespace hipshift::rules {
namespace {

bool isInTemplate(TokenId id, const Syntax &syntax) {
  for (const Scope *at = &syntax.scopeOf(id); at->kind != ScopeKind::File; at = &syntax.parent(*at))
    if (syntax.tokens.holds(at->head, "template"))
      return true;
  return false;
}

void run(TokenId open, const File &file, Changes &out) {
  const Tokens &tokens = file.tokens;
  const TokenId name = open - 1;
  const bool isQualified = tokens.is(name - 1, "::");
  if ((!isQualified && !tokens.isMemberAccess(name - 1)) || !tokens.code.contains(name) ||
      !tokens.is(closingAngle(tokens, open) + 1, '('))
    return;
  const auto isMemberTemplate = [&](const Symbol *symbol) {
    // A namespace's template needs no keyword, and its name stands before the `::`.
    return symbol->traits & TraitTemplate && !symbol->scope.empty() &&
           !(isQualified && StringRef(symbol->scope).ends_with(tokens.text(name - 2).str() + "::"));
  };
  const SmallVector<const Symbol *> symbols = file.visible.symbols(tokens.text(name));
  if (llvm::any_of(symbols, isMemberTemplate) && isInTemplate(name, file.syntax) &&
      file.spacesAt(name) & (TraitDevice | TraitGlobal))
    out.replace(tokens.range(name), {"template ", tokens.range(name)});
}

} // namespace

const Rule TemplateKeyword{.on = {"<"}, .run = run};

} // namespace hipshift::rules
