// hipshift support header (MIT licence): splitting a group at run time. Part of groups.h.
#ifndef HIPSHIFT_V1_GROUP_PARTITIONS_H
#define HIPSHIFT_V1_GROUP_PARTITIONS_H

#include "group_tiles.h"

#if HIPSHIFT_GPU_COMPILER && !HIPSHIFT_NVIDIA
extern "C++" {
namespace hipshift {
inline namespace v1 {
namespace detail {

// The caller's part when a group is cut into runs of `size` ranks; the last may be shorter.
HIPSHIFT_DETAIL_LANE groups::coalesced_group cut_group(const groups::thread_group &parent,
                                                       unsigned size) {
  // CUDA traps on these too.
  if (size == 0 || size > warp_size || (size & (size - 1)) != 0)
    __builtin_trap();
  const unsigned rank = static_cast<unsigned>(parent.thread_rank()), first = rank & -size;
  const unsigned total = static_cast<unsigned>(parent.size());
  const unsigned count = total - first < size ? total - first : size;
  const unsigned lanes = group_access::members(parent);
  const unsigned members = lanes == 0 ? ~0U >> (32 - count) << first % warp_size
                                      : lanes & (~0U << lane_of_rank(lanes, first)) &
                                            (~0U >> (31 - lane_of_rank(lanes, first + count - 1)));
  return group_access::make<groups::coalesced_group>(members, rank / size,
                                                     (total + size - 1) / size);
}

template <class Group> HIPSHIFT_DETAIL_LANE unsigned members_in_warp(const Group &group) {
  static_assert(std::is_same<decltype(group.ballot(0)), unsigned>::value,
                "only a group within a warp can be partitioned by value");
  return group_access::members(group);
}

} // namespace detail

namespace groups {

// The size must be a power of two, at most 32.
HIPSHIFT_DETAIL_LANE thread_group tiled_partition(const thread_group &parent, unsigned size) {
  return detail::cut_group(parent, size);
}
HIPSHIFT_DETAIL_LANE coalesced_group tiled_partition(const coalesced_group &parent, unsigned size) {
  return detail::cut_group(parent, size);
}

// If there are two parts, the one that voted false has rank 0.
template <class Group>
HIPSHIFT_DETAIL_LANE coalesced_group binary_partition(const Group &parent, bool vote) {
  const unsigned lanes = detail::members_in_warp(parent), ayes = ballot_sync(lanes, vote);
  const bool split = ayes != 0 && ayes != lanes;
  return detail::group_access::make<coalesced_group>(vote ? ayes : lanes & ~ayes, split && vote,
                                                     split ? 2U : 1U);
}

// The parts are ranked by their first lanes.
template <class Group, class Label>
HIPSHIFT_DETAIL_LANE coalesced_group labeled_partition(const Group &parent, Label label) {
  const unsigned lanes = detail::members_in_warp(parent);
  const detail::group_value<Label> converted = label;
  const unsigned members = detail::own_warp(detail::match_in_wave(converted)) & lanes;
  const unsigned leader = detail::lowest_lane(members);
  const unsigned leaders = ballot_sync(lanes, lane_id() == leader);
  return detail::group_access::make<coalesced_group>(
      members, __popc(leaders & ((1U << leader) - 1)), __popc(leaders));
}
template <class Group>
HIPSHIFT_DETAIL_LANE coalesced_group labeled_partition(const Group &parent, bool label) {
  return groups::binary_partition(parent, label);
}

} // namespace groups
} // namespace v1
} // namespace hipshift
}
#endif

#endif
