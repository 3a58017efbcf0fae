// Makes the setup.py of a PyTorch extension build the translation. Its flags and its lists of
// sources are often computed, so they stay as they are written: toolchain/hipshift_torch.py maps
// them when the build runs.
#pragma once

#include "buildfiles/build_file.h"

namespace hipshift {

/// `text` is that of any Python file. `toolchain` is the path from its folder to the module's.
BuildEdits translateTorchSetup(StringRef text, StringRef toolchain);

} // namespace hipshift
