// Translates CMake files and Makefiles: pure functions from text to edits.
#pragma once

#include "core/change.h"
#include "core/finding.h"

namespace hipshift {

enum class BuildFileType : uint8_t { None, CMake, Make };
BuildFileType buildFileTypeOf(StringRef path);

struct BuildOptions {
  std::vector<std::string> architectures{"gfx90a"};
  /// `.cu` files become `.hip`.
  bool rename = false;
  /// The sources use NVTX, which needs no library, unlike ROCm's counterpart.
  bool usesTracing = false;
  /// The path to the CMake module from the file's folder.
  std::string module = "hipshift/rocm.cmake";
};

struct BuildEdits {
  std::vector<Change> changes;
  /// They name no file.
  std::vector<Finding> findings;
  bool needsModule = false;
};

BuildEdits translateCMake(StringRef text, const BuildOptions &options);
BuildEdits translateMakefile(StringRef text, const BuildOptions &options);

/// What translated CMake files include. It goes beside the support headers.
constexpr StringRef CMakeModuleName = "rocm.cmake";
std::string cmakeModuleText(ArrayRef<std::string> architectures);
/// Whether it is that module, of this or another hipshift.
bool isCMakeModule(StringRef text);

extern const FindingKind BuildNotTranslated, BuildDiffers, CudaDependency;

} // namespace hipshift
