/* hipshift support header (MIT licence): hipRAND's orderings, which came with ROCm 6.2. Before, it
   has the default ones alone. The others only rearrange pseudo-random numbers, which differ from
   cuRAND's in any order. Valid C and C++11. */
#ifndef HIPSHIFT_V1_RAND_ORDERING_H
#define HIPSHIFT_V1_RAND_ORDERING_H

#include "base.h"

#include <hiprand/hiprand.h>

#if !HIPSHIFT_HIP_AT_LEAST(6, 2)

typedef enum hiprandOrdering {
  HIPRAND_ORDERING_PSEUDO_BEST = 100,
  HIPRAND_ORDERING_PSEUDO_DEFAULT = 101,
  HIPRAND_ORDERING_PSEUDO_SEEDED = 102,
  HIPRAND_ORDERING_PSEUDO_LEGACY = 103,
  HIPRAND_ORDERING_PSEUDO_DYNAMIC = 104,
  HIPRAND_ORDERING_QUASI_DEFAULT = 201
} hiprandOrdering_t;

static inline hiprandStatus_t hiprandSetGeneratorOrdering(hiprandGenerator_t generator,
                                                          hiprandOrdering_t order) {
#if HIPSHIFT_NVIDIA
  return (hiprandStatus_t)curandSetGeneratorOrdering((curandGenerator_t)generator,
                                                     (curandOrdering_t)order);
#else
  (void)order;
  return generator ? HIPRAND_STATUS_SUCCESS : HIPRAND_STATUS_NOT_INITIALIZED;
#endif
}

#endif

#endif
