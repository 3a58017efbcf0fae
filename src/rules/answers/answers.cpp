#include "rules/answers/answers.h"

#include "rules/common/targets.h"
#include "syntax/signatures.h"

namespace hipshift::rules {
namespace {

bool isFloatingType(StringRef type) {
  if (vectorTypeSize(type))
    type = type.drop_back();
  return oneOf(type, {"float", "double"});
}

bool isFloatingLiteral(StringRef number) {
  return number.find_first_of(number.starts_with_insensitive("0x") ? "pP" : ".eE") !=
         StringRef::npos;
}

/// Whether the file has functions of this name, and each returns an integer.
bool returnsInteger(StringRef name, const File &file) {
  bool isDeclared = false;
  for (const Function &function : file.syntax.functions) {
    if (!file.tokens.is(function.name, name))
      continue;
    const Type type = file.semantics.typeNamed(returnType(file.tokens, function));
    if (type.kind != TypeKind::Arithmetic || isFloatingType(type.name))
      return false;
    isDeclared = true;
  }
  return isDeclared;
}

} // namespace

ArrayRef<const Rule *> answerRules() {
  static constexpr const Rule *All[] = {
      &ArgumentOrder, &EnumeratorNumbers, &FloatAtomics, &FullShifts,
      &MathOverloads, &LaunchLimits,      &LibraryModes, &MissingReturns,
      &FloatCasts,    &SharedAlignment,   &SpinLocks,    &SplitBranches,
  };
  return All;
}

std::vector<Definition> nvccFunctions(const File &file) {
  std::vector<Definition> functions;
  if (file.isNvcc())
    for (const Scope &scope : file.syntax.scopes)
      if (scope.kind == ScopeKind::Function)
        functions.push_back({scope, inside(file.tokens, scope.head.end)});
  return functions;
}

uint16_t effectsAt(TokenId id, const File &file) {
  const Tokens &tokens = file.tokens;
  if (const uint16_t builtin = builtinEffectAt(id, file.semantics.threads()))
    return builtin;
  const StringRef name = tokens.text(id);
  const bool isUsed = tokens.isName(id) && !tokens.is(id - 2, "std") &&
                      (tokens.isAny(id + 1, "(<") || file.semantics.isMacro(name));
  return isUsed ? file.index.calls.effectsOf(name, file.index.filesNear(file.visible.file())) : 0;
}

int64_t largestBlockAt(uint32_t offset, const File &file) {
  const Scope *function = file.syntax.enclosing(file.syntax.scopeAt(offset), ScopeKind::Function);
  return function ? file.index.largestBlockOf(file.tokens.text(function->name)) : BlockThreads;
}

void reportForWideWaves(RuleFinding finding, const File &file, RuleOutput &out) {
  const GpuSet wide{{"gfx7*", "gfx8*", "gfx9*"}};
  if (file.hasNativeWarps() || largestBlockAt(finding.offset, file) <= WarpLanes ||
      (!file.options.gpus.empty() && targetedGpus(wide, file.options).empty()))
    return;
  finding.dependsOnGpu = true;
  out.report(std::move(finding));
}

StringRef elementType(TokenId variable, const File &file) {
  const Declared *declared = file.semantics.values().variableAt(variable);
  return declared ? file.semantics.typeNamed(declared->type).name : "";
}

bool looksFloating(Span value, const File &file) {
  const Tokens &tokens = file.tokens;
  value = withoutBrackets(tokens, value);
  if (const std::optional<Operation> operation = lastOperation(tokens, value)) {
    if (operation->precedence == Precedence::Conditional)
      return looksFloating({postfixStart(tokens, value.end - 1), value.end}, file);
    return operation->precedence >= Precedence::Sum &&
           (looksFloating(operation->left, file) || looksFloating(operation->right, file));
  }
  if (const std::optional<Cast> cast = asCast(tokens, value))
    return isFloatingType(file.semantics.typeNamed(cast->type.end - 1).name);
  const bool isPointedTo = tokens.is(value.begin, '*');
  value.begin += value.size() > 1 && tokens.isAny(value.begin, "+-*");
  const StringRef first = tokens.text(value.begin);
  if (tokens.is(value.begin, TokenKind::Number))
    return isFloatingLiteral(first);
  if (const auto arguments = callArguments(tokens, value.begin)) {
    if (const Type type = file.semantics.typeNamed(value.begin); type.kind == TypeKind::Arithmetic)
      return isFloatingType(type.name); // `Real(n)`
    // Most functions of a float give one. CUDA's conversions have the result's type in their names.
    const bool converts =
        first.starts_with("__") && (first.contains('2') || first.contains("_as_"));
    return !converts && !oneOf(first, {"sizeof", "alignof"}) &&
           llvm::any_of(*arguments, [&](Span each) { return looksFloating(each, file); }) &&
           !returnsInteger(first, file);
  }
  const Declared *variable = file.semantics.values().variableAt(value.begin);
  const bool isAddress =
      variable && value.size() == 1 && !isPointedTo &&
      (declaresPointer(tokens, variable->name) || tokens.is(variable->name + 1, '['));
  return !isAddress && holdsFloats(value.begin, file);
}

bool holdsFloats(TokenId variable, const File &file) {
  return isFloatingType(elementType(variable, file));
}

} // namespace hipshift::rules
