// Reads toolchain/toolkit.txt: CUDA's version, its libraries, and the flags that translated code
// wants.
#pragma once

#include "core/llvm.h"

namespace hipshift {

StringRef toolkitText();

/// The rows of toolkit.txt that have this word in their first column, each split into its columns.
std::vector<SmallVector<StringRef>> toolkitRows(StringRef kind);

/// The release that builds see, such as "12.4.131".
StringRef cudaVersion();
/// The same release as `CUDA_VERSION` gives it, such as 12040.
int cudaVersionNumber();

/// The flags that translated code wants from ROCm's compiler.
std::vector<std::string> wantedFlags();

struct Library {
  enum class Fate : uint8_t {
    Mapped,
    /// ROCm has it in some releases only, so it is linked where it is installed.
    Optional,
    /// ROCm needs nothing in its place.
    Dropped,
    Unsupported
  };

  Fate fate;
  StringRef rocm;
};

/// By the name that follows -l or `CUDA::`, in any case. Nothing if it is not NVIDIA's.
std::optional<Library> findLibrary(StringRef name);

/// The library of ROCm's that defines a symbol, as it follows -l; or empty.
StringRef rocmLibraryOf(StringRef symbol);

} // namespace hipshift
