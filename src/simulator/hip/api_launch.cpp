// HIP's API: registering kernels and variables, and launching.
#include "api.h"

#include <algorithm>
#include <climits>
#include <cstring>
#include <map>
#include <mutex>

using namespace hipshift;

namespace {

struct Configuration {
  dim3 grid, block;
  size_t shared;
  hipStream_t stream;
};
thread_local Configuration pending;

// A kernel or a device variable, as hipcc's code registers it.
struct Symbol {
  const void *code;
  const char *name;
};

// By the address that the host knows it by. The program fills this before this file's own globals
// are made.
class Symbols {
public:
  static Symbols &all() {
    static auto *const one = new Symbols;
    return *one;
  }
  void add(const void *host, const FatBinary *binary, const char *name) {
    const std::lock_guard<std::mutex> lock(mutex);
    byHost[host] = {binary->code, name};
  }
  // Its name is null if there is none.
  Symbol find(const void *host) {
    const std::lock_guard<std::mutex> lock(mutex);
    const auto found = byHost.find(host);
    return found == byHost.end() ? Symbol{} : found->second;
  }

private:
  std::mutex mutex;
  std::map<const void *, Symbol> byHost;
};

bool describe(const void *host, Simulator::Limits &limits) {
  const Symbol kernel = Symbols::all().find(host);
  return kernel.name && simulator().describe(kernel.code, kernel.name, limits);
}

int residentBlocks(int threads) { return std::min(8, ThreadsPerComputeUnit / threads); }

hipError_t launch(const void *host, dim3 grid, dim3 block, void **arguments, size_t shared,
                  bool cooperative) {
  const uint64_t threads = uint64_t(block.x) * block.y * block.z;
  const uint64_t blocks = uint64_t(grid.x) * grid.y * grid.z;
  if (threads == 0 || threads > MaxBlockThreads || blocks == 0)
    return finish(hipErrorInvalidConfiguration);
  if (cooperative && blocks > uint64_t(ComputeUnits) * residentBlocks(int(threads)))
    return finish(hipErrorCooperativeLaunchTooLarge);
  Simulator::Limits limits{};
  if (!describe(host, limits))
    return finish(hipErrorInvalidDeviceFunction);
  if (limits.staticSharedBytes + shared > MaxSharedBytes)
    return finish(hipErrorInvalidValue);
  if (threads > limits.maxThreads)
    return finish(hipErrorLaunchFailure);
  const Symbol kernel = Symbols::all().find(host);
  const uint32_t gridSize[] = {grid.x, grid.y, grid.z}, blockSize[] = {block.x, block.y, block.z};
  simulator().launch(kernel.code, kernel.name, gridSize, blockSize, arguments, shared, cooperative);
  return finish();
}

} // namespace

Simulator::Range hipshift::findVariable(const void *host) {
  const Symbol variable = Symbols::all().find(host);
  return variable.name ? simulator().variable(variable.code, variable.name) : Simulator::Range{};
}

extern "C" {

const void *__hipRegisterFatBinary(const FatBinary *binary) {
  simulator().addUnit(binary->code);
  return binary;
}
void __hipUnregisterFatBinary(const FatBinary *binary) { simulator().removeUnit(binary->code); }

#define REGISTERS_SYMBOL(function)                                                                 \
  void function(const FatBinary *binary, const void *host, char *, const char *name) {             \
    Symbols::all().add(host, binary, name);                                                        \
  }
REGISTERS_SYMBOL(__hipRegisterFunction)
REGISTERS_SYMBOL(__hipRegisterVar)
REGISTERS_SYMBOL(__hipRegisterTexture)
REGISTERS_SYMBOL(__hipRegisterSurface)

// Both sides reach a managed variable through a pointer.
void __hipRegisterManagedVar(const FatBinary *binary, void **host, void *value, const char *name,
                             size_t size) {
  *host = memcpy(simulator().addManagedVariable(binary->code, name, size), value, size);
  Symbols::all().add(static_cast<void *>(host), binary, name);
  Symbols::all().add(*host, binary, name);
}

hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared, hipStream_t stream) {
  pending = {grid, block, shared, stream};
  return finish();
}

hipError_t __hipPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared, hipStream_t *stream) {
  *grid = pending.grid;
  *block = pending.block;
  *shared = pending.shared;
  *stream = pending.stream;
  return finish();
}

hipError_t hipLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                           size_t shared, hipStream_t) {
  return launch(kernel, grid, block, arguments, shared, false);
}

hipError_t hipLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                      unsigned shared, hipStream_t) {
  return launch(kernel, grid, block, arguments, shared, true);
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *, int threads,
                                                        size_t) {
  if (threads <= 0)
    return finish(hipErrorInvalidValue);
  *blocks = residentBlocks(threads);
  return finish();
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *kernel,
                                                                 int threads, size_t shared,
                                                                 unsigned) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, threads, shared);
}

hipError_t hipOccupancyMaxPotentialBlockSize(int *blocks, int *threads, const void *host, size_t,
                                             int limit) {
  Simulator::Limits limits{};
  if (!describe(host, limits))
    return finish(hipErrorInvalidDeviceFunction);
  *threads = std::min(limit > 0 ? limit : INT_MAX, int(limits.maxThreads));
  *blocks = ComputeUnits * residentBlocks(*threads);
  return finish();
}

hipError_t hipFuncGetAttributes(hipFuncAttributes *attributes, const void *host) {
  Simulator::Limits limits{};
  if (!describe(host, limits))
    return finish(hipErrorInvalidDeviceFunction);
  *attributes = {};
  attributes->maxThreadsPerBlock = int(limits.maxThreads);
  attributes->sharedSizeBytes = limits.staticSharedBytes;
  attributes->maxDynamicSharedSizeBytes = int(MaxSharedBytes - limits.staticSharedBytes);
  return finish();
}

// Hints, which change no result.
hipError_t hipFuncSetAttribute(const void *, hipFuncAttribute, int) { return finish(); }
hipError_t hipFuncSetCacheConfig(const void *, hipFuncCache_t) { return finish(); }

SAME_AS(hipFuncSetSharedMemConfig, hipFuncSetCacheConfig)
ALSO_PER_THREAD(hipLaunchKernel)
ALSO_PER_THREAD(hipLaunchCooperativeKernel)
}
