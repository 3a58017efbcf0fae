// Runs another program, and sees to it that nothing of it outlives a time limit or Ctrl-C.
#pragma once

#include "core/llvm.h"

#include <functional>

namespace hipshift {

struct Command {
  std::vector<std::string> words;       ///< The first is the program's path.
  std::vector<std::string> environment; ///< NAME=VALUE, on top of ours.
  unsigned seconds = 0;                 ///< The time limit; 0 for none.
  /// If set, this gets what the program prints, as it comes.
  std::function<void(StringRef)> onOutput;
  /// It prints to our own streams, and Finished gets none of that.
  bool sharesStreams = false;
  std::string outputFile; ///< With sharesStreams, its standard output goes here if this is set.
};

struct Finished {
  int status = 0; ///< As a shell gives it: 128 and the number for a signal.
  bool timedOut = false;
  uint64_t peakBytes = 0; ///< Of the largest process.
  std::string output, errors;
};

/// Fails if the program can't be started, or if we were told to stop.
Expected<Finished> runProcess(const Command &command);

/// While one lives, a signal that would end the program makes runProcess fail instead, so that its
/// callers clean up.
class DeferSignals {
public:
  DeferSignals();
  DeferSignals(const DeferSignals &) = delete;
  ~DeferSignals();
};

/// Ends the program by the signal that was deferred, if there was one.
void raiseDeferredSignal();

} // namespace hipshift
