// The simulator and the recorder, which are installed apart from the program.
#pragma once

#include "core/llvm.h"

namespace hipshift {

/// Gives their folder.
Expected<std::string> findSimulatorPart();

/// Gives the NAME=VALUE setting that preloads a library. The loader takes no space in its path, so
/// this makes a link in `scratch`.
Expected<std::string> preloading(StringRef library, StringRef scratch);

} // namespace hipshift
