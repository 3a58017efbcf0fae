// hipshift support header (MIT licence): CUDA's warp matrix functions for 32-lane warps on any GPU.
//
// CUDA leaves it open which elements a lane holds, so they lie as the GPU's matrix instructions
// want them. Those multiply half and bfloat16: MFMA from gfx90a on, and WMMA on RDNA 3 and 4 for
// the square shape. The rest is done by shuffles and ordinary arithmetic.
#ifndef HIPSHIFT_V1_WMMA_H
#define HIPSHIFT_V1_WMMA_H

#include "wmma_functions.h"

#if HIPSHIFT_GPU_COMPILER
extern "C++" {
namespace hipshift {
inline namespace v1 {

#if !HIPSHIFT_NVIDIA
namespace detail {

enum class cores { none, mfma, rdna3, rdna4 };
#if HIPSHIFT_DETAIL_MFMA
constexpr cores this_gpu = cores::mfma;
#elif defined(__GFX11__)
constexpr cores this_gpu = cores::rdna3;
#elif defined(__GFX12__)
constexpr cores this_gpu = cores::rdna4;
#else
constexpr cores this_gpu = cores::none;
#endif

// A lane holds one line of the long operand, and that line's products with some short lines.
template <int M, int N, int K> struct for_cores {
  static constexpr int m = M, n = N, long_lines = M < N ? N : M, sums_of_lane = M * N / 32;

  template <class T> static constexpr __device__ cores cores_for() {
    return sizeof(typename element<T>::stored) == 2 && (M == N || this_gpu == cores::mfma)
               ? this_gpu
               : cores::none;
  }
  // MFMA shares the short operand among 16 lanes, so each holds four elements of two lines.
  template <class Use, class T> static constexpr __device__ bool is_shared() {
    return cores_for<T>() == cores::mfma && !operand_of<Use, M, N>::is_long;
  }

  template <class Use, class T> static constexpr __host__ __device__ int elements() { return K; }
  template <class Use, class T> static constexpr __device__ int run() {
    return is_shared<Use, T>() ? 4 : cores_for<T>() == cores::rdna4 ? 8 : K;
  }
  template <class Use, class T> static HIPSHIFT_DETAIL_LANE unsigned line(int i) {
    return is_shared<Use, T>() ? lane_id() / long_lines * 8 + (i & 4) + lane_id() % 4
                               : lane_id() % operand_of<Use, M, N>::lines;
  }
  template <class Use, class T> static HIPSHIFT_DETAIL_LANE unsigned depth(int i) {
    return is_shared<Use, T>()              ? (lane_id() & 12) + i % 4
           : cores_for<T>() == cores::rdna4 ? lane_id() / 16 * 8 + i % 8
                                            : i;
  }
  static HIPSHIFT_DETAIL_LANE unsigned long_line(int) { return lane_id() % long_lines; }
  static HIPSHIFT_DETAIL_LANE unsigned short_line(int i) {
    return this_gpu == cores::rdna3 && long_lines == 16 ? 2 * i + lane_id() / 16
                                                        : lane_id() / long_lines * sums_of_lane + i;
  }

  template <class T, class Stored, class Sum>
  static HIPSHIFT_DETAIL_LANE void multiply(const Stored (&own)[K], const Stored (&other)[K],
                                            Sum (&sums)[sums_of_lane], bool saturate) {
    on<T>(std::integral_constant<cores, cores_for<T>()>(), own, other, sums, saturate);
  }

private:
  template <class T, class Stored, class Sum>
  static HIPSHIFT_DETAIL_LANE void on(std::integral_constant<cores, cores::none>,
                                      const Stored (&own)[K], const Stored (&other)[K],
                                      Sum (&sums)[sums_of_lane], bool saturate) {
#pragma unroll
    for (int i = 0; i < sums_of_lane; ++i) {
      Sum products = 0;
#pragma unroll
      for (int k = 0; k < K; ++k)
        products += element<T>::widen(own[k]) *
                    v1::shfl_sync(~0U, element<T>::widen(other[k]), short_line(i));
      sums[i] = detail::accumulate(sums[i], products, saturate);
    }
  }

  template <class Piece> static HIPSHIFT_DETAIL_LANE Piece piece(const void *elements, int number) {
    Piece result;
    __builtin_memcpy(&result, static_cast<const char *>(elements) + number * sizeof result,
                     sizeof result);
    return result;
  }

#if HIPSHIFT_DETAIL_MFMA
  template <int Quad, class T>
  static HIPSHIFT_DETAIL_LANE void by_mfma(const T *own, const T *other, four_floats (&sums)[2]) {
#pragma unroll
    for (int i = 0; i < 2; ++i)
      sums[i] = mfma_4x4<Quad>(pairs_of<T>(), piece<two_words>(other, i),
                               piece<two_words>(own, Quad), sums[i]);
  }

  // It does what by_mfma does, for a warp that is alone.
  template <int Quad, class T>
  static HIPSHIFT_DETAIL_LANE void by_shuffles(const T *own, const T *other,
                                               four_floats (&sums)[2]) {
#pragma unroll
    for (int i = 0; i < 8; ++i)
#pragma unroll
      for (int word = 0; word < 2; ++word) {
        const unsigned left = piece<unsigned>(own, 2 * Quad + word);
        const unsigned right = v1::shfl_sync(~0U, piece<unsigned>(other, i / 4 * 2 + word),
                                             (lane_id() & 16) + 4 * Quad + i % 4);
        sums[i / 4][i % 4] += pairs_of<T>::at(left, 0) * pairs_of<T>::at(right, 0);
        sums[i / 4][i % 4] += pairs_of<T>::at(left, 1) * pairs_of<T>::at(right, 1);
      }
  }

  template <class T>
  static HIPSHIFT_DETAIL_LANE void on(std::integral_constant<cores, cores::mfma>, const T *own,
                                      const T *other, float (&sums)[8], bool) {
    four_floats parts[] = {piece<four_floats>(sums, 0), piece<four_floats>(sums, 1)};
    if (__builtin_expect(is_whole_wave(), 1)) {
      by_mfma<0>(own, other, parts), by_mfma<1>(own, other, parts);
      by_mfma<2>(own, other, parts), by_mfma<3>(own, other, parts);
    } else {
      by_shuffles<0>(own, other, parts), by_shuffles<1>(own, other, parts);
      by_shuffles<2>(own, other, parts), by_shuffles<3>(own, other, parts);
    }
    __builtin_memcpy(sums, parts, sizeof parts);
  }
#elif defined(__GFX11__) || defined(__GFX12__)
#ifdef __GFX11__
#define HIPSHIFT_DETAIL_WMMA(format) __builtin_amdgcn_wmma_f32_16x16x16_##format##_w32
  static constexpr int depth_of_lane = 16;
#else
#define HIPSHIFT_DETAIL_WMMA(format) __builtin_amdgcn_wmma_f32_16x16x16_##format##_w32_gfx12
  static constexpr int depth_of_lane = 8;
#endif
  // The instruction gives each lane a part of a column, so the operands change places.
  template <class T>
  static HIPSHIFT_DETAIL_LANE void on(std::integral_constant<cores, this_gpu>, const T *own,
                                      const T *other, float (&sums)[8], bool) {
    using halves = _Float16 __attribute__((ext_vector_type(depth_of_lane)));
    using shorts = short __attribute__((ext_vector_type(depth_of_lane)));
    using floats = float __attribute__((ext_vector_type(8)));
    const floats result =
        std::is_same<T, __half>::value
            ? HIPSHIFT_DETAIL_WMMA(f16)(piece<halves>(other, 0), piece<halves>(own, 0),
                                        piece<floats>(sums, 0))
            : HIPSHIFT_DETAIL_WMMA(bf16)(piece<shorts>(other, 0), piece<shorts>(own, 0),
                                         piece<floats>(sums, 0));
    __builtin_memcpy(sums, &result, sizeof result);
  }
#undef HIPSHIFT_DETAIL_WMMA
#endif
};

} // namespace detail
#endif

namespace matrix { // stands for nvcuda
namespace wmma {

using namespace wmma_types;

#if !HIPSHIFT_NVIDIA
template <class Use, int M, int N, int K, class T, class Layout = void>
struct fragment : any_fragment<detail::for_cores<M, N, K>, Use, T, Layout> {};
#endif

} // namespace wmma
} // namespace matrix
} // namespace v1
} // namespace hipshift
}

#endif
#endif
