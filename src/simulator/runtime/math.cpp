// The arithmetic of AMD's device library and instructions that the C library lacks.
// What is approximate on a GPU is computed here to nearly full precision.
#include <algorithm>
#include <bit>
#include <cfenv>
#include <cmath>
#include <cstdint>

namespace {

using u32 = uint32_t;
using u64 = uint64_t;
using half = _Float16;
// The IR passes a pair in a vector register, which C does only for a whole vector.
using half2 = _Float16 __attribute__((vector_size(16)));
using short2 = short __attribute__((vector_size(16)));

constexpr long double Pi = 3.141592653589793238462643383279502884L;

template <class To, class From> To convert(From x, int mode) {
  const volatile From in = x;
  std::fesetround(mode);
  const volatile To out = static_cast<To>(in);
  std::fesetround(FE_TONEAREST);
  return out;
}

// The x with erfc(x) = y, by bisection.
long double inverseErfc(long double y) {
  if (y <= 0 || y >= 2 || std::isnan(y))
    return y == 0 ? INFINITY : y == 2 ? -INFINITY : NAN;
  long double low = -30, high = 30;
  for (int step = 0; step < 80; ++step) {
    const long double middle = (low + high) / 2;
    (erfcl(middle) > y ? low : high) = middle;
  }
  return y == 1 ? 0 : low;
}

long double inverseErf(long double y) {
  const long double guess = inverseErfc(1 - y);
  // One step of Newton's method restores the digits that 1 - y loses.
  return std::isfinite(guess) ? guess - (erfl(guess) - y) * expl(guess * guess) * sqrtl(Pi) / 2
                              : guess;
}

long double length(long double x, long double y, long double z = 0, long double w = 0) {
  return hypotl(hypotl(x, y), hypotl(z, w));
}

// The argument is reduced exactly, so that whole numbers give zero.
long double sinePi(long double x) {
  const long double turn = remainderl(x, 2);
  return sinl(Pi * (fabsl(turn) > 0.5L ? copysignl(1, turn) - turn : turn));
}

int byteAt(u32 word, int shift, bool isSigned) {
  return isSigned ? static_cast<int8_t>(word >> shift) : static_cast<uint8_t>(word >> shift);
}

int low24(u32 x) { return static_cast<int>(x << 8) >> 8; }

} // namespace

extern "C" {

u32 __ockl_clz_u32(u32 x) { return x ? __builtin_clz(x) : 32; }
u64 __ockl_clz_u64(u64 x) { return x ? __builtin_clzll(x) : 64; }
int __ockl_mul_hi_i32(int a, int b) { return static_cast<int>(int64_t{a} * b >> 32); }
u32 __ockl_mul_hi_u32(u32 a, u32 b) { return u64{a} * b >> 32; }
u32 __ockl_mul24_u32(u32 a, u32 b) { return (a & 0xffffff) * (b & 0xffffff); }
int __ockl_mul24_i32(u32 a, u32 b) { return static_cast<int>(int64_t{low24(a)} * low24(b)); }
u32 __ockl_sadd_u32(u32 a, u32 b, u32 sum) { return std::max(a, b) - std::min(a, b) + sum; }

u32 amdgcn_perm(u32 high, u32 low, u32 selectors) {
  const u64 bytes = u64{high} << 32 | low;
  u32 result = 0;
  for (int shift = 0; shift < 32; shift += 8) {
    const u32 selector = selectors >> shift & 255;
    const u64 byte = selector < 8    ? bytes >> 8 * selector & 255
                     : selector < 12 ? (bytes >> (16 * (selector - 8) + 15) & 1) * 255
                     : selector > 12 ? 255
                                     : 0;
    result |= byte << shift;
  }
  return result;
}

u32 amdgcn_sdot4(u32 a, u32 b, u32 sum, bool) {
  for (int shift = 0; shift < 32; shift += 8)
    sum += static_cast<int8_t>(a >> shift) * static_cast<int8_t>(b >> shift);
  return sum;
}
u32 amdgcn_udot4(u32 a, u32 b, u32 sum, bool) {
  for (int shift = 0; shift < 32; shift += 8)
    sum += (a >> shift & 255) * (b >> shift & 255);
  return sum;
}

// The IR defines only the lowest bit of a flag.
int amdgcn_sudot4(int aIsSigned, u32 a, int bIsSigned, u32 b, u32 sum, bool) {
  for (int shift = 0; shift < 32; shift += 8)
    sum += byteAt(a, shift, aIsSigned & 1) * byteAt(b, shift, bIsSigned & 1);
  return static_cast<int>(sum);
}

#define BOTH_PRECISIONS(Real, f, bits)                                                             \
  Real rsqrt##f(Real x) { return 1 / sqrtl(x); }                                                   \
  Real rcbrt##f(Real x) { return 1 / cbrtl(x); }                                                   \
  Real __ocml_pown_f##bits(Real x, int n) { return powl(x, n); }                                   \
  Real sinpi##f(Real x) { return sinePi(x); }                                                      \
  Real cospi##f(Real x) { return sinePi(0.5L - remainderl(x, 2)); }                                \
  Real erfinv##f(Real x) { return inverseErf(x); }                                                 \
  Real erfcinv##f(Real x) { return inverseErfc(x); }                                               \
  Real erfcx##f(Real x) { return expl(static_cast<long double>(x) * x) * erfcl(x); }               \
  Real ncdf##f(Real x) { return erfcl(-x / sqrtl(2)) / 2; }                                        \
  Real ncdfinv##f(Real x) { return -sqrtl(2) * inverseErfc(2.0L * x); }                            \
  Real rhypot##f(Real x, Real y) { return 1 / length(x, y); }                                      \
  Real len3##f(Real x, Real y, Real z) { return length(x, y, z); }                                 \
  Real len4##f(Real x, Real y, Real z, Real w) { return length(x, y, z, w); }                      \
  Real rlen3##f(Real x, Real y, Real z) { return 1 / length(x, y, z); }                            \
  Real rlen4##f(Real x, Real y, Real z, Real w) { return 1 / length(x, y, z, w); }                 \
  Real i0##f(Real x) { return std::cyl_bessel_il(0, fabsl(x)); }                                   \
  Real i1##f(Real x) { return copysignl(std::cyl_bessel_il(1, fabsl(x)), x); }                     \
  Real amdgcn_rcp_f##bits(Real x) { return 1 / x; }                                                \
  Real amdgcn_rsq_f##bits(Real x) { return 1 / sqrtl(x); }                                         \
  Real amdgcn_sqrt_f##bits(Real x) { return sqrtl(x); }                                            \
  Real amdgcn_exp2_f##bits(Real x) { return exp2l(x); }                                            \
  Real amdgcn_log_f##bits(Real x) { return log2l(x); }                                             \
  Real amdgcn_fmed3_f##bits(Real a, Real b, Real c) {                                              \
    return fmaxl(fminl(a, b), fminl(fmaxl(a, b), c));                                              \
  }                                                                                                \
  Real __ocml_sincos_f##bits(Real x, Real cosine[1]) { return *cosine = cosl(x), sinl(x); }        \
  Real __ocml_sincospi_f##bits(Real x, Real cosine[1]) {                                           \
    return *cosine = cosl(Pi * x), sinl(Pi * x);                                                   \
  }
BOTH_PRECISIONS(float, f, 32)
BOTH_PRECISIONS(double, , 64)

#define DIRECTED(name, mode)                                                                       \
  half name##_f16f(float x) { return convert<half>(x, mode); }                                     \
  float name##_f32(double x) { return convert<float>(x, mode); }                                   \
  float name##_f32_s32(int x) { return convert<float>(x, mode); }                                  \
  float name##_f32_u32(u32 x) { return convert<float>(x, mode); }                                  \
  float name##_f32_s64(int64_t x) { return convert<float>(x, mode); }                              \
  float name##_f32_u64(u64 x) { return convert<float>(static_cast<long double>(x), mode); }        \
  double name##_f64_s64(int64_t x) { return convert<double>(x, mode); }                            \
  double name##_f64_u64(u64 x) { return convert<double>(static_cast<long double>(x), mode); }
DIRECTED(cvtrtz, FE_TOWARDZERO)
DIRECTED(cvtrtp, FE_UPWARD)
DIRECTED(cvtrtn, FE_DOWNWARD)

#define ON_HALF(name)                                                                              \
  half name##_f16(half x) { return static_cast<half>(name(static_cast<double>(x))); }              \
  half2 name##_2f16(half2 x) { return half2{name##_f16(x[0]), name##_f16(x[1])}; }
ON_HALF(ceil)
ON_HALF(cos)
ON_HALF(exp)
ON_HALF(exp10)
ON_HALF(exp2)
ON_HALF(fabs)
ON_HALF(floor)
ON_HALF(log)
ON_HALF(log10)
ON_HALF(log2)
ON_HALF(rint)
ON_HALF(rsqrt)
ON_HALF(sin)
ON_HALF(sqrt)
ON_HALF(trunc)

// Compiled code calls these to round to bfloat16, and GCC's library has them only from release 13.
half __truncsfbf2(float x) {
  const u32 bits = std::bit_cast<u32>(x);
  const u32 rounded = std::isnan(x) ? bits | 0x400000 : bits + 0x7fff + (bits >> 16 & 1);
  return std::bit_cast<half>(static_cast<uint16_t>(rounded >> 16));
}
half __truncdfbf2(double x) {
  // The last bit stands for all that the first rounding drops.
  const auto shortened = convert<float>(x, FE_TOWARDZERO);
  return __truncsfbf2(std::bit_cast<float>(std::bit_cast<u32>(shortened) | (shortened != x)));
}

half amdgcn_rcp_f16(half x) { return static_cast<half>(1 / static_cast<double>(x)); }
half fmax_f16(half a, half b) { return static_cast<half>(fmax(double(a), double(b))); }
half fmin_f16(half a, half b) { return static_cast<half>(fmin(double(a), double(b))); }
half fma_f16(half a, half b, half c) {
  return static_cast<half>(fma(double(a), double(b), double(c)));
}
half2 fma_2f16(half2 a, half2 b, half2 c) {
  return half2{fma_f16(a[0], b[0], c[0]), fma_f16(a[1], b[1], c[1])};
}
int isnan_f16(half x) { return std::isnan(static_cast<float>(x)); }
int isinf_f16(half x) { return std::isinf(static_cast<float>(x)); }
short2 isnan_2f16(half2 x) { return short2{short(isnan_f16(x[0])), short(isnan_f16(x[1]))}; }
short2 isinf_2f16(half2 x) { return short2{short(isinf_f16(x[0])), short(isinf_f16(x[1]))}; }
}
