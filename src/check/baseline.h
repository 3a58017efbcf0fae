// The faults that a project already had, so that a check can fail on new ones alone.
#pragma once

#include "report/outcome.h"

namespace hipshift {

extern const FindingKind NewFailure;

/// Moves the findings that the file lists out of the outcome's findings, and notes those that are
/// gone. With `update`, the file is first made to list them all, and need not exist; what it says
/// of files that this run did not check is kept.
Error applyBaseline(StringRef path, bool update, Outcome &outcome);

} // namespace hipshift
