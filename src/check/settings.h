// What the user can choose about a check, beyond the compiler and its flags.
#pragma once

#include "core/llvm.h"

#include <functional>

namespace hipshift {

enum class Depth : uint8_t { Syntax, Compile, Link };
inline constexpr StringRef DepthNames[] = {"syntax", "compile", "link"};

/// The `index`th of `count`, from 1.
struct Shard {
  unsigned index = 1;
  unsigned count = 1;
};

struct CheckSettings {
  Depth depth = Depth::Compile;
  unsigned seconds = 600; ///< For each command; 0 for no limit.
  std::vector<std::string> launcher;
  std::string cacheFolder; ///< Empty for no cache.
  Shard shard;
  std::string changedSince; ///< A git revision, or empty.
  /// Files on which every unit's result depends: settings, maps and the like.
  std::vector<std::string> commonInputs;
  /// If set, it is told of each command and each use of the cache, from any thread.
  std::function<void(const std::string &line)> trace;
};

} // namespace hipshift
