// Runs hipcc for one check: through the cache, within the memory and the time that there is.
#pragma once

#include "check/cache.h"
#include "check/precompiled.h"
#include "check/resources.h"

#include <llvm/Support/Chrono.h>

#include <atomic>
#include <memory>

namespace hipshift {

struct Compiled {
  enum class Status : uint8_t { Succeeded, Failed, TimedOut, OutOfMemory };
  Status status;
  std::string log;
  std::string object; ///< Its path, at the depth that links.
  /// It is unset if the compiler gave no list of the headers that it read.
  std::optional<Lookups> lookups;
};

/// Safe for several threads. An error means that the check can't go on.
class Compiler {
public:
  /// `hipcc` is prepared. `scratch` is for our files and the compiler's; `movable` is as for
  /// ResultCache.
  Compiler(const Hipcc &hipcc, StringRef scratch, std::vector<std::string> movable);
  ~Compiler();

  /// Tells which units are about to be compiled, so that they can share precompiled headers. No
  /// other thread may be running.
  void expect(ArrayRef<Unit> units);
  /// The log has the errors of the host's pass too, where those of a GPU's pass come first.
  Expected<Compiled> compile(const Unit &unit, ArrayRef<std::string> gpus);
  /// Finds out which files a unit reads. This only preprocesses it.
  Expected<Compiled> list(const Unit &unit);
  /// Links are not cached: what libraries they read is not known.
  Expected<Compiled> link(ArrayRef<std::string> inputs);

private:
  using Words = std::vector<std::string>;

  std::string keyOf(ArrayRef<std::string> words, const Unit &unit);
  Expected<std::optional<Compiled>> recall(StringRef key);
  /// Gives the cached result, or else what `produce` gives, which it then caches.
  Expected<Compiled> throughCache(StringRef key, const Unit &unit,
                                  llvm::function_ref<Expected<Compiled>()> produce);
  Expected<Compiled> compileAllPasses(const Words &words, const Unit &unit,
                                      const Precompiled *ready);
  Expected<Compiled> compileOnce(StringRef verb, const Words &words, const Precompiled *ready);
  Expected<Compiled> runListing(StringRef verb, Words words, StringRef output,
                                std::set<std::string> knownHeaders = {});
  Expected<Compiled> run(StringRef verb, Words words, ArrayRef<std::string> environment = {});
  std::string temporary(StringRef ending);
  void trace(StringRef verb, ArrayRef<std::string> words) const;

  const Hipcc &hipcc;
  const std::string scratch;
  std::optional<ResultCache> cache;
  /// All that bears on a result, other than the command and the files that it reads.
  std::string identity;
  std::optional<Precompiler> precompiler;
  /// A file is hashed once in a run, so one that is edited later than this must not be vouched for.
  const llvm::sys::TimePoint<> started = std::chrono::system_clock::now();
  MemoryGate gate;
  std::atomic<unsigned> temporaries = 0;
};

} // namespace hipshift
