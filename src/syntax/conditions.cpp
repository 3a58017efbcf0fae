#include "syntax/conditions.h"

#include <llvm/ADT/StringSwitch.h>

namespace hipshift {
namespace {

using Value = std::optional<int64_t>;

constexpr unsigned DeepestCondition = 256;

int precedence(StringRef operation) {
  return llvm::StringSwitch<int>(operation)
      .Case("||", 1)
      .Case("&&", 2)
      .Case("|", 3)
      .Case("^", 4)
      .Case("&", 5)
      .Case("==", 6)
      .Case("!=", 6)
      .Case("<", 7)
      .Case(">", 7)
      .Case("<=", 7)
      .Case(">=", 7)
      .Case("<<", 8)
      .Case(">>", 8)
      .Case("+", 9)
      .Case("-", 9)
      .Case("*", 10)
      .Case("/", 10)
      .Case("%", 10)
      .Default(0);
}

Value apply(StringRef operation, Value left, Value right) {
  if (operation == "&&" && (left == 0 || right == 0))
    return 0;
  if (operation == "||" && (left.value_or(0) || right.value_or(0)))
    return 1;
  if (!left || !right)
    return std::nullopt;
  const int64_t a = *left, b = *right;
  const auto ua = static_cast<uint64_t>(a), ub = static_cast<uint64_t>(b);
  return llvm::StringSwitch<Value>(operation)
      .Case("||", 0)
      .Case("&&", 1)
      .Case("|", a | b)
      .Case("^", a ^ b)
      .Case("&", a & b)
      .Case("==", a == b)
      .Case("!=", a != b)
      .Case("<", a < b)
      .Case(">", a > b)
      .Case("<=", a <= b)
      .Case(">=", a >= b)
      .Case("<<", ua << (ub & 63))
      .Case(">>", a >> (ub & 63))
      .Case("+", ua + ub)
      .Case("-", ua - ub)
      .Case("*", ua * ub)
      .Case("/", b > 0 ? Value(a / b) : std::nullopt)
      .Default(b > 0 ? Value(a % b) : std::nullopt);
}

Value truth(Answer answer) {
  return answer == Answer::Unknown ? std::nullopt : Value(answer == Answer::Yes);
}

class Evaluator {
public:
  Evaluator(const Tokens &tokens, TokenId first, llvm::function_ref<MacroState(StringRef)> macros)
      : tokens(tokens), at(first), macros(macros) {}

  /// What can't be read, `?:` included, is unknown.
  Value whole() {
    const Value value = binary(1, 0);
    return tokens.isEnd(at) ? value : std::nullopt;
  }

private:
  Value binary(int lowest, unsigned depth) {
    Value left = unary(depth);
    for (;;) {
      const bool isShift = tokens.isAny(at, "<>") && tokens[at + 1].symbol == tokens[at].symbol;
      const StringRef operation = isShift ? (tokens.is(at, '<') ? "<<" : ">>") : tokens.text(at);
      const int level = precedence(operation);
      if (level < lowest)
        return left;
      at += 1 + isShift;
      left = apply(operation, left, binary(level + 1, depth));
    }
  }

  Value unary(unsigned depth) {
    if (tokens.isEnd(at) || depth > DeepestCondition)
      return std::nullopt;
    const TokenId id = at++;
    if (tokens.is(id, '!'))
      return apply("==", unary(depth + 1), 0);
    if (tokens.isAny(id, "+-"))
      return apply(tokens.text(id), 0, unary(depth + 1));
    if (tokens.is(id, '(')) {
      const Value value = binary(1, depth + 1);
      return tokens.is(at, ')') ? (++at, value) : std::nullopt;
    }
    if (int64_t number = 0; !tokens.text(id).rtrim("uUlL").getAsInteger(0, number))
      return number;
    const bool bracketed = tokens.is(at, '(') && tokens[at].match;
    const TokenId operand = at + bracketed;
    if (bracketed || (tokens.is(id, "defined") && !tokens.isEnd(at)))
      at = (bracketed ? tokens[at].match : at) + 1;
    if (tokens.is(id, "defined"))
      return truth(macros(tokens.text(operand)).defined);
    if (tokens.is(id, "__has_include"))
      return truth(macros(("<" + hasIncludeOperand(tokens, id)).str()).defined);
    // What a translation puts for a macro of CUDA's must decide the same branches.
    if (StringRef name = tokens.text(id); name.consume_front("HIPSHIFT_CUDA_")) {
      const bool isLowered = name.consume_back("_AS");
      if (oneOf(name, {"ARCH", "VERSION"}) && bracketed == isLowered) {
        const MacroState state = macros(name == "ARCH" ? "__CUDA_ARCH__" : "CUDA_VERSION");
        if (int64_t level = 0; state.value && isLowered)
          return tokens.text(operand).getAsInteger(10, level) ? std::nullopt : Value(level);
        return state.defined == Answer::No ? 0 : state.value;
      }
    }
    const MacroState state = bracketed ? MacroState{} : macros(tokens.text(id));
    return state.defined == Answer::No ? 0 : state.value;
  }

  const Tokens &tokens;
  TokenId at;
  llvm::function_ref<MacroState(StringRef)> macros;
};

} // namespace

Answer evaluate(const Tokens &tokens, const Directive &directive,
                llvm::function_ref<MacroState(StringRef)> macros) {
  const StringRef keyword = tokens.text(directive.keyword());
  Value value = 1;
  if (keyword.ends_with("def"))
    value = apply("!=", truth(macros(tokens.text(directive.operand())).defined),
                  keyword.ends_with("ndef"));
  else if (directive.kind != DirectiveKind::Else)
    value = Evaluator(tokens, directive.operand(), macros).whole();
  return !value ? Answer::Unknown : *value ? Answer::Yes : Answer::No;
}

StringRef hasIncludeOperand(const Tokens &tokens, TokenId keyword) {
  return tokens.is(keyword + 1, '(')
             ? tokens.text(tokens.range({keyword + 2, tokens[keyword + 1].match})).trim("<>\"")
             : "";
}

bool isDefinedTest(const Tokens &tokens, TokenId name) {
  return tokens.directiveOf(name) &&
         (tokens.is(name - 1 - tokens.is(name - 1, '('), "defined") ||
          oneOf(tokens.text(name - 1), {"ifdef", "ifndef", "elifdef", "elifndef"}));
}

} // namespace hipshift
