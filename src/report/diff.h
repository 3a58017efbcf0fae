// Patches, for `patch -p1` or `git apply` at the tree's root.
#pragma once

#include "rewrite/render.h"

namespace hipshift {

/// Gives an empty patch if neither the name nor the text changed.
std::string unifiedDiff(StringRef oldPlace, StringRef newPlace, StringRef source,
                        const Rendered &rendered);

std::string newFileDiff(StringRef place, StringRef text);
std::string deletedFileDiff(StringRef place, StringRef text);

} // namespace hipshift
