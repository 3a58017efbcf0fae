// Three-way merge of texts, by lines.
#pragma once

#include "core/llvm.h"

namespace hipshift {

struct Merged {
  std::string text;           ///< A conflict stands in it with both sides, between git's markers.
  std::string favouringEdits; ///< The same, with only the edited side of each conflict.
  unsigned conflicts = 0;
};

/// `edited` and `translated` both came from `base`. If `edited` was saved with other line ends than
/// `base`, as git does on Windows, that is no edit, and the result has those line ends too.
Merged mergeLines(StringRef base, StringRef edited, StringRef translated);

/// Turns each CR LF into LF.
std::string withoutCarriageReturns(StringRef text);

/// Whether the text has the markers of a conflict, of ours or of git's.
bool hasConflictMarkers(StringRef text);

/// Gives the share of their lines that two texts have in common, from 0 to 1.
double similarity(StringRef a, StringRef b);

} // namespace hipshift
