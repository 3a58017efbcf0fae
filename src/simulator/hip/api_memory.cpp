// HIP's API: memory. The device's is the host's.
#include "api.h"

#include <algorithm>
#include <cstring>

using namespace hipshift;

namespace {

constexpr size_t Alignment = 256;

size_t aligned(size_t size) { return (size + Alignment - 1) / Alignment * Alignment; }

enum Kind { OnDevice, OnHost, Managed };

hipError_t allocate(void **address, size_t size, Kind kind) {
  if (!address)
    return finish(hipErrorInvalidValue);
  *address = size == 0 || size > MemoryBytes ? nullptr : simulator().allocate(size, kind);
  return finish(*address || size == 0 ? hipSuccess : hipErrorOutOfMemory);
}

// A copy may use any memory of the host's, but must not run past the end of an allocation.
bool fits(const void *address, size_t size) {
  const Simulator::Range range = simulator().find(address);
  return address && (!range.start ||
                     size <= size_t(range.start + range.size - static_cast<const char *>(address)));
}

template <class T> hipError_t fill(void *address, T value, size_t count) {
  if (count > 0 && !fits(address, count * sizeof(T)))
    return finish(hipErrorInvalidValue);
  std::fill_n(static_cast<T *>(address), count, value);
  return finish();
}

// Where a range of a device variable lies, or null if the variable does not hold it.
char *inSymbol(const void *host, size_t offset, size_t size) {
  const Simulator::Range variable = findVariable(host);
  return variable.start && offset + size <= variable.size ? variable.start + offset : nullptr;
}

} // namespace

extern "C" {

hipError_t hipMalloc(void **p, size_t size) { return allocate(p, size, OnDevice); }
hipError_t hipMallocAsync(void **p, size_t size, hipStream_t) { return hipMalloc(p, size); }
hipError_t hipMallocManaged(void **p, size_t size, unsigned) { return allocate(p, size, Managed); }
hipError_t hipHostMalloc(void **p, size_t size, unsigned) { return allocate(p, size, OnHost); }
hipError_t hipHostAlloc(void **p, size_t size, unsigned) { return allocate(p, size, OnHost); }
hipError_t hipMallocHost(void **p, size_t size) { return allocate(p, size, OnHost); }
hipError_t hipMallocPitch(void **address, size_t *pitch, size_t width, size_t height) {
  *pitch = aligned(width);
  return hipMalloc(address, *pitch * height);
}

hipError_t hipFree(void *address) {
  return finish(!address || simulator().release(address) ? hipSuccess : hipErrorInvalidValue);
}
hipError_t hipFreeAsync(void *address, hipStream_t) { return hipFree(address); }
hipError_t hipFreeHost(void *address) { return hipFree(address); }
hipError_t hipHostFree(void *address) { return hipFree(address); }

hipError_t hipHostRegister(void *address, size_t size, unsigned) {
  simulator().adopt({static_cast<char *>(address), size, OnHost});
  return finish();
}
hipError_t hipHostUnregister(void *address) { return hipFree(address); }

hipError_t hipPointerGetAttributes(hipPointerAttribute_t *attributes, const void *address) {
  const Simulator::Range range = simulator().find(address);
  *attributes = {};
  // Before ROCm 6, memory that the runtime does not know is an error.
  if (!range.start)
    return finish(HIP_VERSION_MAJOR >= 6 ? hipSuccess : hipErrorInvalidValue);
  attributes->devicePointer = const_cast<void *>(address);
  attributes->hostPointer = range.kind == OnDevice ? nullptr : attributes->devicePointer;
  attributes->isManaged = range.kind == Managed;
  const hipMemoryType type = range.kind == OnDevice ? hipMemoryTypeDevice : hipMemoryTypeHost;
#if HIP_VERSION_MAJOR >= 6
  attributes->type = range.kind == Managed ? hipMemoryTypeManaged : type;
#else
  attributes->memoryType = type;
#endif
  return finish();
}
hipError_t hipMemPrefetchAsync(const void *, size_t, int, hipStream_t) { return finish(); }
hipError_t hipStreamAttachMemAsync(hipStream_t, void *, size_t, unsigned) { return finish(); }
hipError_t hipMemAdvise(const void *, size_t, hipMemoryAdvise, int) { return finish(); }
hipError_t hipHostGetDevicePointer(void **device, void *host, unsigned) {
  *device = host;
  return finish();
}
hipError_t hipMemGetInfo(size_t *unused, size_t *total) {
  *unused = *total = MemoryBytes;
  return finish();
}

hipError_t hipMemset(void *address, int value, size_t size) {
  return fill(address, char(value), size);
}
hipError_t hipMemsetAsync(void *address, int value, size_t size, hipStream_t) {
  return hipMemset(address, value, size);
}
hipError_t hipMemsetD16(hipDeviceptr_t address, unsigned short value, size_t count) {
  return fill(address, value, count);
}
hipError_t hipMemsetD32(hipDeviceptr_t address, int value, size_t count) {
  return fill(address, value, count);
}
hipError_t hipMemset2D(void *address, size_t pitch, int value, size_t width, size_t height) {
  for (size_t row = 0; row < height; ++row)
    memset(static_cast<char *>(address) + row * pitch, value, width);
  return finish();
}

hipError_t hipMemcpy(void *to, const void *from, size_t size, hipMemcpyKind) {
  if (size > 0 && !(fits(to, size) && fits(from, size)))
    return finish(hipErrorInvalidValue);
  if (size > 0)
    memmove(to, from, size);
  return finish();
}
hipError_t hipMemcpyAsync(void *to, const void *from, size_t size, hipMemcpyKind kind,
                          hipStream_t) {
  return hipMemcpy(to, from, size, kind);
}
hipError_t hipMemcpyWithStream(void *to, const void *from, size_t size, hipMemcpyKind kind,
                               hipStream_t) {
  return hipMemcpy(to, from, size, kind);
}
hipError_t hipMemcpy2D(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width,
                       size_t height, hipMemcpyKind) {
  for (size_t row = 0; row < height; ++row)
    memmove(static_cast<char *>(to) + row * toPitch,
            static_cast<const char *>(from) + row * fromPitch, width);
  return finish();
}
hipError_t hipMemcpy2DAsync(void *to, size_t toPitch, const void *from, size_t fromPitch,
                            size_t width, size_t height, hipMemcpyKind kind, hipStream_t) {
  return hipMemcpy2D(to, toPitch, from, fromPitch, width, height, kind);
}

hipError_t hipGetSymbolSize(size_t *size, const void *host) {
  const Simulator::Range variable = findVariable(host);
  *size = variable.size;
  return finish(variable.start ? hipSuccess : hipErrorInvalidSymbol);
}
hipError_t hipGetSymbolAddress(void **address, const void *symbol) {
  *address = inSymbol(symbol, 0, 0);
  return finish(*address ? hipSuccess : hipErrorInvalidSymbol);
}
hipError_t hipMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset,
                             hipMemcpyKind kind) {
  char *to = inSymbol(symbol, offset, size);
  return to ? hipMemcpy(to, from, size, kind) : finish(hipErrorInvalidSymbol);
}
hipError_t hipMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset,
                               hipMemcpyKind kind) {
  const char *from = inSymbol(symbol, offset, size);
  return from ? hipMemcpy(to, from, size, kind) : finish(hipErrorInvalidSymbol);
}
hipError_t hipMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size, size_t offset,
                                  hipMemcpyKind kind, hipStream_t) {
  return hipMemcpyToSymbol(symbol, from, size, offset, kind);
}
hipError_t hipMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset,
                                    hipMemcpyKind kind, hipStream_t) {
  return hipMemcpyFromSymbol(to, symbol, size, offset, kind);
}

SAME_AS(hipMemcpyDtoD, hipMemcpy)
SAME_AS(hipMemcpyDtoDAsync, hipMemcpy)
SAME_AS(hipMemcpyDtoH, hipMemcpy)
SAME_AS(hipMemcpyDtoHAsync, hipMemcpy)
SAME_AS(hipMemcpyHtoD, hipMemcpy)
SAME_AS(hipMemcpyHtoDAsync, hipMemcpy)
SAME_AS(hipMemset2DAsync, hipMemset2D)
SAME_AS(hipMemsetD8, hipMemset)
SAME_AS(hipMemsetD8Async, hipMemset)
SAME_AS(hipMemsetD16Async, hipMemsetD16)
SAME_AS(hipMemsetD32Async, hipMemsetD32)
ALSO_PER_THREAD(hipMemcpy)
ALSO_PER_THREAD(hipMemcpy2D)
ALSO_PER_THREAD(hipMemcpy2DAsync)
ALSO_PER_THREAD(hipMemcpyAsync)
ALSO_PER_THREAD(hipMemcpyFromSymbol)
ALSO_PER_THREAD(hipMemcpyFromSymbolAsync)
ALSO_PER_THREAD(hipMemcpyToSymbol)
ALSO_PER_THREAD(hipMemcpyToSymbolAsync)
ALSO_PER_THREAD(hipMemset)
ALSO_PER_THREAD(hipMemset2D)
ALSO_PER_THREAD(hipMemsetAsync)
}
