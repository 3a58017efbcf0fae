// nvcc converts `float f{n}` with at most a warning; Clang refuses. A file whose braces may narrow
// gets a header that has Clang convert as nvcc does, which needs no knowledge of the types.
#include "rules/rules.h"

namespace hipshift::rules {
namespace {

bool isInitializer(TokenId open, const File &file) {
  const Tokens &tokens = file.tokens;
  if (tokens.code.contains(open))
    return file.syntax.scopeOpenedBy(open).kind == ScopeKind::List;
  return !tokens.holds(inside(tokens, open), ";");
}

/// A literal narrows only if it is too big or negative for its target, or has a fraction.
bool literalMayNarrow(Span value, TokenId type, const Tokens &tokens) {
  const StringRef target = tokens.text(type);
  if (oneOf(target, {"float", "double"}) || vectorTypeSize(target))
    return false;
  const bool isUnsigned =
      target.starts_with("u") || target == "size_t" || tokens.is(type - 1, "unsigned");
  uint64_t number = 0;
  if (tokens.text(value.end - 1).rtrim("uUlL").getAsInteger(0, number))
    return isBuiltinType(target);
  if (value.size() > 1)
    return isUnsigned;
  const bool isByte = target == "char" || target == "int8_t";
  return !isUnsigned && number > (isByte ? INT8_MAX : target == "short" ? INT16_MAX : INT32_MAX);
}

void run(TokenId open, const File &file, Changes &out) {
  const Tokens &tokens = file.tokens;
  if (!file.isCxx() || (!file.isNvcc() && !file.indexed.usesCuda) || !isInitializer(open, file))
    return;
  TokenId outermost = open;
  for (const Scope *at = &file.syntax.scopeOf(open); at->kind == ScopeKind::List;
       at = &file.syntax.parent(*at))
    outermost = at->head.end;
  TokenId name = outermost - 1 - tokens.is(outermost - 1, '=');
  while (tokens.is(name, ']') && tokens[name].match)
    name = tokens[name].match - 1;
  const std::optional<Declaration> declared =
      tokens.isName(name) ? declarationAt(file.syntax, name) : std::nullopt;
  const TokenId type = declared ? declared->type : name;
  if (tokens.is(name - 1, '*') || tokens.is(type, "auto") || !file.vectorType(type).empty())
    return;

  for (Span value : splitList(tokens, inside(tokens, open))) {
    if (tokens.is(value.begin, '.'))
      value.begin += 3;
    const TokenId first = value.begin;
    if (value.empty() || tokens.isAny(first, "{&") || tokens.is(first, TokenKind::String) ||
        tokens.is(first, TokenKind::Character) ||
        oneOf(tokens.text(first), {"true", "false", "nullptr", "NULL"}))
      continue;
    const bool isLiteral =
        tokens.is(value.end - 1, TokenKind::Number) && value.size() == 1U + tokens.is(first, '-');
    if (!isLiteral || literalMayNarrow(value, type, tokens))
      return out.need("\"hipshift/narrowing.h\"", tokens[open].offset);
  }
}

} // namespace

const Rule Narrowing{.on = {"{"}, .run = run};

} // namespace hipshift::rules
