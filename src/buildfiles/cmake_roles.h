// Finds out what a project's CMake variables hold, from the commands that they reach.
#pragma once

#include "buildfiles/cmake_syntax.h"

#include <llvm/ADT/StringSet.h>

namespace hipshift {

/// A bare word such as `cublas` or `CUDA` is only text, until it reaches a command that links or
/// that enables a language:
///
///     set(EXTRAS cublas)
///     list(APPEND ALL ${EXTRAS})
///     target_link_libraries(app ${ALL})    # ALL and EXTRAS hold libraries
struct VariableRoles {
  llvm::StringSet<> libraries, languages;
};

/// `texts` are all the CMake files of a tree, since a variable may be set in one and used in
/// another.
VariableRoles findVariableRoles(ArrayRef<std::string> texts);

/// Whether the command is `set`, `list` or `string`.
bool setsVariable(const CMakeCommand &command);

/// Gives the number of the argument that names the variable which such a command sets.
inline size_t variableAt(const CMakeCommand &command) { return command.name != "set"; }

/// Gives the variables that the command expands, as `${NAME}` does, and with `alsoBare` each other
/// argument too: `if` and `list` take a variable by its bare name.
SmallVector<StringRef> variablesIn(const CMakeCommand &command, bool alsoBare);

} // namespace hipshift
