/* hipshift support header (MIT licence): the text of a status code, in the driver API's form and in
 * device code. Valid C and C++11. */
#ifndef HIPSHIFT_V1_ERROR_TEXT_H
#define HIPSHIFT_V1_ERROR_TEXT_H

#include "base.h"

#include <hip/hip_runtime_api.h>

static inline hipError_t hipshift_get_error_name(hipError_t status, const char **name) {
  if (!name)
    return hipErrorInvalidValue;
  *name = hipGetErrorName(status);
  return hipSuccess;
}

static inline hipError_t hipshift_get_error_string(hipError_t status, const char **text) {
  if (!text)
    return hipErrorInvalidValue;
  *text = hipGetErrorString(status);
  return hipSuccess;
}

#ifdef __cplusplus
extern "C++" {
namespace hipshift {
inline namespace v1 {

#if HIPSHIFT_GPU_COMPILER
#define HIPSHIFT_ERROR_TEXT_FUNCTION __host__ __device__ inline
#else
#define HIPSHIFT_ERROR_TEXT_FUNCTION inline
#endif

/* The runtime's table of names is on the host. A kernel gets the codes that device code passes
 * around by name, and one text for all others. */
HIPSHIFT_ERROR_TEXT_FUNCTION const char *error_name(hipError_t status) {
#if defined(__HIP_DEVICE_COMPILE__) || defined(__CUDA_ARCH__)
  switch (status) {
  case hipSuccess:
    return "hipSuccess";
  case hipErrorInvalidValue:
    return "hipErrorInvalidValue";
  case hipErrorOutOfMemory:
    return "hipErrorOutOfMemory";
  case hipErrorInvalidConfiguration:
    return "hipErrorInvalidConfiguration";
  case hipErrorLaunchFailure:
    return "hipErrorLaunchFailure";
  case hipErrorNotSupported:
    return "hipErrorNotSupported";
  default:
    return "a HIP error that only the host can name";
  }
#else
  return hipGetErrorName(status);
#endif
}

HIPSHIFT_ERROR_TEXT_FUNCTION const char *error_string(hipError_t status) {
#if defined(__HIP_DEVICE_COMPILE__) || defined(__CUDA_ARCH__)
  return status == hipSuccess ? "no error" : error_name(status);
#else
  return hipGetErrorString(status);
#endif
}

#undef HIPSHIFT_ERROR_TEXT_FUNCTION

} // namespace v1
} // namespace hipshift
}
#endif

#endif
