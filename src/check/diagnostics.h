// Turns what hipcc printed into findings at the lines of the CUDA original.
#pragma once

#include "engine/project.h"

namespace hipshift {

extern const FindingKind CompileError, MissingHeader;

struct Origin {
  std::string shown;
  const Translation *translation;
};

/// By the path that the compiler saw.
using Origins = std::map<std::string, Origin>;

/// At least one finding: a log with no error in it is put down to the unit as a whole. An error in
/// a header of ROCm's or ours is put where the project's code led to it.
std::vector<Finding> findingsFromLog(StringRef log, const std::string &unit,
                                     const Origins &origins);

} // namespace hipshift
