// NVIDIA's GPUs make an unsigned char or short from a float by way of `unsigned`, so a value below
// zero gives 0. AMD's go by way of `int`, so -5 gives 251. NVIDIA's also clamp to the range of a
// 64-bit integer, and AMD's do not. Such conversions get a function that goes NVIDIA's way, and
// that passes any other type through.
#include "rules/answers/answers.h"
#include "syntax/classes.h"

namespace hipshift::rules {
namespace {

constexpr StringRef ToNarrow = "hipshift::as_unsigned", ToUnsigned64 = "hipshift::as_unsigned64",
                    ToSigned64 = "hipshift::as_signed64";

/// The first word of a type such as `unsigned long long int`, or else its last name.
TokenId typeStart(const Tokens &tokens, TokenId last) {
  TokenId first = last;
  while (isBuiltinType(tokens.text(first)) && isBuiltinType(tokens.text(first - 1)))
    --first;
  return first == last ? postfixStart(tokens, last) : first;
}

/// The function for a conversion to the type that ends at this token; empty if it needs none.
StringRef converterFor(TokenId last, const File &file) {
  const Tokens &tokens = file.tokens;
  const Span words{typeStart(tokens, last), last + 1};
  const bool isUnsigned = tokens.holds(words, "unsigned");
  if (tokens.holds(words, "char") || tokens.holds(words, "short"))
    return isUnsigned ? ToNarrow : "";
  if (tokens.holds(words, "long") && !tokens.holds(words, "double"))
    return isUnsigned ? ToUnsigned64 : ToSigned64;
  // An alias whose definitions differ may be a float in some builds, which must keep its value.
  const Type type = file.semantics.typeNamed(last);
  if (type.kind != TypeKind::Arithmetic || type.name.empty())
    return "";
  // An alias of this file says which of the types above it is.
  const Declared *alias = tokens.isName(last) ? file.semantics.declarationOf(last) : nullptr;
  if (alias && alias->form == Form::Type && alias->type && alias->type < last)
    return declaresPointer(tokens, alias->name) ? "" : converterFor(alias->type, file);
  const StringRef name = type.name;
  if (oneOf(name, {"uint8_t", "uint16_t", "ushort"}))
    return ToNarrow;
  if (oneOf(name, {"uint64_t", "size_t", "ulong"}))
    return ToUnsigned64;
  return name == "int64_t" ? ToSigned64 : "";
}

/// Matches `fmaxf(x, 0.f)`, `255 * __saturatef(x)` and the like.
bool isNeverNegative(Span value, const File &file) {
  const Tokens &tokens = file.tokens;
  value = withoutCasts(tokens, value);
  const auto holds = [&](Span part) { return isNeverNegative(part, file); };
  if (const std::optional<Operation> last = lastOperation(tokens, value))
    return oneOf(last->symbol, {"+", "*", "/"}) && holds(last->left) && holds(last->right);
  const auto arguments = callArguments(tokens, value.begin);
  if (!arguments)
    return tokens.is(value.begin, TokenKind::Number);
  const StringRef function = tokens.text(value.begin);
  if (oneOf(function, {"max", "fmax", "fmaxf"}))
    return llvm::any_of(*arguments, holds);
  if (oneOf(function, {"min", "fmin", "fminf", "round", "roundf", "rintf", "floorf", "ceilf"}))
    return llvm::all_of(*arguments, holds);
  return oneOf(function, {"__saturatef", "abs", "fabs", "fabsf", "sqrt", "sqrtf", "exp", "expf"});
}

void convert(Span value, StringRef converter, const File &file, RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  if (converter.empty() || !looksFloating(value, file) ||
      (converter == ToNarrow && isNeverNegative(value, file)) ||
      file.syntax.hasDirectiveBetween(value.begin, value.end))
    return;
  const bool hasBrackets = withoutBrackets(tokens, value).size() != value.size();
  out.replace(tokens.range(value),
              {converter, hasBrackets ? "" : "(", tokens.range(value), hasBrackets ? "" : ")"},
              "\"hipshift/clamping.h\"");
}

/// The function for a member of `uchar4` and the like; empty for any other type.
StringRef converterForMember(StringRef vector) {
  return vectorTypeSize(vector) && oneOf(vector.drop_back(), {"uchar", "ushort"}) ? ToNarrow : "";
}

/// The function for a data member of a class that this file defines.
StringRef converterForField(StringRef owner, StringRef name, const File &file) {
  std::set<StringRef> found;
  for (const TokenId type : typesOfMember(file.syntax, name))
    if (!owner.empty() && file.tokens.is(file.syntax.scopeOf(type).name, owner))
      found.insert(converterFor(type, file));
  return found.size() == 1 ? *found.begin() : "";
}

/// Whether another branch of an #if may declare the variable with another type.
bool isAmbiguous(const Declared &variable, const File &file) {
  const uint32_t branch = file.syntax.branchAt(file.tokens[variable.name].offset);
  const bool hasOtherBranch = file.syntax.branches[file.syntax.branches[branch].first].next;
  return variable.hasRival || (!variable.isLocal && hasOtherBranch);
}

/// Matches `pixel = value`, `pixels[i] = value` and `pixels[i].x = value`, in a declaration too.
void visitAssignment(TokenId equals, const File &file, RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  const Span value{equals + 1, expressionEnd(tokens, equals + 1)};
  const bool bindsReference = tokens.is(equals - 2, '&');
  if (bindsReference || tokens.is(value.begin, '{') || !looksFloating(value, file))
    return;
  const TokenId name = beforeSubscripts(tokens, equals - 1).first;
  if (!tokens.isMemberAccess(name - 1)) {
    if (const Declared *target = file.semantics.values().variableAt(name);
        target && !isAmbiguous(*target, file))
      convert(value, converterFor(target->type, file), file, out);
    return;
  }
  const StringRef owner = elementType(beforeSubscripts(tokens, name - 2).first, file);
  convert(value,
          vectorTypeSize(owner) ? converterForMember(owner)
                                : converterForField(owner, tokens.text(name), file),
          file, out);
}

void visitName(TokenId id, const File &file, RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  StringRef word = tokens.text(id);
  if (word.consume_front("make_") && vectorTypeSize(word)) {
    for (const Span argument : callArguments(tokens, id).value_or(SmallVector<Span>()))
      convert(argument, converterForMember(word), file, out);
    return;
  }
  if (const std::optional<Cast> cast = castTo(tokens, {typeStart(tokens, id), id + 1}))
    convert(cast->value, converterFor(id, file), file, out);
}

bool isInLambda(TokenId id, const Scope &function, const File &file) {
  for (const Scope *scope = &file.syntax.scopeOf(id);
       scope != &function && scope->kind != ScopeKind::File; scope = &file.syntax.parent(*scope))
    if (scope->kind != ScopeKind::Block || isLambdaBody(file.tokens, scope->head.end))
      return true;
  return false;
}

void run(const File &file, RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  for (const auto &[scope, body] : nvccFunctions(file)) {
    if (!file.semantics.isInDeviceCode(body.begin))
      continue;
    const bool hasPlainHead =
        scope.name && !file.syntax.hasDirectiveBetween(scope.head.begin, scope.name);
    for (TokenId id = body.begin; id < body.end; ++id) {
      if (tokens.is(id, '='))
        visitAssignment(id, file, out);
      else if (tokens.is(id, "return") && hasPlainHead && !isInLambda(id, scope, file))
        convert({id + 1, expressionEnd(tokens, id + 1)},
                converterFor(postfixStart(tokens, scope.name) - 1, file), file, out);
      else if (tokens.isName(id) && tokens.isAny(id + 1, "()>") && !tokens.isMemberAccess(id - 1))
        visitName(id, file, out);
    }
  }
}

} // namespace

const Rule FloatCasts{.runOnFile = run, .aim = Aim::SameAnswers};

} // namespace hipshift::rules
