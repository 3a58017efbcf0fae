// Asks git what changed, and what it ignores.
#pragma once

#include "core/llvm.h"

#include <map>
#include <set>

namespace hipshift {

/// How the working tree differs from an earlier commit. All paths are absolute.
struct Difference {
  std::string top; ///< The repository's folder.
  /// Each path that was edited, added or deleted, or is not yet tracked. The value is git's name
  /// for its earlier content, and is empty if it had none.
  std::map<std::string, std::string> paths;
  /// A link or a submodule was changed, behind which any number of files may lie.
  bool hasChangedLink = false;
  std::set<std::string> tracked;

  Expected<std::string> earlierBytes(const std::string &path) const;
};

/// Compares the working tree at `folder` with the point where its history forked from `revision`.
Expected<Difference> differenceSince(StringRef folder, StringRef revision);

/// Gives the absolute paths of the topmost files and folders below `folder` that git ignores. There
/// are none outside a repository, and none if the folder itself is ignored.
std::set<std::string> ignoredUnder(StringRef folder);

} // namespace hipshift
