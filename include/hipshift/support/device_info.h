/* hipshift support header (MIT licence): device properties, limits and versions, as a program
 * written for CUDA expects them on every release. Valid C and C++11. */
#ifndef HIPSHIFT_V1_DEVICE_INFO_H
#define HIPSHIFT_V1_DEVICE_INFO_H

#include "base.h"
#include "versions.h"

#include <hip/hip_runtime_api.h>

/* A member that hipDeviceProp_t has from 6.0 on, or else what it would hold: a given value (_OR),
 * or that of an older member (_AS). */
#if HIPSHIFT_HIP_AT_LEAST(6, 0)
#define HIPSHIFT_PROPERTY_OR(properties, member, otherwise) ((properties).member)
#define HIPSHIFT_PROPERTY_AS(properties, member, older) ((properties).member)
#define HIPSHIFT_MAX_BLOCKS_OF(properties) ((properties).maxBlocksPerMultiProcessor)
#define HIPSHIFT_UUID_OF(properties) ((properties).uuid)
#else
#define HIPSHIFT_PROPERTY_OR(properties, member, otherwise) ((void)(properties), (otherwise))
#define HIPSHIFT_PROPERTY_AS(properties, member, older) ((properties).older)
#define HIPSHIFT_MAX_BLOCKS_OF(properties) hipshift_max_blocks_of(&(properties))
#define HIPSHIFT_UUID_OF(properties) (*hipshift_uuid_of(&(properties)))

/* As 6.0 and later reckon it. */
static inline int hipshift_max_blocks_of(const hipDeviceProp_t *properties) {
  return properties->maxThreadsPerMultiProcessor / properties->maxThreadsPerBlock;
}

/* A texture or surface limit that the runtime does not know: zero in each dimension. */
static inline const int *hipshift_unknown_limits(void) {
  static const int limits[3] = {0, 0, 0};
  return limits;
}

/* Finds the device by its PCI address. The result holds until the thread's next call. */
static inline hipUUID *hipshift_uuid_of(const hipDeviceProp_t *properties) {
  static __thread hipUUID uuid;
  const hipUUID none = {{0}};
  int count = 0;
  uuid = none;
  if (hipGetDeviceCount(&count) != hipSuccess)
    return &uuid;
  while (count-- > 0) {
    hipDeviceProp_t other;
    if (hipGetDeviceProperties(&other, count) == hipSuccess &&
        other.pciDomainID == properties->pciDomainID && other.pciBusID == properties->pciBusID &&
        other.pciDeviceID == properties->pciDeviceID)
      (void)hipDeviceGetUuid(&uuid, count);
  }
  return &uuid;
}
#endif

/* Programs compare these with CUDA's numbers, so they get the version that CUDA_VERSION has. */
static inline hipError_t hipshift_runtime_version(int *version) {
  const hipError_t status = hipRuntimeGetVersion(version);
  if (status == hipSuccess && !HIPSHIFT_NVIDIA)
    *version = HIPSHIFT_CUDA_VERSION;
  return status;
}

static inline hipError_t hipshift_driver_version(int *version) {
  const hipError_t status = hipDriverGetVersion(version);
  if (status == hipSuccess && !HIPSHIFT_NVIDIA)
    *version = HIPSHIFT_CUDA_VERSION;
  return status;
}

#if HIPSHIFT_HIP_AT_LEAST(5, 3)
/* A kernel's printf hands its text to the host as it runs, so there is no buffer to enlarge; HIP
 * refuses the request, and a program that checks would stop. */
static inline hipError_t hipshift_set_limit(int limit, size_t value) {
#if HIPSHIFT_NVIDIA
  return hipDeviceSetLimit((enum cudaLimit)limit, value);
#else
  return limit == hipLimitPrintfFifoSize ? hipSuccess
                                         : hipDeviceSetLimit((enum hipLimit_t)limit, value);
#endif
}
#endif

/* On AMD GPUs, HIP's own pair always fails, and a program that checks would stop. The profiler
 * records the whole run instead. */
#if HIPSHIFT_NVIDIA
static inline hipError_t hipshift_profiler_start(void) { return hipProfilerStart(); }
static inline hipError_t hipshift_profiler_stop(void) { return hipProfilerStop(); }
#else
static inline hipError_t hipshift_profiler_start(void) { return hipSuccess; }
static inline hipError_t hipshift_profiler_stop(void) { return hipSuccess; }
#endif

#endif
