// Turns what hipcc printed into findings at the lines of the CUDA original.
#pragma once

#include "engine/project.h"

namespace hipshift {

extern const FindingKind CompileError, LinkError, MissingHeader, OutOfMemory, TimeLimit,
    CompilerWarning, NotChecked;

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

/// Gives the warnings in the project's files that mean wrong code, and none of those about style.
std::vector<Finding> warningsFromLog(StringRef log, const Origins &origins);

/// Whether a finding only says that the compiler came to no verdict, as after a crash.
bool isWithoutVerdict(const Finding &finding);

/// Gives the errors of a link. `units` gives the source of each object, the program's own first. A
/// symbol that one of the `broken` units may define is no finding: that unit has its own.
std::vector<Finding> findingsFromLinkLog(StringRef log,
                                         ArrayRef<std::pair<std::string, std::string>> units,
                                         ArrayRef<std::string> broken, const Origins &origins);

/// Gives a finding at a line of a translated file, led back to the original's line.
Finding findingAtLine(const FindingKind &kind, const std::string &path, unsigned line,
                      StringRef message, const Origins &origins);

/// The headers that the compiler could not find, as the includes spell them.
std::vector<std::string> headersMissedIn(StringRef log);

} // namespace hipshift
