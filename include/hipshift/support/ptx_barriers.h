// hipshift support header (MIT licence): PTX's barriers for a part of a block. AMD GPUs have one
// barrier, for the whole block, so the warps count themselves in shared memory.
#ifndef HIPSHIFT_V1_PTX_BARRIERS_H
#define HIPSHIFT_V1_PTX_BARRIERS_H

#include "warp.h"

#if HIPSHIFT_GPU_COMPILER
extern "C++" {
namespace hipshift {
inline namespace v1 {
namespace ptx {

#if HIPSHIFT_NVIDIA

HIPSHIFT_DETAIL_LANE void prepare_barriers() {}
HIPSHIFT_DETAIL_LANE void arrive_at_barrier(unsigned id, unsigned threads) {
  asm volatile("bar.arrive %0, %1;" ::"r"(id), "r"(threads) : "memory");
}
HIPSHIFT_DETAIL_LANE void wait_at_barrier(unsigned id, unsigned threads) {
  asm volatile("bar.sync %0, %1;" ::"r"(id), "r"(threads) : "memory");
}

#else

// The low half counts the threads that have arrived, and the high half how often all have.
HIPSHIFT_DETAIL_LANE unsigned *barrier_state(unsigned id) {
  __shared__ unsigned states[16];
  return &states[id % 16];
}

// A kernel that uses these barriers starts with this.
HIPSHIFT_DETAIL_LANE void prepare_barriers() {
  if (threadIdx.x + threadIdx.y + threadIdx.z == 0)
    for (unsigned id = 0; id < 16; ++id)
      *barrier_state(id) = 0;
  __syncthreads();
}

// A warp counts as 32 threads, however many of them are here. It gives the round of its arrival.
HIPSHIFT_DETAIL_LANE unsigned arrive_at_barrier(unsigned id, unsigned threads) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  const unsigned first = __builtin_ctz(activemask());
  unsigned before = 0;
  if (lane_id() == first) {
    before = __hip_atomic_fetch_add(barrier_state(id), 32, __ATOMIC_RELAXED,
                                    __HIP_MEMORY_SCOPE_WORKGROUP);
    if ((before & 0xffff) + 32 == threads)
      __hip_atomic_fetch_add(barrier_state(id), 0x10000 - threads, __ATOMIC_RELAXED,
                             __HIP_MEMORY_SCOPE_WORKGROUP);
  }
  return shfl_sync(~0U, before, first) >> 16;
}

HIPSHIFT_DETAIL_LANE void wait_at_barrier(unsigned id, unsigned threads) {
  const unsigned round = arrive_at_barrier(id, threads);
  while (__hip_atomic_load(barrier_state(id), __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP) >>
             16 ==
         round)
    __builtin_amdgcn_s_sleep(1);
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

#endif

} // namespace ptx
} // namespace v1
} // namespace hipshift
}
#endif
#endif
