// A last stage, in place of checkTree: runs the project's own build on its translation. Unlike
// every other stage, this one runs the project's code.
#pragma once

#include "tree/translate_tree.h"

#include <functional>

namespace hipshift {

struct BuildSettings {
  /// A shell command, which is run in the translation's root. If empty, CMake or make is run.
  std::string command;
  unsigned seconds = 0; ///< The time limit; 0 for none.
  /// If set, this gets what the build prints, as it comes.
  std::function<void(StringRef)> echo;
  std::vector<std::string> environment; ///< NAME=VALUE, on top of ours.
};

struct BuildResult {
  BuildSummary summary;
  std::vector<Finding> findings;
};

/// `translated` must have kept its translations, and lies under `root`. `shownRoot` is the user's
/// name for that folder, if it is an output. An error means that no build could be found or
/// started.
Expected<BuildResult> buildTree(const TranslatedTree &translated, const BuildSettings &settings,
                                StringRef root, StringRef shownRoot, const Progress &progress);

/// Makes notes of the errors that would have stopped a build, after one that passed.
void lowerFindingsInCodeNotBuilt(std::vector<Finding> &findings);

} // namespace hipshift
