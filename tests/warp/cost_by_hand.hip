// The kernels of cost.cu, written directly in HIP for groups of 32 lanes.
#include <hip/hip_runtime.h>

extern "C" __global__ void reduction(const float *in, float *sums) {
  float value = in[threadIdx.x];
  for (int step = 16; step > 0; step /= 2)
    value += __shfl_down(value, step, 32);
  if (threadIdx.x % 32 == 0)
    sums[threadIdx.x / 32] = value;
}

extern "C" __global__ void ballot(const float *in, unsigned *masks) {
  const unsigned positive = __ballot(in[threadIdx.x] > 0) >> (__lane_id() & 32);
  if (threadIdx.x % 32 == 0)
    masks[threadIdx.x / 32] = positive;
}

extern "C" __global__ void tile_reduction(const float *in, float *sums) {
  float value = in[threadIdx.x];
  for (int step = 16; step > 0; step /= 2)
    value += __shfl_xor(value, step, 32);
  sums[threadIdx.x] = value;
}
