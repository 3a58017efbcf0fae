// What the user can choose about a check, beyond the compiler and its flags.
#pragma once

#include "report/outcome.h"

#include <functional>

namespace hipshift {

struct CheckSettings {
  Depth depth = Depth::Compile;
  unsigned seconds = 600; ///< The time limit of each command, or 0 for none.
  std::vector<std::string> launcher;
  std::string cacheFolder; ///< If it is empty, there is no cache.
  bool precompiles = true;
  /// A baseline needs the errors that lie behind a missing header, which take more runs to find.
  bool findsHiddenErrors = false;
  Shard shard;
  std::string changedSince; ///< A git revision, or empty.
  /// Every unit's result depends on these files, such as hipshift.toml and maps.
  std::vector<std::string> commonInputs;
  /// If set, it is told of each command and each use of the cache, from any thread.
  std::function<void(const std::string &line)> trace;
};

} // namespace hipshift
