// Picks, from the rows of a name, the one for a use of it.
#pragma once

#include "mappings/row.h"

namespace hipshift {

struct Choice {
  const Row *row = nullptr;
  /// The row does not hold in all the targeted releases.
  bool partial = false;
};

/// `when` holds the conditions that are true of the use; with both WhenC and WhenCxx, a row that
/// serves both languages is preferred. `fits` says whether a row's kind suits the use.
Choice chooseRow(ArrayRef<Row> rows, uint8_t when, ReleaseRange target,
                 llvm::function_ref<bool(const Row &)> fits);

/// Whether a name is CUDA's by its look (`cudaFree`, `CUstream`), unlike one that HIP or C has too
/// (`warpSize`, `malloc`).
bool looksLikeCuda(StringRef name);

/// `hipMemcpy` for `cudaMemcpy`, `HIPBLAS_OP_` for `CUBLAS_OP_`; empty if there is no such prefix.
std::string withHipPrefix(StringRef name);

} // namespace hipshift
