/* hipshift support header (MIT licence): the primitives of CUDA's cuda_pipeline.h.
 *
 * A copy is complete when it returns, which leaves nothing to commit or to wait for. */
#ifndef HIPSHIFT_V1_PIPELINE_H
#define HIPSHIFT_V1_PIPELINE_H

#include "cache_hints.h"

#if HIPSHIFT_GPU_COMPILER && HIPSHIFT_NVIDIA
#include <cuda_pipeline_primitives.h>
#elif HIPSHIFT_GPU_COMPILER
extern "C++" {

namespace hipshift {
inline namespace v1 {
namespace detail {
template <unsigned Size> __device__ inline void copy_aligned(void *to, const void *from) {
  using word = typename word_of<Size>::type;
  *static_cast<word *>(to) = *static_cast<const word *>(from);
}
} // namespace detail
} // namespace v1
} // namespace hipshift

/* `size` is 4, 8 or 16, and both addresses are aligned to it. The last `zeros` bytes are not read.
 */
HIPSHIFT_ADDED __device__ void __pipeline_memcpy_async(void *to, const void *from, size_t size,
                                                       size_t zeros = 0) {
  if (zeros == 0 && size == 16)
    hipshift::detail::copy_aligned<16>(to, from);
  else if (zeros == 0 && size == 8)
    hipshift::detail::copy_aligned<8>(to, from);
  else if (zeros == 0 && size == 4)
    hipshift::detail::copy_aligned<4>(to, from);
  else
    for (size_t i = 0; i < size; ++i)
      static_cast<char *>(to)[i] = i + zeros < size ? static_cast<const char *>(from)[i] : '\0';
}
HIPSHIFT_ADDED __device__ void __pipeline_commit() {}
HIPSHIFT_ADDED __device__ void __pipeline_wait_prior(size_t) {}
}
#endif
#endif
