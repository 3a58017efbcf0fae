// NVIDIA's GPUs shift all the bits out if the count is the word's width or more. AMD's take the
// count modulo the width. Two idioms count on NVIDIA's way, and get a function that has it:
//
//   a mask of n bits            (1u << n) - 1      ~0u << n      0xffffffff >> n
//   the other part of a word    word >> (32 - n)
#include "rules/answers/answers.h"

namespace hipshift::rules {
namespace {

bool isMask(const Operation &shift, const File &file) {
  const Tokens &tokens = file.tokens;
  const std::optional<int64_t> value = file.semantics.values().integer(shift.left);
  if (value == 1)
    return shift.symbol == "<<" && tokens.is(shift.right.end, ')') &&
           tokens.is(shift.right.end + 1, '-') && tokens.is(shift.right.end + 2, "1");
  return value == -1 || value == UINT32_MAX;
}

/// Matches `(x << n) | (x >> (32 - n))`, which comes out the same both ways.
bool isRotation(const Operation &shift, const Tokens &tokens) {
  Span whole{shift.left.begin, shift.right.end};
  if (tokens.is(whole.begin - 1, '(') && tokens.is(whole.end, ')'))
    whole = {whole.begin - 1, whole.end + 1};
  if (!tokens.is(whole.begin - 1, '|') && !tokens.is(whole.end, '|'))
    return false;
  const TokenId open = bracketAround(tokens, whole.begin);
  Span around{whole.begin, expressionEnd(tokens, whole.begin)};
  while (around.begin - 1 != open && !startsStatement(tokens, around.begin))
    --around.begin;
  for (TokenId id = around.begin; id < around.end; ++id)
    if (const std::optional<Operation> other = shiftAt(tokens, id))
      if (other->symbol != shift.symbol &&
          tokens.text(tokens.range(other->left)) == tokens.text(tokens.range(shift.left)))
        return true;
  return false;
}

bool isRestOfWord(const Operation &shift, const File &file) {
  KnownValues &values = file.semantics.values();
  const std::optional<Operation> count = lastOperation(file.tokens, values.resolved(shift.right));
  if (!count || count->symbol != "-" || isRotation(shift, file.tokens))
    return false;
  const int64_t width = values.integer(count->left).value_or(0);
  return width == 32 || width == 64;
}

/// Whether the count is worked out when the program runs, and is not seen to stay below 32.
bool mayBeFull(Span count, const File &file) {
  const Tokens &tokens = file.tokens;
  KnownValues &values = file.semantics.values();
  if (values.integer(count))
    return false;
  if (const std::optional<Operation> last = lastOperation(tokens, values.resolved(count))) {
    const int64_t limit = values.integer(last->right).value_or(INT32_MAX);
    if ((last->symbol == "&" && limit < 32) || (last->symbol == "%" && limit <= 32))
      return false;
  }
  for (TokenId id = count.begin; id < count.end; ++id) {
    const Declared *variable = values.variableAt(id);
    if (tokens.is(id, "threadIdx") || (variable && variable->form != Form::TemplateParameter &&
                                       !hasSpecifier(tokens, variable->type, "constexpr")))
      return true;
  }
  return false;
}

/// A class may give the operator another meaning, and a bit-field has a width of its own.
bool isInteger(Span operand, const File &file) {
  const Tokens &tokens = file.tokens;
  operand = withoutBrackets(tokens, operand);
  if (const std::optional<Cast> cast = asCast(tokens, operand))
    return file.semantics.typeNamed(cast->type.end - 1).kind == TypeKind::Arithmetic;
  if (file.semantics.values().integer(operand))
    return true;
  operand.begin += tokens.is(operand.begin, '~');
  const Declared *variable = file.semantics.values().variableAt(operand.begin);
  return variable && beforeSubscripts(tokens, operand.end - 1).first == operand.begin &&
         file.semantics.typeNamed(variable->type).kind == TypeKind::Arithmetic;
}

void run(TokenId id, const File &file, RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  if (!tokens.is(id + 1, tokens[id].symbol) || !file.isNvcc() || !file.semantics.isInDeviceCode(id))
    return;
  const std::optional<Operation> shift = shiftAt(tokens, id);
  if (!shift || !(isMask(*shift, file) || isRestOfWord(*shift, file)) ||
      !mayBeFull(shift->right, file) || !isInteger(shift->left, file) ||
      file.syntax.hasDirectiveBetween(shift->left.begin, shift->right.end))
    return;
  out.replace(tokens.range({shift->left.begin, shift->right.end}),
              {shift->symbol == "<<" ? "hipshift::shift_left(" : "hipshift::shift_right(",
               tokens.range(shift->left), ", ", tokens.range(withoutBrackets(tokens, shift->right)),
               ")"},
              "\"hipshift/clamping.h\"");
}

} // namespace

const Rule FullShifts{.on = {"<", ">"}, .run = run, .aim = Aim::SameAnswers};

} // namespace hipshift::rules
