// hipshift support header (MIT licence): the groups that a launch or the flow of control makes.
// Part of groups.h.
#ifndef HIPSHIFT_V1_GROUP_TYPES_H
#define HIPSHIFT_V1_GROUP_TYPES_H

#include "warp_collectives.h"

#if HIPSHIFT_GPU_COMPILER && !HIPSHIFT_NVIDIA
extern "C++" {
namespace hipshift {
inline namespace v1 {
namespace detail {

// What a group moves when it is given a Value. HIP's threadIdx.x is an empty object, which would
// arrive as the receiver's own index.
template <class Value>
using group_value = typename std::conditional<std::is_empty<Value>::value, unsigned,
                                              typename std::remove_cv<Value>::type>::type;

// The lane of the member with this rank, found by halving.
HIPSHIFT_DETAIL_LANE unsigned lane_of_rank(unsigned members, unsigned rank) {
  unsigned lane = 0;
#pragma unroll
  for (unsigned step = 16; step > 0; step /= 2)
    if (static_cast<unsigned>(__popc(members & ((1U << (lane + step)) - 1))) <= rank)
      lane += step;
  return lane;
}

// Renumbers a mask of lanes by the members' ranks.
HIPSHIFT_DETAIL_LANE unsigned by_rank(unsigned members, unsigned lanes) {
  if (members == ~0U)
    return lanes;
  unsigned ranks = 0;
  for (lanes &= members; lanes != 0; lanes &= lanes - 1)
    ranks |= 1U << __popc(members & ((lanes & -lanes) - 1));
  return ranks;
}

// A barrier among `size` threads of a block, which fill whole waves. The hardware has none, so
// they count themselves in shared memory and wait for the next multiple of `size`.
HIPSHIFT_DETAIL_LANE void wait_for_threads(unsigned *arrivals, unsigned size) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  const unsigned here = __popcll(__ballot(1));
  unsigned before = 0;
  if (__lane_id() == 0)
    before = __hip_atomic_fetch_add(arrivals, here, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
  const unsigned round = __builtin_amdgcn_readfirstlane(before) / size;
  while (__hip_atomic_load(arrivals, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP) / size ==
         round)
    __builtin_amdgcn_s_sleep(1);
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

struct group_access;

} // namespace detail

namespace groups {

// Any group. The classes below derive from it, and answer without looking at its fields.
class thread_group {
public:
  HIPSHIFT_DETAIL_LANE unsigned long long size() const { return size_; }
  HIPSHIFT_DETAIL_LANE unsigned long long num_threads() const { return size_; }
  HIPSHIFT_DETAIL_LANE unsigned long long thread_rank() const { return rank_; }

  HIPSHIFT_DETAIL_LANE void sync() const {
    if (extent_ == extent::lanes)
      syncwarp(members_);
    else if (extent_ == extent::waves)
      detail::wait_for_threads(arrivals_, static_cast<unsigned>(size_));
    else if (extent_ == extent::block)
      __syncthreads();
    else if (extent_ == extent::grid)
      __ockl_grid_sync();
    else
      __ockl_multi_grid_sync();
  }

protected:
  enum class extent { lanes, waves, block, grid, grids };

  HIPSHIFT_DETAIL_LANE thread_group(extent kind, unsigned long long size, unsigned long long rank,
                                    unsigned members = 0, unsigned *arrivals = nullptr)
      : size_(size), rank_(rank), arrivals_(arrivals), members_(members), extent_(kind) {}

  unsigned long long size_, rank_;
  unsigned *arrivals_; // of a tile wider than a warp
  unsigned members_;   // of a group within a warp; else 0
  extent extent_;

  friend struct detail::group_access;
};

class thread_block : public thread_group {
public:
  struct arrival_token {};

  static HIPSHIFT_DETAIL_LANE void sync() { __syncthreads(); }
  HIPSHIFT_DETAIL_LANE arrival_token barrier_arrive() const { return {}; }
  HIPSHIFT_DETAIL_LANE void barrier_wait(arrival_token &&) const { sync(); }

  static HIPSHIFT_DETAIL_LANE unsigned size() { return blockDim.x * blockDim.y * blockDim.z; }
  static HIPSHIFT_DETAIL_LANE unsigned num_threads() { return size(); }
  static HIPSHIFT_DETAIL_LANE unsigned thread_rank() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  }
  static HIPSHIFT_DETAIL_LANE dim3 group_index() { return {blockIdx.x, blockIdx.y, blockIdx.z}; }
  static HIPSHIFT_DETAIL_LANE dim3 thread_index() {
    return {threadIdx.x, threadIdx.y, threadIdx.z};
  }
  static HIPSHIFT_DETAIL_LANE dim3 dim_threads() { return {blockDim.x, blockDim.y, blockDim.z}; }
  static HIPSHIFT_DETAIL_LANE dim3 group_dim() { return dim_threads(); }

private:
  HIPSHIFT_DETAIL_LANE thread_block() : thread_group(extent::block, size(), thread_rank()) {}
  friend struct detail::group_access;
};

class grid_group : public thread_group {
public:
  using arrival_token = unsigned;

  HIPSHIFT_DETAIL_LANE bool is_valid() const { return __ockl_grid_is_valid() != 0; }
  HIPSHIFT_DETAIL_LANE void sync() const { __ockl_grid_sync(); }
  HIPSHIFT_DETAIL_LANE arrival_token barrier_arrive() const { return 0; }
  HIPSHIFT_DETAIL_LANE void barrier_wait(arrival_token &&) const { sync(); }

  static HIPSHIFT_DETAIL_LANE unsigned long long num_blocks() {
    return 1ULL * gridDim.x * gridDim.y * gridDim.z;
  }
  static HIPSHIFT_DETAIL_LANE unsigned long long block_rank() {
    return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  static HIPSHIFT_DETAIL_LANE unsigned long long size() {
    return num_blocks() * thread_block::size();
  }
  static HIPSHIFT_DETAIL_LANE unsigned long long num_threads() { return size(); }
  static HIPSHIFT_DETAIL_LANE unsigned long long thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }
  static HIPSHIFT_DETAIL_LANE dim3 block_index() { return thread_block::group_index(); }
  static HIPSHIFT_DETAIL_LANE dim3 dim_blocks() { return {gridDim.x, gridDim.y, gridDim.z}; }
  static HIPSHIFT_DETAIL_LANE dim3 group_dim() { return dim_blocks(); }
  static HIPSHIFT_DETAIL_LANE dim3 dim_threads() {
    return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z};
  }
  static HIPSHIFT_DETAIL_LANE dim3 thread_index() {
    return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
            blockIdx.z * blockDim.z + threadIdx.z};
  }

private:
  HIPSHIFT_DETAIL_LANE grid_group() : thread_group(extent::grid, size(), thread_rank()) {}
  friend struct detail::group_access;
};

class multi_grid_group : public thread_group {
public:
  HIPSHIFT_DETAIL_LANE bool is_valid() const { return __ockl_multi_grid_is_valid() != 0; }
  HIPSHIFT_DETAIL_LANE unsigned num_grids() const { return __ockl_multi_grid_num_grids(); }
  HIPSHIFT_DETAIL_LANE unsigned grid_rank() const { return __ockl_multi_grid_grid_rank(); }

private:
  HIPSHIFT_DETAIL_LANE multi_grid_group()
      : thread_group(extent::grids, __ockl_multi_grid_size(), __ockl_multi_grid_thread_rank()) {}
  friend struct detail::group_access;
};

// Any set of lanes of one warp. Sources, and the bits of the masks it returns, are ranks.
class coalesced_group : public thread_group {
public:
  HIPSHIFT_DETAIL_LANE void sync() const { syncwarp(members_); }
  HIPSHIFT_DETAIL_LANE unsigned size() const { return static_cast<unsigned>(size_); }
  HIPSHIFT_DETAIL_LANE unsigned num_threads() const { return size(); }
  HIPSHIFT_DETAIL_LANE unsigned thread_rank() const { return static_cast<unsigned>(rank_); }
  HIPSHIFT_DETAIL_LANE unsigned meta_group_rank() const { return meta_rank_; }
  HIPSHIFT_DETAIL_LANE unsigned meta_group_size() const { return meta_size_; }

  template <class Value>
  HIPSHIFT_DETAIL_LANE detail::group_value<Value> shfl(const Value &value, int source) const {
    const detail::group_value<Value> converted = value;
    const unsigned lane =
        source == 0 ? detail::lowest_lane(members_) : detail::lane_of_rank(members_, source & 31);
    return detail::read_lane(members_, converted, lane);
  }
  template <class Value>
  HIPSHIFT_DETAIL_LANE detail::group_value<Value> shfl_up(const Value &value, int delta) const {
    const unsigned rank = thread_rank(), step = delta;
    return shfl(value, step <= rank ? rank - step : rank);
  }
  template <class Value>
  HIPSHIFT_DETAIL_LANE detail::group_value<Value> shfl_down(const Value &value,
                                                            unsigned delta) const {
    const unsigned rank = thread_rank();
    return shfl(value, delta < size() - rank ? rank + delta : rank);
  }

  HIPSHIFT_DETAIL_LANE int any(int vote) const { return any_sync(members_, vote); }
  HIPSHIFT_DETAIL_LANE int all(int vote) const { return all_sync(members_, vote); }
  HIPSHIFT_DETAIL_LANE unsigned ballot(int vote) const {
    return detail::by_rank(members_, ballot_sync(members_, vote));
  }
  template <class Value> HIPSHIFT_DETAIL_LANE unsigned match_any(const Value &value) const {
    return detail::by_rank(members_, v1::match_any_sync(members_, value));
  }
  template <class Value>
  HIPSHIFT_DETAIL_LANE unsigned match_all(const Value &value, int &same) const {
    return detail::by_rank(members_, v1::match_all_sync(members_, value, &same));
  }

private:
  HIPSHIFT_DETAIL_LANE coalesced_group(unsigned members, unsigned meta_rank, unsigned meta_size)
      : thread_group(extent::lanes, __popc(members), __popc(members & lanemask_lt()), members),
        meta_rank_(meta_rank), meta_size_(meta_size) {}

  unsigned meta_rank_, meta_size_;
  friend struct detail::group_access;
};

} // namespace groups

namespace detail {
struct group_access {
  template <class Group, class... Arguments>
  static HIPSHIFT_DETAIL_LANE Group make(Arguments... arguments) {
    return Group(arguments...);
  }
  static HIPSHIFT_DETAIL_LANE unsigned members(const groups::thread_group &group) {
    return group.members_;
  }
};
} // namespace detail

namespace groups {

// CUDA's scratch space for tiles wider than a warp. Here such a tile brings its own.
template <unsigned MaxBlockSize = 1024> struct block_tile_memory {};

HIPSHIFT_DETAIL_LANE thread_block this_thread_block() {
  return detail::group_access::make<thread_block>();
}
template <unsigned MaxBlockSize>
HIPSHIFT_DETAIL_LANE thread_block this_thread_block(block_tile_memory<MaxBlockSize> &) {
  return this_thread_block();
}
HIPSHIFT_DETAIL_LANE grid_group this_grid() { return detail::group_access::make<grid_group>(); }
HIPSHIFT_DETAIL_LANE multi_grid_group this_multi_grid() {
  return detail::group_access::make<multi_grid_group>();
}
HIPSHIFT_DETAIL_LANE coalesced_group coalesced_threads() {
  return detail::group_access::make<coalesced_group>(activemask(), 0U, 1U);
}

template <class Group> HIPSHIFT_DETAIL_LANE void sync(const Group &group) { group.sync(); }
template <class Group> HIPSHIFT_DETAIL_LANE void synchronize(const Group &group) { group.sync(); }
template <class Group>
HIPSHIFT_DETAIL_LANE auto thread_rank(const Group &group) -> decltype(group.thread_rank()) {
  return group.thread_rank();
}
template <class Group>
HIPSHIFT_DETAIL_LANE auto group_size(const Group &group) -> decltype(group.size()) {
  return group.size();
}

} // namespace groups
} // namespace v1
} // namespace hipshift
}
#endif

#endif
