// hipshift support header (MIT licence): those of CUB's block-wide algorithms that depend on the
// size of a warp, for 32-lane warps, as hipshift::cub32. Needs C++14, as hipCUB does.
#ifndef HIPSHIFT_V1_CUB_BLOCK_H
#define HIPSHIFT_V1_CUB_BLOCK_H

#include "cub_warp.h"

#if HIPSHIFT_GPU_COMPILER && !HIPSHIFT_NVIDIA
extern "C++" {
namespace hipshift {
inline namespace v1 {
namespace detail {

// Where a thread's item lies in a block's tile, if each warp holds its part in stripes.
template <int Items, int Lanes = warp_size>
HIPSHIFT_DETAIL_LANE int warp_striped_index(int thread, int item) {
  return thread / Lanes * Lanes * Items + item * Lanes + thread % Lanes;
}

// These three algorithms give each thread the same items. hipCUB transposes wrongly in a block of
// several rows, and refuses to transpose by waves unless the block is whole waves.
template <class Algorithm>
constexpr Algorithm fit_to_block(Algorithm wanted, int columns, int rows, Algorithm by_warp,
                                 Algorithm by_block, Algorithm direct) {
  if (wanted != by_warp && wanted != by_block)
    return wanted;
  if (rows > 1)
    return direct;
  return columns % 64 == 0 ? wanted : by_block;
}

} // namespace detail

namespace cub32 {

template <class T, int Items, class Iterator>
HIPSHIFT_DETAIL_LANE void LoadDirectWarpStriped(int thread, Iterator tile, T (&items)[Items]) {
#pragma unroll
  for (int i = 0; i < Items; ++i)
    items[i] = tile[detail::warp_striped_index<Items>(thread, i)];
}

template <class T, int Items, class Iterator>
HIPSHIFT_DETAIL_LANE void LoadDirectWarpStriped(int thread, Iterator tile, T (&items)[Items],
                                                int valid) {
#pragma unroll
  for (int i = 0; i < Items; ++i)
    if (detail::warp_striped_index<Items>(thread, i) < valid)
      items[i] = tile[detail::warp_striped_index<Items>(thread, i)];
}

template <class T, class Filler, int Items, class Iterator>
HIPSHIFT_DETAIL_LANE void LoadDirectWarpStriped(int thread, Iterator tile, T (&items)[Items],
                                                int valid, Filler filler) {
#pragma unroll
  for (int i = 0; i < Items; ++i)
    items[i] = filler;
  cub32::LoadDirectWarpStriped(thread, tile, items, valid);
}

template <class T, int Items, class Iterator>
HIPSHIFT_DETAIL_LANE void StoreDirectWarpStriped(int thread, Iterator tile, T (&items)[Items]) {
#pragma unroll
  for (int i = 0; i < Items; ++i)
    tile[detail::warp_striped_index<Items>(thread, i)] = items[i];
}

template <class T, int Items, class Iterator>
HIPSHIFT_DETAIL_LANE void StoreDirectWarpStriped(int thread, Iterator tile, T (&items)[Items],
                                                 int valid) {
#pragma unroll
  for (int i = 0; i < Items; ++i)
    if (detail::warp_striped_index<Items>(thread, i) < valid)
      tile[detail::warp_striped_index<Items>(thread, i)] = items[i];
}

template <class T, int DimX, int Items,
          hipcub::BlockLoadAlgorithm Algorithm = hipcub::BLOCK_LOAD_DIRECT, int DimY = 1,
          int DimZ = 1, int = 0>
using BlockLoad =
    hipcub::BlockLoad<T, DimX, Items,
                      detail::fit_to_block(Algorithm, DimX, (DimY * DimZ),
                                           hipcub::BLOCK_LOAD_WARP_TRANSPOSE,
                                           hipcub::BLOCK_LOAD_TRANSPOSE, hipcub::BLOCK_LOAD_DIRECT),
                      DimY, DimZ>;

template <class T, int DimX, int Items,
          hipcub::BlockStoreAlgorithm Algorithm = hipcub::BLOCK_STORE_DIRECT, int DimY = 1,
          int DimZ = 1, int = 0>
using BlockStore =
    hipcub::BlockStore<T, DimX, Items,
                       detail::fit_to_block(
                           Algorithm, DimX, (DimY * DimZ), hipcub::BLOCK_STORE_WARP_TRANSPOSE,
                           hipcub::BLOCK_STORE_TRANSPOSE, hipcub::BLOCK_STORE_DIRECT),
                       DimY, DimZ>;

// hipCUB's, but for the warp-striped arrangement, which becomes a scatter.
template <class T, int DimX, int Items, bool TimeSlicing = false, int DimY = 1, int DimZ = 1,
          int = 0>
class BlockExchange : public hipcub::BlockExchange<T, DimX, Items, TimeSlicing, DimY, DimZ> {
  using base = hipcub::BlockExchange<T, DimX, Items, TimeSlicing, DimY, DimZ>;
  static constexpr int lanes = DimX * DimY * DimZ < warp_size ? DimX * DimY * DimZ : warp_size;

public:
  HIPSHIFT_DETAIL_LANE BlockExchange() {}
  HIPSHIFT_DETAIL_LANE BlockExchange(typename base::TempStorage &storage) : base(storage) {}

  template <class Out>
  HIPSHIFT_DETAIL_LANE void WarpStripedToBlocked(const T (&in)[Items], Out (&out)[Items]) {
    scatter(in, out, [](int thread, int item) {
      return detail::warp_striped_index<Items, lanes>(thread, item);
    });
  }
  template <class Out>
  HIPSHIFT_DETAIL_LANE void BlockedToWarpStriped(const T (&in)[Items], Out (&out)[Items]) {
    scatter(in, out, [](int thread, int item) {
      const int in_warp = thread % lanes * Items + item;
      return (thread / lanes * lanes + in_warp % lanes) * Items + in_warp / lanes;
    });
  }
  HIPSHIFT_DETAIL_LANE void WarpStripedToBlocked(T (&items)[Items]) {
    WarpStripedToBlocked(items, items);
  }
  HIPSHIFT_DETAIL_LANE void BlockedToWarpStriped(T (&items)[Items]) {
    BlockedToWarpStriped(items, items);
  }

private:
  template <class Out, class Place>
  HIPSHIFT_DETAIL_LANE void scatter(const T (&in)[Items], Out (&out)[Items], Place place) {
    const int thread = (threadIdx.z * DimY + threadIdx.y) * DimX + threadIdx.x;
    T items[Items];
    int places[Items];
#pragma unroll
    for (int i = 0; i < Items; ++i) {
      items[i] = in[i];
      places[i] = place(thread, i);
    }
    base::ScatterToBlocked(items, out, places);
    syncwarp(); // each warp keeps to its own part of the storage, which it may now reuse
  }
};

} // namespace cub32
} // namespace v1
} // namespace hipshift
}
#endif

#endif
