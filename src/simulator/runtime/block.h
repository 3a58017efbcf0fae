// Runs one block's threads, and keeps the lanes of each wave in step.
#pragma once

#include "simulator/runtime/launch.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <utility>

namespace hipshift::simulator {

/// What the blocks of a launch have in common.
struct Grid {
  const Launch &launch;
  const char *arguments;
  size_t argumentBytes;
  u64 blocks;
  std::atomic<u64> started = 0;
  std::atomic<bool> isStopped = false;
  std::mutex mutex;
  std::map<int, Fault> faults; ///< By their sites.
};

/// One chain of calls that leads from the kernel to a function. Lanes that took the same calls
/// share one of these.
struct CallChain {
  CallChain *caller = nullptr;
  std::vector<int> sites; ///< Of the calls, the kernel's first.
  std::map<int, std::unique_ptr<CallChain>> callees;
};

/// It holds stacks and shared memory, and serves for one block after another.
class Block : public BlockData {
public:
  /// A block is in the first of these states that one of its waves is in.
  enum class State { Runnable, AtBlockBarrier, AtGridBarrier, Finished };

  Block();
  Block(const Block &) = delete;
  ~Block();

  void join(Grid &grid);
  void start(u64 number);
  /// Gives each wave a turn. Returns how many meetings there were.
  u64 step();
  State state() const;
  void release(State barrier);

  /// These are for the code of a kernel.
  static Block &running() { return *current; }
  Thread &thread() {
    return threads[(static_cast<char *>(__builtin_frame_address(0)) - stacks) / StackBytes];
  }
  void giveWay() { turnLeft = 0; }
  /// Leaves the kernel's code for good. The grid must be stopped.
  [[noreturn]] void abandon();
  bool isPrivate(const void *address) const { return isWithin(address, stacks, AllStackBytes); }
  bool isShared(const void *address) const { return isWithin(address, shared, SharedAreaBytes); }

  const char *endOfStack(const Thread &thread) const {
    return stacks + (&thread - threads.data() + 1) * StackBytes;
  }
  size_t sharedBytesInUse() const {
    return dynamicShared + grid->launch.dynamicSharedBytes - shared;
  }

  Grid *grid = nullptr;
  std::vector<Thread> threads;
  int total = 0;         ///< Of a barrier that combines values.
  int lastReported = -1; ///< A site whose fault is known.

private:
  static constexpr size_t StackBytes = (256 << 10) + 320; // A power of two would thrash the cache.
  static constexpr size_t AllStackBytes = MaxBlockThreads * StackBytes;
  static inline thread_local Block *current;

  struct Wave {
    Thread *begin, *end;
    State state;
    Thread *chosen; ///< The first of the lanes that run next, or null.
  };

  static bool isWithin(const void *address, const char *start, size_t size) {
    return address >= start && address < start + size;
  }
  void chooseLanes(Wave &wave);
  void layOutSharedMemory();

  char *stacks;
  std::vector<Wave> waves;
  bool isReversed = false;
  Thread scheduler{};
  CallChain noCalls;
  int turnLeft = 0;
};

} // namespace hipshift::simulator
