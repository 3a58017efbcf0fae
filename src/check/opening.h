// Reads the lines with which a unit opens, to find the headers that can be precompiled for it.
#pragma once

#include "core/llvm.h"

namespace hipshift {

/// A unit that starts with
///
///     #include <stdio.h>
///     #define TILE 16
///     #include <hip/hip_runtime.h>
///     #include <hipcub/hipcub.hpp>
///
/// has two steps, each with `TILE` as a macro that stands before it.
struct OpeningStep {
  /// One of ROCm's headers or a support header, with its brackets or quotes.
  std::string header;
  /// The program's macros that were defined or tested since the step before.
  std::vector<std::string> macros;
};

/// Follows the project's own headers, and passes over those of the C and C++ standards, whose order
/// means nothing. It stops at the first code, #if or other header, since that could change what a
/// later header means. `folders` are the unit's include folders, in order.
std::vector<OpeningStep> readOpening(StringRef unit, ArrayRef<std::string> folders);

} // namespace hipshift
