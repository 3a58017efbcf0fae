// The instructions that convert between float and 8-bit floating point. AMD calls e4m3 "fp8" and
// e5m2 "bf8". gfx942 has the FNUZ formats, and gfx950 those of the Open Compute Project (OCP).
#include "simulator/runtime/running.h"

#include <cmath>

using namespace hipshift::simulator;

namespace {

constexpr u32 Sign = 0x80;

struct Format {
  int fractionBits;
  // FNUZ has no infinity and no negative zero, and its only NaN has the code of that zero.
  bool fnuz = gpuName() == "gfx942";

  u32 largest() const { return fnuz ? 0x7f : fractionBits == 3 ? 0x7e : 0x7b; }

  // What a code without a sign would stand for if the format had no infinity and no NaN.
  double magnitude(u32 code) const {
    const int bias = (1 << (6 - fractionBits)) - 1 + fnuz;
    const int exponent = int(code >> fractionBits), one = 1 << fractionBits;
    const int fraction = int(code) % one;
    return exponent == 0 ? std::ldexp(fraction, 1 - bias - fractionBits)
                         : std::ldexp(one + fraction, exponent - bias - fractionBits);
  }

  float decode(u32 word, int byte) const {
    const u32 code = word >> 8 * byte & 255, fields = code & ~Sign;
    const bool isInfinite = !fnuz && fractionBits == 2 && fields == largest() + 1;
    if (fnuz ? code == Sign : fields > largest() && !isInfinite)
      return NAN;
    const float value = isInfinite ? INFINITY : float(magnitude(fields));
    return code & Sign ? -value : value;
  }

  // Rounds to the nearest code, and on a tie to the even one. It does not saturate.
  u32 encode(float x) const {
    if (std::isnan(x))
      return fnuz ? Sign : 0x7f;
    u32 code = 0;
    for (; code <= largest(); ++code) {
      const double tie = (magnitude(code) + magnitude(code + 1)) / 2;
      if (std::fabs(x) < tie || (std::fabs(x) == tie && code % 2 == 0))
        break;
    }
    const bool hasSign = code != 0 || !fnuz;
    return std::signbit(x) && hasSign ? code | Sign : code;
  }

  // Replaces the low or the high half of `old`. The IR defines only the lowest bit of a flag.
  u32 encodePair(float a, float b, u32 old, int high) const {
    const u32 pair = encode(a) | encode(b) << 8;
    return high & 1 ? (old & 0xffff) | pair << 16 : (old & 0xffff0000) | pair;
  }
};

// The IR returns a pair in a vector register, which C does only for a whole vector.
using float2 = float __attribute__((vector_size(16)));

} // namespace

extern "C" {

#define CONVERSIONS(name, fractionBits)                                                            \
  float amdgcn_cvt_f32_##name(u32 word, int byte) {                                                \
    return Format{fractionBits}.decode(word, byte);                                                \
  }                                                                                                \
  float2 amdgcn_cvt_pk_f32_##name(u32 word, int high) {                                            \
    const int byte = 2 * (high & 1);                                                               \
    return float2{amdgcn_cvt_f32_##name(word, byte), amdgcn_cvt_f32_##name(word, byte + 1)};       \
  }                                                                                                \
  u32 amdgcn_cvt_pk_##name##_f32(float a, float b, u32 old, int high) {                            \
    return Format{fractionBits}.encodePair(a, b, old, high);                                       \
  }
CONVERSIONS(fp8, 3)
CONVERSIONS(bf8, 2)
}
