// nvcc leaves a .cu file's host code to GCC, which works out a call's arguments from the last to
// the first. ROCm's Clang goes from the first to the last.
#include "rules/answers/answers.h"

namespace hipshift::rules {
namespace {

constexpr FindingKind OrderOfArguments{
    .id = "argument-order",
    .severity = Severity::Warning,
    .summary = "several arguments of one call draw from the same source, and ROCm's compiler takes "
               "them in the opposite order",
    .advice = "Draw the values into variables first. To get the CUDA build's data, draw the last "
              "argument's first.",
    .why = "C++ leaves the order open. On x86-64, GCC starts with the last argument and Clang with "
           "the first, so the values change places.",
    .before = "point = make_float2(rand(), rand());",
    .after = "const float y = rand(), x = rand();\npoint = make_float2(x, y);"};

/// The function that an argument calls, and that gives another value each time; or NoToken.
TokenId drawIn(Span argument, const File &file) {
  for (TokenId id = argument.begin; id < argument.end; ++id) {
    if (opensLambda(file.tokens, id))
      break;
    if (file.tokens.isName(id) && effectsAt(id, file) & EffectDraws)
      return id;
  }
  return NoToken;
}

void checkCall(TokenId open, const File &file, RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  const SmallVector<Span> arguments = splitList(tokens, inside(tokens, open));
  if (arguments.size() < 2 || opensCondition(tokens, open) ||
      file.semantics.isMacro(tokens.text(open - 1)))
    return;
  SmallVector<StringRef> sources;
  for (const Span argument : arguments) {
    const TokenId draw = drawIn(argument, file);
    if (!draw)
      continue;
    // `a.next()` and `b.next()` draw from different sources.
    const StringRef source = tokens.text(tokens.range({postfixStart(tokens, draw), draw + 1}));
    if (llvm::is_contained(sources, source))
      return out.report(OrderOfArguments, open - 1,
                        "the values that '" + source + "' gives change places in this call");
    sources.push_back(source);
  }
}

void run(const File &file, RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  for (const auto &[scope, body] : nvccFunctions(file)) {
    if (file.semantics.isInDeviceCode(body.begin))
      continue;
    for (TokenId id = body.begin; id < body.end; ++id)
      if (tokens.is(id, '(') && tokens.isName(id - 1) && !isExpressionKeyword(tokens.text(id - 1)))
        checkCall(id, file, out);
  }
}

} // namespace

const Rule ArgumentOrder{
    .findings = {&OrderOfArguments}, .runOnFile = run, .aim = Aim::SameAnswers};

} // namespace hipshift::rules
