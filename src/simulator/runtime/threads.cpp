// What a kernel's thread asks of the GPU: its place, barriers, clocks and memory. The compiler puts
// the commonest of these straight into the kernel's code.
#include "simulator/runtime/hangs.h"
#include "simulator/runtime/memory.h"
#include "simulator/runtime/running.h"

using namespace hipshift::simulator;

namespace {

/// A barrier that also combines one value from each thread of the block.
template <class Combine> int reduceBlock(int value, int identity, Combine combine) {
  int &total = Block::running().total;
  wait(ForBlock);
  total = identity;
  wait(ForBlock);
  total = combine(total, value);
  wait(ForBlock);
  return total;
}

} // namespace

extern "C" {

Thread *wave_thread() { return &self(); }

/// These bracket a call that may lead to a meeting.
void wave_enter(int site) {
  CallChain *&chain = self().chain;
  std::unique_ptr<CallChain> &callee = chain->callees[site];
  if (!callee) {
    callee = std::make_unique<CallChain>(CallChain{chain, chain->sites, {}});
    callee->sites.push_back(site);
  }
  chain = callee.get();
}
void wave_leave() { self().chain = self().chain->caller; }

u64 __ockl_get_local_size(u32 axis) { return Block::running().size[axis]; }
u64 __ockl_get_num_groups(u32 axis) { return Block::running().gridSize[axis]; }
u64 __ockl_get_group_id(u32 axis) { return Block::running().index[axis]; }
u64 __ockl_get_local_id(u32 axis) { return self().index[axis]; }
u64 __ockl_get_global_size(u32 axis) {
  return __ockl_get_num_groups(axis) * __ockl_get_local_size(axis);
}
u64 __ockl_get_global_id(u32 axis) {
  return __ockl_get_group_id(axis) * __ockl_get_local_size(axis) + __ockl_get_local_id(axis);
}

int __ockl_wgred_add_i32(int x) {
  return reduceBlock(x, 0, [](int a, int b) { return a + b; });
}
int __ockl_wgred_and_i32(int x) {
  return reduceBlock(x, -1, [](int a, int b) { return a & b; });
}
int __ockl_wgred_or_i32(int x) {
  return reduceBlock(x, 0, [](int a, int b) { return a | b; });
}
int __ockl_grid_is_valid() { return Block::running().grid->launch.isCooperative; }
void __ockl_grid_sync() {
  if (!__ockl_grid_is_valid())
    stopAtMeeting("kernel-trap", "waits for the whole grid, in a launch that is not cooperative");
  wait(ForGrid);
}

// Time passes only as a thread sleeps or looks at a clock.
void amdgcn_s_sleep(int units) {
  wait(ForLanes);
  ticks() += u64(64) * units;
  Block::running().giveWay();
}
u64 amdgcn_s_memtime() { return ticks() += 64; }
u64 amdgcn_s_memrealtime() { return amdgcn_s_memtime(); }
u64 __ockl_steadyctr_u64() { return amdgcn_s_memtime(); }
// The cycle counter has 20 bits on gfx11.
u64 wave_cycle_counter() {
  static const u64 mask = gpuName().starts_with("gfx11") ? (1 << 20) - 1 : ~u64(0);
  return amdgcn_s_memtime() & mask;
}
u32 amdgcn_s_getreg(u32) { return 0; } // Every block runs on the first compute unit.

// A CPU's loads and stores are in order already, and its compiler takes no hints.
void amdgcn_s_waitcnt(int) {}
void amdgcn_sched_barrier(int) {}
void amdgcn_s_setprio(short) {}

bool amdgcn_is_shared(const void *address) { return Block::running().isShared(address); }
bool amdgcn_is_private(const void *address) { return Block::running().isPrivate(address); }
void *__ockl_dm_alloc(size_t size) { return memory::allocate(size, 0); }
void __ockl_dm_dealloc(void *address) { memory::release(address); }
}
