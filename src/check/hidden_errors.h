// Looks behind a missing header. The compiler stops there, so a baseline that accepts the missing
// header would otherwise accept any later mistake in the unit.
#pragma once

#include "check/compiler.h"
#include "check/diagnostics.h"

namespace hipshift {

/// `log` is what compiling the unit printed. If that names a missing header, this compiles the unit
/// again with an empty file for each such header, and gives the errors. Most of them come from what
/// the headers would declare, so they mean something only beside those of an earlier run.
Expected<std::vector<Finding>> errorsBehindMissingHeaders(Unit unit, std::string log,
                                                          const Hipcc &hipcc, Compiler &compiler,
                                                          StringRef scratch,
                                                          const Origins &origins);

} // namespace hipshift
