// hipshift support header (MIT licence): CUDA's warp matrix functions, for code that counts on
// which elements a lane holds. They lie as with compute capability 8.0 and 9.0, where a fragment is
// the registers of one or two mma.sync instructions. That is slower than wmma.h.
#ifndef HIPSHIFT_V1_WMMA_ORDERED_H
#define HIPSHIFT_V1_WMMA_ORDERED_H

#include "ptx_matrix.h"
#include "wmma_functions.h"

#if HIPSHIFT_GPU_COMPILER
extern "C++" {
namespace hipshift {
inline namespace v1 {

#if !HIPSHIFT_NVIDIA
namespace detail {

template <class T> struct mma_format {
  using type = pairs_of<T>;
};
template <> struct mma_format<wmma_types::precision::tf32> {
  using type = ptx::tf32_matrix;
};
template <> struct mma_format<double> {
  using type = ptx::f64_matrix;
};
template <> struct mma_format<signed char> {
  using type = ptx::s8_matrix;
};
template <> struct mma_format<unsigned char> {
  using type = ptx::u8_matrix;
};

// The long operand is mma.sync's A, and the short one its B. Each instruction is a tile. A square
// shape has two tiles side by side, and an oblong one has one below the other.
template <int M, int N, int K> struct as_mma_sync {
  static constexpr int m = M, n = N, rows = M * N == 64 ? 1 : 2, tiles = rows;

  template <class T> static constexpr __device__ int in_word() {
    return mma_format<T>::type::count;
  }
  // So many registers make up a lane's part of one line.
  template <class T> static constexpr __device__ int steps() { return K / 4 / in_word<T>(); }

  // With half, the elements repeat until there are 16.
  template <class Use, class T> static constexpr __host__ __device__ int elements() {
    return std::is_same<T, __half>::value ? 16 : operand_of<Use, M, N>::lines * K / 32;
  }
  template <class Use, class T> static constexpr __device__ int run() { return in_word<T>(); }
  template <class Use, class T> static HIPSHIFT_DETAIL_LANE unsigned line(int i) {
    const int word = i % (operand_of<Use, M, N>::lines * K / 32) / in_word<T>();
    return lane_id() / 4 + (operand_of<Use, M, N>::is_long
                                ? word / (rows * steps<T>()) * 16 + word % rows * 8
                                : word / steps<T>() * 8);
  }
  template <class Use, class T> static HIPSHIFT_DETAIL_LANE unsigned depth(int i) {
    const int step = i / in_word<T>() / (operand_of<Use, M, N>::is_long ? rows : 1) % steps<T>();
    return (4 * step + lane_id() % 4) * in_word<T>() + i % in_word<T>();
  }
  static HIPSHIFT_DETAIL_LANE unsigned long_line(int i) {
    return lane_id() / 4 + i / 2 % 2 * 8 + (M == N ? 0 : i / 4 * 16);
  }
  static HIPSHIFT_DETAIL_LANE unsigned short_line(int i) {
    return lane_id() % 4 * 2 + i % 2 + (M == N ? i / 4 * 8 : 0);
  }

  template <class T, class Stored, class Sum>
  static HIPSHIFT_DETAIL_LANE void multiply(const Stored *long_one, const Stored *short_one,
                                            Sum *sums, bool saturate) {
    using word = typename std::conditional<sizeof(Stored) == 8, double, unsigned>::type;
    ptx::vector<word, rows * steps<T>()> a;
    ptx::vector<word, steps<T>()> b;
    ptx::vector<Sum, 2 * rows> c;
#pragma unroll
    for (int tile = 0; tile < tiles; ++tile) {
      __builtin_memcpy(&a, long_one + (M == N ? 0 : tile * sizeof a / sizeof(Stored)), sizeof a);
      __builtin_memcpy(&b, short_one + (M == N ? tile * sizeof b / sizeof(Stored) : 0), sizeof b);
      __builtin_memcpy(&c, sums + 4 * tile, sizeof c);
      c = product(typename mma_format<T>::type(), a, b, c, saturate);
      __builtin_memcpy(sums + 4 * tile, &c, sizeof c);
    }
  }

private:
  template <class Format, class A, class B, class C>
  static HIPSHIFT_DETAIL_LANE C product(Format format, const A &a, const B &b, const C &c, bool) {
    return ptx::mma(format, format, a, b, c);
  }
  template <class Format, class A, class B>
  static HIPSHIFT_DETAIL_LANE ptx::v4<int> product(Format format, const A &a, const B &b,
                                                   const ptx::v4<int> &c, bool saturate) {
    return ptx::mma(format, format, a, b, c, saturate);
  }
};

} // namespace detail
#endif

namespace ordered_matrix { // stands for nvcuda
namespace wmma {

using namespace wmma_types;

#if !HIPSHIFT_NVIDIA
template <class Use, int M, int N, int K, class T, class Layout = void>
struct fragment : any_fragment<detail::as_mma_sync<M, N, K>, Use, T, Layout> {};
#endif

} // namespace wmma
} // namespace ordered_matrix
} // namespace v1
} // namespace hipshift
}

#endif
#endif
