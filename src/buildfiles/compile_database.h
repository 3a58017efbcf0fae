// compile_commands.json, from a build with nvcc or with any other compiler.
#pragma once

#include "core/llvm.h"

#include <map>

namespace hipshift {

struct CompileDatabase {
  /// `path` is the file, or its folder.
  static Expected<CompileDatabase> read(StringRef path);

  /// By each unit's real path: for each command that builds it in another way, the flags for hipcc
  /// that bear on whether it compiles.
  std::map<std::string, std::vector<std::vector<std::string>>, std::less<>> flags;
  /// Of all the units, but for the toolkit's.
  std::vector<std::string> includeFolders;
};

} // namespace hipshift
