// What the GPU's operations need, while a thread of a kernel runs.
#pragma once

#include "simulator/runtime/block.h"

namespace hipshift::simulator {

inline Thread &self() { return Block::running().thread(); }

inline u32 rankOf(const Thread &thread) {
  const Extent &size = thread.block->size;
  return thread.index[0] + size[0] * (thread.index[1] + size[1] * thread.index[2]);
}
inline u32 laneId() { return rankOf(self()) & (waveSize() - 1); }

/// Waits at the site of the operation, until no lane of the wave is at an earlier one.
inline void wait(Wait what) {
  Thread &thread = self();
  thread.place = placeOf(thread.place / WaitKinds, what);
  switchFrom(&thread);
}

/// Trades values with the lanes that are at the same operation.
inline const Meeting &exchange(u64 value) {
  self().offer = value;
  wait(ForLanes);
  return Block::running().meeting;
}

/// Gives the site that the user knows best: the innermost in the project, of this one and of the
/// calls that led to it.
int siteInProject(int site, const Thread &thread);

/// Notes a fault of the running thread. The message goes on from "thread (...) of block (...)".
void report(const char *id, int site, const std::string &message);
[[noreturn]] void stop(const char *id, int site, const std::string &message);
/// Stops at an operation for which the lanes have met.
[[noreturn]] void stopAtMeeting(const char *id, const std::string &message);

std::string shown(const Extent &index);

} // namespace hipshift::simulator
