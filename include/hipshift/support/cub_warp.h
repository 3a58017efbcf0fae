// hipshift support header (MIT licence): CUB's warp-wide algorithms for 32-lane warps, as
// hipshift::cub32. hipCUB's count lanes by the hardware's wave. Needs C++14, as hipCUB does.
#ifndef HIPSHIFT_V1_CUB_WARP_H
#define HIPSHIFT_V1_CUB_WARP_H

#include "warp_collectives.h"

#if HIPSHIFT_GPU_COMPILER
#if HIPSHIFT_NVIDIA
#include <cub/cub.cuh>
#else
#include <hipcub/hipcub.hpp>
#endif

extern "C++" {
namespace hipshift {
inline namespace v1 {
#if HIPSHIFT_NVIDIA

namespace cub32 = ::cub;

#else

namespace detail {
struct add_values {
  template <class T> HIPSHIFT_DETAIL_LANE T operator()(const T &a, const T &b) const {
    return a + b;
  }
};
} // namespace detail

namespace cub32 {

// Lanes

HIPSHIFT_DETAIL_LANE unsigned WarpId() {
  return ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) / warp_size;
}

template <int Threads, int = 0> __host__ __device__ inline unsigned WarpMask(unsigned warp) {
  constexpr bool shares_a_warp = Threads < warp_size && (Threads & (Threads - 1)) == 0;
  return ~0U >> (warp_size - Threads) << (shares_a_warp ? warp * Threads : 0);
}

template <int Bits, int ActiveThreads = warp_size>
HIPSHIFT_DETAIL_LANE unsigned MatchAny(unsigned label) {
  unsigned peers = ~0U >> (warp_size - ActiveThreads);
#pragma unroll
  for (int bit = 0; bit < Bits; ++bit) {
    const bool set = (label >> bit & 1) != 0;
    const unsigned lanes = ballot(set);
    peers &= set ? lanes : ~lanes;
  }
  return peers;
}

template <int Threads, class T>
HIPSHIFT_DETAIL_LANE T ShuffleIndex(const T &value, int lane, unsigned mask) {
  return detail::shuffle<detail::lane_route::index>(mask, value, lane, Threads);
}

template <int Threads, class T>
HIPSHIFT_DETAIL_LANE T ShuffleUp(const T &value, int offset, int first, unsigned mask) {
  const int rank = lane_id() % Threads;
  return cub32::ShuffleIndex<Threads>(
      value, rank - offset >= first % Threads ? rank - offset : rank, mask);
}

template <int Threads, class T>
HIPSHIFT_DETAIL_LANE T ShuffleDown(const T &value, int offset, int last, unsigned mask) {
  const int rank = lane_id() % Threads;
  return cub32::ShuffleIndex<Threads>(value, rank + offset <= last % Threads ? rank + offset : rank,
                                      mask);
}

// Reductions and scans. They combine values in the order in which CUB does, so floating-point
// sums round alike; hipCUB's do not, and misplace a warp whose size is no power of two.

template <class T, int Threads = warp_size, int = 0> class WarpReduce {
  static_assert(Threads > 0 && Threads <= warp_size, "a warp has 1 to 32 lanes");

public:
  struct TempStorage {};
  HIPSHIFT_DETAIL_LANE WarpReduce(TempStorage &) {}

  // The result is in the first lane of the warp, or of each segment.
  template <class Op> HIPSHIFT_DETAIL_LANE T Reduce(T value, Op op, int valid = Threads) {
#pragma unroll
    for (int distance = 1; distance < Threads; distance *= 2) {
      const T later = detail::shuffle<detail::lane_route::down>(~0U, value, distance, warp_size);
      if (rank() + distance < valid && rank() + distance < Threads)
        value = op(value, later);
    }
    return value;
  }
  template <class Op, class Flag>
  HIPSHIFT_DETAIL_LANE T HeadSegmentedReduce(T value, Flag head, Op op) {
    return Reduce(value, op, segment_end(ballot(head != 0) >> 1));
  }
  template <class Op, class Flag>
  HIPSHIFT_DETAIL_LANE T TailSegmentedReduce(T value, Flag tail, Op op) {
    return Reduce(value, op, segment_end(ballot(tail != 0)));
  }

  HIPSHIFT_DETAIL_LANE T Sum(T value, int valid = Threads) {
    return Reduce(value, detail::add_values(), valid);
  }
  template <class Flag> HIPSHIFT_DETAIL_LANE T HeadSegmentedSum(T value, Flag head) {
    return HeadSegmentedReduce(value, head, detail::add_values());
  }
  template <class Flag> HIPSHIFT_DETAIL_LANE T TailSegmentedSum(T value, Flag tail) {
    return TailSegmentedReduce(value, tail, detail::add_values());
  }

private:
  static HIPSHIFT_DETAIL_LANE int rank() { return lane_id() % Threads; }

  // The rank after the caller's segment, given the lanes that end one.
  static HIPSHIFT_DETAIL_LANE int segment_end(unsigned tails) {
    return rank() + detail::lowest_lane((tails | 1U << 31) >> lane_id()) + 1;
  }
};

template <class T, int Threads = warp_size, int = 0> class WarpScan {
  static_assert(Threads > 0 && Threads <= warp_size, "a warp has 1 to 32 lanes");

public:
  struct TempStorage {};
  HIPSHIFT_DETAIL_LANE WarpScan(TempStorage &) {}

  HIPSHIFT_DETAIL_LANE T Broadcast(const T &value, unsigned source) {
    return detail::read_lane(~0U, value, lane_id() - rank() + source % Threads);
  }

  template <class Op> HIPSHIFT_DETAIL_LANE void InclusiveScan(T value, T &out, Op op) {
#pragma unroll
    for (unsigned distance = 1; distance < Threads; distance *= 2) {
      const T earlier = from_below(value, distance);
      if (rank() >= distance)
        value = op(earlier, value);
    }
    out = value;
  }
  template <class Op> HIPSHIFT_DETAIL_LANE void InclusiveScan(T value, T &out, Op op, T &total) {
    InclusiveScan(value, out, op);
    total = Broadcast(out, Threads - 1);
  }
  template <class Op>
  HIPSHIFT_DETAIL_LANE void InclusiveScan(T value, T &out, T start, Op op, T &total) {
    InclusiveScan(value, out, op, total);
    out = op(start, out);
  }
  template <class Op> HIPSHIFT_DETAIL_LANE void InclusiveScan(T value, T &out, T start, Op op) {
    InclusiveScan(value, out, op);
    out = op(start, out);
  }

  // With no start value, the first lane's exclusive result means nothing.
  template <class Op> HIPSHIFT_DETAIL_LANE void Scan(T value, T &inclusive, T &exclusive, Op op) {
    InclusiveScan(value, inclusive, op);
    exclusive = from_below(inclusive, 1);
  }
  template <class Op>
  HIPSHIFT_DETAIL_LANE void Scan(T value, T &inclusive, T &exclusive, T start, Op op) {
    InclusiveScan(value, inclusive, start, op);
    exclusive = shifted(inclusive, start);
  }

  template <class Op> HIPSHIFT_DETAIL_LANE void ExclusiveScan(T value, T &out, Op op) {
    Scan(value, value, out, op);
  }
  template <class Op> HIPSHIFT_DETAIL_LANE void ExclusiveScan(T value, T &out, T start, Op op) {
    Scan(value, value, out, start, op);
  }
  template <class Op> HIPSHIFT_DETAIL_LANE void ExclusiveScan(T value, T &out, Op op, T &total) {
    InclusiveScan(value, value, op, total);
    out = from_below(value, 1);
  }
  template <class Op>
  HIPSHIFT_DETAIL_LANE void ExclusiveScan(T value, T &out, T start, Op op, T &total) {
    InclusiveScan(value, value, start, op, total);
    out = shifted(value, start);
  }

  HIPSHIFT_DETAIL_LANE void InclusiveSum(T value, T &out) {
    InclusiveScan(value, out, detail::add_values());
  }
  HIPSHIFT_DETAIL_LANE void InclusiveSum(T value, T &out, T &total) {
    InclusiveScan(value, out, detail::add_values(), total);
  }
  HIPSHIFT_DETAIL_LANE void ExclusiveSum(T value, T &out) {
    ExclusiveScan(value, out, T{}, detail::add_values());
  }
  HIPSHIFT_DETAIL_LANE void ExclusiveSum(T value, T &out, T &total) {
    ExclusiveScan(value, out, T{}, detail::add_values(), total);
  }

private:
  static HIPSHIFT_DETAIL_LANE unsigned rank() { return lane_id() % Threads; }
  static HIPSHIFT_DETAIL_LANE T from_below(const T &value, unsigned distance) {
    return detail::shuffle<detail::lane_route::up>(~0U, value, distance, warp_size);
  }
  static HIPSHIFT_DETAIL_LANE T shifted(const T &inclusive, const T &start) {
    const T previous = from_below(inclusive, 1);
    return rank() == 0 ? start : previous;
  }
};

// hipCUB's own are right once they are told the width. What follows it only tunes CUB.

enum WarpExchangeAlgorithm { WARP_EXCHANGE_SMEM, WARP_EXCHANGE_SHUFFLE };

template <class T, int Items, int Threads = warp_size, int = 0, int = 0>
using WarpExchange = hipcub::WarpExchange<T, Items, Threads>;

template <class T, int Items, hipcub::WarpLoadAlgorithm Algorithm = hipcub::WARP_LOAD_DIRECT,
          int Threads = warp_size, int = 0>
using WarpLoad = hipcub::WarpLoad<T, Items, Algorithm, Threads>;

template <class T, int Items, hipcub::WarpStoreAlgorithm Algorithm = hipcub::WARP_STORE_DIRECT,
          int Threads = warp_size, int = 0>
using WarpStore = hipcub::WarpStore<T, Items, Algorithm, Threads>;

template <class Key, int Items, int Threads = warp_size, class Value = hipcub::NullType, int = 0>
using WarpMergeSort = hipcub::WarpMergeSort<Key, Items, Threads, Value>;

} // namespace cub32

#endif
} // namespace v1
} // namespace hipshift
}
#endif

#endif
