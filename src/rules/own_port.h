// A file that builds on ROCm through the project's own header of macros must go on doing so. The
// other rules would mix their types, and their warps, with that port's.
#pragma once

#include "rules/common/rule.h"

namespace hipshift::rules {

/// Makes only the renames that mean the same with the port and without it, so that simple code
/// builds either way.
void renameBesideOwnPort(const File &file, RuleOutput &out);

extern const FindingKind OwnPort;

} // namespace hipshift::rules
