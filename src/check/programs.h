// Works out from the objects' symbols which of them belong in one program.
#pragma once

#include "core/llvm.h"

namespace hipshift {

struct Linkable {
  std::string source, object;
};

struct Program {
  std::vector<size_t> members; ///< The one that the others were drawn in for comes first.
  std::vector<std::string> flags;
};

/// Each object that has `main` makes a program, with the objects that define what it lacks, the
/// nearest in the tree winning. Those left over make shared libraries in the same way. With
/// `sharesDeviceCode`, whose symbols are out of sight, a unit also takes its folder's.
Expected<std::vector<Program>> findPrograms(ArrayRef<Linkable> units, bool sharesDeviceCode);

} // namespace hipshift
