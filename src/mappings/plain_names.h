// Finds HIP's own name for one of CUDA's, which is what code for ROCm that people wrote expects.
#pragma once

#include "mappings/table.h"

namespace hipshift {

/// Gives a row that only renames, to a name that ROCm's own headers have; or null.
const Row *plainRow(StringRef name, const Table &table, ReleaseRange target);

/// Gives that row's name. For a name that ROCm lacks today, it gives the one that ROCm would give
/// it. It is empty if the name stays.
std::string plainName(StringRef name, const Table &table, ReleaseRange target);

/// Gives the header of ROCm's for one of CUDA's, with no brackets. It is empty if the name stays.
std::string plainHeader(StringRef path, const Table &table);

} // namespace hipshift
