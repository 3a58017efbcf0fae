// With separable compilation, Clang renames a static device variable once it sees the host use it.
// Device functions above that use keep the old name, and do not link. So the host names such a
// variable right after its declaration.
#include "rules/common/qualified_names.h"
#include "rules/dialect/dialect.h"
#include "syntax/expressions.h"

namespace hipshift::rules {
namespace {

constexpr StringRef Mark = "HIPSHIFT_HOST_SYMBOL";

/// Whether device code uses the variable, and host code does so only further down.
bool isUsedByDeviceFirst(TokenId name, const File &file) {
  const Tokens &tokens = file.tokens;
  bool isUsedByDevice = false;
  for (TokenId id = name + 1; id < tokens.code.end; ++id) {
    if (!tokens.is(id, tokens.text(name)) || tokens.isMemberAccess(id - 1))
      continue;
    if (!file.semantics.isInDeviceCode(id))
      return isUsedByDevice;
    isUsedByDevice = true;
  }
  return false;
}

void run(TokenId keyword, const File &file, RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  const Scope &scope = file.syntax.scopeOf(keyword);
  if (!tokens.code.contains(keyword) || scope.kind > ScopeKind::Namespace ||
      file.syntax.functionAt(keyword) || tokens.is(keyword - 1, "__device__") ||
      tokens.is(keyword - 1, "__constant__"))
    return;
  TokenId first = keyword;
  while (!startsStatement(tokens, first))
    --first;
  const TokenId end = statementEnd(tokens, keyword) - 1;
  std::string marks;
  for (TokenId id = keyword; id < end && !tokens.isAny(id, "({"); ++id) {
    if (tokens.is(id, '='))
      id = expressionEnd(tokens, id);
    const std::optional<Declaration> declared =
        tokens.isName(id) ? declarationAt(file.syntax, id) : std::nullopt;
    if (declared && declared->form == Form::Variable && !tokens.holds({first, id}, "template") &&
        (tokens.holds({first, id}, "static") || isInUnnamedNamespace(keyword, file.syntax)) &&
        isUsedByDeviceFirst(id, file))
      marks += (" " + Mark + "(" + tokens.text(id) + ");").str();
  }
  if (!marks.empty() && tokens.is(end, ';'))
    out.replace(end, {";", marks}, "\"hipshift/dialect.h\"");
}

} // namespace

const Rule StaticSymbols{.on = {"__constant__", "__device__"}, .run = run};

} // namespace hipshift::rules
