/* hipshift support header (MIT licence): exact rounding between number formats, done on their
 * bits, so that it is the same on the host and on every GPU. */
#ifndef HIPSHIFT_V1_FLOAT_FORMATS_H
#define HIPSHIFT_V1_FLOAT_FORMATS_H

#include "overload.h"

extern "C++" {
#include <type_traits>

namespace hipshift {
inline namespace v1 {

#if HIPSHIFT_NVIDIA
using round_mode = cudaRoundMode;
constexpr round_mode round_nearest = cudaRoundNearest, round_zero = cudaRoundZero,
                     round_up = cudaRoundPosInf, round_down = cudaRoundMinInf;
#else
enum round_mode { round_nearest, round_zero, round_up, round_down };
#endif

namespace detail {

template <class To, class From> HIPSHIFT_BOTH_SIDES inline To bits_as(const From &from) {
  static_assert(sizeof(To) == sizeof(From), "the types differ in size");
  To to;
  __builtin_memcpy(static_cast<void *>(&to), &from, sizeof to);
  return to;
}

/* An IEEE 754 binary format, held in `Bits`. */
template <class Bits, int ExponentBits, int FractionBits> struct ieee_format {
  using bits = Bits;
  static constexpr int fraction_bits = FractionBits, bias = (1 << (ExponentBits - 1)) - 1;
  static constexpr Bits sign = Bits(1) << (ExponentBits + FractionBits);
  static constexpr Bits infinity = sign - (Bits(1) << FractionBits);
};
template <class T> struct format_of;
template <> struct format_of<float> : ieee_format<unsigned, 8, 23> {};
template <> struct format_of<double> : ieee_format<unsigned long long, 11, 52> {};

template <class T> HIPSHIFT_BOTH_SIDES inline typename format_of<T>::bits bits_of(T x) {
  return bits_as<typename format_of<T>::bits>(x);
}
template <class T> HIPSHIFT_BOTH_SIDES inline typename format_of<T>::bits magnitude_bits(T x) {
  return bits_of(x) & (format_of<T>::sign - 1);
}
template <class T> HIPSHIFT_BOTH_SIDES inline bool sign_bit(T x) {
  return (bits_of(x) & format_of<T>::sign) != 0;
}
template <class T> HIPSHIFT_BOTH_SIDES inline bool is_nan(T x) {
  return magnitude_bits(x) > format_of<T>::infinity;
}
template <class T> HIPSHIFT_BOTH_SIDES inline bool is_infinite(T x) {
  return magnitude_bits(x) == format_of<T>::infinity;
}
template <class T> HIPSHIFT_BOTH_SIDES inline bool is_finite(T x) {
  return magnitude_bits(x) < format_of<T>::infinity;
}

HIPSHIFT_BOTH_SIDES inline bool rounds_away(round_mode mode, bool negative) {
  return mode == (negative ? round_down : round_up);
}

/* The exponent and fraction fields of |x| in a narrower format, whose exponent has no limit. */
template <class Real>
HIPSHIFT_BOTH_SIDES inline typename format_of<Real>::bits
round_magnitude(Real x, int fraction_bits, int bias, round_mode mode) {
  using from = format_of<Real>;
  using bits = typename from::bits;
  const bits one = bits(1) << from::fraction_bits;
  const int stored = static_cast<int>(magnitude_bits(x) >> from::fraction_bits);
  const bits significand = (bits_of(x) & (one - 1)) | (stored ? one : 0);
  const int exponent = (stored ? stored : 1) - from::bias + bias;
  int shift = from::fraction_bits - fraction_bits + (exponent < 1 ? 1 - exponent : 0);
  if (shift > from::fraction_bits + 2)
    shift = from::fraction_bits + 2;
  const bits kept = significand >> shift, lost = significand - (kept << shift);
  const bool up = mode == round_nearest ? lost + (kept & 1) > bits(1) << (shift - 1)
                                        : lost != 0 && rounds_away(mode, sign_bit(x));
  return (exponent < 1 ? 0 : bits(exponent - 1) << fraction_bits) + kept + up;
}

/* The inverse, for a finite number whose format has fewer exponent bits than float. */
HIPSHIFT_BOTH_SIDES inline float widen_magnitude(unsigned fields, int fraction_bits, int bias) {
  if (fields >> fraction_bits)
    return bits_as<float>((fields << (23 - fraction_bits)) + (unsigned(127 - bias) << 23));
  return static_cast<float>(fields) * bits_as<float>(unsigned(128 - bias - fraction_bits) << 23);
}

/* Rounds to a narrower IEEE format. A NaN becomes CUDA's: every bit set but the sign. */
template <class To, class Real> HIPSHIFT_BOTH_SIDES inline To narrow(Real x, round_mode mode) {
  using to = format_of<To>;
  if (is_nan(x))
    return bits_as<To>(static_cast<typename to::bits>(to::sign - 1));
  auto fields = round_magnitude(x, to::fraction_bits, to::bias, mode);
  if (fields >= to::infinity) {
    const bool stays_finite =
        is_finite(x) && mode != round_nearest && !rounds_away(mode, sign_bit(x));
    fields = to::infinity - stays_finite;
  }
  return bits_as<To>(static_cast<typename to::bits>(fields | (sign_bit(x) ? +to::sign : 0)));
}

/* The place of the highest set bit of x, which is not 0. */
HIPSHIFT_BOTH_SIDES inline int highest_bit(unsigned long long x) {
#if defined(__CUDA_ARCH__) && HIPSHIFT_NVIDIA
  return 63 - __clzll(static_cast<long long>(x));
#else
  return 63 - __builtin_clzll(x);
#endif
}

template <class To, class Int>
HIPSHIFT_BOTH_SIDES inline To integer_to_real(Int x, round_mode mode) {
  using to = format_of<To>;
  const bool negative = std::is_signed<Int>::value && static_cast<long long>(x) < 0;
  const auto wide = static_cast<unsigned long long>(x), magnitude = negative ? 0 - wide : wide;
  if (magnitude == 0)
    return bits_as<To>(typename to::bits(0));
  const int top = highest_bit(magnitude), shift = 63 - to::fraction_bits;
  const unsigned long long significand = magnitude << (63 - top), kept = significand >> shift,
                           lost = significand - (kept << shift);
  const bool up = mode == round_nearest ? lost + (kept & 1) > 1ULL << (shift - 1)
                                        : lost != 0 && rounds_away(mode, negative);
  auto fields =
      (static_cast<unsigned long long>(top + to::bias - 1) << to::fraction_bits) + kept + up;
  if (fields >= to::infinity)
    fields = to::infinity - (mode != round_nearest && !rounds_away(mode, negative));
  return bits_as<To>(static_cast<typename to::bits>(fields | (negative ? +to::sign : 0)));
}

/* Truncates, and sets the last bit if that lost any: a further rounding is then the only one. */
template <class Int> HIPSHIFT_BOTH_SIDES inline float integer_to_odd_float(Int x) {
  const float truncated = integer_to_real<float>(x, round_zero);
  return bits_as<float>(bits_of(truncated) | (static_cast<Int>(truncated) != x));
}

HIPSHIFT_BOTH_SIDES inline float round_to_whole(float x, round_mode mode) {
  return mode == round_nearest ? __builtin_rintf(x)
         : mode == round_zero  ? __builtin_truncf(x)
         : mode == round_up    ? __builtin_ceilf(x)
                               : __builtin_floorf(x);
}
HIPSHIFT_BOTH_SIDES inline double round_to_whole(double x, round_mode mode) {
  return mode == round_nearest ? __builtin_rint(x)
         : mode == round_zero  ? __builtin_trunc(x)
         : mode == round_up    ? __builtin_ceil(x)
                               : __builtin_floor(x);
}

/* Saturates, where a cast is undefined. A NaN gives 0, or the top bit alone where either type has
 * 64 bits, as NVIDIA's hardware does. */
template <class Int, class Real>
HIPSHIFT_BOTH_SIDES inline Int real_to_integer(Real x, round_mode mode) {
  constexpr unsigned long long top_bit = 1ULL << (8 * sizeof(Int) - 1);
  constexpr bool is_signed = std::is_signed<Int>::value;
  constexpr Int lowest = is_signed ? static_cast<Int>(top_bit) : 0;
  if (is_nan(x))
    return sizeof(Int) == 8 || sizeof(Real) == 8 ? static_cast<Int>(top_bit) : 0;
  const Real whole = round_to_whole(x, mode);
  if (whole >= static_cast<Real>(top_bit) * (is_signed ? 1 : 2))
    return static_cast<Int>(~lowest);
  return whole <= static_cast<Real>(lowest) ? lowest : static_cast<Int>(whole);
}

/* What rounding `sum`, which is a + b, has lost. */
template <class Real> HIPSHIFT_BOTH_SIDES inline Real sum_error(Real a, Real b, Real sum) {
  HIPSHIFT_NO_FUSING
  return magnitude_bits(a) > magnitude_bits(b) ? b - (sum - a) : a - (sum - b);
}

} // namespace detail
} // namespace v1
} // namespace hipshift
}

/* Applies F(suffix, mode, ...) to each of CUDA's rounding suffixes. */
#define HIPSHIFT_EACH_DIRECTION(F, ...)                                                            \
  F(rz, hipshift::round_zero, __VA_ARGS__)                                                         \
  F(ru, hipshift::round_up, __VA_ARGS__)                                                           \
  F(rd, hipshift::round_down, __VA_ARGS__)
#define HIPSHIFT_EACH_ROUNDING(F, ...)                                                             \
  F(rn, hipshift::round_nearest, __VA_ARGS__) HIPSHIFT_EACH_DIRECTION(F, __VA_ARGS__)

#endif
