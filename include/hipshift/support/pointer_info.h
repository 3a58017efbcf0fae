/* hipshift support header (MIT licence): cudaPointerGetAttributes as it is since CUDA 11. Before
 * 6.0, HIP fails on a pointer that it does not know, and has no memory type for one. Valid C and
 * C++11. */
#ifndef HIPSHIFT_V1_POINTER_INFO_H
#define HIPSHIFT_V1_POINTER_INFO_H

#include "base.h"

#include <hip/hip_runtime_api.h>
#include <string.h>

/* The member of hipPointerAttribute_t that says what kind of memory it is. */
#if HIPSHIFT_HIP_AT_LEAST(5, 5)
#define HIPSHIFT_MEMORY_TYPE type
#else
#define HIPSHIFT_MEMORY_TYPE memoryType
#endif

/* Where a release lacks a memory type, one that it never reports for a pointer stands in. */
#if HIPSHIFT_HIP_AT_LEAST(6, 0)
#define HIPSHIFT_MEMORY_UNREGISTERED hipMemoryTypeUnregistered
#else
#define HIPSHIFT_MEMORY_UNREGISTERED hipMemoryTypeArray
#endif
#if HIPSHIFT_HIP_AT_LEAST(5, 3)
#define HIPSHIFT_MEMORY_MANAGED hipMemoryTypeManaged
#else
#define HIPSHIFT_MEMORY_MANAGED hipMemoryTypeUnified
#endif

static inline hipError_t hipshift_pointer_attributes(hipPointerAttribute_t *attributes,
                                                     const void *pointer) {
  const hipError_t status = hipPointerGetAttributes(attributes, pointer);
  if (status == hipSuccess && attributes && attributes->isManaged && !HIPSHIFT_NVIDIA)
    attributes->HIPSHIFT_MEMORY_TYPE = HIPSHIFT_MEMORY_MANAGED;
  if (status != hipErrorInvalidValue || !attributes)
    return status;
  (void)hipGetLastError(); /* the failure was no error, so it must not linger */
  memset(attributes, 0, sizeof *attributes);
  attributes->HIPSHIFT_MEMORY_TYPE = HIPSHIFT_MEMORY_UNREGISTERED;
  attributes->device = hipInvalidDeviceId;
  return hipSuccess;
}

#endif
