/* hipshift support header (MIT licence): CUDA's global min and max.
 *
 * On the host HIP has them for int alone, and on the device it compares mixed types as double. */
#ifndef HIPSHIFT_V1_MIN_MAX_H
#define HIPSHIFT_V1_MIN_MAX_H

#include "base.h"

#if defined(__cplusplus) && HIPSHIFT_GPU_COMPILER && !HIPSHIFT_NVIDIA
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max

#include "overload.h"

extern "C++" {
#include <type_traits>

#define HIPSHIFT_MIN_MAX(A, B, Result)                                                             \
  HIPSHIFT_PREFERRED __host__ __device__ Result min(A a, B b) {                                    \
    return static_cast<Result>(a) < static_cast<Result>(b) ? static_cast<Result>(a)                \
                                                           : static_cast<Result>(b);               \
  }                                                                                                \
  HIPSHIFT_PREFERRED __host__ __device__ Result max(A a, B b) {                                    \
    return static_cast<Result>(a) > static_cast<Result>(b) ? static_cast<Result>(a)                \
                                                           : static_cast<Result>(b);               \
  }
HIPSHIFT_MIN_MAX(unsigned, unsigned, unsigned)
HIPSHIFT_MIN_MAX(int, unsigned, unsigned)
HIPSHIFT_MIN_MAX(unsigned, int, unsigned)
HIPSHIFT_MIN_MAX(long, long, long)
HIPSHIFT_MIN_MAX(unsigned long, unsigned long, unsigned long)
HIPSHIFT_MIN_MAX(long, unsigned long, unsigned long)
HIPSHIFT_MIN_MAX(unsigned long, long, unsigned long)
HIPSHIFT_MIN_MAX(long long, long long, long long)
HIPSHIFT_MIN_MAX(unsigned long long, unsigned long long, unsigned long long)
HIPSHIFT_MIN_MAX(long long, unsigned long long, unsigned long long)
HIPSHIFT_MIN_MAX(unsigned long long, long long, unsigned long long)
#undef HIPSHIFT_MIN_MAX

#define HIPSHIFT_MIN_MAX(A, B, Result, suffix)                                                     \
  HIPSHIFT_PREFERRED __host__ __device__ Result min(A a, B b) {                                    \
    return __builtin_fmin##suffix(a, b);                                                           \
  }                                                                                                \
  HIPSHIFT_PREFERRED __host__ __device__ Result max(A a, B b) {                                    \
    return __builtin_fmax##suffix(a, b);                                                           \
  }
HIPSHIFT_MIN_MAX(float, float, float, f)
HIPSHIFT_MIN_MAX(double, double, double, )
HIPSHIFT_MIN_MAX(float, double, double, )
HIPSHIFT_MIN_MAX(double, float, double, )
#undef HIPSHIFT_MIN_MAX

namespace hipshift {
inline namespace v1 {
namespace detail {
/* The type in which two different number types are compared. */
template <class A, class B>
using compared_as = typename std::enable_if<
    std::is_arithmetic<A>::value && std::is_arithmetic<B>::value && !std::is_same<A, B>::value &&
        !std::is_same<A, long double>::value && !std::is_same<B, long double>::value,
    decltype(A() + B())>::type;
} // namespace detail
} // namespace v1
} // namespace hipshift

/* Other pairs, such as short and int, would otherwise match HIP's template and give a double. */
template <class A, class B>
HIPSHIFT_PREFERRED __host__ __device__ hipshift::detail::compared_as<A, B> min(A a, B b) {
  return min(static_cast<decltype(a + b)>(a), static_cast<decltype(a + b)>(b));
}
template <class A, class B>
HIPSHIFT_PREFERRED __host__ __device__ hipshift::detail::compared_as<A, B> max(A a, B b) {
  return max(static_cast<decltype(a + b)>(a), static_cast<decltype(a + b)>(b));
}

#define HIPSHIFT_MIN_MAX(prefix, T)                                                                \
  HIPSHIFT_ADDED __host__ __device__ T prefix##min(T a, T b) { return a < b ? a : b; }             \
  HIPSHIFT_ADDED __host__ __device__ T prefix##max(T a, T b) { return a > b ? a : b; }
HIPSHIFT_MIN_MAX(u, unsigned)
HIPSHIFT_MIN_MAX(ll, long long)
HIPSHIFT_MIN_MAX(ull, unsigned long long)
#undef HIPSHIFT_MIN_MAX
}

#pragma pop_macro("min")
#pragma pop_macro("max")
#endif
#endif
