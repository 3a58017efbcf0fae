// hipshift support header (MIT licence): the MFMA instructions of gfx90a and later CDNA GPUs, for
// half and bfloat16. Part of ptx_matrix.h and wmma.h.
#ifndef HIPSHIFT_V1_MATRIX_CORES_H
#define HIPSHIFT_V1_MATRIX_CORES_H

#include "float_formats.h"
#include "warp.h"

#if defined(__gfx90a__) || defined(__gfx940__) || defined(__gfx941__) || defined(__gfx942__) ||    \
    defined(__gfx950__)
#define HIPSHIFT_DETAIL_MFMA 1
#else
#define HIPSHIFT_DETAIL_MFMA 0
#endif

#if HIPSHIFT_GPU_COMPILER
#include <hip/hip_fp16.h>

extern "C++" {
namespace hipshift {
inline namespace v1 {
namespace detail {

// A format tells how many elements a register holds, and reads one as the type of the sums.
struct half_pairs {
  using sum = float;
  static constexpr int count = 2;
  static HIPSHIFT_DETAIL_LANE float at(unsigned word, int i) {
    return __half2float(__ushort_as_half(static_cast<unsigned short>(word >> 16 * i)));
  }
};
struct bfloat16_pairs {
  using sum = float;
  static constexpr int count = 2;
  static HIPSHIFT_DETAIL_LANE float at(unsigned word, int i) {
    return __uint_as_float(i ? word & 0xffff0000 : word << 16);
  }
};

// Integer sums wrap, or else stop at the ends of their range.
template <class Sum> HIPSHIFT_DETAIL_LANE Sum accumulate(Sum total, Sum products, bool) {
  return total + products;
}
HIPSHIFT_DETAIL_LANE int accumulate(int total, int products, bool saturate) {
  const long long exact = static_cast<long long>(total) + products;
  const int wrapped = static_cast<int>(exact);
  return saturate && wrapped != exact ? (exact < 0 ? -0x7fffffff - 1 : 0x7fffffff) : wrapped;
}

#if HIPSHIFT_DETAIL_MFMA

using two_words = unsigned __attribute__((ext_vector_type(2)));
using four_floats = float __attribute__((ext_vector_type(4)));
using four_halves = _Float16 __attribute__((ext_vector_type(4)));
using four_shorts = short __attribute__((ext_vector_type(4)));

// MFMA reads and writes the registers of all 64 lanes, whether they are active or not. So it may
// run only where both warps of the wave are here.
HIPSHIFT_DETAIL_LANE bool is_whole_wave() { return __builtin_amdgcn_read_exec() == ~0UL; }

// Lane l gives four elements of row l % 16 of each operand, from k = 4 * (l / 16) on. It gets the
// products of rows 4 * (l / 16) to + 3 of `a` with row l % 16 of `b`.
HIPSHIFT_DETAIL_LANE four_floats mfma_16x16(half_pairs, two_words a, two_words b) {
  return __builtin_amdgcn_mfma_f32_16x16x16f16(bits_as<four_halves>(a), bits_as<four_halves>(b),
                                               four_floats{}, 0, 0, 0);
}
HIPSHIFT_DETAIL_LANE four_floats mfma_16x16(bfloat16_pairs, two_words a, two_words b) {
  return __builtin_amdgcn_mfma_f32_16x16x16bf16_1k(bits_as<four_shorts>(a), bits_as<four_shorts>(b),
                                                   four_floats{}, 0, 0, 0);
}

// Each lane adds to c[i] the product of its own `b` with the `a` of lane 4 * Quad + i of its 16.
template <int Quad>
HIPSHIFT_DETAIL_LANE four_floats mfma_4x4(half_pairs, two_words a, two_words b, four_floats c) {
  return __builtin_amdgcn_mfma_f32_4x4x4f16(bits_as<four_halves>(a), bits_as<four_halves>(b), c, 2,
                                            Quad, 0);
}
template <int Quad>
HIPSHIFT_DETAIL_LANE four_floats mfma_4x4(bfloat16_pairs, two_words a, two_words b, four_floats c) {
  return __builtin_amdgcn_mfma_f32_4x4x4bf16_1k(bits_as<four_shorts>(a), bits_as<four_shorts>(b), c,
                                                2, Quad, 0);
}

#endif

} // namespace detail
} // namespace v1
} // namespace hipshift
}
#endif
#endif
