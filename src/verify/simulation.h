// What `simulate` and `verify` share: a project that is built for the simulator, and a run in it.
#pragma once

#include "check/process.h"
#include "check/scratch.h"
#include "commands/arguments.h"
#include "core/disk.h"
#include "report/outcome.h"

namespace hipshift {

class Simulation {
public:
  /// Chooses the GPU, and brings the project's copy up to date.
  static Expected<Simulation> open(const Arguments &arguments);

  /// Sets the outcome's `build`, and adds a finding if it fails.
  Error build(Outcome &outcome);
  /// Runs the user's command. `how` has no words yet.
  Expected<Finished> run(Command how) const;

  /// Reads a line of FaultsFile. The finding is at the user's own file, with its line's text.
  std::optional<Finding> findingFrom(StringRef line, bool *stops = nullptr) const;
  /// What the simulator wrote down while the command ran. With each: whether it ended a process.
  std::vector<std::pair<Finding, bool>> faults() const;

  const Arguments &arguments;
  std::string part;
  std::string gpu;
  bool isOnGpu = false;
  Scratch scratch; ///< It is the run's folder.
  std::vector<std::string> environment;
  std::string commandFolder;

private:
  Simulation(const Arguments &arguments, std::string part, Scratch scratch)
      : arguments(arguments), part(std::move(part)), scratch(std::move(scratch)) {}

  Expected<Finished> askScript(std::vector<std::string> words) const;
  Error chooseGpu();
  Error prepareFolder();
  Error prepareEnvironment();
  Expected<std::string> findMainFile() const;

  std::string home; ///< It holds the copy, and the stand-in for HIP's runtime.
  std::optional<FolderLock> lock;
  std::vector<std::string> places;
};

} // namespace hipshift
