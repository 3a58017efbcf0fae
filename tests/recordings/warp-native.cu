// A program that is right at any warp size: it notes whether each result is what it should be.
// translate with: --warp=native
#include "notes.h"

#include <cuda_fp16.h>

constexpr unsigned All = 0xffffffff;

__global__ void anyWidth(int hostWarpSize) {
  const int lane = threadIdx.x % warpSize, last = warpSize - 1;
  const unsigned long long everyone = ~0ULL >> (64 - warpSize);
  note("native", "warpSize", warpSize == hostWarpSize);
  note("native", "shfl", __shfl_sync(All, double(lane), last) == last);
  note("native", "shfl with a width", __shfl_sync(All, lane, 1, 8) == lane / 8 * 8 + 1);
  note("native", "shfl_up", __shfl_up_sync(All, lane, 1) == (lane == 0 ? 0 : lane - 1));
  note("native", "shfl_down", __shfl_down_sync(All, lane, 1) == (lane == last ? last : lane + 1));
  note("native", "shfl_xor",
       __half2float(__shfl_xor_sync(All, __float2half(float(lane)), last)) == last - lane);
  note("native", "activemask", __activemask() == everyone);
  note("native", "ballot", __ballot_sync(All, lane == last) == 1ULL << last);
  note("native", "any", __any_sync(All, lane == last));
  note("native", "all", __all_sync(All, lane != last));
  note("native", "uni", __uni_sync(All, lane < warpSize / 2) * 2 + __uni_sync(All, lane >= 0));
  note("native", "match_any",
       __match_any_sync(All, lane % 2) == (0x5555555555555555ULL << lane % 2 & everyone));
  int same;
  note("native", "match_all", __match_all_sync(All, 1.5, &same) == everyone && same);
  note("native", "match_all fails",
       __match_all_sync(All, lane / (warpSize / 2), &same) == 0 && !same);
  note("native", "reduce_add", __reduce_add_sync(All, -lane) == -warpSize * last / 2);
  note("native", "reduce_min", __reduce_min_sync(All, -lane) == -last);
  note("native", "reduce_max", __reduce_max_sync(All, unsigned(lane)) == last);
  note("native", "reduce_and", __reduce_and_sync(All, lane == last ? 6 : 3));
  note("native", "reduce_or", __reduce_or_sync(All, lane) == last);
  note("native", "reduce_xor", __reduce_xor_sync(All, lane == 0 || lane == last ? 5 : 0));
  __syncwarp();
  if (threadIdx.x < 5)
    note("native", "reduce_add of five", __reduce_add_sync(0x1f, lane));
}

int main() {
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);
  anyWidth<<<1, 128>>>(properties.warpSize);
  printNotes();
}
