// Finds hipcc, and words its commands. No shell of ours is involved.
#pragma once

#include "check/settings.h"

namespace hipshift {

struct Unit {
  std::string path;
  bool isC = false;
  std::vector<std::string> flags;
  /// The project's files that it is known to reach, itself too.
  std::vector<std::string> sources;
};

struct Hipcc {
  /// `command` is what --hipcc gave, or empty. The error says how to get hipcc.
  static Expected<Hipcc> find(StringRef command);

  /// Less the launcher and the output.
  std::vector<std::string> compileWords(const Unit &unit, ArrayRef<std::string> gpus) const;
  /// `inputs` are objects and flags.
  std::vector<std::string> linkWords(ArrayRef<std::string> inputs) const;

  std::vector<std::string> command;
  std::vector<std::string> architectures{"gfx90a"};
  std::vector<std::string> flags; ///< The user's; they come last, and so win.
  CheckSettings settings;
};

/// Splits a command as a shell would, and gives its program's path. Empty if there is none such.
std::vector<std::string> findCommand(StringRef command);

} // namespace hipshift
