// Finds blocks that will never end: those whose threads and memory come back to an earlier state.
#pragma once

#include "simulator/runtime/block.h"

#include <optional>

namespace hipshift::simulator {

using Blocks = std::vector<std::unique_ptr<Block>>;

/// It is told of each step of the same blocks. It looks at them seldom, and ever more seldom.
class HangWatch {
public:
  /// Tells whether their threads and shared memory are as they were some steps ago.
  bool goRound(const Blocks &blocks, u64 meetings);
  /// Call it each time that they go round. It tells whether all other memory came back too.
  bool isForEver();

private:
  void lookLater();

  u64 meetingsSoFar = 0, nextLook = 20'000;
  unsigned stepsLooked = 0, stepsToLook = 64;
  u64 earlierState = 0;
  std::optional<u64> earlierMemory;
};

/// Says at which lines the lanes wait.
Fault describeHang(const Blocks &blocks);

/// The time of the simulated clocks, for the calling thread.
u64 &ticks();

} // namespace hipshift::simulator
