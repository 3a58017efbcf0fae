/* hipshift support header (MIT licence): driver API calls whose HIP counterpart takes fewer
 * arguments. Valid C and C++11. */
#ifndef HIPSHIFT_V1_DRIVER_H
#define HIPSHIFT_V1_DRIVER_H

#include "base.h"

#include <hip/hip_runtime_api.h>

/* CUDA 13's cuCtxCreate takes this. HIP has none of its options, so it can only be left empty. */
typedef struct hipshift_context_options {
  void *unused;
} hipshift_context_options;

static inline hipError_t hipshift_create_context(hipCtx_t *context,
                                                 const hipshift_context_options *options,
                                                 unsigned int flags, hipDevice_t device) {
  (void)options;
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations" /* as all of HIP's context calls are */
  return hipCtxCreate(context, flags, device);
#pragma GCC diagnostic pop
}

/* The dynamic shared memory that a block of so many threads needs. */
typedef size_t (*hipshift_shared_size_function)(int);

/* cuOccupancyMaxPotentialBlockSize: the block size that keeps the most threads resident, the
 * largest among equals, and the grid that fills the device with such blocks. */
static inline hipError_t hipshift_best_block_size(int *grid, int *block, hipFunction_t kernel,
                                                  hipshift_shared_size_function shared_size,
                                                  size_t fixed_size, int limit) {
  int device = 0, units = 0, wave = 0, size = 0, most = 0;
  hipError_t status;
  if (!shared_size)
    return hipModuleOccupancyMaxPotentialBlockSize(grid, block, kernel, fixed_size, limit);
  if (!grid || !block)
    return hipErrorInvalidValue;
  status = hipGetDevice(&device);
  if (status == hipSuccess)
    status = hipDeviceGetAttribute(&units, hipDeviceAttributeMultiprocessorCount, device);
  if (status == hipSuccess)
    status = hipDeviceGetAttribute(&wave, hipDeviceAttributeWarpSize, device);
  if (status == hipSuccess)
    status = hipFuncGetAttribute(&size, HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, kernel);
  if (limit > 0 && limit < size)
    size = limit;
  *grid = *block = 0;
  for (; status == hipSuccess && size > 0; size = (size - 1) / wave * wave) {
    int blocks = 0;
    status = hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, size,
                                                                shared_size(size));
    if (blocks * size > most) {
      most = blocks * size;
      *grid = blocks * units;
      *block = size;
    }
  }
  return status;
}

#endif
