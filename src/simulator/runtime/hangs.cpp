#include "simulator/runtime/hangs.h"

#include "simulator/runtime/memory.h"
#include "simulator/runtime/running.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/xxhash.h>

namespace hipshift::simulator {
namespace {

constexpr size_t RedZoneBytes = 128; // A function may keep values so far below the stack pointer.
constexpr size_t WavesShown = 4;

void mix(u64 &hash, const void *start, size_t size) {
  hash = hash * 31 + llvm::xxh3_64bits(llvm::ArrayRef(static_cast<const uint8_t *>(start), size));
}

/// A waiting thread has all its values on its stack.
u64 stateOf(const Blocks &blocks) {
  u64 hash = blocks.front()->grid->launch.kernel->traits.readsClock ? ticks() : 0;
  for (const auto &block : blocks) {
    mix(hash, block->shared, block->sharedBytesInUse());
    for (const Thread &thread : block->threads) {
      const char *stack = static_cast<char *>(thread.stackPointer) - RedZoneBytes;
      mix(hash, &thread, offsetof(Thread, next));
      if (thread.place != Done)
        mix(hash, stack, block->endOfStack(thread) - stack);
    }
  }
  return hash;
}

/// For example "lanes 0, 2-63".
std::string lanesIn(u64 mask) {
  std::string text = std::has_single_bit(mask) ? "lane " : "lanes ";
  while (mask) {
    const int first = std::countr_zero(mask), last = first + std::countr_one(mask >> first) - 1;
    mask &= ~u64(1) << last;
    text += std::to_string(first) + (last > first ? "-" + std::to_string(last) : "") +
            (mask ? ", " : "");
  }
  return text;
}

/// For example "lanes 1-63 at lock.cu:7, lane 0 at lock.cu:9". It is empty if all have ended.
std::string describeWave(const Block &block, size_t first) {
  std::map<std::pair<std::string, unsigned>, u64> byLine;
  for (size_t rank = first; rank < std::min(first + waveSize(), block.threads.size()); ++rank)
    if (const Thread &lane = block.threads[rank]; lane.place != Done) {
      const Site &site = siteAt(siteInProject(lane.place / WaitKinds, lane));
      byLine[{site.file, site.line}] |= u64(1) << (rank - first);
    }
  std::string text;
  for (const auto &[line, lanes] : byLine)
    text += (text.empty() ? "" : ", ") + lanesIn(lanes) + " at " + line.first + ":" +
            std::to_string(line.second);
  return text;
}

} // namespace

u64 &ticks() {
  static thread_local u64 count;
  return count;
}

bool HangWatch::goRound(const Blocks &blocks, u64 meetings) {
  meetingsSoFar += meetings;
  if (meetingsSoFar < nextLook)
    return false;
  const u64 state = stateOf(blocks);
  if (stepsLooked++ == 0)
    earlierState = state;
  else if (state == earlierState)
    return true;
  if (stepsLooked > stepsToLook)
    lookLater();
  return false;
}

bool HangWatch::isForEver() {
  u64 hash = 0;
  memory::forEach([&](const memory::Allocation &each) { mix(hash, each.start, each.size); });
  if (earlierMemory == hash)
    return true;
  stepsLooked = 1;
  if (std::exchange(earlierMemory, hash))
    lookLater();
  return false;
}

void HangWatch::lookLater() {
  nextLook = 2 * meetingsSoFar;
  stepsLooked = 0;
  stepsToLook += 32;
  earlierMemory.reset();
}

Fault describeHang(const Blocks &blocks) {
  const Block &block = **std::ranges::min_element(blocks, {}, &Block::state);
  std::string text = "threads wait for ever. In block " + shown(block.index);
  size_t waves = 0;
  for (size_t first = 0; first < block.threads.size(); first += waveSize())
    if (const std::string lanes = describeWave(block, first);
        !lanes.empty() && ++waves <= WavesShown)
      text += (waves > 1 ? "; wave " : ", wave ") + std::to_string(first / waveSize()) + " has " +
              lanes;
  if (waves > WavesShown)
    text += "; and so on";
  // The lanes that go round are at the earliest site that is no barrier.
  const Thread &spinning = *std::ranges::min_element(block.threads, {}, [](const Thread &thread) {
    return std::pair(thread.place % WaitKinds, thread.place);
  });
  return {"kernel-hang", siteAt(siteInProject(spinning.place / WaitKinds, spinning)), text, true};
}

} // namespace hipshift::simulator
