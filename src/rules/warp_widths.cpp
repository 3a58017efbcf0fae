// Code that already runs on ROCm may set a constant to the hardware's warp size there. The files
// that see it keep the hardware's warps, and the user is told, since they no longer have 32 lanes.
#include "rules/common/rows.h"
#include "rules/rules.h"

namespace hipshift::rules {
namespace {

constexpr FindingKind NativeWarps{
    .id = "native-warps",
    .severity = Severity::Warning,
    .summary = "a file keeps the hardware's warps, since a ROCm branch sets their width",
    .advice = "Check that this file's masks, shifts and arrays hold for 64 lanes. To keep 32 "
              "lanes, set the constant to 32 in the ROCm branch too.",
    .why = "Warps have 64 lanes on GCN and CDNA GPUs. Code that counts on 32 anywhere else in the "
           "file computes something else there.",
    .before = "#ifdef __HIPCC__\n#define WARP_SIZE 64\n#else\n#define WARP_SIZE 32\n#endif\n"
              "sum += __shfl_xor_sync(~0u, sum, WARP_SIZE / 2);",
    .after = "#define WARP_SIZE 32\nsum += __shfl_xor_sync(~0u, sum, WARP_SIZE / 2);"};

constexpr FindingKind TorchWarps{
    .id = "torch-warps",
    .severity = Severity::Note,
    .summary = "under the PyTorch profile, a file keeps the hardware's warps, since it asks for "
               "their size through PyTorch or in a branch for ROCm",
    .advice = "Check each use of a warp function that assumes 32 lanes.",
    .why = "C10_WARP_SIZE is 64 on many AMD GPUs. Code that counts with it needs warps of that "
           "width, and code beside it that assumes 32 lanes then computes something else.",
    .before = "int lane = threadIdx.x % C10_WARP_SIZE;\nsum += __shfl_xor_sync(~0u, sum, 16);",
    .after = "for (int step = C10_WARP_SIZE / 2; step; step /= 2)\n"
             "  sum += WARP_SHFL_XOR(sum, step);"};

bool isWarpOperation(TokenId id, const File &file) {
  const ArrayRef<Row> rows = file.table.name(file.tokens.text(id));
  return !rows.empty() && rows.front().isAboutWarps() &&
         (file.tokens.isMemberAccess(id - 1) || !file.semantics.declarationOf(id));
}

/// The first warp operation in code that both vendors compile; or NoToken.
TokenId firstWarpOperation(Span span, const File &file) {
  for (TokenId id = span.begin; id < span.end; ++id)
    if (file.tokens.isName(id) && isWarpOperation(id, file) &&
        file.regions.at(file.tokens[id].offset) == Region::Live)
      return id;
  return NoToken;
}

/// A constant that is 64 only on ROCm was not seen to count lanes, but it may do so in a way that
/// hipshift can't follow, if a function uses it beside a shuffle or a vote.
void reportDoubtfulWidth(const RocmWidth &width, const File &file, RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  for (const Scope &scope : file.syntax.scopes) {
    const Span function{scope.head.begin, tokens[scope.head.end].match};
    if (scope.kind != ScopeKind::Function || !tokens.holds(function, width.name))
      continue;
    const TokenId operation = firstWarpOperation(function, file);
    if (tokens.is(operation + 1, '(') && operation &&
        out.isFirst(MixedWidths.id, tokens[operation].offset))
      out.report(MixedWidths, operation,
                 "'" + tokens.text(operation) + "' is for 32 lanes here, but '" + width.name +
                     "' is 64 on ROCm");
  }
}

/// A header has one translation. It keeps 32 lanes unless all its units ask for more.
bool reportAskForWaves(const File &file, RuleOutput &out) {
  const FileBits &near = file.index.filesNear(file.visible.file());
  if (llvm::none_of(file.options.hipify.filesAskingForWaves,
                    [&](FileId id) { return near.contains(id); }))
    return false;
  const Tokens &tokens = file.tokens;
  const TokenId operation = firstWarpOperation({0, static_cast<TokenId>(tokens.all.size())}, file);
  if (!operation || file.options.plain)
    return true;
  if (file.semantics.seesAskForWaves())
    out.report(TorchWarps, operation, "warps have the hardware's width in this file");
  else if (out.isFirst(MixedWidths.id, tokens[operation].offset))
    out.report(MixedWidths, operation,
               "'" + tokens.text(operation) +
                   "' is for 32 lanes here, but a unit that includes this asks for the hardware's");
  return true;
}

void run(const File &file, RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  if (file.options.warp == Warp::Native)
    return;
  if (reportAskForWaves(file, out) || file.options.plain)
    return;
  const RocmWidth *width = file.semantics.rocmWidth();
  if (!width) {
    for (const RocmWidth *each : file.visible.rocmWidths())
      reportDoubtfulWidth(*each, file, out);
    return;
  }
  const TokenId operation = firstWarpOperation({0, static_cast<TokenId>(tokens.all.size())}, file);
  if (!operation)
    return;
  if (width->isCertain)
    out.report(NativeWarps, operation,
               "warps have the hardware's width in this file, since a ROCm branch sets '" +
                   width->name + "' to it");
  else if (out.isFirst(MixedWidths.id, tokens[operation].offset))
    out.report(MixedWidths, operation,
               "'" + tokens.text(operation) + "' is for 32 lanes here, but not in the ROCm branch");
}

} // namespace

const Rule WarpWidths{.findings = {&NativeWarps, &TorchWarps}, .runOnFile = run};

} // namespace hipshift::rules
