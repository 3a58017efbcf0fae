#include "check/hipcc.h"

#include "buildfiles/command_line.h"
#include "buildfiles/gpus.h"
#include "buildfiles/toolchain_files.h"
#include "buildfiles/toolkit.h"
#include "check/shell_words.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>

namespace hipshift {
namespace {

std::optional<std::string> locate(StringRef program) {
  const auto found = llvm::sys::findProgramByName(program);
  return found && llvm::sys::fs::can_execute(*found) ? std::optional(*found) : std::nullopt;
}

/// Asks the script that translated builds ask, so that they and `check` choose alike.
Expected<std::string> askFindRocm(StringRef what, ArrayRef<std::string> gpus = {}) {
  Command command{{"/bin/sh", "-c", toolchainText(FindRocmName), FindRocmName.str(), what.str()}};
  if (!gpus.empty())
    command.environment.push_back("HIP_ARCH=" + llvm::join(gpus, " "));
  Expected<Finished> finished = runProcess(command);
  if (!finished)
    return finished.takeError();
  return StringRef(finished->output).trim().str();
}

/// Gives the ROCm that is installed. Its command is empty if there is none.
Expected<Hipcc> installed() {
  Hipcc hipcc;
  std::string compiler;
  if (Error error = askFindRocm("compiler").moveInto(compiler))
    return error;
  if (Error error = askFindRocm("root").moveInto(hipcc.root))
    return error;
  if (compiler.empty())
    return hipcc;
  hipcc.command = {compiler};
  if (!compiler.ends_with("/hipcc"))
    hipcc.command.push_back("--rocm-path=" + hipcc.root);
  return hipcc;
}

/// Reads 7.2 from "Found HIP installation: /opt/rocm, version 7.2.53211".
std::optional<Release> releaseIn(StringRef description) {
  const StringRef line = description.split("Found HIP installation:").second.split('\n').first;
  const StringRef version = line.rsplit(", version ").second;
  const std::optional<ReleaseRange> range =
      parseReleaseRange(version.take_while([](char c) { return llvm::isDigit(c) || c == '.'; }));
  return range ? std::optional(range->from) : std::nullopt;
}

std::vector<std::string> searchFoldersIn(StringRef description) {
  std::vector<std::string> folders;
  bool inSearchList = false;
  for (StringRef line : llvm::split(description, '\n')) {
    if (line.consume_front("ignoring nonexistent directory "))
      folders.push_back(line.trim('"').str());
    else if (inSearchList && line.starts_with(" "))
      folders.push_back(line.trim().str());
    else
      inSearchList = line.ends_with("search starts here:");
  }
  return folders;
}

bool isForLinker(StringRef word) {
  if (word.starts_with("-"))
    return word.size() > 2 && (word[1] == 'l' || word[1] == 'L' || word.starts_with("-Wl,"));
  return looksLikeArchive(word) || word.ends_with(".so") || word.ends_with(".o");
}

} // namespace

std::vector<std::string> findCommand(StringRef command) {
  if (command.contains('/') && locate(command))
    return {command.str()}; // A path, perhaps with spaces.
  std::vector<std::string> words = splitCommand(command);
  const std::optional<std::string> program = words.empty() ? std::nullopt : locate(words.front());
  if (!program)
    return {};
  words.front() = *program;
  return words;
}

Expected<Hipcc> Hipcc::find(StringRef command) {
  Expected<Hipcc> hipcc = command.empty() ? installed() : Hipcc{.command = findCommand(command)};
  if (hipcc && hipcc->command.empty())
    return failure("cannot find '" + (command.empty() ? "hipcc" : command) +
                   "'. Checking needs hipcc or amdclang++, but no GPU: on Debian or Ubuntu, `apt "
                   "install hipcc "
                   "libamdhip64-dev`; elsewhere, install ROCm. Name another with --hipcc");
  return hipcc;
}

Error Hipcc::prepare(ArrayRef<std::string> gpus) {
  Expected<std::string> chosen = askFindRocm("gpus", gpus);
  if (!chosen)
    return chosen.takeError();
  if (Error error = readGpus(*chosen).moveInto(architectures))
    return error;

  // The compiler may be a script around anything, so its file says little: it is asked.
  std::vector<std::string> words = command;
  for (const std::string &gpu : architectures)
    words.push_back("--offload-arch=" + gpu);
  words.insert(words.end(), {"-v", "-E", "-x", "hip", "--cuda-host-only", "-nogpuinc", "/dev/null",
                             "-o", "/dev/null"});
  Expected<Command> asking = process(std::move(words), "");
  Expected<Finished> finished = asking ? runProcess(*asking) : asking.takeError();
  if (!finished)
    return finished.takeError();
  description = finished->output + finished->errors;
  for (const StringRef line : llvm::split(description, '\n'))
    if (line.contains("error: invalid target ID") || line.contains("error: unsupported HIP gpu"))
      return failure("this hipcc can't compile for that --arch: " + line.split("error: ").second);
  release = releaseIn(description);
  systemFolders = searchFoldersIn(description);
  return Error::success();
}

Expected<Command> Hipcc::process(std::vector<std::string> words, StringRef scratch) const {
  if (Error error = keepFromShell(words, scratch))
    return error;
  // Where nvcc is installed too, some releases of hipcc would choose it.
  Command process{std::move(words), {"HIP_PLATFORM=amd", "LC_ALL=C"}, settings.seconds};
  // A compiler that is killed leaves its files. A launcher's server would outlive the folder.
  if (!scratch.empty() && settings.launcher.empty())
    process.environment.push_back(("TMPDIR=" + scratch).str());
  return process;
}

std::vector<std::string> Hipcc::compileWords(const Unit &unit, ArrayRef<std::string> gpus) const {
  std::vector<std::string> words = command;
  // hipcc's own defaults differ by release, down to C++11 for gfx803.
  for (const std::string &gpu : gpus)
    words.push_back("--offload-arch=" + gpu);
  // With a limit on errors, mending an old one would bring to light others, which look new.
  words.insert(words.end(),
               {"-ferror-limit=0", "-fno-color-diagnostics", "-fno-caret-diagnostics",
                "-Wuninitialized", "-Winfinite-recursion", "-Wno-deprecated-declarations", "-O3"});
  llvm::append_range(words, wantedFlags());
  if (unit.isC)
    words.insert(words.end(), {"-x", "c"});
  else
    words.insert(words.end(), {"-std=c++17", "-x", "hip"});
  // AMD installs HIP's headers where Clang does not look for a C unit's.
  if (unit.isC && !oneOf(root, {"", "/usr"}))
    words.push_back("-isystem" + root + "/include");
  if (settings.depth != Depth::Compile)
    words.emplace_back(settings.depth == Depth::Syntax ? "-fsyntax-only" : "-fPIC");
  for (const StringRef flag : llvm::concat<const std::string>(unit.flags, flags)) {
    const bool isOtherStandard = flag.starts_with("-std=") && flag.contains("++") == unit.isC;
    // A warning that nvcc does not have is no reason to fail.
    if (isForLinker(flag) || isOtherStandard || flag.starts_with("-Werror"))
      continue;
    words.push_back(flag.str());
  }
  words.insert(words.end(), {"-c", unit.path});
  return words;
}

std::vector<std::string> Hipcc::passWords(const Unit &unit, StringRef gpu) const {
  std::vector<std::string> words =
      compileWords(unit, gpu.empty() ? architectures : std::vector{gpu.str()});
  words[words.size() - 2] = gpu.empty() ? "--cuda-host-only" : "--cuda-device-only";
  return words;
}

std::vector<std::string> Hipcc::linkWords(ArrayRef<std::string> inputs) const {
  std::vector<std::string> words = command;
  for (const std::string &gpu : architectures)
    words.push_back("--offload-arch=" + gpu);
  // What ROCm's own libraries need is not the project's affair.
  words.insert(words.end(), {"-w", "--hip-link", "-Wl,--allow-shlib-undefined"});
  llvm::append_range(words, inputs);
  llvm::append_range(words, flags);
  return words;
}

} // namespace hipshift
