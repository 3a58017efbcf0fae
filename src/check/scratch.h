// A temporary folder whose name is the same from run to run, as compiler caches need.
#pragma once

#include "core/llvm.h"

namespace hipshift {

class Scratch {
public:
  /// Takes the first folder that no other run holds, and clears what a killed one left in it.
  static Expected<Scratch> take();
  Scratch(Scratch &&other) noexcept
      : path(std::exchange(other.path, {})), lock(std::exchange(other.lock, -1)) {}
  ~Scratch();

  std::string path;

private:
  Scratch(std::string path, int lock) : path(std::move(path)), lock(lock) {}
  int lock;
};

} // namespace hipshift
