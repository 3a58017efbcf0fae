// What the stand-ins for HIP's runtime API share.
#ifndef WAVESIM_API_H
#define WAVESIM_API_H

#include "scheduler.h"

#include <hip/hip_runtime_api.h>

namespace wavesim {

constexpr int ComputeUnits = 2;
constexpr int ThreadsPerComputeUnit = 2048;
constexpr size_t MemoryBytes = size_t(4) << 30;

// Every call returns through this. As in ROCm 5.7, a success replaces an earlier error.
hipError_t finish(hipError_t status = hipSuccess);

// A kernel's entry or a device variable, by the address that the host knows it by.
struct Symbol {
  void *address;
  size_t size;
};
const Symbol *findSymbol(const void *host);

} // namespace wavesim

#endif
