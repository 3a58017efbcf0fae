// Tests of __CUDA_ARCH__ and of CUDA's version. The rows in mappings/guards.txt give them the
// values of a recent CUDA; here a file gets older ones if only its fallback code can be carried
// over.
#include "rules/guards.h"

#include "rules/capability.h"
#include "rules/common/branch_purpose.h"
#include "rules/common/ownership.h"
#include "rules/compiler_guards.h"
#include "rules/rocm_branches.h"
#include "rules/rules.h"
#include "syntax/conditions.h"

namespace hipshift::rules {
namespace {

constexpr FindingKind SkipsCode{
    .id = "guard-skips-code",
    .severity = Severity::Warning,
    .summary = "a function has code for newer NVIDIA GPUs or toolkits, and nothing in its place",
    .advice = "hipcc leaves this code out. If the function needs it, add an #else that does the "
              "same work.",
    .why = "Translated code sees compute capability 8.0. The function still compiles, but it does "
           "nothing, or stops, where a newer NVIDIA GPU did the work.",
    .before = "__global__ void scale(float *x) {\n#if __CUDA_ARCH__ >= 900\n  fast_scale(x);\n"
              "#endif\n}",
    .after = "__global__ void scale(float *x) {\n#if __CUDA_ARCH__ >= 900\n  fast_scale(x);\n"
             "#else\n  x[threadIdx.x] *= 2;\n#endif\n}"};

constexpr FindingKind OlderBranch{
    .id = "guard-fallback",
    .severity = Severity::Note,
    .summary = "a file's tests see an older CUDA, since its code for newer ones can't be carried "
               "over and it has a fallback",
    .advice = "Nothing to do, unless you want a faster path of your own for ROCm.",
    .why = "The file runs its code for older GPUs or toolkits, which may be slower.",
    .before = "#if CUDART_VERSION >= 12030\n  cudaGraphConditionalHandleCreate(&handle, graph);\n"
              "#else\n  loop_on_host(graph);\n#endif",
    .after = "#if defined(__HIP_PLATFORM_AMD__)\n  loop_for_rocm(graph);\n"
             "#elif CUDART_VERSION >= 12030\n  cudaGraphConditionalHandleCreate(&handle, graph);\n"
             "#else\n  loop_on_host(graph);\n#endif"};

constexpr int OlderArchitectures[] = {750, 700, 610, 600, 520};
constexpr int OlderVersions[] = {12000, 11080, 11020, 11000, 10020, 9020};

/// Gives the levels in which one of the two is lower, the highest first.
SmallVector<Levels> levelsBelow(Levels levels) {
  SmallVector<Levels> lower;
  for (const int arch : OlderArchitectures)
    if (arch < levels.arch)
      lower.push_back({arch, levels.version});
  for (const int version : OlderVersions)
    if (version < levels.version)
      lower.push_back({levels.arch, version});
  return lower;
}

bool isTaken(const Regions &regions, uint32_t branch) { return regions.of(branch) < Region::Dead; }

/// Gives the first branch of each chain in a function that did work, and does none at `after`.
SmallVector<uint32_t> emptiedChains(const Syntax &syntax,
                                    llvm::function_ref<bool(uint32_t)> wasTaken,
                                    const Regions &after) {
  SmallVector<uint32_t> chains;
  for (const auto [first, start] : llvm::enumerate(syntax.branches)) {
    const bool startsChain = first && start.first == first;
    if (!startsChain || !after.dependsOnLevels(first) || !isTaken(after, start.parent) ||
        syntax.scopeAt(start.range.begin).isDeclarative())
      continue;
    bool lost = false, replaced = false;
    for (uint32_t n = first; n && !replaced; n = syntax.branches[n].next) {
      const bool matters = isTaken(after, n) || (after.of(n) == Region::Dead && wasTaken(n));
      if (matters && purposeOf(syntax, after, n) == BranchPurpose::Work)
        (isTaken(after, n) ? replaced : lost) = true;
    }
    if (lost && !replaced)
      chains.push_back(first);
  }
  return chains;
}

void reportSkippedCode(const File &file, RuleOutput &out) {
  const auto isTakenByNewest = [&](uint32_t branch) {
    return file.regions.isTakenByNewestCuda(branch);
  };
  for (const uint32_t chain : emptiedChains(file.syntax, isTakenByNewest, file.regions))
    out.report(SkipsCode, file.syntax.branches[chain].directive->keyword(),
               "under hipcc, this function takes no working branch of this #if");
}

void runOnFile(const File &file, RuleOutput &out) {
  if (file.options.plain) // It claims no level of CUDA's.
    return;
  fixCompilerGuards(file, out);
  reportCudaInRocmBranches(file, out);
  reportSkippedCode(file, out);
}

/// Gives the macro of hipshift/versions.h that has a chosen value wherever this one has any.
StringRef loweredMacro(StringRef name) {
  if (name == "__CUDA_ARCH__")
    return "HIPSHIFT_CUDA_ARCH_AS";
  return oneOf(name, {"__CUDACC_VER_MAJOR__", "__CUDACC_VER_MINOR__"}) ? "HIPSHIFT_NVCC_AS"
                                                                       : "HIPSHIFT_CUDA_VERSION_AS";
}

void lower(TokenId id, const File &file, RuleOutput &out) {
  const StringRef name = file.tokens.text(id);
  const Levels levels = file.regions.levels(), usual;
  const bool isLowered =
      name == "__CUDA_ARCH__" ? levels.arch != usual.arch : levels.version != usual.version;
  if (!isLowered || isDefinedTest(file.tokens, id) || file.regions.isHipCondition(id))
    return;
  if (isProjects(id, file.table.name(name), file, out) == Answer::Yes)
    return;
  const std::string value = std::to_string(valueOfLevelMacro(name, levels));
  out.replace(id, {loweredMacro(name), "(", value, ")"}, "\"hipshift/versions.h\"");
  if (!out.isFirst(name, file.tokens[id].offset))
    return;
  out.report(OlderBranch, id, "'" + name + "' reads as " + value + " in this file");
  if (name == "__CUDA_ARCH__")
    reportOtherCapability(id, file, out);
}

/// A declaration of a CUDA name, in a branch for a toolkit that lacks the name.
struct StandIn {
  uint32_t offset;
  bool isNeeded; ///< ROCm lacks it too. Otherwise the declaration would clash with ROCm's.
};

std::vector<StandIn> findStandIns(const Syntax &syntax, const Regions &regions,
                                  const Table &table) {
  const Tokens &tokens = syntax.tokens;
  std::vector<StandIn> standIns;
  for (TokenId id = 0; id < tokens.all.size(); ++id) {
    const ArrayRef<Row> rows = tokens.isName(id) ? table.name(tokens.text(id)) : ArrayRef<Row>();
    if (rows.empty() || !looksLikeCuda(tokens.text(id)))
      continue;
    const uint32_t branch = syntax.branchAt(tokens[id].offset);
    if (regions.of(branch) != Region::Dead || !syntax.scopeOf(id).isDeclarative() ||
        !declarationAt(syntax, id))
      continue;
    const bool isMissing = llvm::none_of(rows, [](const Row &row) { return row.hasCounterpart(); });
    standIns.push_back({tokens[id].offset, isMissing});
  }
  return standIns;
}

} // namespace

bool isHarmless(const Syntax &syntax, const Regions &usual, Levels levels) {
  const Regions lowered = usual.withLevels(levels);
  for (uint32_t n = 1; n < syntax.branches.size(); ++n)
    if (!isTaken(usual, n) && isTaken(lowered, n) &&
        purposeOf(syntax, lowered, n) == BranchPurpose::Refusal)
      return false;
  const auto wasTaken = [&](uint32_t branch) { return isTaken(usual, branch); };
  return emptiedChains(syntax, wasTaken, lowered).empty();
}

bool hasFallback(const Syntax &syntax, const Regions &usual) {
  const auto isFallback = [&](Levels levels) {
    const Regions lowered = usual.withLevels(levels);
    for (uint32_t n = 1; n < syntax.branches.size(); ++n)
      if (isTaken(usual, n) && !isTaken(lowered, n))
        return isHarmless(syntax, usual, levels);
    return false;
  };
  return llvm::any_of(levelsBelow(usual.levels()), isFallback);
}

Levels levelsForStandIns(const Syntax &syntax, const Regions &usual, const Table &table) {
  const std::vector<StandIn> standIns = findStandIns(syntax, usual, table);
  Levels best = usual.levels();
  size_t most = 0;
  if (llvm::none_of(standIns, [](StandIn standIn) { return standIn.isNeeded; }))
    return best;
  for (const Levels levels : levelsBelow(usual.levels())) {
    const Regions lowered = usual.withLevels(levels);
    size_t gained = 0, clashing = 0;
    for (const StandIn standIn : standIns)
      if (lowered.at(standIn.offset) < Region::Dead)
        ++(standIn.isNeeded ? gained : clashing);
    if (gained > most && clashing == 0 && isHarmless(syntax, usual, levels)) {
      best = levels;
      most = gained;
    }
  }
  return best;
}

Levels chooseLevels(const File &file, ArrayRef<uint32_t> problems) {
  const auto count = [&](Levels levels) {
    const Regions regions = file.regions.withLevels(levels);
    return llvm::count_if(problems, [&](uint32_t at) { return regions.at(at) < Region::Dead; });
  };
  Levels best = file.regions.levels();
  auto fewest = count(best);
  const auto consider = [&](Levels levels) {
    if (fewest == 0 || count(levels) >= fewest || !isHarmless(file.syntax, file.regions, levels))
      return;
    best = levels;
    fewest = count(levels);
  };
  for (const int arch : OlderArchitectures)
    consider({std::min(arch, best.arch), best.version});
  for (const int version : OlderVersions)
    consider({best.arch, std::min(version, best.version)});
  return best;
}

const Rule Guards{.on = {"__CUDA_ARCH__", "CUDA_VERSION", "CUDART_VERSION", "__CUDART_API_VERSION",
                         "__CUDACC_VER_MAJOR__", "__CUDACC_VER_MINOR__"},
                  .findings = {&SkipsCode, &OlderBranch, &UnclearCompilerGuard, &LeftInRocmBranch,
                               &CapabilityDiffers},
                  .run = lower,
                  .runOnFile = runOnFile};

} // namespace hipshift::rules
