// What the stand-ins for HIP's runtime API share.
#ifndef HIPSHIFT_SIMULATOR_API_H
#define HIPSHIFT_SIMULATOR_API_H

#include "load.h"

#include <hip/hip_runtime_api.h>

namespace hipshift {

constexpr int ComputeUnits = 2;
constexpr int ThreadsPerComputeUnit = 2048;
constexpr unsigned MaxBlockThreads = 1024;
constexpr size_t MaxSharedBytes = 64 << 10;
constexpr size_t MemoryBytes = size_t(4) << 30;

// Every call returns through this, which keeps the status for hipGetLastError.
hipError_t finish(hipError_t status = hipSuccess);

// Finds a device variable by the address that the host knows it by. Its start is null if there is
// none.
Simulator::Range findVariable(const void *host);

} // namespace hipshift

// Makes `name` call a function that takes the same first arguments, whatever this release declares.
#define SAME_AS(name, function) asm(".globl " #name "; .set " #name ", " #function);

// With a default stream for each thread, HIP's header turns a call of NAME into one of NAME_spt.
#define ALSO_PER_THREAD(name) asm(".globl " #name "_spt; .set " #name "_spt, " #name);

#endif
