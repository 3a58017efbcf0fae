// Runs a compiled kernel.
#pragma once

#include "simulator/runtime/sites.h"
#include "simulator/runtime/thread.h"

#include <vector>

namespace hipshift::simulator {

constexpr u32 MaxBlockThreads = 1024;
constexpr size_t MaxSharedBytes = 64 << 10;
/// A block's shared variables lie in this much memory, with unused bytes between them.
constexpr size_t SharedAreaBytes = 256 << 10;

/// The GPU that the code was compiled for, such as "gfx942".
const std::string &gpuName();
u32 waveSize();

struct Slice {
  size_t offset, size;
};

/// What a kernel, or any function that it may call, does.
struct Traits {
  bool meets = false;      ///< Its lanes wait for each other.
  bool polls = false;      ///< It may wait in a loop for another block to write.
  bool showsOrder = false; ///< The order of its atomic operations may show in its results.
  bool prints = false;
  bool readsClock = false;
  bool drawsRandom = false;           ///< It uses rocRAND, whose numbers are not cuRAND's.
  bool followsPointers = false;       ///< It loads pointers from memory.
  std::vector<std::string> variables; ///< The device variables that it uses.
};

struct Kernel {
  std::string shownName;
  int site = 0; ///< Where it is defined.
  /// It runs one thread, or a whole block in a loop if the kernel's lanes never meet.
  void (*entry)(Thread *) = nullptr;
  Traits traits;
  std::vector<Slice> parameters;      ///< In a launch's arguments.
  std::vector<Slice> sharedVariables; ///< In a block's shared area.
  size_t staticSharedBytes = 0;       ///< As AMD's back end lays them out.
  u32 maxThreads = MaxBlockThreads;

  bool isLoop() const { return !traits.meets; }
};

/// Gets, for each byte of some memory, the site that last stored to it, or stays -1.
struct StoreLog {
  const char *start;
  std::vector<int> sites;
};

/// These only act on a kernel that was compiled to be watched.
struct Experiment {
  bool isReversed = false; ///< Blocks run backwards, and so do threads if `showsOrder`.
  u64 noiseSeed = 0;       ///< Unless it is 0, real numbers get errors in their last bits.
  u64 noisyOperands = 0;   ///< Only so many get one, so that loops still converge.
  u64 operands = 0;        ///< It counts them.
  std::vector<StoreLog> stores;
};

struct Launch {
  const Kernel *kernel;
  Extent grid, block;
  size_t dynamicSharedBytes;
  bool isCooperative;
  std::vector<const void *> arguments;
  Experiment *experiment = nullptr;
};

/// Something that a GPU would pass over, or would tell without a line.
struct Fault {
  const char *id; ///< Of a kind of finding.
  Site site;
  std::string message;
  bool stops; ///< The launch did not run to its end.
};

/// One launch runs at a time. Each site gives at most one fault.
std::vector<Fault> run(const Launch &launch);

} // namespace hipshift::simulator
