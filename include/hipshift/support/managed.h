/* hipshift support header (MIT licence): advice and prefetches for managed memory. CUDA 13 names
 * the place by a location, earlier releases by a device number, under the same function names.
 * Valid C11 and C++11. */
#ifndef HIPSHIFT_V1_MANAGED_H
#define HIPSHIFT_V1_MANAGED_H

#include "base.h"

#include <hip/hip_runtime_api.h>

/* Every kind of location that is not a device is the host, or a part of it. */
static inline int hipshift_device_at(hipMemLocation location) {
  return location.type == hipMemLocationTypeDevice ? location.id : hipCpuDeviceId;
}

static inline hipError_t hipshift_advise_device(const void *data, size_t bytes,
                                                hipMemoryAdvise advice, int device) {
#if HIPSHIFT_HIP_AT_LEAST(7, 17) && !defined(HIP_TARGET_API_VERSION)
  hipMemLocation location;
  location.type = device == hipCpuDeviceId ? hipMemLocationTypeHost : hipMemLocationTypeDevice;
  location.id = device;
  return hipMemAdvise(data, bytes, advice, location);
#else
  return hipMemAdvise(data, bytes, advice, device);
#endif
}

static inline hipError_t hipshift_advise_location(const void *data, size_t bytes,
                                                  hipMemoryAdvise advice, hipMemLocation location) {
  return hipshift_advise_device(data, bytes, advice, hipshift_device_at(location));
}

static inline hipError_t hipshift_prefetch_to(const void *data, size_t bytes,
                                              hipMemLocation location, unsigned int flags,
                                              hipStream_t stream) {
  if (flags != 0)
    return hipErrorInvalidValue;
  return hipMemPrefetchAsync(data, bytes, hipshift_device_at(location), stream);
}

/* hipshift_mem_advise(data, bytes, advice, device or location), and hipshift_mem_prefetch(data,
 * bytes, device, stream) or (data, bytes, location, flags). */
#ifdef __cplusplus
extern "C++" {
static inline hipError_t hipshift_mem_advise(const void *data, size_t bytes, hipMemoryAdvise advice,
                                             int device) {
  return hipshift_advise_device(data, bytes, advice, device);
}

static inline hipError_t hipshift_mem_advise(const void *data, size_t bytes, hipMemoryAdvise advice,
                                             hipMemLocation location) {
  return hipshift_advise_location(data, bytes, advice, location);
}

static inline hipError_t hipshift_mem_prefetch(const void *data, size_t bytes, int device,
                                               hipStream_t stream) {
  return hipMemPrefetchAsync(data, bytes, device, stream);
}

static inline hipError_t hipshift_mem_prefetch(const void *data, size_t bytes,
                                               hipMemLocation location, unsigned int flags) {
  return hipshift_prefetch_to(data, bytes, location, flags, nullptr);
}
}
#else
#define hipshift_mem_advise(data, bytes, advice, place)                                            \
  _Generic((place), hipMemLocation: hipshift_advise_location, default: hipshift_advise_device)(    \
      data, bytes, advice, place)

/* C has no default arguments, so four arguments are always the older form. */
#define hipshift_mem_prefetch hipMemPrefetchAsync
#endif

#endif
