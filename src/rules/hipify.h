// The rules that only the hipify stand-ins and the PyTorch profile turn on. Unlike the other rules,
// they run on files that use no CUDA, and inside branches that are already meant for ROCm.
#pragma once

#include "rules/common/rule.h"

namespace hipshift::rules {

/// The renames are kept apart from the other rules' edits, because they must not make a file that
/// already serves both vendors count as one that needs HIP's headers.
struct HipifyEdits {
  std::vector<Change> changes;
  std::vector<const Row *> used;
};

/// Does nothing unless the options ask for it. It claims the tokens that it renames, so it must run
/// before the other rules.
HipifyEdits runHipifyRules(const File &file, RuleOutput &out);

/// Renames and reports the names of one file, for the hipify rules. A name is an identifier, or the
/// name of a header.
class Renamer {
public:
  Renamer(const File &file, RuleOutput &out) : file(file), out(out) {}

  /// Skips NVIDIA's branches, and what lies under `hipshift: off`.
  void forEachName(llvm::function_ref<void(TokenId)> visit) const;
  /// Gives a header's name without its brackets or quotes.
  StringRef nameAt(TokenId id) const;
  /// Only the first rename of a token has an effect. `row` is counted in the summary, if given.
  void rename(TokenId id, StringRef name, const Row *row = nullptr);
  void report(const FindingKind &kind, TokenId id, const Twine &message);

  const File &file;
  RuleOutput &out;
  HipifyEdits edits;
};

/// A header with device code needs HIP's runtime, since an extension's .cpp files include it too.
void needRuntime(const File &file, RuleOutput &out);

extern const FindingKind RocmBranchName, HostWarpSize;

/// hipify-perl's stand-in prints this in its model's words. No report ever shows the id.
inline constexpr FindingKind UnknownName{.id = "leftover", .severity = Severity::Warning};

} // namespace hipshift::rules
