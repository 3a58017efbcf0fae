// Checks the simulator itself against what HIP documents. Prints each check that fails.
#include <hip/hip_runtime.h>

#include <hip/hip_cooperative_groups.h>

#include <cstdio>

__managed__ int failures;
__managed__ int sums[3];
__constant__ int answer;

#define CHECK(condition)                                                                           \
  if (!(condition)) {                                                                              \
    printf("line %d: %s\n", __LINE__, #condition);                                                 \
    ++failures;                                                                                    \
  }

__global__ void lanes(int expectedWidth) {
  const int lane = threadIdx.x % warpSize;
  const unsigned long long all = ~0ULL >> (64 - warpSize);
  CHECK(warpSize == expectedWidth);
  CHECK(__shfl_xor(lane, 5) == (lane ^ 5));
  for (int round = 0; round < lane % 2; ++round)
    CHECK(__ballot(1) == (0xaaaaaaaaaaaaaaaaULL & all));
  CHECK(__ballot(1) == all); // together again after the loop
  CHECK(__syncthreads_count(threadIdx.x % 4 == 0) == 32);
  CHECK(answer == 42);
}

__global__ void laterWaveSetsFlag() {
  __shared__ volatile int flag;
  flag = 0;
  __syncthreads();
  if (threadIdx.x == 127)
    flag = 1;
  while (threadIdx.x == 0 && flag == 0) {
  }
}

template <class T> __global__ void blocksKeepTheirSharedMemory() {
  __shared__ T fixed;
  extern __shared__ int sized[];
  if (threadIdx.x == 0)
    sums[blockIdx.x] = sized[0] = fixed = blockIdx.x + 1;
  cooperative_groups::this_grid().sync();
  CHECK(fixed == blockIdx.x + 1 && sized[0] == fixed);
  CHECK(sums[0] + sums[1] + sums[2] == 6);
}

__global__ void fusesAndPrints(float x, float minusOne) {
  CHECK(x * x + minusOne == 0x1.0004p-12F); // 0x1p-12 if the product were rounded
  printf("%s %5.2f%% %lld %*d\n", "printf", 1.5, -1LL << 40, 3, -7);
}

int main(int, char **argv) {
  const int value = 42;
  CHECK(hipMemcpyToSymbol(answer, &value, sizeof value) == hipSuccess);
  lanes<<<2, 128>>>(atoi(argv[1]));
  laterWaveSetsFlag<<<1, 128>>>();
  CHECK(hipLaunchCooperativeKernel(blocksKeepTheirSharedMemory<int>, 3, 96, nullptr, 4, 0) ==
        hipSuccess);
  fusesAndPrints<<<1, 1>>>(0x1.0008p0F, -1);

  lanes<<<1, 2048>>>(0);
  CHECK(hipPeekAtLastError() == hipErrorInvalidConfiguration);
  CHECK(hipDeviceSynchronize() == hipSuccess);
  CHECK(hipGetLastError() == hipSuccess); // ROCm 5.7 forgets the error
  printf("%d failures\n", failures);
}
