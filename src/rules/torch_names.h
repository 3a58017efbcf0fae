// PyTorch's own names and headers, as PyTorch on ROCm has them.
#pragma once

#include "rules/hipify.h"

namespace hipshift::rules {

extern const FindingKind TorchDevice;

void translateTorchNames(Renamer &renamer);

/// Gives `ATen/hip/HIPContext.h` for `ATen/cuda/CUDAContext.h`.
std::string withHipWords(StringRef path);

/// Gives the name that one of PyTorch's headers has on ROCm. It is empty if the name stays.
std::string torchHeader(StringRef path, const File &file);

/// Gives the new name for `name`, or for its part of `qualifier::name`. It is empty if that stays.
std::string plainTorchName(StringRef qualifier, StringRef name, const File &file);

/// Gives the names of PyTorch's in the tokens that stand for the hardware's warp, such as
/// C10_WARP_SIZE.
std::set<std::string> torchWarpNamesIn(const Tokens &tokens);

} // namespace hipshift::rules
