// The files of the top-level toolchain/ folder. Translated build files use them, so they are
// written beside the support headers.
#pragma once

#include "core/llvm.h"

namespace hipshift {

constexpr StringRef CMakeModuleName = "rocm.cmake";
constexpr StringRef MakeModuleName = "rocm.mk";
/// In a tree for both vendors, build files include these in place of the two above.
constexpr StringRef DualCMakeModuleName = "dual.cmake";
constexpr StringRef DualMakeModuleName = "dual.mk";
constexpr StringRef TorchModuleName = "hipshift_torch.py";
constexpr StringRef NvccScriptName = "nvcc";
constexpr StringRef FindRocmName = "find-rocm";
constexpr StringRef ToolkitTableName = "toolkit.txt";

/// Gives the file of this name, with all the files that it needs.
std::vector<StringRef> toolchainFilesFor(StringRef name);

/// Gives the text of such a file, or of a support header. `gpus` are those that builds take
/// unless they are told others; with none, they take the machine's.
std::string toolchainText(StringRef name, ArrayRef<std::string> gpus = {});

/// Whether the text is that of such a file, of this or another release of hipshift.
bool isToolchainFile(StringRef text);

} // namespace hipshift
