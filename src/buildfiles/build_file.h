// Translates CMake files and Makefiles: pure functions from text to edits.
#pragma once

#include "core/change.h"
#include "core/finding.h"

#include <functional>

namespace hipshift {

/// `Other` is a script, or a file of another build system.
enum class BuildFileType : uint8_t { None, CMake, Make, Other };
BuildFileType buildFileTypeOf(StringRef path);

struct VariableRoles;

struct BuildOptions {
  /// `.cu` files become `.hip`.
  bool rename = false;
  /// Some source in the file's folder, or below it, uses CUDA.
  bool sourcesUseCuda = false;
  /// Some C++ unit of the tree reaches Thrust or CUB, which only ROCm's compiler can take.
  bool hostUnitsUseThrust = false;
  /// The file is to build for both vendors.
  bool dual = false;
  /// No folder above the file's own has a CMakeLists.txt, and this is one.
  bool isTopmost = false;
  /// If set, it tells whether a path from the file's folder names a source that uses no CUDA.
  std::function<bool(StringRef path)> isPlainSource;
  /// What the tree's CMake variables hold. It must be set for a CMake file.
  const VariableRoles *roles = nullptr;
  /// The path from the file's folder to that of the toolchain files.
  std::string toolchain = "hipshift";
};

struct BuildEdits {
  std::vector<Change> changes;
  /// They name no file.
  std::vector<Finding> findings;
  /// The toolchain file that the file includes, or that its finding points to.
  StringRef module;
};

BuildEdits translateCMake(StringRef text, const BuildOptions &options);
BuildEdits translateMakefile(StringRef text, const BuildOptions &options);
/// Take out what those two add with BuildOptions::dual, so that it can be added anew.
std::string withoutDualCMake(StringRef text);
std::string withoutDualMake(StringRef text);
BuildEdits reportOtherBuild(StringRef text);

extern const FindingKind BuildNotTranslated, BuildDiffers, CudaDependency, OtherBuild;

} // namespace hipshift
