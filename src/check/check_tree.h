// The last stage: compiles the units of a translated tree that is on disk.
#pragma once

#include "check/hipcc.h"
#include "check/units.h"

namespace hipshift {

struct CheckOptions {
  Hipcc hipcc;
  UnitFlags unitFlags;
  /// The options that the tree was translated with.
  TreeOptions treeOptions;
  /// The translation lies under this folder.
  std::string root;
  /// The user's name for that folder, if it is an output that may have been edited by hand.
  std::string shownRoot;
  Progress progress;
};

/// Files are named as findings name them.
struct CheckResult {
  std::vector<Finding> findings;
  /// See Outcome::hidden.
  std::vector<Finding> hidden;
  std::map<std::string, UnitStatus> units;
  /// These are the units that each finding stops.
  std::map<FindingKey, std::set<std::string>> blocked;
  /// These files may have findings that the check did not get to.
  std::set<std::string> uncheckedFiles;
  /// These files are the concern of another shard, or are out of the change's reach.
  std::set<std::string> otherFiles;
  bool hasUnits = false; ///< The tree has some, whether or not this run was to compile them.
  unsigned unaffectedUnits = 0;
  std::string fingerprint;
};

/// `translated` must have kept its translations. A unit that fails is a finding. An error means
/// that hipcc or git could not be run.
Expected<CheckResult> checkTree(const TranslatedTree &translated, const CheckOptions &options);

} // namespace hipshift
