// CUDA kernels whose translations cost.py compares with cost_by_hand.hip.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

namespace cg = cooperative_groups;

extern "C" __global__ void reduction(const float *in, float *sums) {
  float value = in[threadIdx.x];
  for (int step = warpSize / 2; step > 0; step /= 2)
    value += __shfl_down_sync(0xffffffff, value, step);
  if (threadIdx.x % warpSize == 0)
    sums[threadIdx.x / warpSize] = value;
}

extern "C" __global__ void ballot(const float *in, unsigned *masks) {
  const unsigned positive = __ballot_sync(0xffffffff, in[threadIdx.x] > 0);
  if (threadIdx.x % warpSize == 0)
    masks[threadIdx.x / warpSize] = positive;
}

extern "C" __global__ void tile_reduction(const float *in, float *sums) {
  const auto tile = cg::tiled_partition<32>(cg::this_thread_block());
  sums[threadIdx.x] = cg::reduce(tile, in[threadIdx.x], cg::plus<float>());
}
