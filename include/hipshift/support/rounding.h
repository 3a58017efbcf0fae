/* hipshift support header (MIT licence): CUDA's arithmetic with a stated rounding.
 *
 * HIP lacks the directed forms, lets the compiler fuse __fmul_rn with __fadd_rn, and approximates
 * the roots. A directed result is the nearest one, moved by one step if the exact value lies on
 * the wrong side of it. -ffast-math and -ffp-contract=fast void all of this. */
#ifndef HIPSHIFT_V1_ROUNDING_H
#define HIPSHIFT_V1_ROUNDING_H

#include "float_formats.h"

#if HIPSHIFT_GPU_COMPILER
extern "C++" {
namespace hipshift {
inline namespace v1 {
namespace detail {

template <class Real> __device__ inline int sign_of(Real x) { return (x > 0) - (x < 0); }

/* `side` is the sign of (exact value - nearest). */
template <class Real> __device__ inline Real step_toward(Real nearest, int side, round_mode mode) {
  const bool negative = sign_bit(nearest), exact_is_larger = (side < 0) == negative;
  if (side == 0 || mode == round_nearest || exact_is_larger != rounds_away(mode, negative))
    return nearest;
  return bits_as<Real>(exact_is_larger ? bits_of(nearest) + 1 : bits_of(nearest) - 1);
}

/* The sign of the exact a * b + c - r, for finite operands where r or -c is close to the rest. */
template <class Real> __device__ inline int residual_sign(Real a, Real b, Real c, Real r) {
  HIPSHIFT_NO_FUSING
  if (a == 0 || b == 0)
    return (c > r) - (c < r);
  if (c == r)
    return sign_of(a) * sign_of(b);
  /* Scaled so that nothing overflows or underflows. Of a far smaller c only the sign counts. */
  constexpr int far = -4 * format_of<Real>::fraction_bits;
  int a_exponent, b_exponent, c_exponent;
  a = frexp(a, &a_exponent), b = frexp(b, &b_exponent), c = frexp(c, &c_exponent);
  const int scale = a_exponent + b_exponent;
  Real terms[4] = {fma(a, b, -(a * b)), a * b,
                   ldexp(c, c_exponent - scale < far ? far : c_exponent - scale),
                   -ldexp(r, -scale)};
  /* Exact sums leave terms that do not overlap, in rising order: the last one decides. */
  for (int next = 2; next < 4; ++next)
    for (int i = 0; i < next; ++i) {
      const Real sum = terms[i] + terms[next];
      terms[i] = sum_error(terms[i], terms[next], sum);
      terms[next] = sum;
    }
  int sign = 0;
  for (const Real term : terms)
    sign = term != 0 ? sign_of(term) : sign;
  return sign;
}

template <class Real> __device__ inline Real add_rounded(Real a, Real b, round_mode mode) {
  HIPSHIFT_NO_FUSING
  const Real sum = a + b;
  if (mode == round_nearest || !is_finite(a) || !is_finite(b))
    return sum;
  if (sum == 0) /* Rounding down, opposites give -0. */
    return mode == round_down && (sign_bit(a) || sign_bit(b)) ? -Real(0) : sum;
  return step_toward(sum, is_finite(sum) ? sign_of(sum_error(a, b, sum)) : -sign_of(sum), mode);
}

template <class Real> __device__ inline Real sub_rounded(Real a, Real b, round_mode mode) {
  return add_rounded(a, -b, mode);
}

template <class Real> __device__ inline Real mul_rounded(Real a, Real b, round_mode mode) {
  HIPSHIFT_NO_FUSING
  const Real product = a * b;
  if (mode == round_nearest || !is_finite(a) || !is_finite(b))
    return product;
  return step_toward(product,
                     is_finite(product) ? residual_sign(a, b, Real(0), product) : -sign_of(product),
                     mode);
}

template <class Real> __device__ inline Real fma_rounded(Real a, Real b, Real c, round_mode mode) {
  const Real result = fma(a, b, c);
  if (mode == round_nearest || !is_finite(a) || !is_finite(b) || !is_finite(c))
    return result;
  const int side = is_finite(result) ? residual_sign(a, b, c, result) : -sign_of(result);
  if (result == 0 && side == 0)
    return mode == round_down && (sign_bit(a) != sign_bit(b) || sign_bit(c)) ? -Real(0) : result;
  return step_toward(result, side, mode);
}

template <class Real> __device__ inline Real div_rounded(Real a, Real b, round_mode mode) {
  const Real quotient = a / b;
  if (mode == round_nearest || !is_finite(a) || !is_finite(b) || b == 0)
    return quotient;
  return step_toward(quotient,
                     is_finite(quotient) ? residual_sign(-quotient, b, a, Real(0)) * sign_of(b)
                                         : -sign_of(quotient),
                     mode);
}

template <class Real> __device__ inline Real rcp_rounded(Real a, round_mode mode) {
  return div_rounded(Real(1), a, mode);
}

template <class Real> __device__ inline Real sqrt_rounded(Real a, round_mode mode) {
  const Real root = sqrt(a);
  if (mode == round_nearest || !is_finite(root))
    return root;
  return step_toward(root, residual_sign(-root, root, a, Real(0)), mode);
}

} // namespace detail
} // namespace v1
} // namespace hipshift

#if !HIPSHIFT_NVIDIA
#define HIPSHIFT_ROUNDED_1(suffix, mode, name, Real, function)                                     \
  HIPSHIFT_PREFERRED __device__ Real name##_##suffix(Real a) {                                     \
    return hipshift::detail::function(a, mode);                                                    \
  }
#define HIPSHIFT_ROUNDED_2(suffix, mode, name, Real, function)                                     \
  HIPSHIFT_PREFERRED __device__ Real name##_##suffix(Real a, Real b) {                             \
    return hipshift::detail::function(a, b, mode);                                                 \
  }
#define HIPSHIFT_ROUNDED_3(suffix, mode, name, Real)                                               \
  HIPSHIFT_PREFERRED __device__ Real name##_##suffix(Real a, Real b, Real c) {                     \
    return hipshift::detail::fma_rounded(a, b, c, mode);                                           \
  }
#define HIPSHIFT_ROUNDED(prefix, Real)                                                             \
  HIPSHIFT_EACH_ROUNDING(HIPSHIFT_ROUNDED_2, prefix##add, Real, add_rounded)                       \
  HIPSHIFT_EACH_ROUNDING(HIPSHIFT_ROUNDED_2, prefix##sub, Real, sub_rounded)                       \
  HIPSHIFT_EACH_ROUNDING(HIPSHIFT_ROUNDED_2, prefix##mul, Real, mul_rounded)                       \
  HIPSHIFT_EACH_DIRECTION(HIPSHIFT_ROUNDED_2, prefix##div, Real, div_rounded)                      \
  HIPSHIFT_EACH_DIRECTION(HIPSHIFT_ROUNDED_1, prefix##rcp, Real, rcp_rounded)                      \
  HIPSHIFT_EACH_ROUNDING(HIPSHIFT_ROUNDED_1, prefix##sqrt, Real, sqrt_rounded)
HIPSHIFT_ROUNDED(__f, float)
HIPSHIFT_ROUNDED(__d, double)
HIPSHIFT_EACH_DIRECTION(HIPSHIFT_ROUNDED_3, __fmaf, float)
HIPSHIFT_EACH_DIRECTION(HIPSHIFT_ROUNDED_3, __fma, double)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_ROUNDED_3, __fmaf_ieee, float)
#undef HIPSHIFT_ROUNDED
#undef HIPSHIFT_ROUNDED_3
#undef HIPSHIFT_ROUNDED_2
#undef HIPSHIFT_ROUNDED_1

#define HIPSHIFT_ROUNDED_PAIRS(suffix, mode, Pair)                                                 \
  HIPSHIFT_ADDED __device__ Pair __fadd2_##suffix(Pair a, Pair b) {                                \
    return make_float2(__fadd_##suffix(a.x, b.x), __fadd_##suffix(a.y, b.y));                      \
  }                                                                                                \
  HIPSHIFT_ADDED __device__ Pair __fmul2_##suffix(Pair a, Pair b) {                                \
    return make_float2(__fmul_##suffix(a.x, b.x), __fmul_##suffix(a.y, b.y));                      \
  }                                                                                                \
  HIPSHIFT_ADDED __device__ Pair __ffma2_##suffix(Pair a, Pair b, Pair c) {                        \
    return make_float2(__fmaf_##suffix(a.x, b.x, c.x), __fmaf_##suffix(a.y, b.y, c.y));            \
  }
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_ROUNDED_PAIRS, float2)
#undef HIPSHIFT_ROUNDED_PAIRS

HIPSHIFT_PREFERRED __device__ float __frsqrt_rn(float a) {
  return static_cast<float>(1 / sqrt(static_cast<double>(a)));
}

/* HIP's lets a NaN through; CUDA's gives 0. */
HIPSHIFT_PREFERRED __device__ float __saturatef(float a) { return a > 1 ? 1 : a > 0 ? a : 0; }
#endif
}
#endif
#endif
