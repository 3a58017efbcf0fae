#include "check/build_tree.h"

#include "buildfiles/build_file.h"
#include "buildfiles/toolchain_files.h"
#include "check/build_log.h"
#include "check/origins.h"
#include "check/process.h"
#include "mappings/support_headers.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace hipshift {
namespace {

/// Where CMake builds, beside the top CMakeLists.txt. Projects often have a `build` of their own.
constexpr StringRef CMakeFolder = "build-rocm";

bool isCMakeLists(StringRef place) { return llvm::sys::path::filename(place) == "CMakeLists.txt"; }
bool isMakefile(StringRef place) {
  return oneOf(llvm::sys::path::filename(place), {"GNUmakefile", "makefile", "Makefile"});
}

/// Finds the file from which the whole project is built: the CMakeLists.txt or Makefile that is
/// nearest to the root. Where a folder has both, CMake's is taken if it builds CUDA.
Expected<FileId> findMainFile(const TranslatedTree &translated) {
  const auto depthOf = [&](FileId id) { return llvm::count(translated.files[id].place, '/'); };
  std::vector<FileId> nearest;
  bool cmakeBuildsCuda = false;
  for (const FileId id : llvm::make_first_range(translated.translations)) {
    const TranslatedFile &file = translated.files[id];
    cmakeBuildsCuda |=
        buildFileTypeOf(file.place) == BuildFileType::CMake &&
        (file.isChanged || translated.support.contains(supportPlace(DualCMakeModuleName)));
    if (!isCMakeLists(file.place) && !isMakefile(file.place))
      continue;
    if (!nearest.empty() && depthOf(id) < depthOf(nearest.front()))
      nearest.clear();
    if (nearest.empty() || depthOf(id) == depthOf(nearest.front()))
      nearest.push_back(id);
  }
  const auto placeOf = [&](FileId id) { return StringRef(translated.files[id].place); };
  if (nearest.empty())
    return failure("--build found no CMakeLists.txt and no Makefile. Give the project's own "
                   "command with --build-command, or compile each unit alone with --check");
  for (const FileId id : nearest)
    if (folderOf(placeOf(id)) != folderOf(placeOf(nearest.front())))
      return failure("--build can't choose between " + placeOf(nearest.front()) + " and " +
                     placeOf(id) + ". Give the command with --build-command");
  const auto preferred = llvm::find_if(
      nearest, [&](FileId id) { return isCMakeLists(placeOf(id)) == cmakeBuildsCuda; });
  return preferred == nearest.end() ? nearest.front() : *preferred;
}

class Builder {
public:
  Builder(const BuildSettings &settings, std::string folder, unsigned jobs,
          const Progress &progress)
      : settings(settings), folder(std::move(folder)), jobs(jobs), progress(progress) {}

  Expected<Finished> withCMake(bool isDual) {
    Expected<Finished> configured =
        run("configuring",
            ("cmake -G 'Unix Makefiles' -S . -B " + CMakeFolder + (isDual ? " -DUSE_HIP=ON" : ""))
                .str());
    if (!configured || configured->status)
      return configured;
    return withMake(("make -C " + CMakeFolder).str());
  }

  /// After a failure make runs again with one job. That sorts the log by step, and passes where the
  /// rules were only in the wrong order for several jobs.
  Expected<Finished> withMake(const std::string &make) {
    Expected<Finished> built = run("building", make + " -j" + std::to_string(jobs));
    if (!built || !built->status || built->timedOut || jobs == 1)
      return built;
    return run("building again what failed", make);
  }

  Expected<Finished> run(StringRef step, const std::string &script) {
    size_t lines = 0;
    // make keeps going after an error, and names its folders. CMake 4 refuses old projects unasked.
    const Command command{
        .words = {"/bin/sh", "-c", "cd \"$0\" || exit; exec 2>&1\n" + script, folder},
        .environment = {"MAKEFLAGS=-kw", "LC_ALL=C", "CMAKE_POLICY_VERSION_MINIMUM=3.5"},
        .seconds = settings.seconds,
        .onOutput = [&](StringRef text) {
          if (settings.echo)
            settings.echo(text);
          lines += text.count('\n');
          if (progress)
            progress((step + ": line").str(), lines, 0);
        }};
    return runProcess(command);
  }

private:
  const BuildSettings &settings;
  const std::string folder;
  const unsigned jobs;
  const Progress &progress;
};

} // namespace

Expected<BuildResult> buildTree(const TranslatedTree &translated, const BuildSettings &settings,
                                StringRef root, StringRef shownRoot, const Progress &progress) {
  const bool isOwnCommand = !settings.command.empty();
  Expected<FileId> found = findMainFile(translated);
  if (!found && (!isOwnCommand || translated.translations.empty()))
    return found.takeError();
  // With a command of the user's, the file only serves for errors that name no other.
  const FileId mainFile =
      llvm::expectedToOptional(std::move(found)).value_or(translated.translations.begin()->first);
  const std::string &place = translated.files[mainFile].place;
  const std::string folder = joinPath(root, isOwnCommand ? "" : folderOf(place));

  const bool isDual = translated.options->dual;
  Builder builder(settings, folder, translated.options->jobs, progress);
  Expected<Finished> finished = isOwnCommand ? builder.run("building", settings.command)
                                : isCMakeLists(place)
                                    ? builder.withCMake(isDual)
                                    : builder.withMake(isDual ? "make USE_HIP=1" : "make");
  if (!finished)
    return finished.takeError();
  BuildResult result{{.command = isOwnCommand          ? settings.command
                                 : isCMakeLists(place) ? "cmake"
                                                       : "make",
                      .passed = finished->status == 0 && !finished->timedOut}};
  if (result.summary.passed)
    return result;

  const WrittenFiles written(translated, root, shownRoot);
  if (finished->timedOut)
    result.findings = {TimeLimit.about(translated.input(mainFile).shown,
                                       "the build did not finish within the time limit")};
  else
    result.findings =
        findingsFromBuildLog(finished->output, folder, joinPath(root, place), written.origins);
  std::erase_if(result.findings,
                [&](const Finding &finding) { return written.isReportedAlready(finding); });
  for (Finding &finding : result.findings)
    if (finding.advice == CompileError.advice || finding.advice == LinkError.advice)
      finding.advice = "-v shows the build's commands, and all that they print.";
  return result;
}

void lowerFindingsInCodeNotBuilt(std::vector<Finding> &findings) {
  for (Finding &finding : findings) {
    // Each of these leaves text that no compiler or linker for ROCm takes.
    if (finding.severity != Severity::Error ||
        !oneOf(finding.id, {"unsupported", "inline-ptx", "device-launch", "build-not-translated"}))
      continue;
    finding.severity = Severity::Note;
    finding.message += ", in code that this build does not use";
  }
}

} // namespace hipshift
