#include "compat/torch/installed.h"

#include "check/diagnostics.h"
#include "core/disk.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

namespace hipshift::compat {
namespace {

/// Gives what a line of Python prints, or nothing if it fails.
std::string askPython(StringRef line) {
  const std::vector<std::string> words = findCommand("python3");
  if (words.empty())
    return "";
  // The current folder may be the project's, whose modules must not run.
  const std::string code = "import sys; sys.path[:] = filter(None, sys.path); " + line.str();
  const auto finished = llvm::expectedToOptional(runProcess({{words.front(), "-c", code}}));
  return finished && finished->status == 0 ? StringRef(finished->output).trim().str() : "";
}

std::string torchFolder() {
  return askPython("import importlib.util; "
                   "print(importlib.util.find_spec('torch').submodule_search_locations[0])");
}

/// PyTorch hides __half's operators and conversions, unless setup.py takes that back.
std::vector<std::string> halfMacros(const TranslatedTree &translated) {
  const auto isTakenBack = [&](StringRef flag) {
    return llvm::any_of(translated.translations, [&](const auto &entry) {
      return translated.input(entry.first).path.ends_with(".py") &&
             entry.second.text().contains(flag);
    });
  };
  std::vector<std::string> flags;
  if (!isTakenBack("_NO_HALF_OPERATORS__") && !isTakenBack("_NO_HALF2_OPERATORS__"))
    flags.emplace_back("-D__HIP_NO_HALF_OPERATORS__=1");
  if (!isTakenBack("_NO_HALF_CONVERSIONS__"))
    flags.emplace_back("-D__HIP_NO_HALF_CONVERSIONS__=1");
  return flags;
}

} // namespace

bool isInstalledTorchV2() {
  const std::string folder = torchFolder();
  const std::string text =
      folder.empty()
          ? ""
          : llvm::expectedToOptional(readFile(folder + "/utils/hipify/version.py")).value_or("");
  const StringRef version = StringRef(text).split("__version__").second.drop_until(llvm::isDigit);
  return !version.empty() && version.front() >= '2';
}

void useInstalledTorch(TranslatedTree &translated, Hipcc &hipcc) {
  std::vector<std::string> flags{"-DUSE_ROCM=1", "-DHIPBLAS_V2", "-DCUDA_HAS_FP16=1",
                                 "-DHIP_ENABLE_WARP_SYNC_BUILTINS=1",
                                 "-DTORCH_EXTENSION_NAME=extension"};
  const std::string folder = torchFolder(), headers = folder + "/include";
  if (!folder.empty() && llvm::sys::fs::exists(headers + "/c10/hip")) {
    llvm::append_range(flags, halfMacros(translated));
    flags.emplace_back("-std=c++20");
    for (const std::string &each :
         {headers, headers + "/torch/csrc/api/include",
          askPython("import sysconfig; print(sysconfig.get_path('include'))")})
      if (!each.empty())
        flags.push_back("-isystem" + each);
  } else if (!folder.empty()) {
    Finding &finding = translated.findings.emplace_back(
        NotChecked.about(folder, "this PyTorch has no headers for ROCm, so none of it is used"));
    finding.severity = Severity::Note;
    finding.advice =
        "Install PyTorch's build for ROCm, which needs no GPU, or name its headers by -I.";
  }
  // The user's own flags come later, and so win.
  hipcc.flags.insert(hipcc.flags.begin(), flags.begin(), flags.end());
}

} // namespace hipshift::compat
