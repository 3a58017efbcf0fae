// A patch as an HTML table.
#pragma once

#include "core/llvm.h"

namespace hipshift {

/// The old lines on the left and the new on the right, with the words that differ marked.
std::string sideBySide(StringRef unifiedDiff);

} // namespace hipshift
