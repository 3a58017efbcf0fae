/* hipshift support header (MIT licence): CUDA's intrinsics for dynamic programming, which join
 * a minimum or maximum with a sum, a third operand or a floor of zero. */
#ifndef HIPSHIFT_V1_DPX_H
#define HIPSHIFT_V1_DPX_H

#include "simd.h"

#if !HIPSHIFT_NVIDIA
extern "C++" {
namespace hipshift {
inline namespace v1 {
namespace detail {

/* A word that holds one number. */
template <class Int> struct dpx_single {
  using word = Int;
  HIPSHIFT_BOTH_SIDES static Int add(Int a, Int b) { return Int(unsigned(a) + unsigned(b)); }
  HIPSHIFT_BOTH_SIDES static Int larger(Int a, Int b) { return a > b ? a : b; }
  HIPSHIFT_BOTH_SIDES static Int smaller(Int a, Int b) { return a < b ? a : b; }
};

/* A word that holds two. */
template <class Part> struct dpx_pair {
  using word = unsigned;
  HIPSHIFT_BOTH_SIDES static unsigned add(unsigned x, unsigned y) {
    return each_part<Part>(x, y, [](int a, int b) { return a + b; });
  }
  HIPSHIFT_BOTH_SIDES static unsigned larger(unsigned x, unsigned y) {
    return each_part<Part>(x, y, [](int a, int b) { return a > b ? a : b; });
  }
  HIPSHIFT_BOTH_SIDES static unsigned smaller(unsigned x, unsigned y) {
    return each_part<Part>(x, y, [](int a, int b) { return a < b ? a : b; });
  }
};

using dpx_s32 = dpx_single<int>;
using dpx_u32 = dpx_single<unsigned>;
using dpx_s16x2 = dpx_pair<short>;
using dpx_u16x2 = dpx_pair<unsigned short>;

} // namespace detail
} // namespace v1
} // namespace hipshift

#define HIPSHIFT_DPX HIPSHIFT_ADDED HIPSHIFT_BOTH_SIDES

#define HIPSHIFT_DPX_ANY(three, add_then, pick, Kind)                                              \
  HIPSHIFT_DPX Kind::word three(Kind::word a, Kind::word b, Kind::word c) {                        \
    return Kind::pick(Kind::pick(a, b), c);                                                        \
  }                                                                                                \
  HIPSHIFT_DPX Kind::word add_then(Kind::word a, Kind::word b, Kind::word c) {                     \
    return Kind::pick(Kind::add(a, b), c);                                                         \
  }

#define HIPSHIFT_DPX_SIGNED(two, three, add_then, pick, Kind)                                      \
  HIPSHIFT_DPX_ANY(three, add_then, pick, Kind)                                                    \
  HIPSHIFT_DPX Kind::word two##_relu(Kind::word a, Kind::word b) {                                 \
    return Kind::larger(Kind::pick(a, b), 0);                                                      \
  }                                                                                                \
  HIPSHIFT_DPX Kind::word three##_relu(Kind::word a, Kind::word b, Kind::word c) {                 \
    return Kind::larger(three(a, b, c), 0);                                                        \
  }                                                                                                \
  HIPSHIFT_DPX Kind::word add_then##_relu(Kind::word a, Kind::word b, Kind::word c) {              \
    return Kind::larger(add_then(a, b, c), 0);                                                     \
  }

/* These also tell whether the first operand was picked; it is on a tie. */
#define HIPSHIFT_DPX_WHICH(name, pick, Kind)                                                       \
  HIPSHIFT_DPX Kind::word name(Kind::word a, Kind::word b, bool *first) {                          \
    *first = Kind::pick(a, b) == a;                                                                \
    return Kind::pick(a, b);                                                                       \
  }
#define HIPSHIFT_DPX_WHICH_PAIR(name, pick, Kind)                                                  \
  HIPSHIFT_DPX unsigned name(unsigned a, unsigned b, bool *first_high, bool *first_low) {          \
    const unsigned picked = Kind::pick(a, b);                                                      \
    *first_high = (picked ^ a) >> 16 == 0;                                                         \
    *first_low = (picked ^ a) << 16 == 0;                                                          \
    return picked;                                                                                 \
  }

#define HIPSHIFT_DPX_ALL(vi, viadd, vib, pick)                                                     \
  HIPSHIFT_DPX_SIGNED(vi##_s32, vi##3_s32, viadd##_s32, pick, hipshift::detail::dpx_s32)           \
  HIPSHIFT_DPX_SIGNED(vi##_s16x2, vi##3_s16x2, viadd##_s16x2, pick, hipshift::detail::dpx_s16x2)   \
  HIPSHIFT_DPX_ANY(vi##3_u32, viadd##_u32, pick, hipshift::detail::dpx_u32)                        \
  HIPSHIFT_DPX_ANY(vi##3_u16x2, viadd##_u16x2, pick, hipshift::detail::dpx_u16x2)                  \
  HIPSHIFT_DPX_WHICH(vib##_s32, pick, hipshift::detail::dpx_s32)                                   \
  HIPSHIFT_DPX_WHICH(vib##_u32, pick, hipshift::detail::dpx_u32)                                   \
  HIPSHIFT_DPX_WHICH_PAIR(vib##_s16x2, pick, hipshift::detail::dpx_s16x2)                          \
  HIPSHIFT_DPX_WHICH_PAIR(vib##_u16x2, pick, hipshift::detail::dpx_u16x2)

HIPSHIFT_DPX_ALL(__vimax, __viaddmax, __vibmax, larger)
HIPSHIFT_DPX_ALL(__vimin, __viaddmin, __vibmin, smaller)

#undef HIPSHIFT_DPX_ALL
#undef HIPSHIFT_DPX_WHICH_PAIR
#undef HIPSHIFT_DPX_WHICH
#undef HIPSHIFT_DPX_SIGNED
#undef HIPSHIFT_DPX_ANY
#undef HIPSHIFT_DPX
}
#endif
#endif
