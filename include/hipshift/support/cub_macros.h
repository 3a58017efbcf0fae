/* hipshift support header (MIT licence): CUB's macros that hipCUB lacks in some release. */
#ifndef HIPSHIFT_V1_CUB_MACROS_H
#define HIPSHIFT_V1_CUB_MACROS_H

#include "base.h"

#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>

/* A release of CUB that this hipCUB has caught up with, so that a test of it picks code that works
 * here. */
#if HIPSHIFT_NVIDIA
#include <cub/version.cuh>
#define HIPSHIFT_CUB_VERSION CUB_VERSION
#elif HIPSHIFT_HIP_AT_LEAST(7, 15)
#define HIPSHIFT_CUB_VERSION 300000
#elif HIPSHIFT_HIP_AT_LEAST(7, 1)
#define HIPSHIFT_CUB_VERSION 200802
#elif HIPSHIFT_HIP_AT_LEAST(7, 0)
#define HIPSHIFT_CUB_VERSION 200700
#elif HIPSHIFT_HIP_AT_LEAST(6, 4)
#define HIPSHIFT_CUB_VERSION 200500
#elif HIPSHIFT_HIP_AT_LEAST(6, 2)
#define HIPSHIFT_CUB_VERSION 200200
#elif HIPSHIFT_HIP_AT_LEAST(5, 7)
#define HIPSHIFT_CUB_VERSION 200001
#elif HIPSHIFT_HIP_AT_LEAST(5, 3)
#define HIPSHIFT_CUB_VERSION 101600
#else
#define HIPSHIFT_CUB_VERSION 101500
#endif
#define HIPSHIFT_CUB_MAJOR_VERSION (HIPSHIFT_CUB_VERSION / 100000)
#define HIPSHIFT_CUB_MINOR_VERSION (HIPSHIFT_CUB_VERSION / 100 % 1000)
#define HIPSHIFT_CUB_SUBMINOR_VERSION (HIPSHIFT_CUB_VERSION % 100)

/* Macros, as in CUB, since they may stand in #if. */
#define HIPSHIFT_CUB_MAX(a, b) ((b) > (a) ? (b) : (a))
#define HIPSHIFT_CUB_MIN(a, b) ((b) < (a) ? (b) : (a))
#define HIPSHIFT_CUB_QUOTIENT_FLOOR(a, b) ((a) / (b))
#define HIPSHIFT_CUB_QUOTIENT_CEILING(a, b) (((a) + (b) - 1) / (b))
#define HIPSHIFT_CUB_ROUND_DOWN_NEAREST(a, b) (HIPSHIFT_CUB_QUOTIENT_FLOOR(a, b) * (b))
#define HIPSHIFT_CUB_ROUND_UP_NEAREST(a, b) (HIPSHIFT_CUB_QUOTIENT_CEILING(a, b) * (b))

/* A block, as in CUB: it needs no semicolon after it. */
#define HIPSHIFT_CUB_EXIT_ON_ERROR(call)                                                           \
  {                                                                                                \
    const hipError_t hipshift_status = (hipError_t)(call);                                         \
    if (hipshift_status != hipSuccess) {                                                           \
      fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, hipGetErrorString(hipshift_status));      \
      exit(1);                                                                                     \
    }                                                                                              \
  }

#endif
