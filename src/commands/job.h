// What a command is asked to do, and how the results of its stages become one Outcome.
#pragma once

#include "check/build_tree.h"
#include "check/check_tree.h"

namespace hipshift {

struct Job {
  std::vector<std::string> paths;
  Config config;
  /// Translated build files build for these GPUs. With none, they take the machine's.
  std::vector<std::string> architectures;
  /// CMake files and Makefiles are translated too.
  bool buildFiles = true;
  UnitFlags unitFlags;
  /// The real paths of all the files that have such flags.
  std::vector<std::string> builtFiles;
  /// The outcome gets each file's diff, for a report that shows it.
  bool reportsDiffs = false;
  /// If set, the translation is compiled.
  std::optional<Hipcc> hipcc;
  /// If this is set too, the project's own build is run in place of that.
  std::optional<BuildSettings> build;
  Progress progress;
};

TreeOptions treeOptionsOf(const Job &job);

/// Where a translation was written, and how that went.
struct Written {
  std::string root;
  /// The user's name for the root, if it is an output folder.
  std::string shownRoot;
  std::vector<Finding> findings;
  /// The options that gave the translation, if they are not those of treeOptionsOf.
  std::optional<TreeOptions> options;
};

/// Runs the stages that follow the writing, if the job asks for any, and joins all the results.
Expected<Outcome> finish(const Job &job, Outcome::Command command, TranslatedTree translated,
                         Written written = {});

} // namespace hipshift
