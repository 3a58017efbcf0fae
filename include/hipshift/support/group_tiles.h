// hipshift support header (MIT licence): tiles whose size is known when compiling.
// Part of groups.h.
#ifndef HIPSHIFT_V1_GROUP_TILES_H
#define HIPSHIFT_V1_GROUP_TILES_H

#include "group_types.h"

#if HIPSHIFT_GPU_COMPILER && !HIPSHIFT_NVIDIA
extern "C++" {
namespace hipshift {
inline namespace v1 {
namespace detail {

constexpr unsigned max_block_size = 1024;

// A tile within a warp.
template <unsigned Size> class narrow_tile : public groups::thread_group {
public:
  static HIPSHIFT_DETAIL_LANE void sync() { syncwarp(members()); }
  static HIPSHIFT_DETAIL_LANE unsigned thread_rank() { return lane_id() % Size; }

#define HIPSHIFT_DETAIL_SHUFFLE(name, route, Operand)                                              \
  template <class Value>                                                                           \
  HIPSHIFT_DETAIL_LANE group_value<Value> name(const Value &value, Operand operand) const {        \
    const group_value<Value> converted = value;                                                    \
    return detail::shuffle<lane_route::route>(members(), converted, operand, Size);                \
  }
  HIPSHIFT_DETAIL_SHUFFLE(shfl, index, int)
  HIPSHIFT_DETAIL_SHUFFLE(shfl_up, up, unsigned)
  HIPSHIFT_DETAIL_SHUFFLE(shfl_down, down, unsigned)
  HIPSHIFT_DETAIL_SHUFFLE(shfl_xor, butterfly, unsigned)
#undef HIPSHIFT_DETAIL_SHUFFLE

  HIPSHIFT_DETAIL_LANE int any(int vote) const { return any_sync(members(), vote); }
  HIPSHIFT_DETAIL_LANE int all(int vote) const { return all_sync(members(), vote); }
  HIPSHIFT_DETAIL_LANE unsigned ballot(int vote) const {
    return ballot_sync(members(), vote) >> first_lane();
  }
  template <class Value> HIPSHIFT_DETAIL_LANE unsigned match_any(const Value &value) const {
    return v1::match_any_sync(members(), value) >> first_lane();
  }
  template <class Value>
  HIPSHIFT_DETAIL_LANE unsigned match_all(const Value &value, int &same) const {
    return v1::match_all_sync(members(), value, &same) >> first_lane();
  }

protected:
  template <class Parent>
  explicit HIPSHIFT_DETAIL_LANE narrow_tile(const Parent &)
      : thread_group(extent::lanes, Size, thread_rank(), members()) {}

private:
  static HIPSHIFT_DETAIL_LANE unsigned first_lane() { return lane_id() / Size * Size; }
  static HIPSHIFT_DETAIL_LANE unsigned members() { return ~0U >> (32 - Size) << first_lane(); }
};

// Tells each warp of a wide tile what the others have to say. In each warp, the thread for which
// `speaks` holds leaves its value; every thread then gets that of warp number `from`.
template <class Tile, class Value>
HIPSHIFT_DETAIL_LANE Value trade_between_warps(const Tile &tile, const Value &value, bool speaks,
                                               unsigned from) {
  __shared__ unsigned slots[max_block_size / warp_size][(sizeof(Value) + 3) / 4];
  const unsigned thread = groups::thread_block::thread_rank();
  if (speaks)
    __builtin_memcpy(slots[thread / warp_size], static_cast<const void *>(&value), sizeof(Value));
  tile.sync();
  Value result = value;
  const unsigned first_warp = (thread - tile.thread_rank()) / warp_size;
  __builtin_memcpy(static_cast<void *>(&result), slots[first_warp + from], sizeof(Value));
  tile.sync();
  return result;
}

// A tile of several warps.
template <unsigned Size> class wide_tile : public groups::thread_group {
public:
  HIPSHIFT_DETAIL_LANE void sync() const { wait_for_threads(arrivals(), Size); }
  static HIPSHIFT_DETAIL_LANE unsigned thread_rank() {
    return groups::thread_block::thread_rank() % Size;
  }

  // All threads must name the same source.
  template <class Value>
  HIPSHIFT_DETAIL_LANE group_value<Value> shfl(const Value &value, unsigned source) const {
    const group_value<Value> converted = value;
    return detail::trade_between_warps(*this, converted, thread_rank() == source % Size,
                                       source % Size / warp_size);
  }
  HIPSHIFT_DETAIL_LANE int any(int vote) const {
    return v1::any(detail::trade_between_warps(*this, v1::any(vote), lane_id() == 0,
                                               lane_id() % (Size / warp_size)));
  }
  HIPSHIFT_DETAIL_LANE int all(int vote) const { return !any(!vote); }

protected:
  // The first barrier lets an earlier tile of this size finish with the counter.
  template <class Parent>
  explicit HIPSHIFT_DETAIL_LANE wide_tile(const Parent &parent)
      : thread_group(extent::waves, Size, thread_rank(), 0, arrivals()) {
    parent.sync();
    if (Parent::thread_rank() % Size == 0 && !std::is_base_of<wide_tile, Parent>::value)
      *arrivals() = 0;
    parent.sync();
  }

private:
  static HIPSHIFT_DETAIL_LANE unsigned *arrivals() {
    __shared__ unsigned counters[max_block_size / Size];
    return &counters[groups::thread_block::thread_rank() / Size];
  }
};

template <unsigned Size>
using tile_base =
    typename std::conditional<(Size <= warp_size), narrow_tile<Size>, wide_tile<Size>>::type;

} // namespace detail

namespace groups {

template <unsigned Size, class Parent = void> class thread_block_tile;

template <unsigned Size> class thread_block_tile<Size, void> : public detail::tile_base<Size> {
  static_assert(Size > 0 && Size <= detail::max_block_size && (Size & (Size - 1)) == 0,
                "a tile's size must be a power of two, at most 1024");

public:
  static constexpr __host__ __device__ unsigned size() { return Size; }
  static constexpr __host__ __device__ unsigned num_threads() { return Size; }
  HIPSHIFT_DETAIL_LANE unsigned meta_group_rank() const { return meta_rank_; }
  HIPSHIFT_DETAIL_LANE unsigned meta_group_size() const { return meta_size_; }

protected:
  template <class Parent>
  HIPSHIFT_DETAIL_LANE thread_block_tile(const Parent &parent, unsigned meta_rank,
                                         unsigned meta_size)
      : detail::tile_base<Size>(parent), meta_rank_(meta_rank), meta_size_(meta_size) {}

private:
  unsigned meta_rank_, meta_size_;
  friend struct detail::group_access;
};

template <unsigned Size, class Parent> class thread_block_tile : public thread_block_tile<Size> {
  explicit HIPSHIFT_DETAIL_LANE thread_block_tile(const Parent &parent)
      : thread_block_tile<Size>(parent, Parent::thread_rank() / Size,
                                (Parent::size() + Size - 1) / Size) {}
  friend struct detail::group_access;
};

// The parent is a block or a tile. All its threads must make the call.
template <unsigned Size, class Parent>
HIPSHIFT_DETAIL_LANE thread_block_tile<Size, Parent> tiled_partition(const Parent &parent) {
  return detail::group_access::make<thread_block_tile<Size, Parent>>(parent);
}

HIPSHIFT_DETAIL_LANE thread_block_tile<1> this_thread() {
  return detail::group_access::make<thread_block_tile<1>>(this_thread_block(), 0U, 1U);
}

// CUDA 11's spellings for tiles wider than a warp.
namespace experimental {
template <unsigned CommunicationSize = 8, unsigned MaxBlockSize = 1024>
using block_tile_memory = groups::block_tile_memory<MaxBlockSize>;
using groups::this_thread_block;
using groups::tiled_partition;
} // namespace experimental

} // namespace groups
} // namespace v1
} // namespace hipshift
}
#endif

#endif
