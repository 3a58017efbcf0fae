// Which files of a tree are units, that is, are given to the compiler.
#pragma once

#include "check/settings.h"
#include "tree/translate_tree.h"

namespace hipshift {

/// Gives the flags for hipcc of each command by which the project's real build compiles a file.
/// There are none if it does not. Paths are absolute. It is unset if the real build is not known.
using UnitFlags = std::function<std::vector<std::vector<std::string>>(StringRef path)>;

/// A source that another includes is compiled with that one, and a header only if it was named.
std::vector<FileId> allUnits(const TranslatedTree &translated, const UnitFlags &unitFlags);

/// Gives the sources that `units` include only under an #if, so that a build may compile them
/// alone.
std::vector<FileId> sourcesIncludedUnderIf(const TranslatedTree &translated,
                                           ArrayRef<FileId> units);

/// Gives the folder from which paths count where they must mean the same in another checkout. That
/// is the current folder, if it holds all that was named.
std::string anchorOf(const Tree &tree);

} // namespace hipshift
