#include "index/function_effects.h"

#include "index/waits.h"
#include "syntax/expressions.h"

#include <llvm/ADT/StringExtras.h>

namespace hipshift {
namespace {

/// A function that only polls, or only draws a number, has no more tokens than this.
constexpr uint32_t LongestHelper = 96;

/// Matches `__device__ void f()`, and `BOTH void f()`, where the first name may be a macro for it.
bool mayHaveSpace(const Tokens &tokens, Span head) {
  for (TokenId id = head.begin; id + 1 < head.end; ++id) {
    const StringRef word = tokens.text(id);
    if (tokens.is(id + 1, '<'))
      id = std::max(id, closingAngle(tokens, id + 1));
    else if (tokens.isName(id) && tokens.isName(id + 1) && id + 2 < head.end &&
             !isBuiltinType(word) && !isSpecifier(word))
      return true;
  }
  return tokens.holds(head, "__device__") || tokens.holds(head, "__global__");
}

bool isLibraryGenerator(StringRef function) {
  return oneOf(function, {"rand", "rand_r", "random", "drand48", "erand48", "lrand48", "nrand48",
                          "mrand48", "jrand48", "getc", "fgetc", "getchar", "strtok"});
}

/// Whether the variable is one of <random>'s distributions.
bool isDistribution(TokenId variable, KnownValues &values) {
  const Tokens &tokens = values.tokens;
  const Declared *declared = values.variableAt(variable);
  if (!declared)
    return false;
  const TokenId last = declared->name - 1 - tokens.is(declared->name - 1, '&');
  const TokenId type = tokens.is(last, '>') ? openingAngle(tokens, last) - 1 : last;
  return tokens.text(type).ends_with("_distribution");
}

bool hasFixedMask(TokenId exchange, KnownValues &values) {
  const auto arguments = callArguments(values.tokens, exchange);
  if (!arguments || arguments->empty())
    return false;
  const Span mask = values.resolved(arguments->front());
  const std::optional<int64_t> lanes = values.integer(mask);
  if (lanes)
    return static_cast<uint32_t>(*lanes) == UINT32_MAX;
  return mask.size() == 1 && !values.variableAt(mask.begin); // A constant of another file.
}

/// Matches "bar.sync 1, 64;" and "barrier.cta.arrive %0, %1;", but not "bar.sync 0;".
bool hasNamedBarrier(StringRef assembly) {
  for (size_t at = 0; (at = assembly.find("bar", at)) != StringRef::npos; ++at) {
    StringRef rest = assembly.substr(at + 3).split(';').first;
    rest.consume_front("rier");
    rest.consume_front(".cta");
    const bool isOpcode = !at || !llvm::isAlpha(assembly[at - 1]) || assembly[at - 2] == '\\';
    if (isOpcode && (rest.starts_with(".sync") || rest.starts_with(".arrive")) &&
        rest.contains(','))
      return true;
  }
  return false;
}

bool hasNamedBarrier(const Tokens &tokens, Span code) {
  for (TokenId id = code.begin; id < code.end; ++id)
    if (tokens.is(id, TokenKind::String) && hasNamedBarrier(tokens.text(id)))
      return true;
  return false;
}

/// Matches the calls by which threads meet at libcu++'s barrier or pipeline.
bool meetsAtLibcudacxx(TokenId member, KnownValues &values) {
  const Tokens &tokens = values.tokens;
  const StringRef name = tokens.text(member);
  if (oneOf(name, {"arrive_and_wait", "wait_parity", "producer_commit", "consumer_wait"}))
    return true;
  const Declared *object = oneOf(name, {"arrive", "wait"})
                               ? values.variableAt(beforeSubscripts(tokens, member - 2).first)
                               : nullptr;
  return object && tokens.is(object->type, "barrier");
}

class EffectsReader {
public:
  explicit EffectsReader(KnownValues &values)
      : tokens(values.tokens), values(values), threads(values) {}

  FunctionEffects read(TokenId name, Span body, bool mayRunOnDevice, bool returnsValue) {
    FunctionEffects function{.name = tokens.text(name).str(), .mayRunOnDevice = mayRunOnDevice};
    const bool isHelper = returnsValue && body.size() <= LongestHelper &&
                          !tokens.holds(body, "while") && !tokens.holds(body, "for");
    function.inherited = EffectBarrier | EffectExchange | EffectAgrees | EffectWaitsForFlag |
                         EffectCountsThreads | EffectNamedBarrier |
                         (isHelper ? EffectTriesLock | EffectReadsFlag | EffectDraws : 0);
    for (TokenId id = body.begin; id < body.end; ++id) {
      function.own |= builtinEffectAt(id, threads) & function.inherited;
      if (!tokens.isName(id))
        continue;
      if (isHelper)
        function.own |=
            (mayRunOnDevice ? pollEffectAt(id) : 0) | (changesState(id) ? EffectDraws : 0);
      if (oneOf(tokens.text(id), {"for", "while"})) {
        const std::optional<Wait> wait = waitAt(id, values, nullptr);
        function.own |= wait && wait->kind == Poll::Flag ? EffectWaitsForFlag : 0;
      } else if (isCall(id)) {
        addCall(function, id);
      }
    }
    return function;
  }

private:
  bool isCall(TokenId name) const {
    const TokenId last = tokens.is(name + 1, '<') ? closingAngle(tokens, name + 1) : name;
    return last && tokens.is(last + 1, '(') && !opensCondition(tokens, last + 1) &&
           !isBuiltinType(tokens.text(name)) && !isExpressionKeyword(tokens.text(name));
  }

  void addCall(FunctionEffects &function, TokenId name) {
    const StringRef callee = tokens.text(name);
    auto known = llvm::find_if(function.calls, [&](auto &call) { return call.callee == callee; });
    if (known == function.calls.end())
      known = function.calls.insert(known, {callee.str(), Crowd::OneThread});
    if (known->crowd != Crowd::Any)
      known->crowd =
          function.mayRunOnDevice ? std::max(known->crowd, threads.crowdAt(name)) : Crowd::Any;
  }

  uint16_t pollEffectAt(TokenId name) {
    // `asm volatile` reads nothing by itself.
    if (tokens.is(name, "volatile") && tokens.is(name + 1, '('))
      return 0;
    const Poll poll = pollAt(name, values, nullptr);
    return poll == Poll::Lock ? EffectTriesLock : poll == Poll::Flag ? EffectReadsFlag : 0;
  }

  /// Matches `seed = seed * 5 + 1` and `*seed ^= *seed >> 7`, where the seed outlives the call.
  bool changesState(TokenId name) {
    if (tokens.isMemberAccess(name - 1) || tokens.is(name - 1, '&') ||
        !isWritten(tokens, {name, name + 1}) || declarationAt(values.syntax, name))
      return false;
    const Span value = valueAssignedAt(tokens, name);
    if (tokens.is(name + 1, '=') && !tokens.holds(value, tokens.text(name)))
      return false;
    const Declared *declared = values.variableAt(name);
    return !declared || !declared->isLocal || hasSpecifier(tokens, declared->type, "static") ||
           (declared->form == Form::Parameter &&
            (tokens.is(declared->name - 1, '&') || tokens.is(name - 1, '*')));
  }

  const Tokens &tokens;
  KnownValues &values;
  ThreadValues threads;
};

} // namespace

uint16_t builtinEffectAt(TokenId id, ThreadValues &threads) {
  const Tokens &tokens = threads.values.tokens;
  const StringRef word = tokens.text(id);
  if (tokens.is(id, TokenKind::String) && hasNamedBarrier(word))
    return EffectBarrier | EffectCountsThreads | EffectNamedBarrier;
  if (tokens.is(id, TokenKind::String) && tokens.is(id - 1, '(')) {
    const StringRef text = word.drop_front().ltrim();
    if (text.starts_with("bar.sync") || text.starts_with("barrier.sync"))
      return EffectBarrier;
    return text.starts_with("ld.acquire") || text.starts_with("ld.volatile") ? EffectReadsFlag : 0;
  }
  if (!tokens.isName(id) || !tokens.is(id + 1, '('))
    return 0;
  if (word == "sync") // `block.sync()` or `sync(block)`
    return threads.isWholeBlock(tokens.is(id + 2, ')') ? id - 2 : id + 2) ? EffectBarrier : 0;
  if (word.starts_with("__syncthreads"))
    return EffectBarrier;
  if (isLaneExchange(word))
    return EffectAgrees | (hasFixedMask(id, threads.values) ? EffectExchange : 0);
  if (tokens.isMemberAccess(id - 1))
    return meetsAtLibcudacxx(id, threads.values) ? EffectBarrier | EffectCountsThreads : 0;
  const bool takesOneName = tokens.isName(id + 2) && tokens.is(id + 3, ')');
  return isLibraryGenerator(word) || (takesOneName && isDistribution(id, threads.values))
             ? EffectDraws
             : 0;
}

std::vector<FunctionEffects> gatherFunctionEffects(KnownValues &values, const Regions &regions) {
  const Syntax &syntax = values.syntax;
  const Tokens &tokens = syntax.tokens;
  const auto isCompiled = [&](TokenId id) { return regions.at(tokens[id].offset) < Region::Dead; };
  EffectsReader reader(values);
  std::vector<FunctionEffects> found;
  for (const Scope &scope : syntax.scopes) {
    if (scope.kind != ScopeKind::Function || !scope.name || !isCompiled(scope.name))
      continue;
    const Span body = inside(tokens, scope.head.end);
    const bool mayRunOnDevice = mayHaveSpace(tokens, {scope.head.begin, scope.name + 1});
    const bool returnsValue =
        !oneOf(tokens.text(postfixStart(tokens, scope.name) - 1), {"void", "&"}) &&
        tokens.holds(body, "return");
    // A function of the host's may hold a lambda for the device.
    if (mayRunOnDevice || (returnsValue && body.size() <= LongestHelper) ||
        hasNamedBarrier(tokens, body)) {
      found.push_back(reader.read(scope.name, body, mayRunOnDevice, returnsValue));
      found.back().isKernel = tokens.holds(scope.head, "__global__");
    }
  }
  for (const Directive &directive : tokens.directives) {
    const std::optional<Macro> macro = macroAround(tokens, directive.keyword());
    if (!macro || !tokens.holds(macro->body, "(") || !isCompiled(macro->name))
      continue;
    const bool isExpression = !tokens.holds(macro->body, ";");
    FunctionEffects effects = reader.read(macro->name, macro->body, true, isExpression);
    if (effects.own || !effects.calls.empty())
      found.push_back(std::move(effects));
  }
  return found;
}

} // namespace hipshift
