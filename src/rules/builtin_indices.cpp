// In CUDA, threadIdx is a uint3 and threadIdx.x an unsigned. In HIP the first is another type, and
// before 6.1 the second is an empty object that converts to unsigned: `auto i = threadIdx.x` copies
// that object, so `i += n` does nothing, and printf is handed no number. A conversion is right
// anywhere, so it is written wherever the object could keep its own type.
#include "rules/rules.h"
#include "syntax/statements.h"

namespace hipshift::rules {
namespace {

/// The operand with the brackets around it that only group, as in `= ((a))`.
Span withBrackets(const Tokens &tokens, Span operand) {
  const std::optional<Macro> macro = macroAround(tokens, operand.begin);
  while (tokens.is(operand.begin - 1, '(') && tokens.is(operand.end, ')')) {
    const TokenId before = operand.begin - 2;
    const bool endsCallee =
        tokens.isAny(before, ">)]") || (tokens.isName(before) && !tokens.is(before, "return"));
    const bool startsMacroBody = macro && macro->body.begin == operand.begin - 1;
    if (endsCallee && !startsMacroBody)
      break;
    operand = {operand.begin - 1, operand.end + 1};
  }
  return operand;
}

/// `#define TID threadIdx.x`
bool isWholeMacro(const Tokens &tokens, Span operand) {
  const std::optional<Macro> macro = macroAround(tokens, operand.begin);
  return macro && macro->body.begin == operand.begin && macro->body.end == operand.end;
}

/// `auto i = operand`, `auto i{operand}`, `auto i(operand)` or the capture `[i = operand]`.
bool initializesAuto(const Syntax &syntax, Span operand) {
  const Tokens &tokens = syntax.tokens;
  const TokenId name = operand.begin - 2;
  const bool isWhole = tokens.isAny(operand.end, ";,)}]") || tokens.isEnd(operand.end);
  if (!isWhole || !tokens.isAny(operand.begin - 1, "={(") || !tokens.isName(name))
    return false;
  const std::optional<Declaration> declared = declarationAt(syntax, name);
  if (!declared || declared->form != Form::Variable)
    return false;
  return tokens.is(declared->type, "auto") || opensLambda(tokens, bracketAround(tokens, name));
}

/// `return operand;` in a lambda, or in a function that returns `auto`.
bool returnsAuto(const Syntax &syntax, Span operand) {
  const Tokens &tokens = syntax.tokens;
  if (!tokens.is(operand.begin - 1, "return") || !tokens.is(operand.end, ';') ||
      !tokens.code.contains(operand.begin))
    return false;
  for (const Scope *at = &syntax.scopeOf(operand.begin); at->kind != ScopeKind::File;
       at = &syntax.parent(*at)) {
    if (isLambdaBody(tokens, at->head.end))
      return true;
    if (at->kind == ScopeKind::Function)
      return tokens.holds({at->head.begin, at->name}, "auto");
  }
  return false;
}

/// `flip ? operand : threadIdx.y`. Two such objects don't convert to each other.
bool meetsAnotherIndex(const Tokens &tokens, Span operand) {
  return tokens.is(operand.begin - 1, '?') && tokens.is(operand.end, ':') &&
         tokens.is(operand.end + 2, '.');
}

/// The function or macro that has the operand as a whole argument; NoToken for a cast.
TokenId calleeOf(const Tokens &tokens, Span operand) {
  const TokenId open = callAround(tokens, operand);
  const TokenId name = tokens.is(open - 1, '>') ? openingAngle(tokens, open - 1) - 1 : open - 1;
  const StringRef word = tokens.text(name);
  const bool isCast = isBuiltinType(word) || oneOf(word, {"static_cast", "return"});
  return open && tokens.isName(name) && !isCast ? name : NoToken;
}

/// Whether a macro hands the operand to a function or to `auto`. One that also makes a string of
/// it must get the text as it is.
bool macroMayKeepType(Span operand, const File &file) {
  const auto makesText = [](const Syntax &body, TokenId place) {
    return body.tokens.is(place - 1, '#') || body.tokens.is(place - 1, "##") ||
           body.tokens.is(place + 1, "##");
  };
  const auto mayKeepType = [](const Syntax &body, TokenId place) {
    const Span inner = withBrackets(body.tokens, {place, place + 1});
    return initializesAuto(body, inner) || calleeOf(body.tokens, inner) ||
           isWholeMacro(body.tokens, inner);
  };
  return file.semantics.isPlacedWhere(operand, mayKeepType) &&
         !file.semantics.isPlacedWhere(operand, makesText);
}

/// Whether the operand is an argument that may not be converted to a fixed type.
bool calleeMayKeepType(Span operand, const File &file) {
  const Tokens &tokens = file.tokens;
  const TokenId callee = calleeOf(tokens, operand);
  if (!callee)
    return false;
  const StringRef name = tokens.text(callee);
  if (tokens.is(callee - 1, "::"))
    return true;
  if (file.semantics.isMacro(name))
    return macroMayKeepType(operand, file);
  const uint16_t traits = file.semantics.traitsOf(name);
  if (traits & (TraitTemplate | TraitTakesAnyType))
    return true;
  // CUDA's own functions take numbers, and so do the constructors of its types.
  const bool makesVector = name.starts_with("make_") && vectorTypeSize(name.drop_front(5));
  if (makesVector || !file.table.name(name).empty())
    return false;
  if (traits & (TraitSpaces | TraitPrefixed)) // It is a function of the project's.
    return false;
  const std::optional<Declaration> declared = declarationAt(file.syntax, callee);
  const TypeKind type = file.semantics.typeNamed(declared ? declared->type : callee).kind;
  return type != TypeKind::Arithmetic && type != TypeKind::Vector && type != TypeKind::Cuda;
}

/// `threadIdx.x`
void visitMember(TokenId index, const File &file, RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  if (file.options.target().from >= Release{6, 1})
    return;
  const Span use{index, index + 3};
  const Span operand = withBrackets(tokens, use);
  const bool mayKeepType = isWholeMacro(tokens, operand) || initializesAuto(file.syntax, operand) ||
                           returnsAuto(file.syntax, operand) ||
                           meetsAnotherIndex(tokens, operand) || calleeMayKeepType(operand, file);
  if (mayKeepType && file.semantics.isBuiltinIndex(index) == Answer::Yes)
    out.apply({Edit{tokens.range(use), {"unsigned(", tokens.range(use), ")"}, Aim::IndexType}});
}

/// `threadIdx` as a whole value: `uint3 t = threadIdx;`, `f(threadIdx)` or `#define T threadIdx`.
void visitWhole(TokenId index, const File &file, RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  const bool startsValue = tokens.isAny(index - 1, "=(,{") || tokens.is(index - 1, "return");
  const bool isValue = startsValue && tokens.isAny(index + 1, ";,)}") &&
                       !tokens.is(index - 2, "index_of") && file.semantics.isInDeviceCode(index);
  if ((isValue || isWholeMacro(tokens, withBrackets(tokens, {index, index + 1}))) &&
      file.semantics.isBuiltinIndex(index) == Answer::Yes) {
    const Range name = tokens.range(index);
    out.apply({Edit{name, {"hipshift::index_of(", name, ")"}, Aim::IndexType}});
    out.need("\"hipshift/vectors.h\"", name.begin);
  }
}

void run(TokenId id, const File &file, RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  if (!file.isNvcc() || tokens.isMemberAccess(id - 1) || tokens.is(id - 1, "::"))
    return;
  if (tokens.is(id + 1, '.'))
    visitMember(id, file, out);
  else
    visitWhole(id, file, out);
}

} // namespace

const Rule BuiltinIndices{.on = {"threadIdx", "blockIdx", "blockDim", "gridDim"}, .run = run};

} // namespace hipshift::rules
