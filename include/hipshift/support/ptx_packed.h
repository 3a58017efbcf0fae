/* hipshift support header (MIT licence): the PTX instructions on the parts of a word. */
#ifndef HIPSHIFT_V1_PTX_PACKED_H
#define HIPSHIFT_V1_PTX_PACKED_H

#include "ptx.h"

#if HIPSHIFT_GPU_COMPILER
extern "C++" {
namespace hipshift {
inline namespace v1 {
namespace ptx {

/* The parts of a word, lowest first, each widened to int. */
template <int Count> struct widened {
  int at[Count];

  __device__ unsigned sum() const {
    unsigned total = 0;
    for (const int part : at)
      total += static_cast<unsigned>(part);
    return total;
  }
  __device__ unsigned packed() const {
    unsigned word = 0;
    for (int i = 0; i < Count; ++i)
      word |= (static_cast<unsigned>(at[i]) & ~0U >> (32 - 32 / Count)) << 32 / Count * i;
    return word;
  }
  template <class Part> __device__ unsigned clamped() const {
    widened result;
    for (int i = 0; i < Count; ++i)
      result.at[i] = clamp_to<Part>(at[i]);
    return result.packed();
  }
};

template <class Part> __device__ inline widened<4 / sizeof(Part)> parts(unsigned word) {
  widened<4 / sizeof(Part)> result;
  for (unsigned i = 0; i < 4 / sizeof(Part); ++i)
    result.at[i] = static_cast<Part>(word >> 8 * sizeof(Part) * i);
  return result;
}

template <int Count> __device__ inline unsigned dot(widened<Count> a, widened<4> b, unsigned sum) {
  for (int i = 0; i < Count; ++i)
    sum += static_cast<unsigned>(a.at[i] * b.at[i]);
  return sum;
}

#define HIPSHIFT_VIDEO(name, value)                                                                \
  template <int Count> __device__ inline widened<Count> name(widened<Count> x, widened<Count> y) { \
    for (int i = 0; i < Count; ++i) {                                                              \
      const int a = x.at[i], b = y.at[i];                                                          \
      x.at[i] = value;                                                                             \
    }                                                                                              \
    return x;                                                                                      \
  }
HIPSHIFT_VIDEO(video_add, a + b)
HIPSHIFT_VIDEO(video_sub, a - b)
HIPSHIFT_VIDEO(video_avrg, (a + b + (a + b >= 0)) >> 1)
HIPSHIFT_VIDEO(video_absdiff, a < b ? b - a : a - b)
HIPSHIFT_VIDEO(video_min, smaller(a, b))
HIPSHIFT_VIDEO(video_max, larger(a, b))
#undef HIPSHIFT_VIDEO

} // namespace ptx
} // namespace v1
} // namespace hipshift
}
#endif
#endif
