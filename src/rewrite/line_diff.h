// Compares two texts line by line.
#pragma once

#include "core/change.h"

namespace hipshift {

constexpr int Unmatched = -1;

/// Each line keeps its line end.
std::vector<StringRef> linesOf(StringRef text);

/// Gives, for each line of `a`, the line of `b` that it became, or Unmatched.
std::vector<int> matchLines(ArrayRef<StringRef> a, ArrayRef<StringRef> b);

/// Gives edits of whole lines that turn one text into the other.
std::vector<Change> changesBetween(StringRef before, StringRef after);

} // namespace hipshift
