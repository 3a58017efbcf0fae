// The steps that --dual adds before and after a tree's translation.
#pragma once

#include "tree/translate_tree.h"

namespace hipshift {

/// Whether --dual has written the tree at this folder.
bool servesBothVendors(StringRef root);

/// Takes out what an earlier run generated, so that the rules see CUDA's side alone. Gives the
/// places of the generated files, which are then no inputs.
std::vector<std::string> setGeneratedAside(Tree &tree);

/// Makes each translation an edit of the file as it is on disk, for both vendors. The result's
/// `obsolete` gets those of the `generated` files that are no longer needed.
void finishForBothVendors(ArrayRef<std::string> generated, TranslatedTree &translated);

/// Reports each file that a run with --dual would change.
std::vector<Finding> findOutOfDate(const TranslatedTree &translated);

} // namespace hipshift
