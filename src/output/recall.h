// Lets a second --in-place run see what the first one saw. A translated file no longer shows much
// of what was reported in it, so translating it again would pass where the first run failed.
#pragma once

#include "tree/translate_tree.h"

namespace hipshift {

/// Translates the tree, with each file that an earlier run replaced read as it was before, and with
/// the edits that have been made to it since.
Expected<TranslatedTree> translateOriginals(Tree tree, const TreeOptions &options);

} // namespace hipshift
