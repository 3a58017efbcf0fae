/* hipshift support header (MIT licence): CUDA's additions to the C library's mathematics.
 *
 * HIP has them on the device alone, and has no overloads for float: rsqrt(x) would be computed in
 * double, and sincos(x, &s, &c) would not compile. */
#ifndef HIPSHIFT_V1_MATH_FUNCTIONS_H
#define HIPSHIFT_V1_MATH_FUNCTIONS_H

#include "base.h"

#if defined(__cplusplus) && HIPSHIFT_GPU_COMPILER && !HIPSHIFT_NVIDIA
#include "overload.h"

#include <math.h>

extern "C++" {
namespace hipshift {
inline namespace v1 {
namespace detail {

constexpr double pi_high = 3.141592653589793, pi_low = 1.2246467991473532e-16;
inline long double long_pi() { return static_cast<long double>(pi_high) + pi_low; }

/* Reduced first, so that whole numbers give exactly zero. */
inline long double host_sinpi(long double x) {
  const long double turn = remainderl(x, 2);
  if (fabsl(turn) == 1)
    return copysignl(0, x);
  return sinl(long_pi() * (fabsl(turn) > 0.5L ? copysignl(1, turn) - turn : turn));
}
inline long double host_cospi(long double x) { return host_sinpi(0.5L - fabsl(remainderl(x, 2))); }

inline long double host_erfcx(long double x) {
  if (x < 100)
    return expl(x * x) * erfcl(x);
  const long double t = 1 / (2 * x * x);
  return (1 - t * (1 - 3 * t * (1 - 5 * t * (1 - 7 * t)))) / (x * sqrtl(long_pi()));
}

/* Newton's method: on erf where |y| <= 1/2, and on the logarithm of erfc in the tails. */
inline long double erfinv_near_zero(long double y) {
  long double x = y;
  for (int step = 0; step < 6; ++step)
    x -= (erfl(x) - y) * expl(x * x) * sqrtl(long_pi()) / 2;
  return x;
}
inline long double host_erfcinv(long double y) {
  if (y > 1.5L)
    return -host_erfcinv(2 - y);
  if (y >= 0.5L)
    return erfinv_near_zero(1 - y);
  long double x = sqrtl(-logl(y));
  for (int step = 0; step < 8 && y > 0; ++step)
    x += logl(erfcl(x) / y) * host_erfcx(x) * sqrtl(long_pi()) / 2;
  return x;
}
inline long double host_erfinv(long double y) {
  return fabsl(y) <= 0.5L ? erfinv_near_zero(y) : copysignl(host_erfcinv(1 - fabsl(y)), y);
}

} // namespace detail
} // namespace v1
} // namespace hipshift

/* A function for both sides must get these in the host's pass, and HIP's in the device's. */
#if defined(__HIP_DEVICE_COMPILE__)
#define HIPSHIFT_ON_HOST HIPSHIFT_ADDED __host__
#else
#define HIPSHIFT_ON_HOST HIPSHIFT_PREFERRED __host__
#endif

#define HIPSHIFT_FOR_FLOAT(name)                                                                   \
  HIPSHIFT_ADDED __host__ __device__ float name(float x) { return name##f(x); }
#define HIPSHIFT_MATH(name, value)                                                                 \
  HIPSHIFT_ON_HOST double name(double x) { return static_cast<double>(value); }                    \
  HIPSHIFT_ON_HOST float name##f(float x) { return static_cast<float>(name(double(x))); }          \
  HIPSHIFT_FOR_FLOAT(name)

HIPSHIFT_MATH(rsqrt, 1 / sqrtl(x))
HIPSHIFT_MATH(rcbrt, 1 / cbrtl(x))
HIPSHIFT_MATH(sinpi, hipshift::detail::host_sinpi(x))
HIPSHIFT_MATH(cospi, hipshift::detail::host_cospi(x))
HIPSHIFT_MATH(erfinv, hipshift::detail::host_erfinv(x))
HIPSHIFT_MATH(erfcinv, hipshift::detail::host_erfcinv(x))
HIPSHIFT_MATH(erfcx, hipshift::detail::host_erfcx(x))
HIPSHIFT_MATH(normcdf, erfcl(-x / sqrtl(2)) / 2)
HIPSHIFT_MATH(normcdfinv, -sqrtl(2) * hipshift::detail::host_erfcinv(2.0L * x))
HIPSHIFT_FOR_FLOAT(exp10)
HIPSHIFT_FOR_FLOAT(j0)
HIPSHIFT_FOR_FLOAT(j1)
HIPSHIFT_FOR_FLOAT(y0)
HIPSHIFT_FOR_FLOAT(y1)

HIPSHIFT_ON_HOST void sincospi(double x, double *sine, double *cosine) {
  *sine = sinpi(x), *cosine = cospi(x);
}
HIPSHIFT_ON_HOST void sincospif(float x, float *sine, float *cosine) {
  *sine = sinpif(x), *cosine = cospif(x);
}
HIPSHIFT_ADDED __host__ __device__ void sincospi(float x, float *sine, float *cosine) {
  sincospif(x, sine, cosine);
}
HIPSHIFT_ADDED __host__ __device__ void sincos(float x, float *sine, float *cosine) {
  sincosf(x, sine, cosine);
}
HIPSHIFT_ADDED __host__ __device__ float jn(int order, float x) { return jnf(order, x); }
HIPSHIFT_ADDED __host__ __device__ float yn(int order, float x) { return ynf(order, x); }

#undef HIPSHIFT_MATH
#undef HIPSHIFT_FOR_FLOAT
#undef HIPSHIFT_ON_HOST
}
#endif
#endif
