// Finds and runs hipcc. No shell of ours is involved.
#pragma once

#include "core/llvm.h"

namespace hipshift {

struct Unit {
  std::string path;
  bool isC = false;
  std::vector<std::string> flags;
};

struct Compiled {
  bool succeeded;
  std::string log;
};

struct Hipcc {
  /// `command` is what --hipcc gave, or empty. The error says how to get hipcc.
  static Expected<Hipcc> find(StringRef command);

  /// Compiles to an object, and throws that away. Fails only if hipcc can't be started.
  Expected<Compiled> compile(const Unit &unit) const;

  std::vector<std::string> command;
  std::vector<std::string> architectures{"gfx90a"};
  std::vector<std::string> flags; ///< The user's; they come last, and so win.
};

} // namespace hipshift
