/* hipshift support header (MIT licence): the atomic functions and overloads that HIP lacks.
 * Those on half and bfloat16 are in half.h and bfloat16.h. */
#ifndef HIPSHIFT_V1_ATOMICS_H
#define HIPSHIFT_V1_ATOMICS_H

#include "overload.h"

#if HIPSHIFT_GPU_COMPILER && !HIPSHIFT_NVIDIA
extern "C++" {

namespace hipshift {
inline namespace v1 {
namespace detail {
/* Replaces *address with change(old value) for the whole system, and returns the old value. */
template <class T, class Change> __device__ inline T update_atomically(T *address, Change change) {
  T old = __hip_atomic_load(address, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SYSTEM);
  while (!__hip_atomic_compare_exchange_strong(address, &old, change(old), __ATOMIC_RELAXED,
                                               __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SYSTEM)) {
  }
  return old;
}
} // namespace detail
} // namespace v1
} // namespace hipshift

#define HIPSHIFT_ON_LONG_LONG(name, builtin, scope)                                                \
  HIPSHIFT_ADDED __device__ long long name(long long *address, long long value) {                  \
    return builtin(address, value, __ATOMIC_RELAXED, scope);                                       \
  }

/* As in CUDA, the elements of a vector are added one by one. */
#define HIPSHIFT_ATOMICS(suffix, scope)                                                            \
  HIPSHIFT_ON_LONG_LONG(atomicMin##suffix, __hip_atomic_fetch_min, scope)                          \
  HIPSHIFT_ON_LONG_LONG(atomicMax##suffix, __hip_atomic_fetch_max, scope)                          \
  HIPSHIFT_ON_LONG_LONG(atomicAnd##suffix, __hip_atomic_fetch_and, scope)                          \
  HIPSHIFT_ON_LONG_LONG(atomicOr##suffix, __hip_atomic_fetch_or, scope)                            \
  HIPSHIFT_ON_LONG_LONG(atomicXor##suffix, __hip_atomic_fetch_xor, scope)                          \
  HIPSHIFT_ADDED __device__ unsigned short atomicCAS##suffix(                                      \
      unsigned short *address, unsigned short expected, unsigned short value) {                    \
    __hip_atomic_compare_exchange_strong(address, &expected, value, __ATOMIC_RELAXED,              \
                                         __ATOMIC_RELAXED, scope);                                 \
    return expected;                                                                               \
  }                                                                                                \
  HIPSHIFT_ADDED __device__ float2 atomicAdd##suffix(float2 *address, float2 value) {              \
    float *const parts = reinterpret_cast<float *>(address);                                       \
    return make_float2(atomicAdd##suffix(parts, value.x), atomicAdd##suffix(parts + 1, value.y));  \
  }                                                                                                \
  HIPSHIFT_ADDED __device__ float4 atomicAdd##suffix(float4 *address, float4 value) {              \
    float *const parts = reinterpret_cast<float *>(address);                                       \
    return make_float4(atomicAdd##suffix(parts, value.x), atomicAdd##suffix(parts + 1, value.y),   \
                       atomicAdd##suffix(parts + 2, value.z),                                      \
                       atomicAdd##suffix(parts + 3, value.w));                                     \
  }
HIPSHIFT_ATOMICS(, __HIP_MEMORY_SCOPE_AGENT)
HIPSHIFT_ATOMICS(_system, __HIP_MEMORY_SCOPE_SYSTEM)
#undef HIPSHIFT_ATOMICS
#undef HIPSHIFT_ON_LONG_LONG

HIPSHIFT_ADDED __device__ unsigned atomicInc_system(unsigned *address, unsigned limit) {
  return hipshift::detail::update_atomically(
      address, [=](unsigned old) { return old >= limit ? 0 : old + 1; });
}
HIPSHIFT_ADDED __device__ unsigned atomicDec_system(unsigned *address, unsigned limit) {
  return hipshift::detail::update_atomically(
      address, [=](unsigned old) { return old == 0 || old > limit ? limit : old - 1; });
}

/* What is atomic for the device is atomic for the block. */
#define HIPSHIFT_FOR_BLOCK(name)                                                                   \
  template <class T, class... Values>                                                              \
  __device__ inline auto name##_block(T *address, Values... values)                                \
      -> decltype(name(address, values...)) {                                                      \
    return name(address, values...);                                                               \
  }
HIPSHIFT_FOR_BLOCK(atomicAdd)
HIPSHIFT_FOR_BLOCK(atomicSub)
HIPSHIFT_FOR_BLOCK(atomicExch)
HIPSHIFT_FOR_BLOCK(atomicMin)
HIPSHIFT_FOR_BLOCK(atomicMax)
HIPSHIFT_FOR_BLOCK(atomicInc)
HIPSHIFT_FOR_BLOCK(atomicDec)
HIPSHIFT_FOR_BLOCK(atomicCAS)
HIPSHIFT_FOR_BLOCK(atomicAnd)
HIPSHIFT_FOR_BLOCK(atomicOr)
HIPSHIFT_FOR_BLOCK(atomicXor)
#undef HIPSHIFT_FOR_BLOCK
}
#endif
#endif
