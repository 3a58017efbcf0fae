// A lane that waits for a lane of its own wave never lets that lane go on: AMD GPUs have no
// independent thread scheduling. A wait for another block, or for the host, is safe.
#include "index/waits.h"
#include "rules/answers/answers.h"

namespace hipshift::rules {
namespace {

constexpr FindingKind SpinLock{
    .id = "spin-lock",
    .severity = Severity::Warning,
    .summary = "a loop waits for a lock or a flag, which hangs if it is up to a lane of the same "
               "wave",
    .advice = "Put the guarded work and the release inside the loop, under `if (atomicCAS(…) == "
              "0)`, or let only one thread of each 64 take the lock.",
    .why = "The lanes of a wave run in step. The lane that got the lock can't leave the loop to "
           "release it until the others have left too, and they wait for the lock. A wave of 64 "
           "lanes holds two warps, so this is true of neighbouring warps too.",
    .before = "while (atomicCAS(lock, 0, 1) != 0) {}\nwork();\natomicExch(lock, 0);",
    .after = "for (bool done = false; !done;)\n"
             "  if (atomicCAS(lock, 0, 1) == 0) {\n"
             "    work();\n"
             "    atomicExch(lock, 0);\n"
             "    done = true;\n"
             "  }"};

constexpr StringRef FlagAdvice =
    "Put the work that follows the wait inside the loop, as in `for (bool done = false; !done;) if "
    "(ready) { work(); done = true; }`, or order the threads with __syncthreads().";

/// Where a thread waits.
struct Place {
  TokenId shown;
  Span awaited; ///< The loop's test, or the arguments of the function that waits.
  Span rest;    ///< What the function does afterwards.
  Crowd crowd;
};

/// Whether code such as `ready[row] = 1` or `publish(ready + row)` sets one element of the array
/// for each thread or each warp. It gives the run of threads that share an element.
std::optional<unsigned> runOfSetters(StringRef array, Span code, const File &file) {
  const Tokens &tokens = file.tokens;
  for (TokenId id = code.begin; id < code.end; ++id) {
    if (!tokens.is(id, array) || !tokens.isAny(id + 1, "[+"))
      continue;
    const bool isSubscript = tokens.is(id + 1, '[');
    const Span index =
        isSubscript ? inside(tokens, id + 1) : Span{id + 2, expressionEnd(tokens, id)};
    const unsigned run = file.semantics.threads().variationOf(index).run;
    if (run < WaveLanes && (!isSubscript || isWritten(tokens, {id, index.end + 1})))
      return run;
  }
  return std::nullopt;
}

/// Matches `while (serving != ticket)`, where each thread has a ticket of its own.
bool waitsForOwnTurn(const Place &place, const File &file) {
  const Tokens &tokens = file.tokens;
  const std::optional<Operation> test =
      lastOperation(tokens, withoutBrackets(tokens, place.awaited));
  if (!test || test->precedence != Precedence::Equality)
    return false;
  const Span ticket = test->left.contains(place.shown) ? test->right : test->left;
  return file.semantics.threads().variationOf(ticket).run < WaveLanes;
}

void report(const Place &place, bool isAmongWarps, StringRef advice, const File &file,
            RuleOutput &out) {
  RuleFinding finding{&SpinLock, file.tokens[place.shown].offset,
                      advice.empty() ? "this lock can hang when two "
                                     : "this wait can hang when two ",
                      advice.str()};
  finding.message += isAmongWarps ? "warps of one 64-lane wave " : "lanes of one wave ";
  finding.message += advice.empty() ? "contend for it" : "depend on each other";
  if (isAmongWarps)
    reportForWideWaves(std::move(finding), file, out);
  else if (largestBlockAt(finding.offset, file) > 1)
    out.report(std::move(finding));
}

void checkFlag(const Place &place, const File &file, RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  const bool isOneOfEachWarp = place.crowd == Crowd::OneOfEachWarp;
  if (place.crowd != Crowd::OneThread && waitsForOwnTurn(place, file))
    return report(place, isOneOfEachWarp, FlagAdvice, file, out);
  for (TokenId id = place.awaited.begin; id < place.awaited.end; ++id) {
    // Only a thread of the same block can set a flag in shared memory.
    const Declared *variable = file.semantics.values().variableAt(id);
    const bool isPolled = id == place.shown || tokens.is(place.shown + 1, '(');
    if (isPolled && variable && hasSpecifier(tokens, variable->type, "__shared__"))
      return report(place, isOneOfEachWarp, FlagAdvice, file, out);
    if (place.crowd == Crowd::OneThread || !tokens.isName(id) || !tokens.isAny(id + 1, "[+"))
      continue;
    if (const std::optional<unsigned> run = runOfSetters(tokens.text(id), place.rest, file))
      return report(place, *run == WarpLanes, FlagAdvice, file, out);
  }
}

/// `name` is that of the function or the macro whose body this is.
void checkBody(TokenId name, Span body, const File &file, RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  const FileBits &near = file.index.filesNear(file.visible.file());
  const auto pollOfCall = [&](StringRef callee) {
    const uint16_t effects = file.index.calls.effectsOf(callee, near);
    return effects & EffectTriesLock   ? Poll::Lock
           : effects & EffectReadsFlag ? Poll::Flag
                                       : Poll::None;
  };
  const auto crowdAt = [&](TokenId id) {
    return std::min(file.semantics.threads().crowdAt(id),
                    file.index.calls.crowdIn(tokens.text(name), near));
  };
  for (TokenId id = body.begin; id < body.end; ++id) {
    if (!tokens.isName(id) || !tokens.is(id + 1, '('))
      continue;
    if (const std::optional<Wait> wait = waitAt(id, file.semantics.values(), pollOfCall)) {
      const Span test = *llvm::find_if(wait->tests, [&](Span s) { return s.contains(wait->poll); });
      const Place place{wait->poll, test, {wait->loop.end, body.end}, crowdAt(id)};
      if (wait->kind == Poll::Flag)
        checkFlag(place, file, out);
      else if (place.crowd != Crowd::OneThread)
        report(place, place.crowd == Crowd::OneOfEachWarp, "", file, out);
    } else if (file.index.calls.hasWaits() && effectsAt(id, file) & EffectWaitsForFlag) {
      const Span arguments = inside(tokens, id + 1);
      checkFlag({id, arguments, {arguments.end, body.end}, crowdAt(id)}, file, out);
    }
  }
}

void run(const File &file, RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  if (!file.isNvcc())
    return;
  for (const auto &[scope, body] : nvccFunctions(file)) {
    // A host function counts if it has a lambda for the device.
    if (file.semantics.isInDeviceCode(body.begin) || tokens.holds(body, "__device__"))
      checkBody(scope.name, body, file, out);
  }
  for (const Directive &directive : tokens.directives)
    if (const std::optional<Macro> macro = macroAround(tokens, directive.keyword()))
      checkBody(macro->name, macro->body, file, out);
}

} // namespace

const Rule SpinLocks{.findings = {&SpinLock}, .runOnFile = run};

} // namespace hipshift::rules
