// Gives a build file the same form of translation as a source, so that later stages take both.
#pragma once

#include "buildfiles/build_file.h"
#include "buildfiles/cmake_roles.h"
#include "buildfiles/toolchain_files.h"
#include "tree/translate_tree.h"

namespace hipshift {

/// Gives nothing if the file can't be read as text. It is then copied like any other. `build` has
/// what is known of the sources.
std::optional<Translation> translateBuildFile(const Input &input, const TreeOptions &options,
                                              BuildOptions build);

/// See BuildOptions::hostUnitsUseThrust.
bool hostUnitsUseThrust(const Index &index);

VariableRoles variableRolesIn(const Tree &tree);

/// Whether hipshift wrote the file, in a support folder.
bool isSupportFile(StringRef path, StringRef text);

/// Gives the permissions of a support header or a toolchain file. A script can be run.
inline unsigned supportMode(StringRef text) { return text.starts_with("#!") ? 0755 : 0644; }

} // namespace hipshift
