// CUB's warp-wide algorithms, and the block-wide ones in blocks that are not one row of whole
// waves.
#include "notes.h"

#include <cub/cub.cuh>

// Composes x -> a * x + b with another such map: associative, but not commutative.
struct Map {
  unsigned a, b;
};
struct Compose {
  __device__ Map operator()(Map f, Map g) const { return {f.a * g.a, f.b * g.a + g.b}; }
};
struct Less {
  __device__ bool operator()(int a, int b) const { return a < b; }
};

// A sum of these depends on the order in which they are added.
__device__ float uneven(unsigned seed) { return float(pick(seed) % 16000000); }

template <int Threads> __global__ void reduceAndScan() {
  const char *kind = Threads == 32 ? "warp of 32:" : Threads == 8 ? "warp of 8:" : "warp of 11:";
  if (threadIdx.x % 32 >= (Threads == 11 ? 11 : 32))
    return;
  const unsigned rank = threadIdx.x % 32 % Threads, warp = threadIdx.x / 8 - rank / 8;
  const Map map = {unsigned(pick(1)) | 1, unsigned(pick(2))}, start = {3, 5};
  const bool flag = pick(3) % 4 == 0;

  __shared__ typename cub::WarpReduce<float, Threads>::TempStorage floatSpace[12][4];
  __shared__ typename cub::WarpReduce<Map, Threads>::TempStorage mapSpace[12][4];
  const auto floats = [&](int use) {
    return cub::WarpReduce<float, Threads>(floatSpace[warp][use]);
  };
  const auto maps = [&](int use) { return cub::WarpReduce<Map, Threads>(mapSpace[warp][use]); };
  const float sum = floats(0).Sum(uneven(0)), partSum = floats(1).Sum(uneven(0), 5);
  const float heads = floats(2).HeadSegmentedSum(uneven(0), flag);
  const float tails = floats(3).TailSegmentedSum(uneven(0), flag);
  const Map all = maps(0).Reduce(map, Compose()), part = maps(1).Reduce(map, Compose(), 7);
  const Map headMaps = maps(2).HeadSegmentedReduce(map, flag, Compose());
  const Map tailMaps = maps(3).TailSegmentedReduce(map, flag, Compose());
  if (rank == 0) {
    note(kind, "Sum", sum);
    note(kind, "Sum of some", partSum);
    note(kind, "Reduce", all);
    note(kind, "Reduce of some", part);
    note(kind, "TailSegmentedSum", tails);
    note(kind, "TailSegmentedReduce", tailMaps);
  }
  if (rank == 0 || flag) {
    note(kind, "HeadSegmentedSum", heads);
    note(kind, "HeadSegmentedReduce", headMaps);
  }

  __shared__ typename cub::WarpScan<float, Threads>::TempStorage sumSpace[12][4];
  __shared__ typename cub::WarpScan<Map, Threads>::TempStorage scanSpace[12][11];
  const auto sums = [&](int use) { return cub::WarpScan<float, Threads>(sumSpace[warp][use]); };
  const auto scan = [&](int use) { return cub::WarpScan<Map, Threads>(scanSpace[warp][use]); };
  float s[6];
  sums(0).InclusiveSum(uneven(0), s[0]);
  sums(1).InclusiveSum(uneven(1), s[1], s[2]);
  sums(2).ExclusiveSum(uneven(0), s[3]);
  sums(3).ExclusiveSum(uneven(1), s[4], s[5]);
  note(kind, "InclusiveSum and ExclusiveSum", s);
  Map in[3], seeded[3], ex[3], out[3], both[4];
  scan(0).InclusiveScan(map, in[0], Compose());
  scan(1).InclusiveScan(map, in[1], Compose(), in[2]);
  note(kind, "InclusiveScan", in);
  scan(2).InclusiveScan(map, seeded[0], start, Compose());
  scan(3).InclusiveScan(map, seeded[1], start, Compose(), seeded[2]);
  note(kind, "InclusiveScan from a start", seeded);
  scan(4).ExclusiveScan(map, ex[0], Compose());
  scan(5).ExclusiveScan(map, ex[1], Compose(), ex[2]);
  scan(6).ExclusiveScan(map, out[0], start, Compose());
  scan(7).ExclusiveScan(map, out[1], start, Compose(), out[2]);
  note(kind, "ExclusiveScan from a start", out);
  scan(8).Scan(map, both[0], both[1], Compose());
  scan(9).Scan(map, both[2], both[3], start, Compose());
  if (rank == 0) // not defined
    ex[0] = ex[1] = both[1] = start;
  note(kind, "ExclusiveScan", ex);
  note(kind, "Scan", both);
  note(kind, "Broadcast", scan(10).Broadcast(map, 6));
}

__global__ void lanes() {
  const Map map = {unsigned(pick(1)), unsigned(pick(2))};
  note("lanes:", "ShuffleIndex", cub::ShuffleIndex<32>(map, int(pick(3) % 32), ~0U));
  note("lanes:", "ShuffleIndex of 8", cub::ShuffleIndex<8>(map, 3, ~0U));
  note("lanes:", "ShuffleUp", cub::ShuffleUp<32>(map, 2, 5, ~0U));
  note("lanes:", "ShuffleUp of 8", cub::ShuffleUp<8>(map, 2, 0, ~0U));
  note("lanes:", "ShuffleDown", cub::ShuffleDown<32>(map, 2, 20, ~0U));
  note("lanes:", "ShuffleDown of 8", cub::ShuffleDown<8>(map, 2, 7, ~0U));
  note("lanes:", "MatchAny", cub::MatchAny<2>(unsigned(pick(3))));
  note("lanes:", "WarpMask",
       cub::WarpMask<32>(1) ^ cub::WarpMask<8>(threadIdx.x % 4) ^ cub::WarpMask<11>(1));
}

__device__ int data[96 * 3], stored[96 * 3];

// Notes what the block has stored, and clears it.
__device__ void noteStored(const char *subject, const char *operation) {
  __syncthreads();
  for (unsigned i = threadInBlock(); i < 96 * 3; i += blockDim.x * blockDim.y) {
    note(subject, operation, stored[i], i);
    stored[i] = 0;
  }
  __syncthreads();
}

__global__ void fill() { data[threadIdx.x] = int(pick(0) % 1000); }

__global__ void warpMoves() {
  const unsigned warp = threadIdx.x / 32;
  using Load = cub::WarpLoad<int, 3, cub::WARP_LOAD_TRANSPOSE>;
  using Store = cub::WarpStore<int, 3, cub::WARP_STORE_STRIPED>;
  using Exchange = cub::WarpExchange<int, 3>;
  using Sort = cub::WarpMergeSort<int, 3>;
  __shared__ Load::TempStorage load[3];
  __shared__ Store::TempStorage store[3];
  __shared__ Exchange::TempStorage exchange[3][2];
  __shared__ Sort::TempStorage sort[3];
  int items[3], moved[3];
  Load(load[warp]).Load(data + warp * 96, items, 90, -1);
  note("warp:", "WarpLoad", items);
  Exchange(exchange[warp][0]).BlockedToStriped(items, moved);
  note("warp:", "WarpExchange to striped", moved);
  Exchange(exchange[warp][1]).StripedToBlocked(items, moved);
  note("warp:", "WarpExchange to blocked", moved);
  Sort(sort[warp]).Sort(items, Less());
  note("warp:", "WarpMergeSort", items);
  Store(store[warp]).Store(stored + warp * 96, items);
  noteStored("warp:", "WarpStore");
}

template <int X, int Y> __global__ void blockMoves() {
  const char *kind = Y == 1 ? "block of 96:" : "block of 32 by 2:";
  const int thread = threadInBlock();
  using Load = cub::BlockLoad<int, X, 3, cub::BLOCK_LOAD_WARP_TRANSPOSE, Y>;
  using Store = cub::BlockStore<int, X, 3, cub::BLOCK_STORE_WARP_TRANSPOSE, Y>;
  using Exchange = cub::BlockExchange<int, X, 3, false, Y>;
  using Reduce = cub::BlockReduce<int, X, cub::BLOCK_REDUCE_WARP_REDUCTIONS, Y>;
  using Scan = cub::BlockScan<int, X, cub::BLOCK_SCAN_WARP_SCANS, Y>;
  __shared__ typename Load::TempStorage load;
  __shared__ typename Store::TempStorage store;
  __shared__ typename Exchange::TempStorage exchange[3];
  __shared__ typename Reduce::TempStorage reduce;
  __shared__ typename Scan::TempStorage scan;
  int items[3], moved[3];
  cub::LoadDirectWarpStriped(thread, data, items, 170, -1);
  note(kind, "LoadDirectWarpStriped of some", items);
  cub::StoreDirectWarpStriped(thread, stored, items, 150);
  noteStored(kind, "StoreDirectWarpStriped of some");
  cub::LoadDirectWarpStriped(thread, data, items);
  note(kind, "LoadDirectWarpStriped", items);
  Exchange(exchange[0]).WarpStripedToBlocked(items, moved);
  note(kind, "WarpStripedToBlocked", moved);
  Exchange(exchange[1]).BlockedToWarpStriped(items);
  note(kind, "BlockedToWarpStriped", items);
  Exchange(exchange[2]).BlockedToStriped(items, items);
  cub::StoreDirectWarpStriped(thread, stored, items);
  noteStored(kind, "StoreDirectWarpStriped");
  Load(load).Load(data, items);
  note(kind, "BlockLoad", items);
  const int sum = Reduce(reduce).Sum(items);
  if (thread == 0)
    note(kind, "BlockReduce", sum);
  Scan(scan).ExclusiveSum(items, items);
  Store(store).Store(stored, items);
  noteStored(kind, "BlockScan and BlockStore");
}

struct RunningTotal {
  int total;
  __device__ int operator()(int tile) { return (total += tile) - tile; }
};

__global__ void oneWarpBlock() {
  using Sort = cub::BlockRadixSort<int, 32, 2>;
  using Scan = cub::BlockScan<int, 32>;
  using Reduce = cub::BlockReduce<int, 32>;
  __shared__ Sort::TempStorage sort;
  __shared__ Scan::TempStorage scan[2];
  __shared__ Reduce::TempStorage reduce;
  int items[2] = {int(pick(0)) / 256, int(pick(1)) / 256};
  const int sum = Reduce(reduce).Sum(items[0], 21);
  if (threadIdx.x == 0)
    note("block of 32:", "BlockReduce of some", sum);
  Sort(sort).Sort(items);
  note("block of 32:", "BlockRadixSort", items);
  RunningTotal running = {7};
  for (int tile = 0; tile < 2; ++tile)
    Scan(scan[tile]).ExclusiveSum(items[tile], items[tile], running);
  note("block of 32:", "BlockScan with a running total", items);
}

int main() {
  reduceAndScan<32><<<1, 96>>>();
  reduceAndScan<8><<<1, 96>>>();
  reduceAndScan<11><<<1, 96>>>();
  lanes<<<1, 96>>>();
  fill<<<1, 96 * 3>>>();
  warpMoves<<<1, 96>>>();
  blockMoves<96, 1><<<1, 96>>>();
  blockMoves<32, 2><<<1, dim3(32, 2)>>>();
  oneWarpBlock<<<1, 32>>>();
  printNotes();
}
