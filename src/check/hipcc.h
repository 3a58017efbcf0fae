// Finds ROCm's compiler, which is hipcc or amdclang++, and words its commands.
#pragma once

#include "check/process.h"
#include "check/settings.h"
#include "core/release.h"

namespace hipshift {

struct Unit {
  std::string path;
  bool isC = false;
  std::vector<std::string> flags;
  /// The project's files that it is known to reach, itself too.
  std::vector<std::string> sources;
  /// It has failed, and is compiled in another way to learn more.
  bool isRetry = false;
};

struct Hipcc {
  /// `command` is what --hipcc gave, or empty. The error says how to get hipcc.
  static Expected<Hipcc> find(StringRef command);

  /// Chooses the GPUs as a translated build would, and asks the compiler what it is. `gpus` are
  /// those that --arch named.
  Error prepare(ArrayRef<std::string> gpus);

  /// Gives the process that runs these words of the compiler's. `scratch` is for its temporary
  /// files.
  Expected<Command> process(std::vector<std::string> words, StringRef scratch) const;

  /// The words lack the launcher and the output. They end with `-c` and the unit.
  std::vector<std::string> compileWords(const Unit &unit, ArrayRef<std::string> gpus) const;
  /// The same for one pass alone, without the `-c`. An empty `gpu` stands for the host.
  std::vector<std::string> passWords(const Unit &unit, StringRef gpu) const;
  /// `inputs` are objects and flags.
  std::vector<std::string> linkWords(ArrayRef<std::string> inputs) const;

  std::vector<std::string> command;
  std::string root; ///< ROCm's folder. It is not known for a command that --hipcc gave.
  std::vector<std::string> architectures;
  std::vector<std::string> flags; ///< The user's; they come last, and so win.
  CheckSettings settings;
  /// What the compiler printed of itself: its version, its folders and where it looks for headers.
  std::string description;
  std::vector<std::string> systemFolders; ///< It looks for headers in these, unasked.
  std::optional<Release> release;         ///< Of its HIP, if it said.
};

/// Splits a command as a shell would, and gives its program's path. Empty if there is none such.
std::vector<std::string> findCommand(StringRef command);

} // namespace hipshift
