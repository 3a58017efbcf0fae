/* hipshift support header (MIT licence): __ldg for PyTorch's half, which PyTorch declares only for
 * CUDA. It is a template, so one that PyTorch or the extension declares wins. */
#ifndef HIPSHIFT_V1_TORCH_HALF_H
#define HIPSHIFT_V1_TORCH_HALF_H

#if defined(__HIP__)
#include <hip/hip_runtime.h>

namespace c10 {
struct Half;
template <class Complete = Half> __device__ Complete __ldg(const Half *address) {
  return *static_cast<const Complete *>(address);
}
} // namespace c10
#endif

#endif
