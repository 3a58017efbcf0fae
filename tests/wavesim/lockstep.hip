// Each lane reads what its neighbour wrote, with no barrier between. That works only in lockstep.
#include "check.h"

__global__ void passOn() {
  __shared__ int slots[32];
  slots[threadIdx.x] = int(threadIdx.x);
  CHECK(slots[(threadIdx.x + 1) % 32] == int(threadIdx.x + 1) % 32);
}

int main() {
  passOn<<<1, 32>>>();
  finish();
}
