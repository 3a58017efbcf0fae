// A file on its way to the engine, for the renames that only a stand-in makes. Lines keep their
// numbers.
#pragma once

#include "core/source_text.h"
#include "engine/comments.h"

namespace hipshift::compat {

/// How often each CUDA name became each other name.
using Renames = std::map<std::pair<std::string, std::string>, unsigned>;

class Draft {
public:
  /// `text` is followed by a null byte, and outlives the draft.
  Draft(StringRef shown, StringRef text, const Table &table);

  /// Calls `visit` for each name and each header's name, but not in NVIDIA's branches or under
  /// `hipshift: off`.
  void forEachName(llvm::function_ref<void(TokenId)> visit) const;
  /// What stands between the brackets or quotes of a header's name; else the token.
  StringRef nameAt(TokenId id) const;
  /// The first rename of a token holds.
  void rename(TokenId id, StringRef name);
  void report(const FindingKind &kind, TokenId id, const Twine &message);
  /// Nothing if nothing was renamed.
  std::optional<std::string> text() const;

  const Table &table;
  const Syntax syntax;
  const Tokens &tokens = syntax.tokens;
  const Regions regions{syntax, table};
  Renames renames;
  std::vector<Finding> findings;

private:
  StringRef shown;
  const Comments comments;
  std::optional<Lines> lines;
  std::map<uint32_t, Edit> edits; ///< By offset.
};

extern const FindingKind RocmBranchName;

/// The engine leaves a branch for ROCm alone. But in code that AMD's translators have always run
/// over, such a branch is written with CUDA's names, and counts on a plain rename.
void renameInRocmBranches(Draft &draft);

} // namespace hipshift::compat
