/* hipshift support header (MIT licence): hipRAND's Sobol tables, which came with ROCm 6. On 5.7
   they are read from rocRAND, so link with -lrocrand there. Valid C and C++11. */
#ifndef HIPSHIFT_V1_RAND_SOBOL_H
#define HIPSHIFT_V1_RAND_SOBOL_H

#include "base.h"

#include <hiprand/hiprand.h>

#if !HIPSHIFT_HIP_AT_LEAST(6, 0)

#if !HIPSHIFT_NVIDIA
#include <rocrand/rocrand_scrambled_sobol32_constants.h>
#include <rocrand/rocrand_scrambled_sobol32_precomputed.h>
#include <rocrand/rocrand_scrambled_sobol64_constants.h>
#include <rocrand/rocrand_scrambled_sobol64_precomputed.h>
#include <rocrand/rocrand_sobol32_precomputed.h>
#include <rocrand/rocrand_sobol64_precomputed.h>
#define HIPSHIFT_DETAIL_GIVE(cuda, table, rocm) (*(table) = (rocm), HIPRAND_STATUS_SUCCESS)
#else
#define HIPSHIFT_DETAIL_GIVE(cuda, table, rocm) ((hiprandStatus_t)(cuda))
#endif

typedef unsigned int hiprandDirectionVectors32_t[32];
typedef unsigned long long hiprandDirectionVectors64_t[64];

typedef enum hiprandDirectionVectorSet {
  HIPRAND_DIRECTION_VECTORS_32_JOEKUO6 = 101,
  HIPRAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6 = 102,
  HIPRAND_DIRECTION_VECTORS_64_JOEKUO6 = 103,
  HIPRAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6 = 104
} hiprandDirectionVectorSet_t;

static inline hiprandStatus_t hiprandGetDirectionVectors32(hiprandDirectionVectors32_t **vectors,
                                                           hiprandDirectionVectorSet_t set) {
  const int scrambled = set == HIPRAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6;
  if (!scrambled && set != HIPRAND_DIRECTION_VECTORS_32_JOEKUO6)
    return HIPRAND_STATUS_OUT_OF_RANGE;
  return HIPSHIFT_DETAIL_GIVE(
      curandGetDirectionVectors32(vectors, (curandDirectionVectorSet_t)set), vectors,
      (hiprandDirectionVectors32_t *)(scrambled ? rocrand_h_scrambled_sobol32_direction_vectors
                                                : rocrand_h_sobol32_direction_vectors));
}

static inline hiprandStatus_t hiprandGetDirectionVectors64(hiprandDirectionVectors64_t **vectors,
                                                           hiprandDirectionVectorSet_t set) {
  const int scrambled = set == HIPRAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6;
  if (!scrambled && set != HIPRAND_DIRECTION_VECTORS_64_JOEKUO6)
    return HIPRAND_STATUS_OUT_OF_RANGE;
  return HIPSHIFT_DETAIL_GIVE(
      curandGetDirectionVectors64(vectors, (curandDirectionVectorSet_t)set), vectors,
      (hiprandDirectionVectors64_t *)(scrambled ? rocrand_h_scrambled_sobol64_direction_vectors
                                                : rocrand_h_sobol64_direction_vectors));
}

static inline hiprandStatus_t hiprandGetScrambleConstants32(const unsigned int **constants) {
  return HIPSHIFT_DETAIL_GIVE(curandGetScrambleConstants32((unsigned int **)constants), constants,
                              h_scrambled_sobol32_constants);
}

static inline hiprandStatus_t hiprandGetScrambleConstants64(const unsigned long long **constants) {
  return HIPSHIFT_DETAIL_GIVE(curandGetScrambleConstants64((unsigned long long **)constants),
                              constants, h_scrambled_sobol64_constants);
}

#undef HIPSHIFT_DETAIL_GIVE

#endif

#endif
