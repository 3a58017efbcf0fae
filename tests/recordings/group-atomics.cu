// The group algorithms that end in an atomic. Each tile has its own, so order does not matter.
#include "notes.h"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda/atomic>

namespace cg = cooperative_groups;

template <unsigned Size> __global__ void update() {
  __shared__ int totals[8];
  const char *kind = Size == 16 ? "tile<16>" : "tile<64>";
  const cg::thread_block block = cg::this_thread_block();
  const auto tile = cg::tiled_partition<Size>(block);
  const cuda::atomic_ref<int, cuda::thread_scope_block> total(totals[tile.meta_group_rank()]);
  const int value = int(pick(0) % 1000);
  const auto noteTotal = [&](const char *operation) {
    block.sync();
    note(kind, operation, total.load());
    block.sync();
  };
  cg::reduce_store_async(tile, total, value, cg::less<int>());
  noteTotal("reduce_store_async");
  cg::reduce_update_async(tile, total, value, cg::plus<int>());
  noteTotal("reduce_update_async");
  note(kind, "inclusive_scan_update", cg::inclusive_scan_update(tile, total, value));
  noteTotal("total after inclusive_scan_update");
  note(kind, "exclusive_scan_update",
       cg::exclusive_scan_update(tile, total, value, cg::bit_xor<int>()));
  noteTotal("total after exclusive_scan_update");
}

int main() {
  update<16><<<1, 128>>>();
  update<64><<<1, 128>>>();
  printNotes();
}
