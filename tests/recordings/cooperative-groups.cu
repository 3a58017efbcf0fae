// Every kind of group: its ranks, shuffles, votes, partitions and algorithms.
#include "notes.h"

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

struct Triple {
  short a, b, c;
};

// A sum of these depends on the order in which they are added.
__device__ float uneven(unsigned seed) { return float(pick(seed) % 16000000); }

__device__ uint3 plain(dim3 d) { return make_uint3(d.x, d.y, d.z); }

template <class Group> __device__ void place(const char *kind, const Group &group, unsigned round) {
  note(kind, "size", group.size(), round);
  note(kind, "thread_rank", group.thread_rank(), round);
  note(kind, "meta_group_rank", group.meta_group_rank(), round);
  note(kind, "meta_group_size", group.meta_group_size(), round);
}

// Through the base class: each thread reads what the next wrote.
__device__ void passAround(const char *kind, cg::thread_group group, unsigned round) {
  __shared__ unsigned board[256];
  const unsigned rank = unsigned(group.thread_rank()), first = threadInBlock() - rank;
  board[first + rank] = unsigned(pick(round));
  cg::sync(group);
  note(kind, "sync as thread_group", board[first + (rank + 1) % group.size()], round);
  group.sync();
}

template <class Group>
__device__ void algorithms(const char *kind, const Group &group, unsigned round) {
  const int value = int(pick(round) % 2001) - 1000;
  place(kind, group, round);
  note(kind, "any", group.any(threadInBlock() % 70 == 0), round);
  note(kind, "all", group.all(threadInBlock() % 70 != 0), round);
  note(kind, "shfl struct", group.shfl(Triple{short(value), 2, short(~value)}, group.size() - 1),
       round);
  note(kind, "reduce plus", cg::reduce(group, value, cg::plus<int>()), round);
  note(kind, "reduce float", cg::reduce(group, uneven(round), cg::plus<float>()), round);
  note(kind, "inclusive_scan", cg::inclusive_scan(group, value), round);
  note(kind, "inclusive_scan float", cg::inclusive_scan(group, uneven(round)), round);
  note(kind, "exclusive_scan", cg::exclusive_scan(group, value), round);
  note(kind, "exclusive_scan greater", cg::exclusive_scan(group, value + 1000, cg::greater<int>()),
       round);
  note(kind, "invoke_one_broadcast",
       cg::invoke_one_broadcast(
           group, [](int x) { return x + 1; }, int(group.meta_group_rank())),
       round);
}

template <class Group> __device__ void lanes(const char *kind, const Group &group, unsigned round) {
  algorithms(kind, group, round);
  note(kind, "shfl", group.shfl(threadIdx.x, int(pick(round) % group.size())), round);
  for (unsigned delta : {0, 1, 3, 16, 31}) {
    note(kind, "shfl_up", group.shfl_up(pick(round), delta), round * 32 + delta);
    note(kind, "shfl_down", group.shfl_down(char(pick(round)), delta), round * 32 + delta);
  }
  note(kind, "ballot", group.ballot(int(pick(round) % 2)), round);
  note(kind, "match_any", group.match_any(int(pick(round) % 3)), round);
  int same;
  note(kind, "match_all", group.match_all(threadInBlock() / 20, same), round);
  note(kind, "match_all predicate", same, round);
}

template <unsigned Size> __global__ void narrowTiles() {
  const cg::thread_block_tile<Size> tile = cg::tiled_partition<Size>(cg::this_thread_block());
  const char *kind = Size == 32 ? "tile<32>" : Size == 8 ? "tile<8>" : "tile<1>";
  lanes(kind, tile, 0);
  passAround(kind, tile, 0);
  note(kind, "shfl wraps", tile.shfl(pick(1), 37));
  note(kind, "shfl_xor", tile.shfl_xor(uneven(1), Size - 1));
}

template <unsigned Size> __global__ void wideTiles() {
  __shared__ cg::block_tile_memory<256> scratch;
  const cg::thread_block block = cg::this_thread_block(scratch);
  const char *kind = Size == 64 ? "tile<64>" : "tile<128>";
  for (unsigned round = 0; round < 2; ++round) {
    const auto tile = cg::tiled_partition<Size>(block);
    // Tiles go their own ways.
    for (unsigned turn = 0; turn <= tile.meta_group_rank() % 2; ++turn)
      algorithms(kind, tile, round * 2 + turn);
    const auto half = cg::tiled_partition<Size / 2>(tile);
    place("half of a wide tile", half, round + Size);
    note("half of a wide tile", "reduce",
         cg::reduce(half, pick(round), cg::bit_xor<unsigned long long>()), Size);
  }
}

__global__ void operators() {
  const auto tile = cg::tiled_partition<4>(cg::tiled_partition<16>(cg::this_thread_block()));
  const unsigned bits = unsigned(pick(0));
  place("nested tile", tile, 0);
  place("this_thread", cg::this_thread(), 0);
  note("operator", "less", cg::reduce(tile, int(bits), cg::less<int>()));
  note("operator", "greater", cg::reduce(tile, uneven(0), cg::greater<float>()));
  note("operator", "bit_and", cg::reduce(tile, bits, cg::bit_and<unsigned>()));
  note("operator", "bit_or", cg::reduce(tile, bits, cg::bit_or<unsigned>()));
  note("operator", "bit_xor", cg::reduce(tile, bits, cg::bit_xor<unsigned>()));
  note("operator", "lambda", cg::reduce(tile, bits, [](unsigned a, unsigned b) { return a * b; }));
  note("operator", "on threadIdx.x", cg::inclusive_scan(tile, threadIdx.x));

  __shared__ unsigned calls[24], totals[24];
  const unsigned index = threadInBlock() / 4;
  calls[index] = 0;
  tile.sync();
  cg::invoke_one(tile, [](unsigned *count) { atomicAdd(count, 1); }, &calls[index]);
  cg::reduce_store_async(tile, &totals[index], bits, cg::plus<unsigned>());
  __syncthreads();
  note("nested tile", "invoke_one", calls[index]);
  note("nested tile", "reduce_store_async", totals[index]);
}

__global__ void partitions() {
  const cg::thread_block block = cg::this_thread_block();
  const auto warp = cg::tiled_partition<32>(block);
  for (unsigned round = 0; round < 11; ++round) {
    const bool member = (someLanes(round) >> warp.thread_rank() & 1) != 0;
    warp.sync();
    if (member) {
      const cg::coalesced_group active = cg::coalesced_threads();
      lanes("coalesced_threads", active, round);
      const cg::coalesced_group four = cg::tiled_partition(active, 4);
      place("tile of coalesced", four, round);
      note("tile of coalesced", "reduce",
           cg::reduce(four, unsigned(pick(round)), cg::plus<unsigned>()), round);
      place("labeled of coalesced", cg::labeled_partition(active, int(pick(round) % 3)), round);
    }
    warp.sync();
    algorithms("binary_partition", cg::binary_partition(warp, member), round);
    algorithms("labeled_partition", cg::labeled_partition(warp, pick(round) % (round + 1) << 40),
               round);
    place("labeled by bool", cg::labeled_partition(cg::tiled_partition<8>(warp), member), round);
    place("labeled by pointer", cg::labeled_partition(warp, notes + pick(round) % 4), round);
  }
}

__global__ void dynamicTiles() {
  for (unsigned size = 1; size <= 32; size *= 2) {
    const cg::thread_group tile = cg::tiled_partition(cg::this_thread_block(), size);
    note("dynamic tile", "size", tile.size(), size);
    note("dynamic tile", "thread_rank", tile.thread_rank(), size);
    passAround("dynamic tile", tile, size);
    const cg::thread_group part = cg::tiled_partition(tile, (size + 1) / 2);
    note("dynamic tile", "of a dynamic tile", part.size() * 100 + part.thread_rank(), size);
  }
}

__device__ __align__(16) unsigned source[128];

__global__ void blockAndGrid() {
  const cg::thread_block block = cg::this_thread_block();
  const cg::grid_group grid = cg::this_grid();
  const unsigned which = unsigned(grid.block_rank());
  note("block", "size", cg::group_size(block) + block.num_threads(), which);
  note("block", "thread_rank", cg::thread_rank(block), which);
  note("block", "group_index", plain(block.group_index()), which);
  note("block", "thread_index", plain(block.thread_index()), which);
  note("block", "dim_threads", plain(block.dim_threads()), which);
  note("grid", "is_valid", grid.is_valid(), which);
  note("grid", "size", grid.size() + 1000 * grid.num_blocks(), which);
  note("grid", "thread_rank", grid.thread_rank(), which);
  note("grid", "block_index", plain(grid.block_index()), which);
  note("grid", "thread_index", plain(grid.thread_index()), which);
  note("grid", "dim_blocks", plain(grid.dim_blocks()), which);
  note("grid", "dim_threads", plain(grid.dim_threads()), which);
  passAround("block", block, which);

  if (grid.thread_rank() % 3 == 0)
    source[grid.thread_rank() / 3] = unsigned(pick(which));
  grid.sync();
  note("grid", "sync", source[127 - block.thread_rank()], which);
  grid.barrier_wait(grid.barrier_arrive());

  __shared__ __align__(16) unsigned copy[96];
  for (unsigned round = 0; round < 4; ++round) {
    copy[block.thread_rank()] = 0;
    block.barrier_wait(block.barrier_arrive());
    if (round == 0)
      cg::memcpy_async(block, copy, source, sizeof copy);
    else if (round == 1)
      cg::memcpy_async(block, copy, source + 1, 40);
    else if (round == 2)
      cg::memcpy_async(block, reinterpret_cast<char *>(copy) + 1,
                       reinterpret_cast<const char *>(source), 203);
    else
      cg::memcpy_async(block, copy, 50, source, 128);
    if (round % 2 == 0)
      cg::wait(block);
    else
      cg::wait_prior<0>(block);
    note("block", "memcpy_async", copy[95 - block.thread_rank()], which * 4 + round);
    block.sync();
  }
}

int main() {
  const dim3 block(8, 6, 2);
  narrowTiles<32><<<1, block>>>();
  narrowTiles<8><<<1, block>>>();
  narrowTiles<1><<<1, block>>>();
  wideTiles<64><<<1, dim3(16, 16)>>>();
  wideTiles<128><<<1, 256>>>();
  operators<<<1, block>>>();
  partitions<<<1, block>>>();
  dynamicTiles<<<1, 77>>>();
  if (cudaLaunchCooperativeKernel(reinterpret_cast<void *>(blockAndGrid), dim3(2, 2), block,
                                  nullptr, 0, nullptr) != cudaSuccess)
    return 1;
  printNotes();
}
