// hipshift support header (MIT licence): CUDA's warp matrix functions for 32-lane warps on any GPU.
//
// They compute with ordinary arithmetic and shuffles, not with AMD's matrix cores, whose
// instructions take a whole wave. For their speed, port the kernel to rocWMMA.
#ifndef HIPSHIFT_V1_WMMA_H
#define HIPSHIFT_V1_WMMA_H

#include "warp.h"

#if HIPSHIFT_GPU_COMPILER
#include <hip/hip_fp16.h>
#if HIPSHIFT_NVIDIA
#include <mma.h>
#endif

extern "C++" {
namespace hipshift {
inline namespace v1 {
namespace matrix { // stands for nvcuda

#if HIPSHIFT_NVIDIA

namespace wmma {
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 700
using namespace ::nvcuda::wmma;
#endif
} // namespace wmma

#else

namespace wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };
namespace precision {
struct tf32;
}

// Rounds to ten bits of fraction, ties away from zero.
HIPSHIFT_DETAIL_LANE float __float_to_tf32(float value) {
  return value != value ? value : __uint_as_float((__float_as_uint(value) + 0x1000) & ~0x1fffU);
}

namespace detail {

// How an element is stored, and the type in which products are summed.
template <class Stored, class Sum> struct element_as {
  using stored = Stored;
  using sum = Sum;
  static HIPSHIFT_DETAIL_LANE Sum widen(const Stored &value) { return static_cast<Sum>(value); }
  static HIPSHIFT_DETAIL_LANE Stored narrow(Sum value) { return static_cast<Stored>(value); }
};
template <class T>
struct element
    : element_as<T, typename std::conditional<std::is_integral<T>::value, int, float>::type> {};
template <> struct element<double> : element_as<double, double> {};
template <> struct element<__half> {
  using stored = __half;
  using sum = float;
  static HIPSHIFT_DETAIL_LANE float widen(const __half &value) { return __half2float(value); }
  static HIPSHIFT_DETAIL_LANE __half narrow(float value) { return __float2half(value); }
};
template <> struct element<precision::tf32> : element_as<float, float> {
  static HIPSHIFT_DETAIL_LANE float widen(float value) {
    return __uint_as_float(__float_as_uint(value) & ~0x1fffU);
  }
};

template <class Sum> HIPSHIFT_DETAIL_LANE Sum accumulate(Sum total, Sum products, bool) {
  return total + products;
}
HIPSHIFT_DETAIL_LANE int accumulate(int total, int products, bool saturate) {
  int result;
  if (__builtin_add_overflow(total, products, &result) && saturate)
    return products < 0 ? -__INT_MAX__ - 1 : __INT_MAX__;
  return result;
}

// Where element i of the calling lane lies in an accumulator of M rows.
template <int M> HIPSHIFT_DETAIL_LANE unsigned row() { return lane_id() % M; }
template <int M> HIPSHIFT_DETAIL_LANE unsigned column(int i) { return (32 * i + lane_id()) / M; }

HIPSHIFT_DETAIL_LANE size_t offset(size_t row, size_t column, unsigned stride, bool by_rows) {
  return by_rows ? row * stride + column : column * stride + row;
}

} // namespace detail

// A lane holds row lane % M of A, column lane % N of B, and M * N / 32 elements of one row of an
// accumulator. CUDA leaves the arrangement unspecified.
template <class Use, int M, int N, int K, class T, class Layout = void> struct fragment {
  using element_type = T;
  using storage_element_type = typename detail::element<T>::stored;
  enum {
    num_elements = std::is_same<Use, accumulator>::value ? M * N / 32 : K,
    num_storage_elements = num_elements
  };
  storage_element_type x[num_elements];
};

template <class Use, int M, int N, int K, class T, class Layout>
HIPSHIFT_DETAIL_LANE void fill_fragment(fragment<Use, M, N, K, T, Layout> &part,
                                        const typename detail::element<T>::stored &value) {
#pragma unroll
  for (auto &element : part.x)
    element = value;
}

template <int M, int N, int K, class T, class Layout>
HIPSHIFT_DETAIL_LANE void load_matrix_sync(fragment<matrix_a, M, N, K, T, Layout> &a,
                                           const typename detail::element<T>::stored *memory,
                                           unsigned stride) {
  syncwarp();
#pragma unroll
  for (int k = 0; k < K; ++k)
    a.x[k] =
        memory[detail::offset(lane_id() % M, k, stride, std::is_same<Layout, row_major>::value)];
  syncwarp();
}

template <int M, int N, int K, class T, class Layout>
HIPSHIFT_DETAIL_LANE void load_matrix_sync(fragment<matrix_b, M, N, K, T, Layout> &b,
                                           const typename detail::element<T>::stored *memory,
                                           unsigned stride) {
  syncwarp();
#pragma unroll
  for (int k = 0; k < K; ++k)
    b.x[k] =
        memory[detail::offset(k, lane_id() % N, stride, std::is_same<Layout, row_major>::value)];
  syncwarp();
}

template <int M, int N, int K, class T>
HIPSHIFT_DETAIL_LANE void load_matrix_sync(fragment<accumulator, M, N, K, T> &c,
                                           const typename detail::element<T>::stored *memory,
                                           unsigned stride, layout_t layout) {
  syncwarp();
#pragma unroll
  for (int i = 0; i < M * N / 32; ++i)
    c.x[i] = memory[detail::offset(detail::row<M>(), detail::column<M>(i), stride,
                                   layout == mem_row_major)];
  syncwarp();
}

template <int M, int N, int K, class T>
HIPSHIFT_DETAIL_LANE void store_matrix_sync(typename detail::element<T>::stored *memory,
                                            const fragment<accumulator, M, N, K, T> &d,
                                            unsigned stride, layout_t layout) {
  syncwarp();
#pragma unroll
  for (int i = 0; i < M * N / 32; ++i)
    memory[detail::offset(detail::row<M>(), detail::column<M>(i), stride,
                          layout == mem_row_major)] = d.x[i];
  syncwarp();
}

// d = a * b + c. Only integer sums saturate.
template <int M, int N, int K, class D, class T, class LayoutA, class LayoutB, class C>
HIPSHIFT_DETAIL_LANE void
mma_sync(fragment<accumulator, M, N, K, D> &d, const fragment<matrix_a, M, N, K, T, LayoutA> &a,
         const fragment<matrix_b, M, N, K, T, LayoutB> &b,
         const fragment<accumulator, M, N, K, C> &c, bool saturate = false) {
  using input = detail::element<T>;
#pragma unroll
  for (int i = 0; i < M * N / 32; ++i) {
    typename input::sum products = 0;
#pragma unroll
    for (int k = 0; k < K; ++k)
      products +=
          input::widen(a.x[k]) * v1::shfl_sync(~0U, input::widen(b.x[k]), detail::column<M>(i));
    d.x[i] = detail::element<D>::narrow(
        detail::accumulate(detail::element<C>::widen(c.x[i]), products, saturate));
  }
}

} // namespace wmma

#endif

} // namespace matrix
} // namespace v1
} // namespace hipshift
}

#endif
#endif
