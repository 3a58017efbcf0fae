// What the user can choose about a translation.
#pragma once

#include "core/finding.h"
#include "core/release.h"

#include <map>

namespace hipshift {

enum class Warp : uint8_t { Lanes32, Native };
enum class Launch : uint8_t { Chevrons, Macro };
enum class Parse : uint8_t { Auto, Always, Never };
enum class Stub : uint8_t { Empty, Throw, Assert, Remove };

/// The versions of PyTorch's hipify. Version 1 renames c10::cuda's names, and version 2 keeps them.
enum class Torch : uint8_t { None, V1, V2 };

/// What the stand-ins for AMD's and PyTorch's translators, and --profile, add to a translation.
struct HipifyOptions {
  /// Code that such a translator has always run over writes even its ROCm branches with CUDA's
  /// names. If this is set, those get a plain rename. The other fields need it to be set.
  bool isOn = false;
  bool reportsUnknownNames = false; ///< hipify-perl warns of each cudaFoo that it leaves.
  bool usesRocLibraries = false;    ///< rocBLAS and rocSPARSE replace hipBLAS and hipSPARSE.
  Torch torch = Torch::None;
  /// The absolute path of c10/cuda if the tree is PyTorch's own, and otherwise empty.
  std::string torchCoreFolder;
  /// These files, by their numbers, ask for the hardware's warp size. A file that sees one of them
  /// has warps of that width.
  std::vector<uint32_t> filesAskingForWaves;
};

struct Options {
  std::optional<ReleaseRange> rocm; ///< If unset, all releases are the target.
  /// The ROCm release of the compiler that will check the output. It changes findings, never text.
  std::optional<Release> compilerRelease;
  /// The GPUs that --arch names, without their features: `gfx90a` for `gfx90a:xnack+`. Empty where
  /// the GPU is left to the machine that builds, so that it may be any.
  std::vector<std::string> gpus;
  Warp warp = Warp::Lanes32;
  Launch launch = Launch::Chevrons;
  Parse parse = Parse::Auto;
  bool rename = false;
  /// The tree is to serve both vendors. See dual/dual.h.
  bool dual = false;
  /// The tree is maintained against hipify, so it gets only renames. See rules/plain_names.h.
  bool plain = false;
  bool inlineSupport = false;
  std::string supportInclude; ///< Where support headers are included from, if not OUT/hipshift.
  std::vector<std::string> includeFolders;
  std::vector<std::string> defines;
  /// Macros that the build leaves undefined. They bear on findings, and never on the output.
  std::vector<std::string> undefines;
  /// The keys are finding ids. An entry without a value turns that finding off.
  std::map<std::string, std::optional<Severity>, std::less<>> severities;
  std::map<std::string, Stub> stubs; ///< The keys are function names, perhaps qualified.
  unsigned jobs = 1;
  HipifyOptions hipify;

  ReleaseRange target() const { return rocm.value_or(ReleaseRange{}); }
  /// Gives findings the severities that the user chose.
  void applySeverities(std::vector<Finding> &findings) const {
    std::erase_if(findings, [&](Finding &finding) {
      const auto chosen = severities.find(finding.id);
      if (chosen == severities.end())
        return false;
      finding.severity = chosen->second.value_or(finding.severity);
      return !chosen->second;
    });
  }
};

} // namespace hipshift
