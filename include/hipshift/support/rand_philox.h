// hipshift support header (MIT licence): the Philox 4x32-10 block function, which cuRAND's device
// header has and hipRAND's keeps to itself.
#ifndef HIPSHIFT_V1_RAND_PHILOX_H
#define HIPSHIFT_V1_RAND_PHILOX_H

#include "base.h"

#if HIPSHIFT_GPU_COMPILER
#include <hip/hip_runtime.h>

extern "C++" {
namespace hipshift {
inline namespace v1 {

__host__ __device__ inline uint4 philox4x32_10(uint4 counter, uint2 key) {
  for (int round = 0; round < 10; ++round) {
    const unsigned long long first = 0xD2511F53ULL * counter.x, second = 0xCD9E8D57ULL * counter.z;
    counter = make_uint4(unsigned(second >> 32) ^ counter.y ^ key.x, unsigned(second),
                         unsigned(first >> 32) ^ counter.w ^ key.y, unsigned(first));
    key.x += 0x9E3779B9U;
    key.y += 0xBB67AE85U;
  }
  return counter;
}

} // namespace v1
} // namespace hipshift
}
#endif

#endif
