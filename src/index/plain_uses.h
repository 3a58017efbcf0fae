// Finds where a project's ROCm branches count on HIP's own name for one of CUDA's, which a support
// header would stand in for. Each of these shows it:
//
//     #ifdef USE_ROCM
//     #define hipblasSetMathMode(handle, mode) 0     the branch defines that name
//     #define AND_BUFFER , nullptr                   it adds to `cusparseSpSM_solve(… AND_BUFFER)`
//     hipMemAddressReserve(&start, …);               it hands HIP a `CUdeviceptr start`
//     CUdeviceptr end;                               it has such a type itself
//     #endif
#pragma once

#include "index/regions.h"

#include <llvm/ADT/StringSet.h>

namespace hipshift {

class Index;

struct PlainUses {
  /// The macros that its ROCm branches define, if they may show this.
  std::vector<std::string> rocmMacros;
  /// The names that its ROCm branches hand to HIP, and that the file does not declare.
  std::vector<std::string> passedNames;
  /// Each is a name, and the support header that it would rule out by being one of those above.
  std::vector<std::pair<std::string, std::string>> ifDefined, ifPassed;
  /// The file alone rules these out.
  std::vector<std::string> headers;
};

PlainUses gatherPlainUses(const Syntax &syntax, const Regions &regions, const Table &table);

llvm::StringSet<> findPlainHeaders(const Index &index);

} // namespace hipshift
