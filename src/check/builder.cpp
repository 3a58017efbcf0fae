#include "check/builder.h"

#include <llvm/Support/Path.h>

namespace hipshift {

bool isCMakeLists(StringRef place) { return llvm::sys::path::filename(place) == "CMakeLists.txt"; }

bool isMakefile(StringRef place) {
  return oneOf(llvm::sys::path::filename(place), {"GNUmakefile", "makefile", "Makefile"});
}

Expected<Finished> Builder::withCMake(bool isDual) {
  Expected<Finished> configured = run(
      "configuring",
      ("cmake -G 'Unix Makefiles' -S . -B " + CMakeFolder + (isDual ? " -DUSE_HIP=ON" : "")).str());
  if (!configured || configured->status)
    return configured;
  return withMake(("make -C " + CMakeFolder).str());
}

Expected<Finished> Builder::withMake(const std::string &make) {
  Expected<Finished> built = run("building", make + " -j" + std::to_string(jobs));
  if (!built || !built->status || built->timedOut || jobs == 1)
    return built;
  return run("building again what failed", make);
}

Expected<Finished> Builder::run(StringRef step, const std::string &script) {
  size_t lines = 0;
  // make keeps going after an error, and names its folders. CMake 4 refuses old projects unasked.
  Command command{.words = {"/bin/sh", "-c", "cd \"$0\" || exit; exec 2>&1\n" + script, folder},
                  .environment = {"MAKEFLAGS=-kw", "LC_ALL=C", "CMAKE_POLICY_VERSION_MINIMUM=3.5"},
                  .seconds = settings.seconds,
                  .onOutput = [&](StringRef text) {
                    if (settings.echo)
                      settings.echo(text);
                    lines += text.count('\n');
                    if (progress)
                      progress((step + ": line").str(), lines, 0);
                  }};
  llvm::append_range(command.environment, settings.environment);
  return runProcess(command);
}

} // namespace hipshift
