// What a file's functions and macros do that matters to their callers in other files.
#pragma once

#include "index/regions.h"
#include "index/thread_values.h"

namespace hipshift {

enum Effect : uint16_t {
  /// All the threads of the block meet in it.
  EffectBarrier = 1,
  /// It has a shuffle or a vote whose mask is fixed, and so can't fit the caller's branch.
  EffectExchange = 2,
  /// It tries a lock once, and returns the outcome.
  EffectTriesLock = 4,
  /// It reads a flag once, and returns what it found.
  EffectReadsFlag = 8,
  /// It waits until a flag changes.
  EffectWaitsForFlag = 16,
  /// Each call may return another value, as a random number generator's does.
  EffectDraws = 32,
  /// It has a shuffle or a vote of any kind, so its result may be the same for a whole warp.
  EffectAgrees = 64,
  /// Its barrier counts threads in memory, as a named one, cuda::barrier or a pipeline does.
  EffectCountsThreads = 128,
  /// It has one of PTX's barriers for a part of the block.
  EffectNamedBarrier = 256
};

struct Call {
  std::string callee;
  Crowd crowd; ///< The largest of all its calls in one function.
};

struct FunctionEffects {
  std::string name;
  uint16_t own = 0;       ///< What its own text does.
  uint16_t inherited = 0; ///< The effects that it has if one of its callees has them.
  bool mayRunOnDevice = false;
  bool isKernel = false;
  std::vector<Call> calls;
};

/// The effect of the name or the asm text at this token, if it is CUDA's or the C library's.
uint16_t builtinEffectAt(TokenId id, ThreadValues &threads);

/// Gives the functions that may run on a device, and the short ones and macros with an effect.
std::vector<FunctionEffects> gatherFunctionEffects(KnownValues &values, const Regions &regions);

} // namespace hipshift
