// Has the setup.py files of an extension build its translation.
#pragma once

#include "tree/translate_tree.h"

namespace hipshift::compat {

/// `translated` must have PyTorch's layout. It gains the changed scripts, and the support files
/// that they use.
void adaptSetupScripts(TranslatedTree &translated);

} // namespace hipshift::compat
