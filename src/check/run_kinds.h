// The kinds of finding that running a translation gives.
#pragma once

#include "core/finding.h"

namespace hipshift {

extern const FindingKind AbsentLane, ExitDiffers, HostDiffers, KernelHang, KernelTrap, NotCompared,
    NotSimulated, ReadOutside, ResultDiffers, SetApart, WriteOutside;

inline const FindingKind *const RunKinds[] = {
    &AbsentLane,   &ExitDiffers, &HostDiffers,   &KernelHang, &KernelTrap,  &NotCompared,
    &NotSimulated, &ReadOutside, &ResultDiffers, &SetApart,   &WriteOutside};

} // namespace hipshift
