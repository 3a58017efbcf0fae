// Lists what lies under the paths that the user named.
#pragma once

#include "engine/project.h"

namespace hipshift {

/// Where hipshift keeps its own records, at a tree's root.
constexpr StringRef StateFolder = ".hipshift";

extern const FindingKind SkippedFile, OutputConflict, ExcludeUnused;

/// The user has said that such a file or folder is no source, so it only gets a note.
Finding excludedAndUnreadable(StringRef shown, StringRef cause);

/// A place is a path that counts from the root of the tree, or of its output.
struct Link {
  std::string place;
  std::string target; ///< What the link is to hold in the output.
};

struct Tree {
  std::string root;               ///< The folder that holds, or is, all the paths.
  std::vector<std::string> paths; ///< The paths that the user named, made absolute.
  std::vector<Input> files;
  std::vector<Link> links;
  std::vector<std::string> folders; ///< The places of all folders.
  std::vector<Finding> findings;    ///< They report what could not be listed.

  bool holds(StringRef path) const {
    return llvm::any_of(paths, [&](StringRef given) { return isWithin(path, given); });
  }
};

/// Patterns for files that are copied as they are.
struct Excludes {
  std::string base; ///< The folder from which patterns count.
  std::vector<std::string> patterns;
  std::string file; ///< The hipshift.toml that has them, as findings name it.
};

/// Skips version-control folders, hipshift's own folder, `output`, and folders that tools
/// generated.
Expected<Tree> listTree(ArrayRef<std::string> paths, StringRef output, const Excludes &excludes);

/// Makes `/` the tree's root, so that each place is an absolute path without its first `/`. A copy
/// of such a tree has room for the headers that it includes from elsewhere.
Tree withAbsolutePlaces(Tree tree);

} // namespace hipshift
