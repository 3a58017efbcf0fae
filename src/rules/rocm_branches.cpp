#include "rules/rocm_branches.h"

#include "mappings/plain_names.h"

#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringSet.h>

namespace hipshift::rules {

const FindingKind LeftInRocmBranch{
    .id = "left-in-rocm-branch",
    .severity = Severity::Warning,
    .summary = "a branch for ROCm uses a CUDA name or header that no plain rename carries over",
    .advice = "Write the branch in HIP. `hipshift explain NAME` shows what the name becomes.",
    .why = "In code for ROCm, hipshift only renames. A build that takes this branch stops at the "
           "name.",
    .before = "#ifdef USE_ROCM\n  __nv_fp8_e4m3 scale;\n#endif",
    .after = "#ifdef USE_ROCM\n  __hip_fp8_e4m3 scale;\n#endif"};

namespace {

bool isForRocm(Region region) { return region == Region::Rocm || region == Region::MaybeRocm; }

class Checker {
public:
  Checker(const File &file, RuleOutput &out) : file(file), tokens(file.tokens), out(out) {}

  void checkIncludes() {
    for (const Include &include : file.indexed.facts.includes) {
      if (!isForRocm(include.region) || include.target != NoFile)
        continue;
      const ArrayRef<Row> rows = file.table.header(include.path);
      if (rows.empty() || rows.front().replacement(include.path) == "<" + include.path + ">")
        continue;
      const uint32_t begin = include.offset + 1;
      mend({begin, static_cast<uint32_t>(begin + include.path.size())}, include.path,
           plainHeader(include.path, file.table), include.offset);
    }
  }

  void checkNames(Span span) {
    for (TokenId id = span.begin; id < span.end; ++id) {
      if (!usesCudaApi(id))
        continue;
      // The branch may supply the name itself, as in `using cudaError_t = hipError_t;`.
      if (declarationAt(file.syntax, id))
        settled.insert(tokens.text(id));
      else if (isForRocm(file.regions.at(tokens[id].offset)) && !isSupplied(id))
        mend(tokens.range(id), tokens.text(id), plainNameAt(id), tokens[id].offset);
    }
  }

private:
  bool usesCudaApi(TokenId id) const {
    if (!tokens.isName(id) || tokens.isMemberAccess(id - 1) || tokens.is(id - 1, "::"))
      return false;
    const ArrayRef<Row> rows = file.table.name(tokens.text(id));
    if (rows.empty() || rows.front().keepsName() || !looksLikeCuda(tokens.text(id)))
      return false;
    const bool isPasted = tokens.is(id - 1, "##") || tokens.is(id + 1, "##");
    return !isPasted && rows.front().kind != RowKind::Namespace &&
           rows.front().kind != RowKind::Guard;
  }

  /// Whether the project has a name of its own, or a macro such as `#define cudaFree hipFree`.
  bool isSupplied(TokenId id) const {
    const StringRef name = tokens.text(id);
    return file.visible.traits(name) & TraitShadows || file.regions.isMacroOfTree(name);
  }

  std::string plainNameAt(TokenId id) const {
    const Row *row = plainRow(tokens.text(id), file.table, file.options.target());
    return row ? row->replacement(tokens.text(id)) : "";
  }

  /// The branch was written for a translator that renames, so it gets the rename, or a finding.
  void mend(Range range, StringRef name, StringRef plain, uint32_t offset) {
    if (out.isSwitchedOff(offset) || settled.contains(name))
      return;
    if (!plain.empty() && !file.options.dual && tokens.text(range) == name) {
      if (!file.options.hipify.isOn) // Those rules have done it.
        out.renamesForRocm.push_back({Edit{range, {plain}}});
      return;
    }
    settled.insert(name);
    // RuleOutput::report would drop it, as it does all that falls in a branch that is left alone.
    out.reports.push_back({&LeftInRocmBranch, offset,
                           ("'" + name + "' is left as it is in a branch for ROCm").str()});
  }

  const File &file;
  const Tokens &tokens;
  RuleOutput &out;
  /// The names that are reported already, or that the file declares.
  llvm::StringSet<> settled;
};

} // namespace

void reportCudaInRocmBranches(const File &file, RuleOutput &out) {
  const auto branches = llvm::seq<uint32_t>(file.syntax.branches.size());
  if (llvm::none_of(branches, [&](uint32_t n) { return isForRocm(file.regions.of(n)); }))
    return;
  Checker checker(file, out);
  checker.checkIncludes();
  checker.checkNames(file.tokens.code);
  for (const Directive &directive : file.tokens.directives)
    if (directive.kind == DirectiveKind::Define)
      checker.checkNames({directive.operand(), directive.tokens.end});
}

} // namespace hipshift::rules
