/* hipshift support header (MIT licence): what PTX's warp instructions add to CUDA's functions. */
#ifndef HIPSHIFT_V1_PTX_WARP_H
#define HIPSHIFT_V1_PTX_WARP_H

#include "warp_collectives.h"

#if HIPSHIFT_GPU_COMPILER
extern "C++" {
namespace hipshift {
inline namespace v1 {
namespace ptx {

/* The lane that shfl reads: its own, if the wanted one is out of range. In `bounds`, bits 8 to 12
 * mask the lane bits that number a segment, and bits 0 to 4 give the limit within it. */
struct source_lane {
  int lane;
  bool in_range;
};

__device__ inline source_lane checked_lane(int wanted, unsigned bounds, bool limit_is_lowest) {
  const unsigned own = lane_id(), segment = bounds >> 8 & 31;
  const int limit = static_cast<int>((own & segment) | (bounds & 31 & ~segment));
  const bool in_range = limit_is_lowest ? wanted >= limit : wanted <= limit;
  return {in_range ? wanted : static_cast<int>(own), in_range};
}

__device__ inline source_lane lane_up(unsigned distance, unsigned bounds) {
  return checked_lane(int(lane_id()) - int(distance & 31), bounds, true);
}
__device__ inline source_lane lane_down(unsigned distance, unsigned bounds) {
  return checked_lane(int(lane_id() + (distance & 31)), bounds, false);
}
__device__ inline source_lane lane_bfly(unsigned flipped, unsigned bounds) {
  return checked_lane(int(lane_id() ^ (flipped & 31)), bounds, false);
}
__device__ inline source_lane lane_idx(unsigned index, unsigned bounds) {
  const unsigned segment = bounds >> 8 & 31;
  return checked_lane(int((lane_id() & segment) | (index & 31 & ~segment)), bounds, false);
}

/* match.all: the mask if all its lanes hold the same value, and else 0. */
template <class T> __device__ inline unsigned lanes_if_equal(unsigned mask, T value) {
  int same;
  return match_all_sync(mask, value, &same);
}

} // namespace ptx
} // namespace v1
} // namespace hipshift
}
#endif
#endif
