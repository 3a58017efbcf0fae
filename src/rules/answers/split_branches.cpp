// A wave runs the branches of an `if` one after the other. So calls in two branches, which NVIDIA's
// GPUs pair up, never meet if the condition parts the lanes of a wave.
#include "rules/answers/answers.h"

namespace hipshift::rules {
namespace {

constexpr FindingKind SplitExchange{
    .id = "split-warp-call",
    .severity = Severity::Warning,
    .summary = "the lanes of one warp shuffle or vote in different branches, and so do not meet",
    .advice = "Choose the operands in the branches, and make one call after them.",
    .why = "NVIDIA's GPUs make each call wait for all the lanes of its mask, wherever they are. An "
           "AMD wave runs one branch at a time, and reads 0 from the lanes of the other.",
    .before = "if (lane & 1) v = __shfl_sync(~0u, v, lane - 1);\n"
              "else v = __shfl_sync(~0u, v, lane + 1);",
    .after = "v = __shfl_sync(~0u, v, lane & 1 ? lane - 1 : lane + 1);"};

constexpr FindingKind SplitBarrier{
    .id = "split-barrier",
    .severity = Severity::Warning,
    .summary = "the threads of one wave reach a barrier in different branches, and so do not meet",
    .advice = "Move the barrier out of the branches, or give each branch a multiple of 64 threads.",
    .why = "A barrier counts whole waves. A wave whose threads take both branches passes all the "
           "barriers of one before it starts the other, so data is read before it is written. "
           "At a named barrier, a cuda::barrier or a pipeline, the wave waits for itself for ever.",
    .before = "if (threadIdx.x < 32) { load(); __syncthreads(); }\n"
              "else { __syncthreads(); use(); }",
    .after = "if (threadIdx.x < 32) load();\n__syncthreads();\nif (threadIdx.x >= 32) use();"};

/// The branches of which each thread takes one, and the value that chooses.
struct Choice {
  Span condition;
  SmallVector<Span> branches;
};

std::optional<Choice> choiceAt(TokenId keyword, const File &file) {
  const Tokens &tokens = file.tokens;
  if (const std::optional<IfStatement> ways = waysThrough(file.syntax, keyword))
    return Choice{ways->condition, {ways->whenTrue, ways->whenFalse}};
  const Span condition = inside(tokens, keyword + 1);
  if (!tokens.is(keyword, "switch") || !tokens.is(condition.end + 1, '{'))
    return std::nullopt;
  Choice choice{condition};
  const Span cases = inside(tokens, condition.end + 1);
  for (TokenId id = cases.begin; id < cases.end; id = std::max(id, tokens[id].match) + 1) {
    if (!oneOf(tokens.text(id), {"case", "default"}))
      continue;
    if (!choice.branches.empty())
      choice.branches.back().end = id;
    choice.branches.push_back({id, cases.end});
  }
  return choice;
}

TokenId firstWith(Effect effect, Span code, const File &file) {
  for (TokenId id = code.begin; id < code.end; ++id)
    if (effectsAt(id, file) & effect)
      return id;
  return NoToken;
}

/// The first token with the effect, if two or more of the branches have one; else NoToken.
TokenId sharedEffect(const Choice &choice, Effect effect, const File &file) {
  TokenId first = NoToken;
  for (const Span branch : choice.branches) {
    const TokenId found = firstWith(effect, branch, file);
    if (found && first)
      return first;
    first = first ? first : found;
  }
  return NoToken;
}

/// `if (warp == 0) { … } if (warp == 1) { … }` is a choice too. It is left at that for barriers
/// that count threads, since `if (t < 64) { … __syncthreads(); } if (t < 32) { … }` parts nothing.
void addNextIf(Choice &choice, const File &file) {
  const Tokens &tokens = file.tokens;
  const std::optional<IfStatement> next = ifAt(tokens, choice.branches.front().end);
  if (next &&
      tokens.text(tokens.range(next->condition)) != tokens.text(tokens.range(choice.condition)) &&
      firstWith(EffectCountsThreads, choice.branches.front(), file) &&
      firstWith(EffectCountsThreads, next->whenTrue, file))
    choice.branches.back() = next->whenTrue;
}

void run(TokenId keyword, const File &file, RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  if (!file.isNvcc() || !file.semantics.isInDeviceCode(keyword))
    return;
  std::optional<Choice> choice = choiceAt(keyword, file);
  if (choice && choice->branches.size() == 2 && choice->branches.back().empty())
    addNextIf(*choice, file);
  if (!choice || choice->branches.size() < 2 || choice->branches.back().empty())
    return;
  const Variation parting = file.semantics.threads().variationOf(choice->condition);
  if (parting.run >= WaveLanes)
    return;
  if (parting.run < WarpLanes && !parting.hasUnknownBound &&
      !firstWith(EffectAgrees, choice->condition, file))
    if (const TokenId call = sharedEffect(*choice, EffectExchange, file))
      out.report(SplitExchange, call,
                 "the lanes in the other branch do not take part in this call");
  const TokenId barrier = sharedEffect(*choice, EffectBarrier, file);
  if (!barrier)
    return;
  RuleFinding finding{&SplitBarrier, tokens[barrier].offset,
                      "threads of the same wave may wait at a barrier of the other branch"};
  if (parting.run < WarpLanes)
    out.report(std::move(finding));
  else
    reportForWideWaves(std::move(finding), file, out);
}

} // namespace

const Rule SplitBranches{
    .on = {"if", "switch"}, .findings = {&SplitExchange, &SplitBarrier}, .run = run};

} // namespace hipshift::rules
