/* hipshift support header (MIT licence): CUDA's conversions with a stated rounding.
 *
 * HIP's are casts: undefined out of range, where CUDA saturates, and in ROCm 5.2 always to the
 * nearest number. */
#ifndef HIPSHIFT_V1_CONVERSIONS_H
#define HIPSHIFT_V1_CONVERSIONS_H

#include "float_formats.h"

#if HIPSHIFT_GPU_COMPILER && !HIPSHIFT_NVIDIA
extern "C++" {

#define HIPSHIFT_CONVERT(suffix, mode, name, From, To, function)                                   \
  HIPSHIFT_PREFERRED __device__ To name##_##suffix(From x) {                                       \
    return hipshift::detail::function<To>(x, mode);                                                \
  }
#define HIPSHIFT_TO_INTEGERS(prefix, Real)                                                         \
  HIPSHIFT_EACH_ROUNDING(HIPSHIFT_CONVERT, prefix##int, Real, int, real_to_integer)                \
  HIPSHIFT_EACH_ROUNDING(HIPSHIFT_CONVERT, prefix##uint, Real, unsigned, real_to_integer)          \
  HIPSHIFT_EACH_ROUNDING(HIPSHIFT_CONVERT, prefix##ll, Real, long long, real_to_integer)           \
  HIPSHIFT_EACH_ROUNDING(HIPSHIFT_CONVERT, prefix##ull, Real, unsigned long long, real_to_integer)
#define HIPSHIFT_FROM_INTEGER(name, Int, Real)                                                     \
  HIPSHIFT_EACH_DIRECTION(HIPSHIFT_CONVERT, name, Int, Real, integer_to_real)

HIPSHIFT_TO_INTEGERS(__float2, float)
HIPSHIFT_TO_INTEGERS(__double2, double)
HIPSHIFT_FROM_INTEGER(__int2float, int, float)
HIPSHIFT_FROM_INTEGER(__uint2float, unsigned, float)
HIPSHIFT_FROM_INTEGER(__ll2float, long long, float)
HIPSHIFT_FROM_INTEGER(__ull2float, unsigned long long, float)
HIPSHIFT_FROM_INTEGER(__ll2double, long long, double)
HIPSHIFT_FROM_INTEGER(__ull2double, unsigned long long, double)
HIPSHIFT_EACH_DIRECTION(HIPSHIFT_CONVERT, __double2float, double, float, narrow)

#undef HIPSHIFT_FROM_INTEGER
#undef HIPSHIFT_TO_INTEGERS
#undef HIPSHIFT_CONVERT

/* In ROCm 5.2 the parameter is a signed int. */
#if !HIPSHIFT_HIP_AT_LEAST(5, 7)
HIPSHIFT_PREFERRED __device__ double __uint2double_rn(unsigned x) { return x; }
HIPSHIFT_PREFERRED __device__ double __uint2double_rn(int x) { return static_cast<unsigned>(x); }
#endif
}
#endif
#endif
