// What CUDA 13 no longer builds: warp functions without masks, and CUB's lane utilities.
// Recorded with nvcc 12.9 and -gencode arch=compute_60,code=sm_90.
#include "notes.h"

#include <cub/util_ptx.cuh>

__global__ void withoutMasks() {
  for (unsigned round = 0; round < 12; ++round) {
    const double value = double(pick(round));
    const int width = 32 >> round % 4, operand = round * 5;
    note("legacy", "shfl", __shfl(value, operand, width), round);
    note("legacy", "shfl_up", __shfl_up(float(value), round), round);
    note("legacy", "shfl_down", __shfl_down(threadIdx.x, round, width), round);
    note("legacy", "shfl_xor", __shfl_xor(short(pick(round)), operand), round);
    const int vote = someLanes(round) >> threadIdx.x % 32 & 1;
    note("legacy", "ballot", __ballot(vote), round);
    note("legacy", "any", __any(vote && threadIdx.x % 32 == 0), round);
    note("legacy", "all", __all(vote), round);
  }
  if (threadIdx.x % 3 == 0)
    note("legacy", "ballot in a branch", __ballot(threadIdx.x % 2));
}

__global__ void cubUtilities() {
  note("cub", "LaneId", cub::LaneId());
  note("cub", "WarpId", cub::WarpId());
  note("cub", "LaneMaskLt", cub::LaneMaskLt());
  note("cub", "LaneMaskLe", cub::LaneMaskLe());
  note("cub", "LaneMaskGt", cub::LaneMaskGt());
  note("cub", "LaneMaskGe", cub::LaneMaskGe());
  note("cub", "PTX_WARP_THREADS", CUB_PTX_WARP_THREADS + 100 * CUB_PTX_LOG_WARP_THREADS);
  const int thread = threadIdx.x;
  note("cub", "MIN and MAX", CUB_MIN(thread, 40) + 100 * CUB_MAX(thread, 40));
  note("cub", "QUOTIENT", CUB_QUOTIENT_FLOOR(thread, 7) + 100 * CUB_QUOTIENT_CEILING(thread, 7));
  note("cub", "ROUND", CUB_ROUND_DOWN_NEAREST(thread, 7) + 100 * CUB_ROUND_UP_NEAREST(thread, 7));
  note("cub", "CTA_SYNC_AND", cub::CTA_SYNC_AND(thread < 95));
  note("cub", "CTA_SYNC_OR", cub::CTA_SYNC_OR(thread == 95));
  cub::WARP_SYNC(~0U);
  note("cub", "WARP_BALLOT", cub::WARP_BALLOT(int(pick(1) % 2), ~0U));
  note("cub", "WARP_ANY", cub::WARP_ANY(thread == 40, ~0U));
  note("cub", "WARP_ALL", cub::WARP_ALL(thread != 40, ~0U));
  note("cub", "SHFL_IDX_SYNC", cub::SHFL_IDX_SYNC(thread, 9, ~0U));
}

int main() {
  withoutMasks<<<1, 96>>>();
  cubUtilities<<<1, 96>>>();
  printNotes();
}
