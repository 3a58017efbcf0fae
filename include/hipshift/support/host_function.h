/* hipshift support header (MIT licence): host functions in a stream. Valid C and C++11. */
#ifndef HIPSHIFT_V1_HOST_FUNCTION_H
#define HIPSHIFT_V1_HOST_FUNCTION_H

#include "base.h"

#include <hip/hip_runtime_api.h>
#include <stdlib.h>

/* A callback's calling convention. HIP's callbacks have the platform's default one. */
#if HIPSHIFT_NVIDIA
#define HIPSHIFT_CALLBACK CUDART_CB
#else
#define HIPSHIFT_CALLBACK
#endif

#if HIPSHIFT_HIP_AT_LEAST(5, 4)

static inline hipError_t hipshift_launch_host_func(hipStream_t stream, hipHostFn_t function,
                                                   void *data) {
  return hipLaunchHostFunc(stream, function, data);
}

#else

/* These releases declare hipLaunchHostFunc, but their library lacks it. */
struct hipshift_host_call {
  hipHostFn_t function;
  void *data;
};

static inline void hipshift_run_host_call(hipStream_t stream, hipError_t status, void *saved) {
  const struct hipshift_host_call call = *(struct hipshift_host_call *)saved;
  (void)stream;
  free(saved);
  if (status == hipSuccess)
    call.function(call.data);
}

static inline hipError_t hipshift_launch_host_func(hipStream_t stream, hipHostFn_t function,
                                                   void *data) {
  struct hipshift_host_call *call = (struct hipshift_host_call *)malloc(sizeof *call);
  hipError_t status = hipErrorOutOfMemory;
  if (call) {
    call->function = function;
    call->data = data;
    status = hipStreamAddCallback(stream, hipshift_run_host_call, call, 0);
  }
  if (status != hipSuccess)
    free(call);
  return status;
}

#endif
#endif
