#include "check/hipcc.h"

#include "core/paths.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/StringSaver.h>

namespace hipshift {
namespace {

std::optional<std::string> locate(StringRef program) {
  const auto found = llvm::sys::findProgramByName(program);
  return found && llvm::sys::fs::can_execute(*found) ? std::optional(*found) : std::nullopt;
}

std::optional<std::string> locateHipcc() {
  SmallVector<std::string> candidates{"hipcc"};
  for (const StringRef variable : {"HIP_PATH", "ROCM_PATH"})
    if (const std::optional<std::string> folder = llvm::sys::Process::GetEnv(variable))
      candidates.push_back(*folder + "/bin/hipcc");
  candidates.emplace_back("/opt/rocm/bin/hipcc");
  for (const std::string &candidate : candidates)
    if (std::optional<std::string> found = locate(candidate))
      return found;
  return std::nullopt;
}

} // namespace

Expected<Hipcc> Hipcc::find(StringRef command) {
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  SmallVector<const char *> words;
  if (command.contains('/') && locate(command))
    words.push_back(saver.save(command).data()); // A path, perhaps with spaces.
  else
    llvm::cl::TokenizeGNUCommandLine(command, saver, words);

  const std::optional<std::string> program = words.empty() ? locateHipcc() : locate(words.front());
  if (!program)
    return failure("cannot find '" + Twine(words.empty() ? "hipcc" : words.front()) +
                   "'. Checking needs hipcc, but no GPU: on Debian or Ubuntu, `apt install hipcc "
                   "libamdhip64-dev`; elsewhere, install ROCm. Name another with --hipcc");
  Hipcc hipcc{.command = {*program}};
  hipcc.command.insert(hipcc.command.end(), words.begin() + !words.empty(), words.end());
  return hipcc;
}

Expected<Compiled> Hipcc::compile(const Unit &unit) const {
  llvm::SmallString<128> object, log;
  std::error_code error = llvm::sys::fs::createTemporaryFile("hipshift", "o", object);
  if (!error)
    error = llvm::sys::fs::createTemporaryFile("hipshift", "log", log);
  const llvm::FileRemover removeObject(object), removeLog(log);
  if (error)
    return failure("cannot make a temporary file: " + error.message());

  std::vector<std::string> words = command;
  // hipcc's own defaults differ by release, down to C++11 for gfx803.
  for (const std::string &architecture : architectures)
    words.push_back("--offload-arch=" + architecture);
  words.insert(words.end(), {"-w", "-fno-color-diagnostics", "-fno-caret-diagnostics",
                             "-D__HIP_PLATFORM_AMD__"});
  if (!unit.isC)
    words.insert(words.end(), {"-std=c++17", "-x", "hip"});
  llvm::append_range(words, unit.flags);
  for (const StringRef flag : flags)
    if (!flag.starts_with("-std=") || flag.contains("++") != unit.isC)
      words.push_back(flag.str());
  words.insert(words.end(), {"-c", unit.path, "-o", object.str().str()});

  std::string problem;
  bool notStarted = false;
  const int status = llvm::sys::ExecuteAndWait(
      words.front(), SmallVector<StringRef>(words.begin(), words.end()), std::nullopt,
      {StringRef(), log.str(), log.str()}, 0, 0, &problem, &notStarted);
  if (notStarted || status == -1)
    return failure("cannot run " + words.front() + ": " + problem);
  return Compiled{status == 0, llvm::expectedToOptional(readFile(log)).value_or("") + problem};
}

} // namespace hipshift
