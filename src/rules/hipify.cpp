#include "rules/hipify.h"

#include "mappings/plain_names.h"
#include "rewrite/includes.h"
#include "rules/torch_names.h"

#include <llvm/ADT/StringExtras.h>

namespace hipshift::rules {

const FindingKind RocmBranchName{
    .id = "rocm-branch-name",
    .severity = Severity::Warning,
    .summary = "a branch for ROCm uses a CUDA name that no plain rename carries over",
    .advice = "Write the branch in HIP. `hipshift explain NAME` shows what the name becomes.",
    .why = "The hipify stand-ins and --profile only rename inside such a branch. This name needs "
           "more than that, so it stays, and ROCm does not declare it.",
    .before = "#ifdef __HIP_PLATFORM_AMD__\n__nv_fp8_e4m3 scale;\n#endif",
    .after = "#ifdef __HIP_PLATFORM_AMD__\n__hip_fp8_e4m3 scale;\n#endif"};

const FindingKind HostWarpSize{
    .id = "host-warp-size",
    .severity = Severity::Warning,
    .summary = "a branch for ROCm uses warpSize, which stays a constant, and so is 64 on the host",
    .advice = "If host code uses this value, ask the device for it: at::cuda::warp_size().",
    .why = "From ROCm 7, warpSize is no constant, and host code can't use it. The translation has "
           "the constant of earlier releases, which only device code sees rightly on every GPU.",
    .before = "#ifdef USE_ROCM\n#define LANES warpSize\n#endif\nsum<<<rows, LANES>>>(x);",
    .after = "sum<<<rows, at::cuda::warp_size()>>>(x);"};

void Renamer::forEachName(llvm::function_ref<void(TokenId)> visit) const {
  const Tokens &tokens = file.tokens;
  for (TokenId id = 0; id < tokens.all.size(); ++id) {
    const bool isHeader = tokens.is(id, TokenKind::Header) && tokens[id].length > 2;
    if (!tokens.isName(id) && !isHeader)
      continue;
    const uint32_t offset = tokens[id].offset;
    if (file.regions.at(offset) != Region::Nvidia && !out.isSwitchedOff(offset))
      visit(id);
  }
}

StringRef Renamer::nameAt(TokenId id) const {
  const StringRef text = file.tokens.text(id);
  return file.tokens.isName(id) ? text : text.drop_front().drop_back();
}

void Renamer::rename(TokenId id, StringRef name, const Row *row) {
  if (name == nameAt(id) || out.isClaimed(id))
    return;
  out.claim(id);
  Range range = file.tokens.range(id);
  if (!file.tokens.isName(id))
    range = {range.begin + 1, range.end - 1};
  edits.changes.push_back({Edit{range, {name}}});
  if (row)
    edits.used.push_back(row);
}

void Renamer::report(const FindingKind &kind, TokenId id, const Twine &message) {
  // RuleOutput::report would drop a finding in a branch for ROCm.
  out.reports.push_back(
      {.kind = &kind, .offset = file.tokens[id].offset, .message = message.str()});
}

namespace {

/// Tells `cudaFree(p)` from `own.cudaFree`, `int cudaFree;` and `#ifdef CUDA_VERSION`.
bool isUse(TokenId name, const File &file) {
  const Directive *directive = file.tokens.directiveOf(name);
  if (directive && directive->kind != DirectiveKind::Define)
    return false;
  return !file.tokens.isMemberAccess(name - 1) && !declarationAt(file.syntax, name);
}

/// `#ifdef USE_ROCM  cudaStream_t s;  #endif` counts on the translator to write hipStream_t.
void renameInRocmBranch(TokenId id, Renamer &renamer) {
  const File &file = renamer.file;
  const Tokens &tokens = file.tokens;
  const StringRef name = renamer.nameAt(id);
  if (!isLeftAlone(file.regions.at(tokens[id].offset)) || !looksLikeCuda(name))
    return;
  const bool isHeader = !tokens.isName(id);
  if (!isHeader && !isUse(id, file))
    return;
  const ArrayRef<Row> rows = isHeader ? file.table.header(name) : file.table.name(name);
  if (rows.empty() || rows.front().keepsName())
    return;
  if (rows.front().kind == RowKind::Namespace && !tokens.is(id + 1, "::"))
    return;
  const Row *row = isHeader ? &rows.front() : plainRow(name, file.table, file.options.target());
  const std::string plain = isHeader ? plainHeader(name, file.table)
                            : row    ? row->replacement(name)
                                     : "";
  if (!plain.empty())
    renamer.rename(id, plain, row);
  else
    renamer.report(RocmBranchName, id, "'" + name + "' is left as it is in a branch for ROCm");
}

/// Before ROCm 7, warpSize was a constant, and ROCm branches size arrays by it.
void keepWarpSizeConstant(TokenId id, Renamer &renamer) {
  const File &file = renamer.file;
  const uint32_t offset = file.tokens[id].offset;
  if (!file.tokens.is(id, "warpSize") || !isLeftAlone(file.regions.at(offset)) ||
      file.indexed.isHipAlready() || file.indexed.ownPort != NoFile || !isUse(id, file) ||
      file.semantics.declarationOf(id))
    return;
  renamer.out.changes.push_back({Edit{file.tokens.range(id), {"HIPSHIFT_WAVE_SIZE"}}});
  renamer.out.needs.push_back({"\"hipshift/wave_size.h\"", offset});
  const auto has32Lanes = [](StringRef gpu) { return gpu.starts_with("gfx1"); };
  if (file.options.gpus.empty() || llvm::any_of(file.options.gpus, has32Lanes))
    renamer.report(HostWarpSize, id, "host code takes this for 64, though RDNA GPUs have 32 lanes");
}

/// hipify-perl warns of a name such as cudaFoo that its tables lack, and scripts read that warning.
void reportUnknownName(TokenId id, Renamer &renamer) {
  const StringRef name = renamer.file.tokens.text(id);
  const bool hasRuntimePrefix =
      name.size() > 4 && name.starts_with("cuda") && llvm::isUpper(name[4]);
  if (hasRuntimePrefix && renamer.file.table.name(name).empty())
    renamer.report(UnknownName, id, "'" + name + "'");
}

} // namespace

void needRuntime(const File &file, RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  if (tokens.source.contains("hip/hip_runtime"))
    return;
  for (TokenId id = 0; id < tokens.all.size(); ++id) {
    const bool isLaunch = tokens.text(id).starts_with("<") &&
                          tokens.source.substr(tokens[id].offset).starts_with("<<<");
    if (isLaunch ||
        oneOf(tokens.text(id), {"__global__", "__shared__", "__syncthreads", "hipLaunchKernelGGL"}))
      out.need(RuntimeHeader, tokens[id].offset);
  }
}

HipifyEdits runHipifyRules(const File &file, RuleOutput &out) {
  const HipifyOptions &options = file.options.hipify;
  if (!options.isOn)
    return {};
  Renamer renamer(file, out);
  if (options.torch != Torch::None)
    translateTorchNames(renamer);
  renamer.forEachName([&](TokenId id) {
    if (options.reportsUnknownNames)
      reportUnknownName(id, renamer);
    if (file.options.plain)
      return;
    renameInRocmBranch(id, renamer);
    if (options.torch == Torch::None)
      return;
    keepWarpSizeConstant(id, renamer);
    // In a template, its argument may turn out to be PyTorch's half.
    if (file.tokens.is(id, "__ldg") && !file.indexed.isHipAlready() &&
        out.isFirst("__ldg", file.tokens[id].offset))
      out.need("\"hipshift/torch_half.h\"", file.tokens[id].offset);
  });
  if (options.torch != Torch::None)
    needRuntime(file, out);
  return std::move(renamer.edits);
}

} // namespace hipshift::rules
