// Kernel launches: `kernel<<<grid, block>>>(arguments)`.
#include "rules/rules.h"

namespace hipshift::rules {
namespace {

constexpr FindingKind Malformed{
    .id = "launch-syntax",
    .severity = Severity::Error,
    .summary = "a kernel launch has no end, or a wrong number of settings",
    .advice = "A launch is written kernel<<<grid, block[, shared bytes[, stream]]>>>(arguments).",
    .why = "No compiler accepts the launch, and hipshift cannot tell where its parts end.",
    .before = "fill<<<blocks, 256, 0, stream, 1>>>(data);",
    .after = "fill<<<blocks, 256, 0, stream>>>(data);"};

constexpr FindingKind FromDevice{
    .id = "device-launch",
    .severity = Severity::Error,
    .summary = "a kernel launches a kernel (dynamic parallelism), which HIP cannot do",
    .advice = "Have the kernel write its follow-up work to a queue in device memory, and launch "
              "from the host; or call the child's body as a __device__ function in a loop.",
    .why = "HIP has no launches from device code, so hipcc refuses the kernel.",
    .before = "__global__ void parent(int *data) { child<<<1, 32>>>(data); }",
    .after = "__global__ void parent(int *data) { prepare(data); }\n"
             "// On the host:\n"
             "parent<<<1, 1>>>(data);\n"
             "child<<<1, 32>>>(data);"};

constexpr FindingKind KeptBrackets{
    .id = "launch-kept",
    .severity = Severity::Note,
    .summary = "with --launch=macro, a launch keeps its <<<>>>, since hipLaunchKernelGGL can only "
               "stand as a statement, with all its parts written out",
    .advice = "hipcc accepts it as it is.",
    .why = "Only a tool that cannot read <<<>>> needs this launch in the form of a macro.",
    .before = "return fill<<<1, 32>>>(data);",
    .after = "fill<<<1, 32>>>(data);\n"
             "return;"};

/// Clang does not take `<< <` for `<<<`.
void closeUp(const Tokens &tokens, TokenId first, RuleOutput &out) {
  const Range range = tokens.range({first, first + 3});
  if (range.end - range.begin > 3)
    out.replace(range, {std::string(3, tokens[first].symbol)});
}

bool canBeMacro(const KernelLaunch &launch, ArrayRef<Span> settings, const File &file) {
  const Tokens &tokens = file.tokens;
  if (!launch.arguments || settings.size() < 2 || tokens.holds(launch.configuration, "__VA_ARGS__"))
    return false;
  const TokenId close = tokens[launch.arguments].match;
  return startsStatement(tokens, launch.kernel.begin) &&
         (tokens.is(close + 1, ';') || tokens.isEnd(close + 1)) &&
         !file.syntax.hasDirectiveBetween(launch.kernel.begin, close);
}

void writeMacro(const KernelLaunch &launch, ArrayRef<Span> settings, const Tokens &tokens,
                RuleOutput &out) {
  std::vector<Piece> pieces{"hipLaunchKernelGGL("};
  const auto add = [&](Span part, StringRef guard) {
    // The preprocessor splits arguments at commas in <> and {} too.
    bool hasComma = false;
    for (TokenId id = part.begin; id < part.end; ++id) {
      hasComma |= tokens.is(id, ',');
      id = tokens.is(id, '(') ? std::max(id, tokens[id].match) : id;
    }
    pieces.insert(pieces.end(), {hasComma ? guard : "", tokens.range(part), hasComma ? ")" : ""});
  };
  add(launch.kernel, "HIP_KERNEL_NAME(");
  for (const Span &setting : settings) {
    pieces.emplace_back(&setting == settings.begin()
                            ? Piece(", ")
                            : Range{tokens[setting.begin - 2].end(), tokens[setting.begin].offset});
    add(setting, "(");
  }
  for (size_t n = settings.size(); n < 4; ++n)
    pieces.emplace_back(", 0");
  const TokenId close = tokens[launch.arguments].match;
  if (tokens.is(launch.arguments + 1, "__VA_ARGS__") && close == launch.arguments + 2)
    pieces.emplace_back(", ##");
  else if (close > launch.arguments + 1)
    pieces.emplace_back(", ");
  pieces.emplace_back(Range{tokens[launch.arguments].end(), tokens[close].end()});
  out.replace(tokens.range({launch.kernel.begin, close + 1}), std::move(pieces));
}

void run(TokenId id, const File &file, RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  const std::optional<KernelLaunch> launch = launchAt(tokens, id);
  if (!launch)
    return;
  const bool inMacro = !tokens.code.contains(id);
  if (!launch->closed) {
    if (!inMacro) // Another macro may supply the end.
      out.report(Malformed, id, "this launch has no closing '>>>'");
    return;
  }
  const SmallVector<Span> settings = splitList(tokens, launch->configuration);
  if (!inMacro && !file.syntax.hasDirectiveBetween(id, launch->configuration.end) &&
      (settings.empty() || settings.size() > 4))
    return out.report(Malformed, id, "this launch has " + Twine(settings.size()) + " settings");
  if (const uint16_t spaces = file.spacesAt(id); spaces && !(spaces & TraitHost))
    out.report(FromDevice, launch->kernel.begin,
               "'" + tokens.text(tokens.range(launch->kernel)) + "' is launched from device code");

  if (file.options.launch == Launch::Macro) {
    if (!launch->kernel.empty() && canBeMacro(*launch, settings, file))
      return writeMacro(*launch, settings, tokens, out);
    out.report(KeptBrackets, id, "this launch keeps its <<<>>>");
  }
  closeUp(tokens, id, out);
  closeUp(tokens, launch->configuration.end, out);
}

} // namespace

const Rule Launches{.on = {"<"},
                    .findings = {&Malformed, &FromDevice, &KeptBrackets},
                    .run = run,
                    .aim = Aim::Wish};

} // namespace hipshift::rules
