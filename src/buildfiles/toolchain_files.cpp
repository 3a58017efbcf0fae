#include "buildfiles/toolchain_files.h"

#include "core/embed.h"
#include "mappings/support_headers.h"
#include "mappings/toolkit_table.h"

#include <llvm/ADT/StringExtras.h>

HIPSHIFT_EMBED(findRocmScript, HIPSHIFT_TOOLCHAIN "/find-rocm")
HIPSHIFT_EMBED(nvccScript, HIPSHIFT_TOOLCHAIN "/nvcc")
HIPSHIFT_EMBED(nvccFlags, HIPSHIFT_TOOLCHAIN "/nvcc-flags.sh")
HIPSHIFT_EMBED(nvccTools, HIPSHIFT_TOOLCHAIN "/nvcc-tools.sh")
HIPSHIFT_EMBED(nvccCompile, HIPSHIFT_TOOLCHAIN "/nvcc-compile.sh")
HIPSHIFT_EMBED(nvccLink, HIPSHIFT_TOOLCHAIN "/nvcc-link.sh")
HIPSHIFT_EMBED(makeModule, HIPSHIFT_TOOLCHAIN "/rocm.mk")
HIPSHIFT_EMBED(cmakeModule, HIPSHIFT_TOOLCHAIN "/rocm.cmake")
HIPSHIFT_EMBED(cmakeTargets, HIPSHIFT_TOOLCHAIN "/rocm-targets.cmake")
HIPSHIFT_EMBED(cmakeFindCuda, HIPSHIFT_TOOLCHAIN "/rocm-findcuda.cmake")
HIPSHIFT_EMBED(cmakeInstall, HIPSHIFT_TOOLCHAIN "/rocm-install.cmake")
HIPSHIFT_EMBED(dualCMake, HIPSHIFT_TOOLCHAIN "/dual.cmake")
HIPSHIFT_EMBED(dualMake, HIPSHIFT_TOOLCHAIN "/dual.mk")
HIPSHIFT_EMBED(torchModule, HIPSHIFT_TOOLCHAIN "/hipshift_torch.py")
HIPSHIFT_EMBED(nvccInBin, HIPSHIFT_TOOLCHAIN "/nvcc-in-bin")

namespace hipshift {
namespace {

struct ToolchainFile {
  StringRef name;
  StringRef (*text)();
  /// The module that alone needs it. Empty for the nvcc script and its parts, which all need.
  StringRef neededBy;
};

constexpr ToolchainFile Files[] = {{ToolkitTableName, toolkitText},
                                   {FindRocmName, findRocmScript},
                                   {NvccScriptName, nvccScript},
                                   {"nvcc-flags.sh", nvccFlags},
                                   {"nvcc-tools.sh", nvccTools},
                                   {"nvcc-compile.sh", nvccCompile},
                                   {"nvcc-link.sh", nvccLink},
                                   {MakeModuleName, makeModule, MakeModuleName},
                                   {CMakeModuleName, cmakeModule, CMakeModuleName},
                                   {"rocm-targets.cmake", cmakeTargets, CMakeModuleName},
                                   {"rocm-findcuda.cmake", cmakeFindCuda, CMakeModuleName},
                                   {"rocm-install.cmake", cmakeInstall, CMakeModuleName},
                                   {DualCMakeModuleName, dualCMake, DualCMakeModuleName},
                                   {DualMakeModuleName, dualMake, DualMakeModuleName},
                                   {TorchModuleName, torchModule, TorchModuleName},
                                   {"bin/nvcc", nvccInBin, TorchModuleName}};

} // namespace

std::vector<StringRef> toolchainFilesFor(StringRef name) {
  // The nvcc script includes this support header in units that have a stream for each thread.
  std::vector<StringRef> names{"per_thread_stream.h"};
  const StringRef plain = name == DualCMakeModuleName  ? CMakeModuleName
                          : name == DualMakeModuleName ? MakeModuleName
                                                       : name;
  for (const ToolchainFile &file : Files)
    if (oneOf(file.neededBy, {"", name, plain}))
      names.push_back(file.name);
  return names;
}

std::string toolchainText(StringRef name, ArrayRef<std::string> gpus) {
  const auto *file = llvm::find_if(Files, [&](const ToolchainFile &f) { return f.name == name; });
  if (file == std::end(Files))
    return supportHeaderText(name).str();
  if (name != FindRocmName)
    return file->text().str();
  // The names were checked, so they hold nothing that a shell would read.
  const auto [before, after] = file->text().split("named_gpus=\"\"");
  return (before + "named_gpus=\"" + llvm::join(gpus, " ") + "\"" + after).str();
}

bool isToolchainFile(StringRef text) {
  if (text.starts_with("#!"))
    text = text.split('\n').second;
  return text.starts_with("# hipshift support module");
}

} // namespace hipshift
