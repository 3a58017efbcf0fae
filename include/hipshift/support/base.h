/* hipshift support header (MIT licence): what all the others share. Valid C and C++11. */
#ifndef HIPSHIFT_V1_BASE_H
#define HIPSHIFT_V1_BASE_H

#include <hip/hip_version.h>

/* 1 on HIP's NVIDIA back end, where the support headers forward to CUDA itself. */
#if defined(__HIP_PLATFORM_NVIDIA__) || defined(__HIP_PLATFORM_NVCC__)
#define HIPSHIFT_NVIDIA 1
#else
#define HIPSHIFT_NVIDIA 0
#endif

/* Takes HIP's version, which is ROCm's up to 7.x; ROCm 10.0 has HIP 7.15. */
#define HIPSHIFT_HIP_AT_LEAST(major, minor)                                                        \
  (HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR >= (major) * 100 + (minor))

/* 1 under a compiler that knows __device__, in both of its passes. */
#if defined(__HIPCC__) || defined(__CUDACC__)
#define HIPSHIFT_GPU_COMPILER 1
#else
#define HIPSHIFT_GPU_COMPILER 0
#endif

#endif
