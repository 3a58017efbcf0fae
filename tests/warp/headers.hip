// Instantiates the warp and group headers as C++11, beside macros that programs often define.
#include <hip/hip_runtime.h>

#include <algorithm>

#ifndef __HIP_PLATFORM_NVIDIA__ // CUDA's own groups do not survive these
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) < (b) ? (b) : (a))
#endif

#include "groups.h"
#include "warp_native.h"

namespace cg = hipshift::groups;

static_assert(hipshift::warp_size == 32, "a constant on the host too");

int hostWarpSize(const hipDeviceProp_t &properties) { return hipshift::warp_size_of(properties); }

#if HIPSHIFT_GPU_COMPILER
__global__ void functions(int *out, double *in) {
  using namespace hipshift;
  static_assert(sizeof(shfl_sync(~0U, true, 0)) == 4, "a bool is shuffled as an int");
  out[0] = shfl_sync(~0U, threadIdx.x, 1) + shfl_up(*in, 1) + shfl_down_sync(~0U, *out, 2, 8);
  out[1] = match_any_sync(~0U, *in) + match_all_sync(~0U, *out, out) + reduce_add_sync(3, *out);
  out[2] = uni_sync(~0U, *out) + lanemask_gt();
  out[3] = native::shfl_xor(*in, 1) + native::match_all(*in, out) + native::reduce_max(*out);
  syncwarp();
}

struct Pair {
  double first, second;
};

__device__ Pair __shfl_xor_sync(unsigned mask, Pair pair, int lanes, int width = 16) {
  return {hipshift::shfl_xor_sync(mask, pair.first, lanes, width),
          hipshift::shfl_xor_sync(mask, pair.second, lanes, width)};
}

__global__ void ownOverload(Pair *pair) { *pair = hipshift::shfl_xor_sync(~0U, *pair, 1); }

template <class Group> __device__ int algorithms(const Group &group, int value) {
  return cg::reduce(group, value, cg::plus<int>()) + cg::exclusive_scan(group, value) +
         group.shfl(value, 0) + group.any(value);
}

__global__ void groups(int *out) {
  __shared__ cg::block_tile_memory<128> scratch;
  __shared__ int copy[8];
  const cg::thread_block block = cg::this_thread_block(scratch);
  const cg::thread_block_tile<16> tile = cg::tiled_partition<16>(block);
  out[0] = algorithms(tile, *out) + algorithms(cg::tiled_partition<128>(block), *out);
  out[1] = algorithms(cg::labeled_partition(tile, *out), *out);
  cg::memcpy_async(block, copy, out, sizeof copy);
  cg::wait(block);
  cg::sync(cg::tiled_partition(block, 4));
  cg::this_grid().sync();
  out[2] = copy[7];
}
#endif
