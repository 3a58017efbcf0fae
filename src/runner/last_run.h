// Spares a translation to a folder if nothing that the last one read or wrote has changed.
#pragma once

#include "runner/output_folder.h"
#include "runner/pipeline.h"
#include "runner/stamp.h"

namespace hipshift {

/// `.hipshift/last-run` holds the last outcome, and the paths that the run looked for. A digest of
/// the job and of all stamps is an extended attribute of that file, so that the output's bytes are
/// the same on any machine. Where a file system has no such attributes, each run does all the work.
class LastRun {
public:
  /// After the pipeline's `list`, and before its `index`. Nothing was read before `start`.
  LastRun(const Pipeline &pipeline, const OutputFolder &folder,
          std::chrono::system_clock::time_point start);

  ArrayRef<Stamp> treeStamps() const {
    return ArrayRef(inputs).take_front(pipeline.tree.files.size());
  }
  /// The outcome that a run would have, if that is known.
  std::optional<Outcome> recall() const;
  /// Leaves no record, and no error, where one can't be made.
  void remember(const Outcome &outcome) const;

private:
  uint64_t digest(StringRef record, ArrayRef<Stamp> probed) const;

  const Pipeline &pipeline;
  const OutputFolder &folder;
  const std::chrono::system_clock::time_point start;
  const std::string path;
  std::vector<Stamp> inputs; ///< The tree's files, the maps, and hipshift itself.
};

} // namespace hipshift
