// The PyTorch that python3 finds. It is not imported, which would take seconds.
#pragma once

#include "check/hipcc.h"
#include "tree/translate_tree.h"

namespace hipshift::compat {

/// Whether its hipify is version 2 or later.
bool isInstalledTorchV2();

/// Has a check compile as torch.utils.cpp_extension would: with its macros, and with PyTorch's and
/// Python's headers. A PyTorch that is not built for ROCm is reported.
void useInstalledTorch(TranslatedTree &translated, Hipcc &hipcc);

} // namespace hipshift::compat
