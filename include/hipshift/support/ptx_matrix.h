// hipshift support header (MIT licence): PTX's mma.sync, ldmatrix, stmatrix and movmatrix, with
// NVIDIA's layout of registers.
//
// A warp is 8 quads of 4 lanes. Quad g holds rows g and g + 8 of A and of the sums, and column g of
// B. Along k, the lanes of a quad take turns, a register each. Lane t has sums in columns 2t, 2t
// + 1.
#ifndef HIPSHIFT_V1_PTX_MATRIX_H
#define HIPSHIFT_V1_PTX_MATRIX_H

#include "matrix_cores.h"
#include "ptx_memory.h"

#if HIPSHIFT_GPU_COMPILER
extern "C++" {
namespace hipshift {
inline namespace v1 {
namespace ptx {

// The formats of the operands. See detail::half_pairs.

using f16_matrix = detail::half_pairs;
using bf16_matrix = detail::bfloat16_pairs;

struct tf32_matrix {
  using sum = float;
  static constexpr int count = 1;
  static HIPSHIFT_DETAIL_LANE float at(unsigned word, int) {
    return __uint_as_float(word & ~0x1fffU);
  }
};
struct f64_matrix {
  using sum = double;
  static constexpr int count = 1;
  static HIPSHIFT_DETAIL_LANE double at(double value, int) { return value; }
};
// It is the high byte of a half.
struct e5m2_matrix {
  using sum = float;
  static constexpr int count = 4;
  static HIPSHIFT_DETAIL_LANE float at(unsigned word, int i) {
    return f16_matrix::at(word >> 8 * i << 8, 0);
  }
};
// As a half, its exponent is 8 too low.
struct e4m3_matrix {
  using sum = float;
  static constexpr int count = 4;
  static HIPSHIFT_DETAIL_LANE float at(unsigned word, int i) {
    const unsigned sign = word >> 8 * i & 0x80, magnitude = word >> 8 * i & 0x7f;
    return 256 * f16_matrix::at(magnitude == 0x7f ? 0x7fff : sign << 8 | magnitude << 7, 0);
  }
};
template <class Whole, int Bits> struct integer_matrix {
  using sum = int;
  static constexpr int count = 32 / Bits;
  static HIPSHIFT_DETAIL_LANE int at(unsigned word, int i) {
    return static_cast<int>(static_cast<Whole>(word << (32 - Bits * (i + 1))) >> (32 - Bits));
  }
};
using s8_matrix = integer_matrix<int, 8>;
using u8_matrix = integer_matrix<unsigned, 8>;
using s4_matrix = integer_matrix<int, 4>;
using u4_matrix = integer_matrix<unsigned, 4>;

template <class T> using single = vector<T, 1>;

template <class T, class... Rest>
HIPSHIFT_DETAIL_LANE vector<T, 1 + sizeof...(Rest)> registers(T first, Rest... rest) {
  return {{first, rest...}};
}

// Sums in half are computed as floats, and rounded once for each instruction.
HIPSHIFT_DETAIL_LANE v4<float> widen_sums(const v2<unsigned> &sums) {
  return {{f16_matrix::at(sums.at[0], 0), f16_matrix::at(sums.at[0], 1),
           f16_matrix::at(sums.at[1], 0), f16_matrix::at(sums.at[1], 1)}};
}
HIPSHIFT_DETAIL_LANE v2<unsigned> narrow_sums(const v4<float> &sums) {
  return {{as<unsigned>(__floats2half2_rn(sums.at[0], sums.at[1])),
           as<unsigned>(__floats2half2_rn(sums.at[2], sums.at[3]))}};
}

// Multiplies by shuffles and ordinary arithmetic, which is right on any GPU.
template <class A, class B, int Unrolled, class Word, int OfA, int OfB, class Sum, int OfC>
HIPSHIFT_DETAIL_LANE void add_products(const vector<Word, OfA> &a, const vector<Word, OfB> &b,
                                       vector<Sum, OfC> &sums) {
  constexpr int rows = OfA / OfB;
  const unsigned quad = lane_id() & 28, column = 2 * (lane_id() & 3);
#pragma unroll
  for (int step = 0; step < OfB; ++step)
#pragma unroll Unrolled
    for (unsigned turn = 0; turn < 4; ++turn) {
      Word left[rows];
      const Word right[] = {shfl_sync(~0U, b.at[step], 4 * column + turn),
                            shfl_sync(~0U, b.at[step], 4 * column + 4 + turn)};
#pragma unroll
      for (int row = 0; row < rows; ++row)
        left[row] = shfl_sync(~0U, a.at[rows * step + row], quad + turn);
#pragma unroll
      for (int n = 0; n < OfC; ++n)
#pragma unroll
        for (int i = 0; i < A::count; ++i)
          sums.at[n] += A::at(left[n / 2], i) * B::at(right[n % 2], i);
    }
}

// Gives a * b + c.
template <class A, class B, class Word, int OfA, int OfB, class Sum, int OfC>
HIPSHIFT_DETAIL_LANE vector<Sum, OfC> mma(A, B, const vector<Word, OfA> &a,
                                          const vector<Word, OfB> &b, vector<Sum, OfC> c) {
  ptx::add_products<A, B, 4>(a, b, c);
  return c;
}

template <class A, class B, int OfA, int OfB, int OfC>
HIPSHIFT_DETAIL_LANE vector<int, OfC> mma(A, B, const vector<unsigned, OfA> &a,
                                          const vector<unsigned, OfB> &b, vector<int, OfC> c,
                                          bool saturate) {
  vector<int, OfC> products{};
  ptx::add_products<A, B, 4>(a, b, products);
#pragma unroll
  for (int n = 0; n < OfC; ++n)
    c.at[n] = detail::accumulate(c.at[n], products.at[n], saturate);
  return c;
}

#if HIPSHIFT_DETAIL_MFMA

// MFMA wants the lanes that share a row to be 16 apart, and not side by side. So the operands move
// from the lane with the bits (warp, g2 g1 g0, t) to the lane (t, g2 g1, warp, g0), and the
// products move back. Both warps' rows meet both warps' columns, and each keeps the products of its
// own.
template <class Format, int OfA, int OfB>
HIPSHIFT_DETAIL_LANE v4<float> products_by_mfma(const vector<unsigned, OfA> &a,
                                                const vector<unsigned, OfB> &b) {
  const unsigned lane = __lane_id();
  const unsigned there = (lane & 3) << 4 | (lane >> 1 & 12) | (lane >> 4 & 2) | (lane >> 2 & 1);
  const unsigned here = (lane & 2) << 4 | (lane & 12) << 1 | (lane & 1) << 2 | lane >> 4;
  const auto fetch = [](unsigned from, unsigned word) -> unsigned {
    return __builtin_amdgcn_ds_bpermute(from << 2, word);
  };
  // With k = 8, the second register of each operand is zero.
  const auto operand = [&](unsigned first, unsigned second) {
    return detail::two_words{fetch(here, first), OfB == 2 ? fetch(here, second) : 0};
  };
  const detail::two_words right = operand(b.at[0], b.at[OfB - 1]);
  const detail::two_words left[] = {operand(a.at[0], a.at[OfA - 2]),
                                    operand(a.at[1], a.at[OfA - 1])};
  // A choice by a mask is one instruction, if the optimiser does not see through the mask.
  unsigned of_second_warp = 0U - (lane >> 1 & 1);
  asm("" : "+v"(of_second_warp));
  v4<float> products;
#pragma unroll
  for (int row = 0; row < 2; ++row) {
    const detail::four_floats all = detail::mfma_16x16(Format(), right, left[row]);
#pragma unroll
    for (int i = 0; i < 2; ++i)
      products.at[2 * row + i] =
          __uint_as_float(fetch(there, (__float_as_uint(all[2 + i]) & of_second_warp) |
                                           (__float_as_uint(all[i]) & ~of_second_warp)));
  }
  return products;
}

#define HIPSHIFT_DETAIL_ON_CORES(Format)                                                           \
  template <int OfA, int OfB>                                                                      \
  HIPSHIFT_DETAIL_LANE v4<float> mma(Format, Format, const vector<unsigned, OfA> &a,               \
                                     const vector<unsigned, OfB> &b, v4<float> c) {                \
    v4<float> products{};                                                                          \
    if (__builtin_expect(detail::is_whole_wave(), 1))                                              \
      products = ptx::products_by_mfma<Format>(a, b);                                              \
    else                                                                                           \
      ptx::add_products<Format, Format, 1>(a, b, products);                                        \
    return {{c.at[0] + products.at[0], c.at[1] + products.at[1], c.at[2] + products.at[2],         \
             c.at[3] + products.at[3]}};                                                           \
  }
HIPSHIFT_DETAIL_ON_CORES(f16_matrix)
HIPSHIFT_DETAIL_ON_CORES(bf16_matrix)
#undef HIPSHIFT_DETAIL_ON_CORES

#endif

// Matrices of 8 by 8 elements of 16 bits. Lane 8m + r gives the shared address of row r of matrix
// m. Lane t of quad g has elements 2t and 2t + 1 of row g, or else of column g.

HIPSHIFT_DETAIL_LANE void *matrix_row(unsigned rows, unsigned row, unsigned byte) {
  return shared_address(shfl_sync(~0U, rows, row) + byte);
}

template <int Count> HIPSHIFT_DETAIL_LANE vector<unsigned, Count> load_matrices(unsigned rows) {
  vector<unsigned, Count> words;
  syncwarp();
#pragma unroll
  for (int m = 0; m < Count; ++m)
    words.at[m] = load<unsigned>(matrix_row(rows, 8 * m + lane_id() / 4, 4 * (lane_id() % 4)));
  syncwarp();
  return words;
}

template <int Count>
HIPSHIFT_DETAIL_LANE void store_matrices(unsigned rows, const vector<unsigned, Count> &words) {
  syncwarp();
#pragma unroll
  for (int m = 0; m < Count; ++m)
    store<unsigned>(matrix_row(rows, 8 * m + lane_id() / 4, 4 * (lane_id() % 4)), words.at[m]);
  syncwarp();
}

template <int Count>
HIPSHIFT_DETAIL_LANE vector<unsigned, Count> transposed(vector<unsigned, Count> words) {
  const unsigned from = 8 * (lane_id() % 4) + lane_id() / 8;
  const unsigned halves = lane_id() & 4 ? 0x7632 : 0x5410;
#pragma unroll
  for (unsigned &word : words.at)
    word = __byte_perm(shfl_sync(~0U, word, from), shfl_sync(~0U, word, from + 4), halves);
  return words;
}

} // namespace ptx
} // namespace v1
} // namespace hipshift
}
#endif
#endif
