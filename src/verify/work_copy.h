// A build for the simulator makes objects that no GPU can run, and make would take them for up to
// date. So it is done in a copy of the project, which is kept from run to run.
#pragma once

#include "core/llvm.h"

namespace hipshift {

struct WorkCopy {
  std::vector<std::string> places; ///< Of the project's files.
  bool wasOutOfDate;
};

/// Brings `copy` up to date with `project`, and leaves what a build has made there. `stamps` is a
/// file in which this keeps what it has copied.
Expected<WorkCopy> updateWorkCopy(StringRef project, StringRef copy, StringRef stamps);

} // namespace hipshift
