#include "simulator/runtime/block.h"

#include "simulator/runtime/memory.h"

#include <algorithm>
#include <cstring>
#include <sys/mman.h>

namespace hipshift::simulator {
namespace {

constexpr int MeetingsPerTurn = 1000; // So a wave that spins on another's flag lets that one run.
constexpr int Garbage = 0xa5;         // Shared memory holds this when a block starts.

int siteAtDepth(const Thread &thread, size_t depth) {
  return depth < thread.chain->sites.size() ? thread.chain->sites[depth] : thread.place / WaitKinds;
}

/// Two places are ordered in the innermost function that both threads are in.
bool isEarlier(const Thread &a, const Thread &b) {
  if (a.chain == b.chain || a.place == Done || b.place == Done)
    return a.place < b.place;
  size_t depth = 0;
  while (siteAtDepth(a, depth) == siteAtDepth(b, depth))
    ++depth;
  return siteAtDepth(a, depth) < siteAtDepth(b, depth);
}

Extent indexOf(u64 number, const Extent &size) {
  return {u32(number % size[0]), u32(number / size[0] % size[1]), u32(number / size[0] / size[1])};
}

} // namespace

// The addresses of shared variables fit in 32 bits, as on the GPU.
Block::Block() : BlockData{}, stacks(memory::reserve(AllStackBytes)) {
  shared = dynamicShared = memory::reserve(SharedAreaBytes, MAP_32BIT);
}

Block::~Block() {
  memory::forbid(shared, SharedAreaBytes);
  munmap(shared, SharedAreaBytes);
  munmap(stacks, AllStackBytes);
}

/// Dynamic shared memory has only the alignment that the static variables leave it on the GPU.
void Block::layOutSharedMemory() {
  const Kernel &kernel = *grid->launch.kernel;
  memory::forbid(shared, SharedAreaBytes);
  size_t end = 0;
  for (const Slice &variable : kernel.sharedVariables) {
    memory::allow(shared + variable.offset, variable.size);
    end = variable.offset + variable.size;
  }
  char *granule = shared + memory::afterGap(end);
  dynamicShared = granule + kernel.staticSharedBytes % memory::GranuleBytes;
  memory::allow(granule, dynamicShared - granule + grid->launch.dynamicSharedBytes);
}

void Block::join(Grid &to) {
  grid = &to;
  const Launch &launch = to.launch;
  size = launch.block;
  gridSize = launch.grid;
  arguments = to.arguments;
  lastReported = -1;
  isReversed =
      launch.experiment && launch.experiment->isReversed && launch.kernel->traits.showsOrder;
  layOutSharedMemory();
  threads.resize(launch.kernel->isLoop() ? 1 : size[0] * size[1] * size[2]);
  waves.clear();
  for (size_t rank = 0; rank < threads.size(); ++rank) {
    threads[rank] = {.index = indexOf(rank, size), .block = this};
    if (rank % waveSize() == 0)
      waves.push_back({.begin = &threads[rank]});
    waves.back().end = &threads[rank] + 1;
  }
  if (isReversed)
    std::ranges::reverse(waves);
}

void Block::start(u64 number) {
  index = indexOf(number, gridSize);
  const auto entry = grid->launch.kernel->entry;
  char *stack = stacks - sizeof(void *); // A function starts with a return address on the stack.
  for (Thread &each : threads) {
    each.stackPointer = stack += StackBytes;
    each.resumeAt = entry;
    each.place = Starting;
    each.chain = &noCalls;
  }
  for (Wave &wave : waves) {
    wave.state = State::Runnable;
    wave.chosen = nullptr;
  }
  memset(shared, Garbage, sharedBytesInUse());
}

/// Links the lanes that wait at the earliest place, so that each runs when the last waits again. A
/// barrier holds the whole wave, also the lanes that did not reach it.
void Block::chooseLanes(Wave &wave) {
  const Thread *earliest = wave.begin;
  for (const Thread *lane = wave.begin + 1; lane < wave.end; ++lane)
    if (isEarlier(*lane, *earliest))
      earliest = lane;
  const int place = earliest->place;
  const CallChain *chain = earliest->chain;
  if (place == Done) {
    wave.state = State::Finished;
    return;
  }
  u64 active = 0, votes = 0;
  Thread *first = &scheduler;
  const ptrdiff_t count = wave.end - wave.begin, stride = isReversed ? 1 : -1;
  for (ptrdiff_t n = isReversed ? 0 : count - 1; n >= 0 && n < count; n += stride) {
    Thread &lane = wave.begin[n];
    if (lane.place != place || lane.chain != chain)
      continue;
    active |= u64(1) << n;
    votes |= u64(lane.offer != 0) << n;
    meeting.offers[n] = lane.offer;
    lane.next = std::exchange(first, &lane);
  }
  meeting.active = active;
  meeting.votes = votes;
  wave.chosen = first;
  constexpr State AfterWait[] = {State::Runnable, State::AtBlockBarrier, State::AtGridBarrier};
  wave.state = AfterWait[place & (WaitKinds - 1)];
}

u64 Block::step() {
  current = this;
  u64 meetings = 0;
  for (Wave &wave : waves)
    for (turnLeft = MeetingsPerTurn; turnLeft > 0 && wave.state == State::Runnable; --turnLeft) {
      if (!wave.chosen) {
        chooseLanes(wave);
        if (wave.state != State::Runnable)
          break;
      }
      scheduler.next = std::exchange(wave.chosen, nullptr);
      switchFrom(&scheduler);
      ++meetings;
      if (grid->isStopped.load(std::memory_order_relaxed))
        return meetings;
    }
  if (state() == State::AtBlockBarrier)
    release(State::AtBlockBarrier);
  return meetings;
}

Block::State Block::state() const { return std::ranges::min(waves, {}, &Wave::state).state; }

void Block::release(State barrier) {
  for (Wave &wave : waves)
    if (wave.state == barrier)
      wave.state = State::Runnable;
}

void Block::abandon() {
  thread().next = &scheduler;
  switchFrom(&thread());
  __builtin_unreachable();
}

} // namespace hipshift::simulator
