// The changes of a CMake file for both vendors: one option, and a variable where CUDA is named as a
// language. The module dual.cmake answers to all of CUDA's other names.
#pragma once

#include "buildfiles/cmake_syntax.h"

namespace hipshift {

/// `commands` have been through the plain translation, which has set each argument's result.
void editForBothVendors(ArrayRef<CMakeCommand> commands, const BuildOptions &options,
                        BuildEditor &editor);

} // namespace hipshift
