#include "verify/simulation.h"

#include "check/build_log.h"
#include "check/builder.h"
#include "check/run_kinds.h"
#include "core/paths.h"
#include "core/source_text.h"
#include "mappings/support_headers.h"
#include "trace/run_folder.h"
#include "trace/trace.h"
#include "tree/dual_tree.h"
#include "verify/part.h"
#include "verify/work_copy.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/Threading.h>

namespace hipshift {
namespace {

namespace fs = llvm::sys::fs;

constexpr StringRef CopyName = "project";

/// It is empty if the file can't be read.
std::string textOf(const Twine &path) {
  return llvm::expectedToOptional(readFile(path)).value_or("");
}

std::string lineOf(StringRef path, unsigned number) {
  const std::string text = textOf(path);
  return Lines(text).line(std::max(number, 1U)).rtrim("\r\n").str();
}

/// Only a tree that hipshift wrote with its build files has the script that builds for the
/// simulator.
Error requireTranslation(StringRef shown) {
  if (!fs::is_directory(shown))
    return failure(shown + ": there is no such folder");
  const std::string script = joinPath(shown, supportPlace("nvcc-compile.sh"));
  const std::optional<std::string> text = llvm::expectedToOptional(readFile(script));
  if (!text)
    return failure(shown + ": this is no translated project with a CMake or make build. Name the "
                           "folder that `hipshift translate` wrote");
  if (!StringRef(*text).contains("HIPSHIFT_SIMULATOR"))
    return failure(script + ": an older hipshift wrote this. Translate the project again");
  return Error::success();
}

} // namespace

Expected<Simulation> Simulation::open(const Arguments &arguments) {
  if (arguments.compilerFlags.empty())
    return failure("give the command to run after --");
  if (arguments.buildCommand && StringRef(*arguments.buildCommand).trim().empty())
    return failure("--build-command needs a command");
  if (Error error = requireTranslation(arguments.subject))
    return error;
  Expected<std::string> part = findSimulatorPart();
  if (!part)
    return part.takeError();
  Expected<Scratch> scratch = Scratch::take();
  if (!scratch)
    return scratch.takeError();
  Simulation simulation(arguments, std::move(*part), std::move(*scratch));
  for (const auto step :
       {&Simulation::chooseGpu, &Simulation::prepareFolder, &Simulation::prepareEnvironment})
    if (Error error = (simulation.*step)())
      return error;
  return simulation;
}

Expected<Finished> Simulation::askScript(std::vector<std::string> words) const {
  words.front() = joinPath(part, words.front());
  words.insert(words.begin(), "bash");
  return runProcess({.words = std::move(words)});
}

Error Simulation::chooseGpu() {
  const bool isNamed = arguments.lanes || !arguments.architectures.empty();
  if (arguments.device == "gpu" && isNamed)
    return failure("--on gpu takes the machine's GPU, so it can't go with --lanes or --arch");
  if (arguments.command == "verify" && arguments.device != "simulator" && !isNamed) {
    Expected<Finished> found = askScript({"find-rocm", "installed"});
    if (!found)
      return found.takeError();
    gpu = llvm::getToken(found->output).first;
    isOnGpu = !gpu.empty();
    if (!isOnGpu && arguments.device == "gpu")
      return failure("--on gpu: this machine has no AMD GPU");
  }
  if (!isOnGpu)
    gpu = !arguments.architectures.empty() ? llvm::join(arguments.architectures, ",")
          : arguments.lanes == 32          ? "gfx1100"
                                           : "gfx942";
  if (!llvm::Regex("^gfx(9|1[012])[0-9a-f]{2}$").match(gpu))
    return failure("'" + gpu + "' is not simulated: name one GPU, a gfx9, gfx10, gfx11 or gfx12");
  return Error::success();
}

/// Each way of building has a copy of its own.
Error Simulation::prepareFolder() {
  Expected<Finished> compiler = askScript({"find-rocm", "compiler"});
  if (!compiler)
    return compiler.takeError();
  if (compiler->status)
    return failure("cannot find hipcc or amdclang++. Install ROCm, or set ROCM_PATH to its folder");
  Expected<Finished> root = askScript({"find-rocm", "root"});
  if (!root)
    return root.takeError();
  const std::string project = realPath(arguments.subject);
  const std::string way = llvm::join_items(
      '\n', project, realPath(StringRef(compiler->output).trim()),
      arguments.buildCommand.value_or(""), isOnGpu ? "gpu" : "", textOf(part + "/compile.sh"),
      textOf(StringRef(root->output).trim() + "/include/hip/hip_version.h"));
  llvm::SmallString<128> cache;
  if (!llvm::sys::path::cache_directory(cache))
    return failure("there is no folder for the build. Set XDG_CACHE_HOME");
  home =
      joinPath(realPath(cache), "hipshift/simulated/" + gpu + "-" + trace::idOf(way).substr(0, 12));
  if (const std::error_code error = fs::create_directories(home))
    return failure(home + ": " + error.message());
  Expected<FolderLock> taken = FolderLock::take(home);
  if (!taken)
    return taken.takeError();
  lock.emplace(std::move(*taken));
  const std::string copy = joinPath(home, CopyName), stamps = joinPath(home, "copied");
  Expected<WorkCopy> updated = updateWorkCopy(project, copy, stamps);
  // Many Makefiles do not know their headers, and nobody can run `make clean` in the copy.
  if (updated && updated->wasOutOfDate &&
      llvm::is_contained(updated->places, supportPlace("rocm.mk"))) {
    std::ignore = fs::remove(stamps);
    std::ignore = fs::remove_directories(copy);
    updated = updateWorkCopy(project, copy, stamps);
  }
  if (!updated)
    return updated.takeError();
  places = std::move(updated->places);
  return Error::success();
}

Error Simulation::prepareEnvironment() {
  const std::string standIn = joinPath(home, "hip-runtime.so");
  Expected<Finished> made = askScript({"make-stand-in", standIn, isOnGpu ? "--on-gpu" : ""});
  if (!made)
    return made.takeError();
  if (made->status)
    return failure("cannot build the stand-in for HIP's runtime:\n" + made->errors);
  Expected<std::string> preload = preloading(standIn, scratch.path);
  if (!preload)
    return preload.takeError();
  environment = {*preload, "HIP_ARCH=" + gpu, "HIPSHIFT_SIMULATOR=" + part,
                 "HIPSHIFT_SIMULATED_GPU=" + gpu,
                 "HIPSHIFT_SIMULATED_ROOT=" + joinPath(home, CopyName)};
  if (isOnGpu)
    environment.emplace_back("HIPSHIFT_ON_GPU=1");
  if (arguments.lockstep)
    environment.emplace_back("HIPSHIFT_LOCKSTEP=1");
  if (servesBothVendors(arguments.subject))
    environment.emplace_back("USE_HIP=1");
  return Error::success();
}

/// As for --build, it is the one nearest to the root, and CMake's if that builds for ROCm.
Expected<std::string> Simulation::findMainFile() const {
  const bool hasCMake = llvm::is_contained(places, supportPlace("rocm.cmake"));
  std::vector<StringRef> files;
  llvm::copy_if(places, std::back_inserter(files),
                [](StringRef place) { return isCMakeLists(place) || isMakefile(place); });
  const auto rank = [&](StringRef place) {
    return std::pair(place.count('/'), isCMakeLists(place) != hasCMake);
  };
  std::ranges::sort(files, {}, rank);
  if (files.empty() || (files.size() > 1 && rank(files[0]) == rank(files[1]) &&
                        folderOf(files[0]) != folderOf(files[1])))
    return failure(arguments.subject + ": no one CMakeLists.txt or Makefile builds all of it. Give "
                                       "the command with --build-command");
  return files.front().str();
}

Error Simulation::build(Outcome &outcome) {
  std::string mainFile;
  if (!arguments.buildCommand)
    if (Error error = findMainFile().moveInto(mainFile))
      return error;
  commandFolder = joinPath(joinPath(home, CopyName), folderOf(mainFile));
  BuildSettings settings{.environment = environment};
  if (arguments.verbose)
    settings.echo = [](StringRef text) { llvm::errs() << text; };
  const Progress unshown;
  Builder builder(settings, commandFolder,
                  llvm::hardware_concurrency(arguments.jobs).compute_thread_count(), unshown);
  const bool isDual = servesBothVendors(arguments.subject);
  Expected<Finished> built = arguments.buildCommand ? builder.run("", *arguments.buildCommand)
                             : isCMakeLists(mainFile)
                                 ? builder.withCMake(isDual)
                                 : builder.withMake(isDual ? "make USE_HIP=1" : "make");
  if (!built)
    return built.takeError();
  if (isCMakeLists(mainFile))
    commandFolder = joinPath(commandFolder, CMakeFolder);
  outcome.architectures = {gpu};
  outcome.build = {arguments.buildCommand.value_or(isCMakeLists(mainFile) ? "cmake" : "make"),
                   built->status == 0};
  if (outcome.build->passed)
    return Error::success();
  const auto lines = llvm::split(StringRef(built->output).trim(), '\n');
  const auto cause =
      llvm::find_if(lines, [](StringRef line) { return line.contains_insensitive("error"); });
  outcome.findings.push_back(BuildError.about(
      joinPath(arguments.subject, mainFile),
      "the build for the simulator failed" + (cause == lines.end() ? "" : ": " + (*cause).str())));
  outcome.findings.back().advice = "-v shows the build's commands, and all that they print.";
  return Error::success();
}

Expected<Finished> Simulation::run(Command how) const {
  // A test runner may read the terminal, which a process in a group of its own must not.
  how.words = {"/bin/sh", "-c", R"(cd "$0" || exit; [ ! -t 0 ] || exec </dev/null; exec "$@")",
               commandFolder};
  llvm::append_range(how.words, arguments.compilerFlags);
  llvm::append_range(how.environment, environment);
  how.environment.push_back(RunFolderSetting + ("=" + scratch.path));
  return runProcess(how);
}

std::optional<Finding> Simulation::findingFrom(StringRef line, bool *stops) const {
  const std::optional<llvm::json::Value> value = llvm::expectedToOptional(llvm::json::parse(line));
  const llvm::json::Object *fields = value ? value->getAsObject() : nullptr;
  const auto text = [&](StringRef name) { return fields->getString(name).value_or(""); };
  for (const FindingKind *kind : RunKinds) {
    if (!fields || text("id") != kind->id)
      continue;
    Finding finding = kind->about(joinPath(arguments.subject, text("file")), text("message"));
    finding.line = fields->getInteger("line").value_or(1);
    finding.column = fields->getInteger("column").value_or(1);
    finding.excerpt = lineOf(finding.file, finding.line);
    if (stops)
      *stops = fields->getBoolean("stops").value_or(false);
    return finding;
  }
  return std::nullopt;
}

std::vector<std::pair<Finding, bool>> Simulation::faults() const {
  const std::string log = textOf(joinPath(scratch.path, FaultsFile));
  std::vector<std::pair<Finding, bool>> all;
  for (const StringRef line : llvm::split(log, '\n'))
    if (bool stops = false; std::optional<Finding> finding = findingFrom(line, &stops))
      all.emplace_back(std::move(*finding), stops);
  return all;
}

} // namespace hipshift
