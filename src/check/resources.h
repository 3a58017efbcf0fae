// How much of the machine is ours, and how many compilers fit in it.
#pragma once

#include "core/llvm.h"

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>

namespace hipshift {

/// The least that the machine and our control groups have left. `root` has proc/ and sys/.
uint64_t freeMemory(StringRef root = "/");

/// The cores that our control groups' quotas come to, rounded up; nothing if there is no quota.
std::optional<unsigned> coreQuota(StringRef root = "/");

/// Lets jobs start while there is memory for them, judged by the largest of the last few. One job
/// may always run.
class MemoryGate {
public:
  explicit MemoryGate(std::function<uint64_t()> measure = [] { return freeMemory(); })
      : measure(std::move(measure)), budget(this->measure()) {}

  /// Waits for room; with `alone`, until no other job runs, and keeps it so until leave().
  void enter(bool alone);
  /// Takes the most memory that the job held.
  void leave(uint64_t peakBytes);
  /// Whether enter(false) would return at once.
  bool hasRoom();

private:
  bool fits() const;

  std::function<uint64_t()> measure;
  const uint64_t budget;
  std::mutex mutex;
  std::condition_variable changed;
  std::deque<uint64_t> peaks;
  unsigned running = 0;
  unsigned loners = 0; ///< Waiting or running.
  bool lonerRuns = false;
};

} // namespace hipshift
