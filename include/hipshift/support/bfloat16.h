/* hipshift support header (MIT licence): CUDA's cuda_bf16.h.
 *
 * HIP's counterpart is absent before ROCm 5.7, has no conversions before 6.2, and compares pairs
 * wrongly, so these types are our own. They have the layout of HIP's and convert to and from them.
 */
#ifndef HIPSHIFT_V1_BFLOAT16_H
#define HIPSHIFT_V1_BFLOAT16_H

#include "half.h"

#ifdef __cplusplus
extern "C++" {
#if HIPSHIFT_NVIDIA
#include <cuda_bf16.h>

namespace hipshift {
inline namespace v1 {
using bfloat16 = __nv_bfloat16;
using bfloat162 = __nv_bfloat162;
using bfloat16_raw = __nv_bfloat16_raw;
using bfloat162_raw = __nv_bfloat162_raw;
} // namespace v1
} // namespace hipshift

#define HIPSHIFT_MAKER(Result, name, From, value)                                                  \
  HIPSHIFT_BOTH_SIDES inline Result name(From x) { return __##name(x); }
#else

#if HIPSHIFT_GPU_COMPILER
struct hip_bfloat16;
#else
#include <hip/hip_bfloat16.h> /* For a host compiler it is a typedef, which cannot be declared ahead. */
#endif
struct __hip_bfloat16;
struct __hip_bfloat162;

namespace hipshift {
inline namespace v1 {

struct bfloat16;
struct bfloat16_raw;

namespace detail {
template <> struct format_of<bfloat16> : ieee_format<unsigned short, 8, 7> {
  HIPSHIFT_BOTH_SIDES static float widen(bfloat16 x);
  HIPSHIFT_BOTH_SIDES static bfloat16 nearest(float x);
  HIPSHIFT_BOTH_SIDES static bfloat16 fma(bfloat16 a, bfloat16 b, bfloat16 c);
};

template <class T>
using if_hip_bfloat16 = typename std::enable_if<std::is_same<T, hip_bfloat16>::value ||
                                                std::is_same<T, __hip_bfloat16>::value>::type;
template <class T>
using if_hip_bfloat162 = typename std::enable_if<std::is_same<T, __hip_bfloat162>::value>::type;
/* A class of two bytes that is made from HIP's type, as PyTorch's BFloat16 is. One that is made
 * from anything does not count. */
struct unrelated {};
template <class T>
using if_made_from_hips = typename std::enable_if<
    std::is_class<T>::value && sizeof(T) == 2 && !std::is_same<T, bfloat16>::value &&
        !std::is_same<T, bfloat16_raw>::value && !std::is_same<T, hip_bfloat16>::value &&
        !std::is_same<T, __hip_bfloat16>::value,
    std::enable_if<std::is_convertible<const __hip_bfloat16 &, T>::value &&
                       !std::is_convertible<unrelated, T>::value,
                   __hip_bfloat16>>::type::type;
template <class T>
using if_whole_number =
    typename std::enable_if<std::is_integral<T>::value && !std::is_same<T, bool>::value>::type;
} // namespace detail

struct bfloat16_raw {
  unsigned short x;
};

struct alignas(4) bfloat162_raw {
  unsigned short x, y;
};

struct bfloat16 : hipshift_v1_global_type<1> {
  bfloat16() = default;
  HIPSHIFT_BOTH_SIDES constexpr bfloat16(const bfloat16_raw &raw) : bits(raw.x) {}
  HIPSHIFT_BOTH_SIDES bfloat16(float x) : bfloat16(detail::nearest16<bfloat16>(x)) {}
  HIPSHIFT_BOTH_SIDES bfloat16(double x) : bfloat16(detail::narrow<bfloat16>(x, round_nearest)) {}
  HIPSHIFT_BOTH_SIDES bfloat16(int x) : bfloat16(static_cast<double>(x)) {}
  HIPSHIFT_BOTH_SIDES bfloat16(unsigned x) : bfloat16(static_cast<double>(x)) {}
  HIPSHIFT_BOTH_SIDES bfloat16(long x) : bfloat16(static_cast<long long>(x)) {}
  HIPSHIFT_BOTH_SIDES bfloat16(unsigned long x) : bfloat16(static_cast<unsigned long long>(x)) {}
  HIPSHIFT_BOTH_SIDES bfloat16(long long x)
      : bfloat16(detail::integer_to_real<bfloat16>(x, round_nearest)) {}
  HIPSHIFT_BOTH_SIDES bfloat16(unsigned long long x)
      : bfloat16(detail::integer_to_real<bfloat16>(x, round_nearest)) {}
  HIPSHIFT_BOTH_SIDES explicit bfloat16(const __half &x) : bfloat16(detail::widen16(x)) {}
  template <class T, detail::if_hip_bfloat16<T> * = nullptr>
  HIPSHIFT_BOTH_SIDES bfloat16(const T &x) : bits(detail::bits_as<unsigned short>(x)) {}

  /* Templates, so that the ordinary assignments win wherever they apply. */
  template <class = void> HIPSHIFT_BOTH_SIDES bfloat16 &operator=(const bfloat16_raw &raw) {
    bits = raw.x;
    return *this;
  }
  template <class = void> HIPSHIFT_BOTH_SIDES void operator=(const bfloat16_raw &raw) volatile {
    bits = raw.x;
  }

  HIPSHIFT_BOTH_SIDES operator float() const { return detail::widen16(*this); }
  HIPSHIFT_BOTH_SIDES operator bfloat16_raw() const volatile { return {bits}; }
  template <class T, detail::if_whole_number<T> * = nullptr>
  HIPSHIFT_BOTH_SIDES explicit operator T() const {
    return detail::real_to_integer<T>(detail::widen16(*this), round_zero);
  }
  template <class T, detail::if_hip_bfloat16<T> * = nullptr, class = void>
  HIPSHIFT_BOTH_SIDES operator T() const {
    return detail::bits_as<T>(bits);
  }
  template <class T, class Hips = detail::if_made_from_hips<T>>
  HIPSHIFT_BOTH_SIDES operator T() const {
    return detail::bits_as<Hips>(bits);
  }

private:
  unsigned short bits;
};

struct alignas(4) bfloat162 : hipshift_v1_global_type<2> {
  bfloat16 x, y;

  bfloat162() = default;
  HIPSHIFT_BOTH_SIDES constexpr bfloat162(const bfloat16 &low, const bfloat16 &high)
      : x(low), y(high) {}
  HIPSHIFT_BOTH_SIDES constexpr bfloat162(const bfloat162_raw &raw)
      : x(bfloat16_raw{raw.x}), y(bfloat16_raw{raw.y}) {}
  template <class T, detail::if_hip_bfloat162<T> * = nullptr>
  HIPSHIFT_BOTH_SIDES bfloat162(const T &pair) : bfloat162(detail::bits_as<bfloat162>(pair)) {}

  HIPSHIFT_BOTH_SIDES operator bfloat162_raw() const {
    return detail::bits_as<bfloat162_raw>(*this);
  }
  template <class T, detail::if_hip_bfloat162<T> * = nullptr>
  HIPSHIFT_BOTH_SIDES operator T() const {
    return detail::bits_as<T>(*this);
  }
};

namespace detail {
HIPSHIFT_BOTH_SIDES inline float format_of<bfloat16>::widen(bfloat16 x) {
  return bits_as<float>(static_cast<unsigned>(bits_of(x)) << 16);
}

HIPSHIFT_BOTH_SIDES inline bfloat16 format_of<bfloat16>::nearest(float x) {
  const unsigned word = bits_of(x);
  return from_bits16<bfloat16>(is_nan(x) ? 0x7fff : (word + 0x7fff + (word >> 16 & 1)) >> 16);
}

/* Rounding twice goes wrong only if the first rounding lands on a tie of the second. */
HIPSHIFT_BOTH_SIDES inline bfloat16 format_of<bfloat16>::fma(bfloat16 a, bfloat16 b, bfloat16 c) {
  const float result = __builtin_fmaf(widen(a), widen(b), widen(c));
  return (bits_of(result) & 0xffff) == 0x8000 ? fma16_in_double(a, b, c) : nearest(result);
}
} // namespace detail

} // namespace v1
} // namespace hipshift

HIPSHIFT_F16_ARITHMETIC(hipshift::bfloat16, hipshift::bfloat162)
HIPSHIFT_F16_UNPACKED(hipshift::bfloat162)
HIPSHIFT_F16_CONVERSIONS(hipshift::bfloat16, hipshift::bfloat162, bfloat16)
HIPSHIFT_F16_DEVICE(hipshift::bfloat16, hipshift::bfloat162)

#if !defined(__CUDA_NO_BFLOAT16_OPERATORS__)
HIPSHIFT_F16_OPERATORS(hipshift::bfloat16, , , hipshift::bfloat16(1.0f))
#endif
#if !defined(__CUDA_NO_BFLOAT162_OPERATORS__)
HIPSHIFT_F16_OPERATORS(hipshift::bfloat162, 2, b, hipshift::bfloat162(1.0f, 1.0f))
#endif

#define HIPSHIFT_MAKER(Result, name, From, value)                                                  \
  HIPSHIFT_BOTH_SIDES inline Result name(From x) { return value; }
#endif

/* Functions that make a bfloat16 from another type. No argument would tell them from HIP's, which
 * return HIP's type, so they lose their underscores and move into the namespace. */
namespace hipshift {
inline namespace v1 {

HIPSHIFT_MAKER(bfloat16, float2bfloat16, float, bfloat16(x))
HIPSHIFT_MAKER(bfloat16, float2bfloat16_rn, float, bfloat16(x))
HIPSHIFT_MAKER(bfloat16, double2bfloat16, double, bfloat16(x))
HIPSHIFT_MAKER(bfloat16, short_as_bfloat16, short, detail::bits_as<bfloat16>(x))
HIPSHIFT_MAKER(bfloat16, ushort_as_bfloat16, unsigned short, detail::bits_as<bfloat16>(x))
HIPSHIFT_MAKER(bfloat162, float2bfloat162_rn, float, bfloat162(x, x))
HIPSHIFT_MAKER(bfloat162, float22bfloat162_rn, float2, bfloat162(float(x.x), float(x.y)))
HIPSHIFT_BOTH_SIDES inline bfloat162 floats2bfloat162_rn(float x, float y) {
  return float22bfloat162_rn(make_float2(x, y));
}

#define HIPSHIFT_ROUNDED(suffix, mode, name)                                                       \
  HIPSHIFT_MAKER(bfloat16, name##_##suffix, float, detail::narrow<bfloat16>(x, mode))
HIPSHIFT_EACH_DIRECTION(HIPSHIFT_ROUNDED, float2bfloat16)
#undef HIPSHIFT_ROUNDED

#define HIPSHIFT_ROUNDED(suffix, mode, name, Int)                                                  \
  HIPSHIFT_BOTH_SIDES inline bfloat16 name##_##suffix(Int x) {                                     \
    return float2bfloat16_##suffix(detail::integer_to_odd_float(x));                               \
  }
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_ROUNDED, short2bfloat16, short)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_ROUNDED, ushort2bfloat16, unsigned short)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_ROUNDED, int2bfloat16, int)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_ROUNDED, uint2bfloat16, unsigned)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_ROUNDED, ll2bfloat16, long long)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_ROUNDED, ull2bfloat16, unsigned long long)
#undef HIPSHIFT_ROUNDED
#undef HIPSHIFT_MAKER

} // namespace v1
} // namespace hipshift

#ifdef HIPSHIFT_DETAIL_CUB_BFLOAT16 /* cub_bfloat16.h came first. */
HIPSHIFT_DETAIL_CUB_BFLOAT16
#endif
}
#endif
#endif
