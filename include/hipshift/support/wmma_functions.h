// hipshift support header (MIT licence): CUDA's fragments and their functions, for any arrangement
// of the elements. Part of wmma.h and wmma_ordered.h.
//
// An arrangement for the shape M, N, K tells, for element i of the calling lane:
//
//     elements<Use, T>()                  how many there are, of A or B
//     line<Use, T>(i), depth<Use, T>(i)   where it lies in A or B
//     run<Use, T>()                       how many in a row lie side by side along k
//     long_line(i), short_line(i)         where it lies in an accumulator
//     multiply<T>(long, short, sums, saturate)
#ifndef HIPSHIFT_V1_WMMA_FUNCTIONS_H
#define HIPSHIFT_V1_WMMA_FUNCTIONS_H

#include "wmma_types.h"

#if HIPSHIFT_GPU_COMPILER && !HIPSHIFT_NVIDIA
extern "C++" {
namespace hipshift {
inline namespace v1 {
namespace wmma_types {

template <class Arrangement, class Use, class T, class Layout> struct any_fragment {
  using element_type = T;
  using storage_element_type = typename detail::element<T>::stored;
  enum {
    num_elements = std::is_same<Use, accumulator>::value ? Arrangement::m * Arrangement::n / 32
                                                         : Arrangement::template elements<Use, T>(),
    num_storage_elements = num_elements
  };
  storage_element_type x[num_elements];
};

template <class Arrangement, class Use, class T, class Layout>
HIPSHIFT_DETAIL_LANE void fill_fragment(any_fragment<Arrangement, Use, T, Layout> &part,
                                        const typename detail::element<T>::stored &value) {
#pragma unroll
  for (auto &element : part.x)
    element = value;
}

template <class Arrangement, class Use, class T, class Layout>
HIPSHIFT_DETAIL_LANE void load_matrix_sync(any_fragment<Arrangement, Use, T, Layout> &part,
                                           const typename detail::element<T>::stored *memory,
                                           unsigned stride) {
  using operand = detail::operand_of<Use, Arrangement::m, Arrangement::n>;
  constexpr bool has_whole_lines = operand::template has_whole_lines<Layout>();
  constexpr int run = has_whole_lines ? Arrangement::template run<Use, T>() : 1;
  // CUDA asks for lines that start at multiples of 16 bytes.
  constexpr size_t bytes = run * sizeof(*memory), alignment = bytes < 16 ? bytes : 16;
  syncwarp();
#pragma unroll
  for (int i = 0; i < part.num_elements; i += run) {
    const size_t line = Arrangement::template line<Use, T>(i);
    const size_t depth = Arrangement::template depth<Use, T>(i);
    const auto *from = memory + (has_whole_lines ? line * stride + depth : depth * stride + line);
    __builtin_memcpy(static_cast<void *>(part.x + i), __builtin_assume_aligned(from, alignment),
                     bytes);
  }
  syncwarp();
}

template <class Arrangement, class T>
HIPSHIFT_DETAIL_LANE void load_matrix_sync(any_fragment<Arrangement, accumulator, T, void> &c,
                                           const typename detail::element<T>::stored *memory,
                                           unsigned stride, layout_t layout) {
  syncwarp();
#pragma unroll
  for (int i = 0; i < c.num_elements; ++i)
    c.x[i] = memory[detail::place_of_sum<Arrangement::m, Arrangement::n>(
        Arrangement::long_line(i), Arrangement::short_line(i), stride, layout)];
  syncwarp();
}

template <class Arrangement, class T>
HIPSHIFT_DETAIL_LANE void
store_matrix_sync(typename detail::element<T>::stored *memory,
                  const any_fragment<Arrangement, accumulator, T, void> &d, unsigned stride,
                  layout_t layout) {
  syncwarp();
#pragma unroll
  for (int i = 0; i < d.num_elements; ++i)
    memory[detail::place_of_sum<Arrangement::m, Arrangement::n>(
        Arrangement::long_line(i), Arrangement::short_line(i), stride, layout)] = d.x[i];
  syncwarp();
}

// d = a * b + c. Only integer sums saturate.
template <class Arrangement, class D, class T, class LayoutA, class LayoutB, class C>
HIPSHIFT_DETAIL_LANE void mma_sync(any_fragment<Arrangement, accumulator, D, void> &d,
                                   const any_fragment<Arrangement, matrix_a, T, LayoutA> &a,
                                   const any_fragment<Arrangement, matrix_b, T, LayoutB> &b,
                                   const any_fragment<Arrangement, accumulator, C, void> &c,
                                   bool saturate = false) {
  constexpr int count = Arrangement::m * Arrangement::n / 32;
  const std::integral_constant<bool, Arrangement::m >= Arrangement::n> is_a_long{};
  typename detail::element<T>::sum sums[count];
#pragma unroll
  for (int i = 0; i < count; ++i)
    sums[i] = detail::element<C>::widen(c.x[i]);
  Arrangement::template multiply<T>(detail::either(is_a_long, a.x, b.x),
                                    detail::either(is_a_long, b.x, a.x), sums, saturate);
#pragma unroll
  for (int i = 0; i < count; ++i)
    d.x[i] = detail::element<D>::narrow(sums[i]);
}

} // namespace wmma_types
} // namespace v1
} // namespace hipshift
}
#endif
#endif
