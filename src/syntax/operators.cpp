#include "syntax/operators.h"

#include "syntax/expressions.h"
#include "syntax/statements.h"

#include <llvm/ADT/StringSwitch.h>

namespace hipshift {
namespace {

/// Callers read each side again, so longer expressions would take quadratic time.
constexpr uint32_t LongestExpression = 256;

bool isShift(const Tokens &tokens, TokenId id) {
  return tokens.isAny(id, "<>") && tokens.is(id + 1, tokens[id].symbol) && tokens.touchesNext(id);
}

std::optional<Precedence> precedenceAt(const Tokens &tokens, TokenId id) {
  using enum Precedence;
  if (isShift(tokens, id))
    return Shift;
  if (!tokens.is(id, TokenKind::Punctuator))
    return std::nullopt;
  return llvm::StringSwitch<std::optional<Precedence>>(tokens.text(id))
      .Case("*", Product)
      .Case("/", Product)
      .Case("%", Product)
      .Case("+", Sum)
      .Case("-", Sum)
      .Case("<", Order)
      .Case(">", Order)
      .Case("<=", Order)
      .Case(">=", Order)
      .Case("==", Equality)
      .Case("!=", Equality)
      .Case("&", BitAnd)
      .Case("^", BitXor)
      .Case("|", BitOr)
      .Case("&&", And)
      .Case("||", Or)
      .Case("?", Conditional)
      .EndsWith("=", Assignment)
      .Default(std::nullopt);
}

bool isNumberType(StringRef word) { return isBuiltinType(word) || isStandardInteger(word); }

/// Matches the `(` of `(unsigned)-x`, `(float *)p` and `(Index)x`, but not that of `(a) - b`.
bool opensCast(const Tokens &tokens, TokenId open) {
  const TokenId close = tokens[open].match;
  if (!tokens.is(open, '(') || !close || !tokens.isName(open + 1))
    return false;
  return isNumberType(tokens.text(close - 1)) || tokens.isAny(close - 1, "*&") ||
         tokens.isName(close + 1) || tokens.is(close + 1, TokenKind::Number) ||
         (close == open + 2 && tokens.is(close + 1, '('));
}

/// The `>` that ends the template arguments at `open`, as in `max<int>(a, b)`; else NoToken.
TokenId templateArgumentsEnd(const Tokens &tokens, TokenId open) {
  if (!tokens.is(open, '<') || !tokens.isName(open - 1) || isShift(tokens, open))
    return NoToken;
  const TokenId close = closingAngle(tokens, open);
  const bool isFollowed = tokens.isAny(close + 1, "({") || tokens.is(close + 1, "::");
  const Span between{open, close};
  return close && isFollowed && !tokens.holds(between, "&&") && !tokens.holds(between, "||")
             ? close
             : NoToken;
}

/// The token after the operand that starts at `id`, with its prefixes, casts, calls and members.
TokenId operandEnd(const Tokens &tokens, TokenId id) {
  while (tokens.isAny(id, "+-!~*&") || opensCast(tokens, id) ||
         oneOf(tokens.text(id), {"++", "--", "::", "sizeof"}))
    id = (tokens.is(id, '(') ? tokens[id].match : id) + 1;
  for (;; ++id) {
    if (tokens.isAny(id, "([{") && tokens[id].match)
      id = tokens[id].match;
    else if (const TokenId close = templateArgumentsEnd(tokens, id))
      id = close;
    else if (tokens.isEnd(id) || (tokens.is(id, TokenKind::Punctuator) &&
                                  !oneOf(tokens.text(id), {".", "->", "::", "++", "--"})))
      return id;
  }
}

} // namespace

std::optional<Operation> lastOperation(const Tokens &tokens, Span expression) {
  if (expression.size() > LongestExpression)
    return std::nullopt;
  std::optional<Operation> last;
  for (TokenId id = operandEnd(tokens, expression.begin); id < expression.end;) {
    const std::optional<Precedence> precedence = precedenceAt(tokens, id);
    if (!precedence)
      return std::nullopt;
    const TokenId right = id + (precedence == Precedence::Shift ? 2 : 1);
    if (!last || *precedence <= last->precedence)
      last = Operation{{expression.begin, id},
                       tokens.text(tokens.range({id, right})),
                       {right, expression.end},
                       *precedence};
    if (*precedence <= Precedence::Conditional) // These two take all that follows.
      break;
    id = operandEnd(tokens, right);
  }
  return last;
}

std::optional<Operation> shiftAt(const Tokens &tokens, TokenId first) {
  if (!isShift(tokens, first) || tokens.isAny(first - 1, "<>") || tokens.isAny(first + 2, "<>"))
    return std::nullopt;
  TokenId begin = postfixStart(tokens, first - 1);
  begin -= tokens.is(begin - 1, '~');
  // An operator that binds as tightly would make the left operand longer than this.
  const std::optional<Precedence> before = precedenceAt(tokens, begin - 1);
  const bool startsHere = before
                              ? before < Precedence::Order && !tokens.isAny(begin - 2, "(,=")
                              : tokens.isAny(begin - 1, "([{,:") || tokens.is(begin - 1, "return");
  TokenId end = operandEnd(tokens, first + 2);
  while (precedenceAt(tokens, end) > Precedence::Shift)
    end = operandEnd(tokens, end + 1);
  if (!startsHere || end == first + 2)
    return std::nullopt;
  return Operation{{begin, first},
                   tokens.text(tokens.range({first, first + 2})),
                   {first + 2, end},
                   Precedence::Shift};
}

Span withoutBrackets(const Tokens &tokens, Span value) {
  while (value.size() > 2 && tokens.is(value.begin, '(') &&
         tokens[value.begin].match == value.end - 1)
    value = {value.begin + 1, value.end - 1};
  return value;
}

std::optional<Cast> asCast(const Tokens &tokens, Span operand) {
  const TokenId first = operand.begin, open = tokens[operand.end - 1].match;
  if (operandEnd(tokens, first) < operand.end)
    return std::nullopt;
  if (opensCast(tokens, first) && tokens[first].match + 1 < operand.end)
    return Cast{inside(tokens, first), {tokens[first].match + 1, operand.end}};
  if (!tokens.is(open, '('))
    return std::nullopt;
  if (isNumberType(tokens.text(first)) && open == first + 1)
    return Cast{{first, open}, inside(tokens, open)};
  if (tokens.is(first, "static_cast") && closingAngle(tokens, first + 1) == open - 1)
    return Cast{{first + 2, open - 1}, inside(tokens, open)};
  return std::nullopt;
}

std::optional<Cast> castTo(const Tokens &tokens, Span type) {
  const TokenId before = type.begin - 1, after = type.end;
  if (tokens.is(before - 1, "static_cast") && tokens.is(after, '>') && tokens.is(after + 1, '('))
    return Cast{type, inside(tokens, after + 1)};
  if (tokens.is(before, '(') && tokens.is(after, ')')) {
    // After any other name, the brackets hold parameters, or the operand of `sizeof`.
    const bool startsOperand = !tokens.isName(before - 1) || tokens.is(before - 1, "return");
    const Span value{after + 1, operandEnd(tokens, after + 1)};
    return startsOperand && !value.empty() && !tokens.is(value.begin, '{')
               ? std::optional(Cast{type, value})
               : std::nullopt;
  }
  // Before a type, these would make `type(name)` a declaration, or part of another type.
  const bool mayDeclare = startsStatement(tokens, type.begin) || tokens.is(before, '<') ||
                          (tokens.isName(before) && !tokens.is(before, "return"));
  if (type.size() == 1 && tokens.is(after, '(') && !mayDeclare &&
      !tokens.is(tokens[after].match + 1, '(') &&
      splitList(tokens, inside(tokens, after)).size() == 1)
    return Cast{type, inside(tokens, after)};
  return std::nullopt;
}

Span withoutCasts(const Tokens &tokens, Span value) {
  value = withoutBrackets(tokens, value);
  while (const std::optional<Cast> cast = asCast(tokens, value))
    value = withoutBrackets(tokens, cast->value);
  return value;
}

} // namespace hipshift
