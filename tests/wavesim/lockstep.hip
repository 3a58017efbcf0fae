// Each lane reads what its neighbour wrote, with no barrier between. That works only in lockstep,
// which the simulator always keeps for shared memory.
#include "check.h"

__device__ __attribute__((noinline)) void passOn(int *slots) {
  slots[threadIdx.x] = int(threadIdx.x);
  CHECK(slots[(threadIdx.x + 1) % 32] == int(threadIdx.x + 1) % 32);
}

__global__ void inSharedMemory() {
  __shared__ int slots[32];
  passOn(slots);
  // Each round moves every number on by one lane.
  for (int round = 0; round < hidden(5); ++round)
    slots[(threadIdx.x + 1) % 32] = slots[threadIdx.x];
  CHECK(slots[(threadIdx.x + 5) % 32] == int(threadIdx.x));
}

__global__ void inGlobalMemory(int *slots) {
  slots[threadIdx.x] = 1;
  CHECK(slots[(threadIdx.x + 1) % 32] == 1);
}

int main() {
  inSharedMemory<<<1, 32>>>();
  int *slots = nullptr;
  CHECK(hipMalloc(&slots, 32 * sizeof(int)) == hipSuccess);
  inGlobalMemory<<<1, 32>>>(slots);
  finish();
}
