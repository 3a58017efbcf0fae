// Spreads a loop over threads.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <cstddef>

namespace hipshift {

/// Calls `work` for each index below `count`. No thread outlives the call, unlike those of
/// llvm::parallelFor, so the caller may fork afterwards.
void parallelFor(unsigned jobs, size_t count, llvm::function_ref<void(size_t)> work);

} // namespace hipshift
