#include "check/build_tree.h"

#include "buildfiles/build_file.h"
#include "buildfiles/toolchain_files.h"
#include "check/build_log.h"
#include "check/builder.h"
#include "check/origins.h"
#include "mappings/support_headers.h"

#include <llvm/ADT/StringExtras.h>

namespace hipshift {
namespace {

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
