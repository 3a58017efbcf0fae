// HIP's API: registering kernels and variables, and launching.
#include "api.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <string>

using namespace wavesim;

namespace {

struct Configuration {
  dim3 grid, block;
  size_t shared;
  hipStream_t stream;
};
thread_local Configuration pending;

// What hipcc registers for each unit. In place of GPU code, `run` puts the unit's name there.
struct FatBinary {
  u32 magic, version;
  const char *unit;
};

// Functions, because the program fills these before this file's own globals are made.
auto &deviceAddresses() {
  static std::map<std::pair<std::string, std::string>, void *> byUnitAndName;
  return byUnitAndName;
}
auto &symbols() {
  static std::map<const void *, Symbol> byHostAddress;
  return byHostAddress;
}

void *bind(const FatBinary *binary, const void *host, const char *name, size_t size) {
  const auto found = deviceAddresses().find({binary->unit, name});
  if (found == deviceAddresses().end())
    return nullptr;
  symbols()[host] = {found->second, size};
  return found->second;
}

int residentBlocks(int threads) { return std::min(8, ThreadsPerComputeUnit / threads); }

hipError_t launch(const void *host, dim3 grid, dim3 block, void **arguments, size_t shared,
                  bool cooperative) {
  const u64 threads = u64(block.x) * block.y * block.z, blocks = u64(grid.x) * grid.y * grid.z;
  if (threads == 0 || threads > MaxBlockThreads || blocks == 0 || shared > MaxSharedBytes)
    return finish(hipErrorInvalidConfiguration);
  if (cooperative && blocks > u64(ComputeUnits) * residentBlocks(int(threads)))
    return finish(hipErrorCooperativeLaunchTooLarge);
  const Symbol *kernel = findSymbol(host);
  if (!kernel)
    return finish(hipErrorInvalidDeviceFunction);
  static std::mutex oneKernelAtATime;
  const std::lock_guard<std::mutex> lock(oneKernelAtATime);
  run({reinterpret_cast<void (*)(void **)>(kernel->address),
       arguments,
       {grid.x, grid.y, grid.z},
       {block.x, block.y, block.z},
       shared,
       cooperative});
  return finish();
}

} // namespace

const Symbol *wavesim::findSymbol(const void *host) {
  const auto found = symbols().find(host);
  return found == symbols().end() ? nullptr : &found->second;
}

extern "C" {

void wave_define(const char *unit, const char *name, void *address) {
  deviceAddresses()[{unit, name}] = address;
}

const void *__hipRegisterFatBinary(const void *binary) { return binary; }
void __hipUnregisterFatBinary(const void *) {}

void __hipRegisterFunction(const FatBinary *binary, const void *host, char *, const char *name) {
  bind(binary, host, name, 0);
}

void __hipRegisterVar(const FatBinary *binary, void *host, char *, const char *name, int,
                      size_t size) {
  bind(binary, host, name, size);
}

// Both sides reach a managed variable through a pointer.
void __hipRegisterManagedVar(const FatBinary *binary, void **host, void *value, const char *name,
                             size_t size) {
  *host = value;
  if (void *device = bind(binary, static_cast<void *>(host), name, size))
    *static_cast<void **>(device) = value;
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

hipError_t hipOccupancyMaxPotentialBlockSize(int *blocks, int *threads, const void *, size_t,
                                             int limit) {
  *threads = limit > 0 ? std::min<int>(limit, MaxBlockThreads) : MaxBlockThreads;
  *blocks = ComputeUnits * residentBlocks(*threads);
  return finish();
}

// Hints, which change no result.
hipError_t hipFuncSetAttribute(const void *, hipFuncAttribute, int) { return finish(); }
hipError_t hipFuncSetCacheConfig(const void *, hipFuncCache_t) { return finish(); }
}
