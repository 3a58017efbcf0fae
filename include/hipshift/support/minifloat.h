/* hipshift support header (MIT licence): CUDA's cuda_fp8.h, cuda_fp6.h and cuda_fp4.h, bit for bit.
 *
 * HIP's fp8 types come in ROCm 6.2, and on gfx94x their bits stand for other values than CUDA's.
 * These have CUDA's bits on every release and GPU. Between float and fp8 they use the GPU's
 * instructions where it has some, and otherwise they convert in software. */
#ifndef HIPSHIFT_V1_MINIFLOAT_H
#define HIPSHIFT_V1_MINIFLOAT_H

#include "bfloat16.h"

#ifdef __cplusplus
extern "C++" {
#if HIPSHIFT_NVIDIA
#include <cuda_fp8.h>
#if CUDART_VERSION >= 12080
#include <cuda_fp4.h>
#include <cuda_fp6.h>
#endif
#endif

#if !HIPSHIFT_NVIDIA
struct __hip_fp8_e4m3;
struct __hip_fp8x2_e4m3;
struct __hip_fp8x4_e4m3;
struct __hip_fp8_e5m2;
struct __hip_fp8x2_e5m2;
struct __hip_fp8x4_e5m2;
#endif

namespace hipshift {
inline namespace v1 {

enum saturation { no_saturation, saturate_finite };
enum fp8_kind { e4m3, e5m2 };
enum fp6_kind { e2m3, e3m2 };
enum fp4_kind { e2m1 };

namespace detail {

/* fp8 in hardware, for the magnitudes of finite numbers. gfx950 and gfx12 have CUDA's formats. In
 * gfx942's FNUZ formats the exponent's bias is higher by one, so a code stands for half as much. */
#if defined(__gfx942__)
#define HIPSHIFT_DETAIL_FP8_SCALE 0.5f
#elif defined(__gfx950__) || defined(__gfx1200__) || defined(__gfx1201__)
#define HIPSHIFT_DETAIL_FP8_SCALE 1.0f
#endif

#ifdef HIPSHIFT_DETAIL_FP8_SCALE
HIPSHIFT_BOTH_SIDES inline unsigned fp8_from_magnitude(float x, bool is_e5m2) {
  const float scaled = __builtin_fminf(x, is_e5m2 ? 57344.0f : 448.0f) * HIPSHIFT_DETAIL_FP8_SCALE;
  return 255 & (is_e5m2 ? __builtin_amdgcn_cvt_pk_bf8_f32(scaled, scaled, 0, false)
                        : __builtin_amdgcn_cvt_pk_fp8_f32(scaled, scaled, 0, false));
}
HIPSHIFT_BOTH_SIDES inline float magnitude_from_fp8(int code, bool is_e5m2) {
  return (is_e5m2 ? __builtin_amdgcn_cvt_f32_bf8(code, 0) : __builtin_amdgcn_cvt_f32_fp8(code, 0)) /
         HIPSHIFT_DETAIL_FP8_SCALE;
}
#endif

/* A format with a sign. Above `largest`, the last finite code, e5m2 has infinity and NaN, e4m3 has
 * NaN alone, and the others have nothing. */
struct mini_format {
  int width, fraction_bits, bias;
  unsigned largest;

  HIPSHIFT_BOTH_SIDES unsigned sign() const { return 1U << (width - 1); }
  HIPSHIFT_BOTH_SIDES bool has_infinity() const { return largest + 2 < sign(); }

  template <class Real>
  HIPSHIFT_BOTH_SIDES unsigned encode(Real x, saturation limit, round_mode mode) const {
    if (is_nan(x) && sizeof x == 8 && width == 8) /* From double, CUDA keeps the sign. */
      return (has_infinity() ? 0x7e : 0x7f) | (sign_bit(x) ? sign() : 0);
    if (is_nan(x))
      return sign() - 1;
#ifdef HIPSHIFT_DETAIL_FP8_SCALE
    if (width == 8 && sizeof x == 4 && limit == saturate_finite && mode == round_nearest)
      return fp8_from_magnitude(__builtin_fabsf(static_cast<float>(x)), has_infinity()) |
             (sign_bit(x) ? sign() : 0);
#endif
    auto code = round_magnitude(x, fraction_bits, bias, mode);
    if (code > largest)
      code = limit == saturate_finite ? largest : largest + 1;
    return static_cast<unsigned>(code) | (sign_bit(x) ? sign() : 0);
  }

  HIPSHIFT_BOTH_SIDES float decode(unsigned code) const {
    const unsigned fields = code & (sign() - 1);
    if (fields > largest + has_infinity())
      return bits_as<float>(0x7fffffffU);
    const float magnitude = fields > largest ? __builtin_inff() : finite_magnitude(fields);
    return code & sign() ? -magnitude : magnitude;
  }

  HIPSHIFT_BOTH_SIDES float finite_magnitude(unsigned fields) const {
#ifdef HIPSHIFT_DETAIL_FP8_SCALE
    if (width == 8)
      return magnitude_from_fp8(static_cast<int>(fields), has_infinity());
#endif
    return widen_magnitude(fields, fraction_bits, bias);
  }
};
#undef HIPSHIFT_DETAIL_FP8_SCALE

HIPSHIFT_BOTH_SIDES inline mini_format format_for(fp8_kind kind) {
  return kind == e4m3 ? mini_format{8, 3, 7, 0x7e} : mini_format{8, 2, 15, 0x7b};
}
HIPSHIFT_BOTH_SIDES inline mini_format format_for(fp6_kind kind) {
  return kind == e2m3 ? mini_format{6, 3, 1, 0x1f} : mini_format{6, 2, 3, 0x1f};
}
HIPSHIFT_BOTH_SIDES inline mini_format format_for(fp4_kind) { return {4, 1, 1, 0x7}; }

/* e8m0 is the power of two 2^(code - 127), with NaN at 255. It has no sign and no zero. */
template <class Real>
HIPSHIFT_BOTH_SIDES inline unsigned encode_scale(Real x, saturation limit, round_mode mode) {
  if (is_nan(x))
    return 255;
  const Real magnitude = sign_bit(x) ? -x : x;
  const auto code = round_magnitude(magnitude, 0, 127, mode == round_up ? round_up : round_zero);
  if (magnitude <= static_cast<Real>(bits_as<float>(0x00400000U)))
    return 0;
  if (code < 255)
    return static_cast<unsigned>(code);
  return limit == saturate_finite || (mode != round_up && is_finite(x)) ? 254 : 255;
}
HIPSHIFT_BOTH_SIDES inline float decode_scale(unsigned code) {
  return bits_as<float>(code == 255 ? 0x7fffffffU : code == 0 ? 0x00400000U : code << 23);
}

/* How a class below converts. `stride` is the number of bits from one element to the next. */
template <class Kind, Kind Which, int Stride> struct mini_codec {
  static constexpr int stride = Stride;
  template <class Real> HIPSHIFT_BOTH_SIDES static unsigned encode(Real x) {
    return format_for(Which).encode(x, saturate_finite, round_nearest);
  }
  HIPSHIFT_BOTH_SIDES static float decode(unsigned code) { return format_for(Which).decode(code); }
};
struct scale_codec {
  static constexpr int stride = 8;
  template <class Real> HIPSHIFT_BOTH_SIDES static unsigned encode(Real x) {
    return encode_scale(x, saturate_finite, round_up);
  }
  HIPSHIFT_BOTH_SIDES static float decode(unsigned code) { return decode_scale(code & 255); }
};

template <int Bits>
using mini_storage = typename std::conditional<
    Bits <= 8, unsigned char,
    typename std::conditional<Bits <= 16, unsigned short, unsigned>::type>::type;

/* Whether ROCm's class `Hips` has the bits of one of ours. Its _fnuz types have not. */
template <class Ours, class Hips> struct is_twin : std::false_type {};
#if HIPSHIFT_NVIDIA
#define HIPSHIFT_CONVERTS_TO_TWIN(name)
#else
#define HIPSHIFT_CONVERTS_TO_TWIN(name)                                                            \
  template <class Hips, typename std::enable_if<is_twin<name, Hips>::value>::type * = nullptr>     \
  HIPSHIFT_BOTH_SIDES name(const Hips &twin) : __x(twin.__x) {}                                    \
  template <class Hips, typename std::enable_if<is_twin<name, Hips>::value>::type * = nullptr>     \
  HIPSHIFT_BOTH_SIDES operator Hips() const {                                                      \
    return __builtin_bit_cast(Hips, __x);                                                          \
  }
#endif

template <class Codec> struct mini_x1 {
  unsigned char __x;

  mini_x1() = default;
  HIPSHIFT_CONVERTS_TO_TWIN(mini_x1)
  HIPSHIFT_BOTH_SIDES explicit mini_x1(float x)
      : __x(static_cast<unsigned char>(Codec::encode(x))) {}
  HIPSHIFT_BOTH_SIDES explicit mini_x1(double x)
      : __x(static_cast<unsigned char>(Codec::encode(x))) {}
  HIPSHIFT_BOTH_SIDES explicit mini_x1(const __half &x) : mini_x1(__half2float(x)) {}
  HIPSHIFT_BOTH_SIDES explicit mini_x1(const bfloat16 &x) : mini_x1(__bfloat162float(x)) {}
  template <class Int, class = typename std::enable_if<std::is_integral<Int>::value>::type>
  HIPSHIFT_BOTH_SIDES explicit mini_x1(Int x) : mini_x1(integer_to_odd_float(x)) {}

  HIPSHIFT_BOTH_SIDES explicit operator float() const { return Codec::decode(__x); }
  HIPSHIFT_BOTH_SIDES explicit operator double() const { return Codec::decode(__x); }
  HIPSHIFT_BOTH_SIDES explicit operator bool() const { return Codec::decode(__x) != 0; }
  HIPSHIFT_BOTH_SIDES explicit operator __half() const { return __float2half(Codec::decode(__x)); }
  HIPSHIFT_BOTH_SIDES explicit operator bfloat16() const {
    return float2bfloat16(Codec::decode(__x));
  }
  template <class Int, class = typename std::enable_if<std::is_integral<Int>::value>::type>
  HIPSHIFT_BOTH_SIDES explicit operator Int() const {
    return real_to_integer<Int>(Codec::decode(__x), round_zero);
  }
};

template <class Codec> struct mini_x2 {
  mini_storage<2 * Codec::stride> __x;

  mini_x2() = default;
  HIPSHIFT_CONVERTS_TO_TWIN(mini_x2)
  HIPSHIFT_BOTH_SIDES explicit mini_x2(const float2 &v) : __x(pack<float>(v.x, v.y)) {}
  HIPSHIFT_BOTH_SIDES explicit mini_x2(const double2 &v) : __x(pack<double>(v.x, v.y)) {}
  HIPSHIFT_BOTH_SIDES explicit mini_x2(const half2 &v) : mini_x2(__half22float2(v)) {}
  HIPSHIFT_BOTH_SIDES explicit mini_x2(const bfloat162 &v)
      : __x(pack(__low2float(v), __high2float(v))) {}

  HIPSHIFT_BOTH_SIDES explicit operator float2() const { return make_float2(at(0), at(1)); }
  HIPSHIFT_BOTH_SIDES explicit operator half2() const { return __floats2half2_rn(at(0), at(1)); }
  HIPSHIFT_BOTH_SIDES explicit operator bfloat162() const {
    return floats2bfloat162_rn(at(0), at(1));
  }

private:
  template <class Real> HIPSHIFT_BOTH_SIDES static decltype(__x) pack(Real x, Real y) {
    return static_cast<decltype(__x)>(Codec::encode(x) | Codec::encode(y) << Codec::stride);
  }
  HIPSHIFT_BOTH_SIDES float at(int i) const { return Codec::decode(__x >> i * Codec::stride); }
};

template <class Codec> struct mini_x4 {
  mini_storage<4 * Codec::stride> __x;

  mini_x4() = default;
  HIPSHIFT_CONVERTS_TO_TWIN(mini_x4)
  HIPSHIFT_BOTH_SIDES explicit mini_x4(const float4 &v)
      : __x(pack(make_float2(v.x, v.y), make_float2(v.z, v.w))) {}
  HIPSHIFT_BOTH_SIDES explicit mini_x4(const double4 &v)
      : __x(pack(make_double2(v.x, v.y), make_double2(v.z, v.w))) {}
  HIPSHIFT_BOTH_SIDES explicit mini_x4(const half2 &low, const half2 &high)
      : __x(pack(low, high)) {}
  HIPSHIFT_BOTH_SIDES explicit mini_x4(const bfloat162 &low, const bfloat162 &high)
      : __x(pack(low, high)) {}

  HIPSHIFT_BOTH_SIDES explicit operator float4() const {
    return make_float4(at(0), at(1), at(2), at(3));
  }

private:
  template <class Pair> HIPSHIFT_BOTH_SIDES static decltype(__x) pack(Pair low, Pair high) {
    return static_cast<decltype(__x)>(mini_x2<Codec>(low).__x | unsigned(mini_x2<Codec>(high).__x)
                                                                    << 2 * Codec::stride);
  }
  HIPSHIFT_BOTH_SIDES float at(int i) const { return Codec::decode(__x >> i * Codec::stride); }
};
#undef HIPSHIFT_CONVERTS_TO_TWIN

/* NOLINTBEGIN(bugprone-macro-parentheses): its arguments are types. */
#define HIPSHIFT_TWIN(ours, kind, hips)                                                            \
  template <> struct is_twin<ours<mini_codec<fp8_kind, kind, 8>>, hips> : std::true_type {};
/* NOLINTEND(bugprone-macro-parentheses) */
#if !HIPSHIFT_NVIDIA
HIPSHIFT_TWIN(mini_x1, e4m3, __hip_fp8_e4m3)
HIPSHIFT_TWIN(mini_x2, e4m3, __hip_fp8x2_e4m3)
HIPSHIFT_TWIN(mini_x4, e4m3, __hip_fp8x4_e4m3)
HIPSHIFT_TWIN(mini_x1, e5m2, __hip_fp8_e5m2)
HIPSHIFT_TWIN(mini_x2, e5m2, __hip_fp8x2_e5m2)
HIPSHIFT_TWIN(mini_x4, e5m2, __hip_fp8x4_e5m2)
#endif
#undef HIPSHIFT_TWIN

} // namespace detail

#if HIPSHIFT_NVIDIA
#define HIPSHIFT_MINI_TYPE(name, ...) using name = __nv_##name;
#else
#define HIPSHIFT_MINI_TYPE(name, ...) using name = __VA_ARGS__;
#endif
#define HIPSHIFT_MINI_TYPES(family, kind, ...)                                                     \
  HIPSHIFT_MINI_TYPE(family##_##kind, detail::mini_x1<__VA_ARGS__>)                                \
  HIPSHIFT_MINI_TYPE(family##x2_##kind, detail::mini_x2<__VA_ARGS__>)                              \
  HIPSHIFT_MINI_TYPE(family##x4_##kind, detail::mini_x4<__VA_ARGS__>)
HIPSHIFT_MINI_TYPES(fp8, e4m3, detail::mini_codec<fp8_kind, e4m3, 8>)
HIPSHIFT_MINI_TYPES(fp8, e5m2, detail::mini_codec<fp8_kind, e5m2, 8>)
#if !HIPSHIFT_NVIDIA || CUDART_VERSION >= 12080
HIPSHIFT_MINI_TYPES(fp8, e8m0, detail::scale_codec)
HIPSHIFT_MINI_TYPES(fp6, e2m3, detail::mini_codec<fp6_kind, e2m3, 8>)
HIPSHIFT_MINI_TYPES(fp6, e3m2, detail::mini_codec<fp6_kind, e3m2, 8>)
HIPSHIFT_MINI_TYPES(fp4, e2m1, detail::mini_codec<fp4_kind, e2m1, 4>)
#endif
#undef HIPSHIFT_MINI_TYPES
#undef HIPSHIFT_MINI_TYPE

using fp8_storage = unsigned char;
using fp8x2_storage = unsigned short;
using fp8x4_storage = unsigned;
using fp6_storage = unsigned char;
using fp6x2_storage = unsigned short;
using fp6x4_storage = unsigned;
using fp4_storage = unsigned char;
using fp4x2_storage = unsigned char;
using fp4x4_storage = unsigned short;

/* cvt_float_to_fp8, cvt_float2_to_fp8x2 and the like. `code` encodes x under the options p, q. */
/* NOLINTBEGIN(bugprone-macro-parentheses): some arguments are types. */
#define HIPSHIFT_MINI_ENCODER(one, two, stride, From, Pair, widen, P, Q, code)                     \
  HIPSHIFT_BOTH_SIDES inline unsigned char one(From from, P p, Q q) {                              \
    const auto x = widen(from);                                                                    \
    return static_cast<unsigned char>(code);                                                       \
  }                                                                                                \
  HIPSHIFT_BOTH_SIDES inline detail::mini_storage<2 * (stride)> two(Pair from, P p, Q q) {         \
    return static_cast<detail::mini_storage<2 * (stride)>>(one(From{from.x}, p, q) |               \
                                                           one(From{from.y}, p, q) << (stride));   \
  }
/* NOLINTEND(bugprone-macro-parentheses) */
#define HIPSHIFT_MINI_ENCODERS(to, bfloat162raw, stride, ...)                                      \
  HIPSHIFT_MINI_ENCODER(cvt_float_to_##to, cvt_float2_to_##to##x2, stride, float, float2, ,        \
                        __VA_ARGS__)                                                               \
  HIPSHIFT_MINI_ENCODER(cvt_double_to_##to, cvt_double2_to_##to##x2, stride, double, double2, ,    \
                        __VA_ARGS__)                                                               \
  HIPSHIFT_MINI_ENCODER(cvt_bfloat16raw_to_##to, cvt_##bfloat162raw##_to_##to##x2, stride,         \
                        bfloat16_raw, bfloat162_raw, __bfloat162float, __VA_ARGS__)
#define HIPSHIFT_MINI_FUNCTIONS(to, stride, ...)                                                   \
  HIPSHIFT_MINI_ENCODERS(to, bfloat16raw2, stride, __VA_ARGS__)                                    \
  HIPSHIFT_MINI_ENCODER(cvt_halfraw_to_##to, cvt_halfraw2_to_##to##x2, stride, half_raw,           \
                        half2_raw, __half2float, __VA_ARGS__)                                      \
  HIPSHIFT_BOTH_SIDES inline half_raw cvt_##to##_to_halfraw(to##_storage x, to##_kind kind) {      \
    return __float2half(detail::format_for(kind).decode(x));                                       \
  }                                                                                                \
  HIPSHIFT_BOTH_SIDES inline half2_raw cvt_##to##x2_to_halfraw2(to##x2_storage x,                  \
                                                                to##_kind kind) {                  \
    const detail::mini_format format = detail::format_for(kind);                                   \
    return half2(__floats2half2_rn(format.decode(x), format.decode(x >> stride)));                 \
  }
HIPSHIFT_MINI_FUNCTIONS(fp8, 8, saturation, fp8_kind,
                        detail::format_for(q).encode(x, p, round_nearest))
HIPSHIFT_MINI_FUNCTIONS(fp6, 8, fp6_kind, round_mode,
                        detail::format_for(p).encode(x, saturate_finite, q))
HIPSHIFT_MINI_FUNCTIONS(fp4, 4, fp4_kind, round_mode,
                        detail::format_for(p).encode(x, saturate_finite, q))
HIPSHIFT_MINI_ENCODERS(e8m0, bfloat162raw, 8, saturation, round_mode, detail::encode_scale(x, p, q))
#undef HIPSHIFT_MINI_FUNCTIONS
#undef HIPSHIFT_MINI_ENCODERS
#undef HIPSHIFT_MINI_ENCODER

HIPSHIFT_BOTH_SIDES inline bfloat16_raw cvt_e8m0_to_bf16raw(fp8_storage x) {
  return float2bfloat16(detail::decode_scale(x));
}
HIPSHIFT_BOTH_SIDES inline bfloat162_raw cvt_e8m0x2_to_bf162raw(fp8x2_storage x) {
  return floats2bfloat162_rn(detail::decode_scale(x & 255), detail::decode_scale(x >> 8));
}

} // namespace v1
} // namespace hipshift
}
#endif
#endif
