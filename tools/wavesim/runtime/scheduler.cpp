#include "scheduler.h"

#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sys/mman.h>
#include <vector>

extern "C" {
alignas(256) char wave_dynamic_shared[wavesim::MaxSharedBytes];
// The linker defines these if the program has a shared variable.
extern char __start_wave_static_shared[] __attribute__((weak));
extern char __stop_wave_static_shared[] __attribute__((weak));

void wave_switch(void **save, void *load);
}

asm(".pushsection .text;"
    "wave_switch: push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15;"
    "mov %rsp, (%rdi); mov %rsi, %rsp;"
    "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp; ret;"
    ".popsection");

namespace wavesim {
namespace {

// Where a thread waits. The program's own meeting points count up from 0, and the lowest runs.
constexpr int Ready = -2, Exchange = -1;
constexpr int BlockBarrier = INT_MAX - 2, GridBarrier = INT_MAX - 1, Done = INT_MAX;

constexpr int SavedRegisters = 6;
constexpr size_t StackBytes = (256 << 10) + 320; // no power of two, which would thrash the cache
constexpr size_t MaxResidentThreads = 16 << 10;
constexpr int MeetingsPerTurn = 1000; // so that a wave that spins on another's flag gets it
constexpr int Garbage = 0xa5;         // what shared memory holds when a block starts

struct Thread {
  void *stack;
  int site;
  u32 offer;
};

struct Block {
  Extent index;
  std::vector<Thread> threads;
  std::vector<char> staticShared, dynamicShared; // while another block runs
};

Launch launch;
Block *block;
u32 rank, lanes;
Meeting meeting;
int turnLeft;
void *schedulerStack;

char *stacks() {
  static void *const memory = mmap(nullptr, MaxResidentThreads * StackBytes, PROT_READ | PROT_WRITE,
                                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED)
    fail("no memory for the threads' stacks");
  return static_cast<char *>(memory);
}

bool isWithin(const void *address, const char *begin, const char *end) {
  return address >= begin && address < end;
}

void waitAt(int site) {
  Thread &thread = block->threads[rank];
  thread.site = site;
  wave_switch(&thread.stack, schedulerStack);
}

void threadMain() {
  launch.kernel(launch.arguments);
  exitThread();
}

int earliestSite(const Block &of, size_t first, size_t end) {
  int site = Done;
  for (size_t t = first; t < end; ++t)
    site = std::min(site, of.threads[t].site);
  return site;
}

int earliestSite(const Block &of) { return earliestSite(of, 0, of.threads.size()); }

void release(Block &of, int barrier) {
  for (Thread &thread : of.threads)
    if (thread.site == barrier)
      thread.site = Ready;
}

// Runs a wave until its turn is over, or each of its lanes is at a barrier or done.
void runWave(u32 first, u32 end) {
  for (turnLeft = MeetingsPerTurn; turnLeft > 0; --turnLeft) {
    const int site = earliestSite(*block, first, end);
    if (site >= BlockBarrier)
      return;
    meeting.active = 0;
    for (u32 t = first; t < end; ++t)
      if (block->threads[t].site == site) {
        meeting.active |= u64(1) << (t - first);
        meeting.offers[t - first] = block->threads[t].offer;
      }
    for (rank = first; rank < end; ++rank)
      if (meeting.has(int(rank - first)))
        wave_switch(&schedulerStack, block->threads[rank].stack);
  }
}

// Gives each wave of a block one turn.
void step(Block &next) {
  block = &next;
  const u32 count = next.threads.size();
  for (u32 first = 0; first < count; first += lanes)
    runWave(first, std::min(first + lanes, count));
  if (earliestSite(next) == BlockBarrier)
    release(next, BlockBarrier);
}

// `slot` says which of the blocks that run at once this is.
Block startBlock(size_t number, size_t slot) {
  const size_t count = launch.block[0] * launch.block[1] * launch.block[2];
  if ((slot + 1) * count > MaxResidentThreads)
    fail("too many threads for a cooperative launch");
  Block result;
  result.index = {u32(number % launch.grid[0]), u32(number / launch.grid[0] % launch.grid[1]),
                  u32(number / launch.grid[0] / launch.grid[1])};
  result.threads.reserve(count);
  for (size_t t = slot * count; t < (slot + 1) * count; ++t) {
    void **returnAddress = reinterpret_cast<void **>(stacks() + (t + 1) * StackBytes) - 2;
    *returnAddress = reinterpret_cast<void *>(threadMain);
    result.threads.push_back({static_cast<void *>(returnAddress - SavedRegisters), Ready, 0});
  }
  std::fill(__start_wave_static_shared, __stop_wave_static_shared, Garbage);
  std::fill_n(wave_dynamic_shared, launch.dynamicSharedBytes, Garbage);
  return result;
}

void saveShared(Block &of) {
  of.staticShared.assign(__start_wave_static_shared, __stop_wave_static_shared);
  of.dynamicShared.assign(wave_dynamic_shared, wave_dynamic_shared + launch.dynamicSharedBytes);
}

void restoreShared(const Block &of) {
  std::copy(of.staticShared.begin(), of.staticShared.end(), __start_wave_static_shared);
  std::copy(of.dynamicShared.begin(), of.dynamicShared.end(), wave_dynamic_shared);
}

void runTogether(size_t count) {
  std::vector<Block> blocks;
  for (size_t number = 0; number < count; ++number) {
    blocks.push_back(startBlock(number, number));
    saveShared(blocks.back());
  }
  for (int site = Ready; site != Done;) {
    site = Done;
    for (Block &next : blocks) {
      restoreShared(next);
      step(next);
      saveShared(next);
      site = std::min(site, earliestSite(next));
    }
    if (site == GridBarrier)
      for (Block &next : blocks)
        release(next, GridBarrier);
  }
}

void runInTurn(size_t count) {
  for (size_t number = 0; number < count; ++number) {
    Block next = startBlock(number, 0);
    while (earliestSite(next) != Done)
      step(next);
  }
  block = nullptr;
}

} // namespace

void fail(const char *what) {
  fflush(stdout);
  fprintf(stderr, "wavesim: %s\n", what);
  abort();
}

u32 waveSize() {
  static const u32 size = [] {
    const char *text = getenv("WAVESIM_LANES");
    if (!text || (strcmp(text, "32") != 0 && strcmp(text, "64") != 0))
      fail("WAVESIM_LANES must be 32 or 64");
    return text[0] == '3' ? 32 : 64;
  }();
  return size;
}

void run(const Launch &what) {
  launch = what;
  lanes = waveSize();
  const size_t count = size_t(what.grid[0]) * what.grid[1] * what.grid[2];
  if (what.cooperative)
    runTogether(count);
  else
    runInTurn(count);
}

const Launch &currentLaunch() { return launch; }
const Extent &blockIndex() { return block->index; }
u32 threadRank() { return rank; }
u32 laneId() { return rank & (lanes - 1); }

bool isShared(const void *address) {
  return isWithin(address, __start_wave_static_shared, __stop_wave_static_shared) ||
         isWithin(address, wave_dynamic_shared, wave_dynamic_shared + MaxSharedBytes);
}

bool isPrivate(const void *address) {
  return isWithin(address, stacks(), stacks() + MaxResidentThreads * StackBytes);
}

void meet(int site) { waitAt(site); }

const Meeting &exchange(u32 value) {
  block->threads[rank].offer = value;
  waitAt(Exchange);
  return meeting;
}

void giveWay() { turnLeft = 0; }
void blockBarrier() { waitAt(BlockBarrier); }

void gridBarrier() {
  if (!launch.cooperative)
    fail("a grid barrier needs a cooperative launch");
  waitAt(GridBarrier);
}

void exitThread() {
  waitAt(Done);
  __builtin_unreachable();
}

} // namespace wavesim
