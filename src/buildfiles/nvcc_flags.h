// nvcc's flags, and what hipcc takes for each. CMake files, Makefiles, compile databases and
// `hipshift nvcc` all read this one table.
#pragma once

#include "core/llvm.h"

namespace hipshift {

struct MappedFlag {
  StringRef name;     ///< nvcc's long name, with no dashes.
  bool takesNext;     ///< Its value is the next word.
  bool isDistinctive; ///< No other tool has it, so it shows that a command is nvcc's.
  bool isSame;        ///< hipcc takes it as it is written.
  std::string value;
  std::vector<std::string> hip; ///< Empty if hipcc needs nothing for it.
  StringRef caveat;             ///< What is lost, if anything is.
  bool isUnsupported = false;   ///< Then `caveat` says why.
};

/// Nothing if `word` is not in the table; hipcc takes the likes of -O3, -Ifolder and -c as they
/// are. A value may hold quotes, and variables of make or CMake.
std::optional<MappedFlag> mapNvccFlag(StringRef word, std::optional<StringRef> next);

/// What nvcc compiles as unless it is told otherwise; hipcc's default differs by release.
constexpr StringRef DefaultStandard = "-std=c++17";
/// HIP's headers need it from any compiler but hipcc.
constexpr StringRef PlatformMacro = "-D__HIP_PLATFORM_AMD__";

} // namespace hipshift
