// The PyTorch profile: the usual stages, with PyTorch's choice of files, its rules and its layout.
#pragma once

#include "commands/job.h"
#include "compat/torch/job.h"

namespace hipshift::compat {

struct TorchResult {
  struct File {
    std::optional<std::string> hipified; ///< An ignored file has none.
    StringRef status;
  };

  /// The key is the source's absolute path, in the output.
  std::map<std::string, File> files;
  /// The run made these files and folders. A folder comes before what it holds.
  std::vector<std::string> created;
  unsigned launches = 0; ///< So many became hipLaunchKernelGGL.
  Outcome outcome;
};

struct TorchChoices {
  bool mayChooseWarp = true; ///< The user gave no --warp.
  bool writes = true;
  bool adaptsSetup = false; ///< Each setup.py is made to build the translation.
};

/// `torch` says which files are translated, and where they go. `job` says all the rest.
Expected<TorchResult> runTorch(const TorchJob &torch, const Job &job, TorchChoices choices);

} // namespace hipshift::compat
