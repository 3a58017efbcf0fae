// What the file system says of a file, by which a change shows without the file being read.
#pragma once

#include "core/llvm.h"

#include <chrono>

namespace hipshift {

/// All zero if there is no such file. That of a folder says only that it is one.
struct Stamp {
  uint64_t mode = 0, device = 0, inode = 0, size = 0;
  int64_t modified = 0;
  int64_t changed = 0; ///< In nanoseconds. No program can set it back.

  static Stamp of(const std::string &path, bool followLinks = true);

  bool exists() const { return mode != 0; }
  /// Whether any change to the file after that moment is sure to give it another stamp. The
  /// clock of a file system moves in steps, and two changes within one step look alike.
  bool wasSettledAt(std::chrono::system_clock::time_point moment) const;
};

} // namespace hipshift
