// Runs a project's own CMake, make or shell command in one folder.
#pragma once

#include "check/build_tree.h"
#include "check/process.h"

namespace hipshift {

/// Where CMake builds, beside the top CMakeLists.txt. Projects often have a `build` of their own.
inline constexpr StringRef CMakeFolder = "build-rocm";

bool isCMakeLists(StringRef place);
bool isMakefile(StringRef place);

class Builder {
public:
  Builder(const BuildSettings &settings, std::string folder, unsigned jobs,
          const Progress &progress)
      : settings(settings), folder(std::move(folder)), jobs(jobs), progress(progress) {}

  Expected<Finished> withCMake(bool isDual);
  /// After a failure make runs again with one job. That sorts the log by step, and passes where the
  /// rules were only in the wrong order for several jobs.
  Expected<Finished> withMake(const std::string &make);
  Expected<Finished> run(StringRef step, const std::string &script);

private:
  const BuildSettings &settings;
  const std::string folder;
  const unsigned jobs;
  const Progress &progress;
};

} // namespace hipshift
