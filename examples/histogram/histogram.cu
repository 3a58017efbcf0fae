#include "histogram.h"

// Lane 0 gets the sum over its warp of 32 lanes.
__device__ unsigned warpSum(unsigned value) {
  for (int offset = 16; offset > 0; offset /= 2)
    value += __shfl_down_sync(0xffffffff, value, offset);
  return value;
}

__global__ void summarizeKernel(const unsigned char *bytes, int size, Summary *summary) {
  __shared__ unsigned counts[Bins];
  counts[threadIdx.x] = 0;
  __syncthreads();

  unsigned sum = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < size; i += gridDim.x * blockDim.x) {
    atomicAdd(&counts[bytes[i]], 1u);
    sum += bytes[i];
  }
  sum = warpSum(sum);
  if (threadIdx.x % 32 == 0)
    atomicAdd(&summary->sum, static_cast<unsigned long long>(sum));

  __syncthreads();
  atomicAdd(&summary->counts[threadIdx.x], counts[threadIdx.x]);
}

cudaError_t summarize(const unsigned char *bytes, int size, Summary *summary) {
  summarizeKernel<<<8, Bins>>>(bytes, size, summary);
  return cudaGetLastError();
}
