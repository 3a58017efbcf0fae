// hipshift support header (MIT licence): the names and the element types of CUDA's warp matrix
// functions. Part of wmma.h and wmma_ordered.h.
#ifndef HIPSHIFT_V1_WMMA_TYPES_H
#define HIPSHIFT_V1_WMMA_TYPES_H

#include "matrix_cores.h"

#if HIPSHIFT_GPU_COMPILER
#if HIPSHIFT_NVIDIA
#include <mma.h>
#endif

extern "C++" {
namespace hipshift {
inline namespace v1 {
namespace wmma_types {

#if HIPSHIFT_NVIDIA

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 700
using namespace ::nvcuda::wmma;
#endif

#else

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

#endif

} // namespace wmma_types

#if !HIPSHIFT_NVIDIA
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
template <> struct element<wmma_types::precision::tf32> : element_as<float, float> {
  static HIPSHIFT_DETAIL_LANE float widen(float value) {
    return __uint_as_float(__float_as_uint(value) & ~0x1fffU);
  }
};

// The format of an element type of 16 bits.
template <class T>
using pairs_of =
    typename std::conditional<std::is_same<T, __half>::value, half_pairs, bfloat16_pairs>::type;

// Both arrangements of fragments treat A and B alike, by their lines: A's rows and B's columns. The
// long operand has more lines than the short one, or is A.
template <class Use, int M, int N> struct operand_of {
  static constexpr bool is_a = std::is_same<Use, wmma_types::matrix_a>::value;
  static constexpr bool is_long = is_a == (M >= N);
  static constexpr int lines = is_a ? M : N;
  // Whether a line's elements lie side by side in memory.
  template <class Layout> static constexpr __device__ bool has_whole_lines() {
    return is_a == std::is_same<Layout, wmma_types::row_major>::value;
  }
};

// Where the product of a long and a short line lies in memory.
template <int M, int N>
HIPSHIFT_DETAIL_LANE size_t place_of_sum(size_t long_line, size_t short_line, unsigned stride,
                                         wmma_types::layout_t layout) {
  return (layout == wmma_types::mem_row_major) == (M >= N) ? long_line * stride + short_line
                                                           : short_line * stride + long_line;
}

// NOLINTBEGIN(bugprone-return-const-ref-from-parameter): its callers name two fragments.
template <class A, class B>
HIPSHIFT_DETAIL_LANE const A &either(std::true_type, const A &a, const B &) {
  return a;
}
template <class A, class B>
HIPSHIFT_DETAIL_LANE const B &either(std::false_type, const A &, const B &b) {
  return b;
}
// NOLINTEND(bugprone-return-const-ref-from-parameter)

} // namespace detail
#endif

} // namespace v1
} // namespace hipshift
}
#endif
#endif
