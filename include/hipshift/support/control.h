/* hipshift support header (MIT licence): CUDA's intrinsics that stop or pause a thread. */
#ifndef HIPSHIFT_V1_CONTROL_H
#define HIPSHIFT_V1_CONTROL_H

#include "overload.h"

#if HIPSHIFT_GPU_COMPILER && !HIPSHIFT_NVIDIA
extern "C++" {

HIPSHIFT_ADDED __attribute__((noreturn)) __device__ void __trap() { __builtin_trap(); }
HIPSHIFT_ADDED __device__ void __brkpt() { __builtin_debugtrap(); }

/* CUDA promises between none and twice the time, up to a millisecond. Each step here sleeps for
 * about 64 cycles, which is under 128 ns at any clock above 500 MHz. */
HIPSHIFT_ADDED __device__ void __nanosleep(unsigned nanoseconds) {
  for (unsigned slept = 0; slept < nanoseconds && slept < 1000000; slept += 64)
    __builtin_amdgcn_s_sleep(1);
}
}
#endif
#endif
