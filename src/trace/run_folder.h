// The folder through which hipshift and the processes that it starts talk to each other.
#pragma once

#include "core/llvm.h"

namespace hipshift {

inline constexpr const char *RunFolderSetting = "HIPSHIFT_RUN";

/// Each line is a JSON object: a finding's `id`, `file`, `line`, `column` and `message`, and
/// whether it `stops` the program.
inline constexpr StringRef FaultsFile = "faults";
/// If it is there, the simulator writes each program's device code into it.
inline constexpr StringRef UnitsFolder = "units";
/// The parts of a trace.
inline constexpr StringRef PartsFolder = "parts";
/// For each launch of a trace, the replay writes its findings as in FaultsFile, and then a line
/// with one of these words.
inline constexpr StringRef VerdictsFile = "verdicts";
inline constexpr StringRef VerdictNames[] = {"same", "set-apart", "not-compared", "differs"};
/// The recorder lists the names of device variables here, one on each line.
inline constexpr StringRef VariablesFile = "variables";

} // namespace hipshift
