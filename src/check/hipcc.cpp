#include "check/hipcc.h"

#include "check/shell_words.h"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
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

bool isForLinker(StringRef word) {
  if (word.starts_with("-"))
    return word.size() > 2 && (word[1] == 'l' || word[1] == 'L' || word.starts_with("-Wl,"));
  return looksLikeArchive(word) || word.ends_with(".so") || word.ends_with(".o");
}

} // namespace

std::vector<std::string> findCommand(StringRef command) {
  if (command.contains('/') && locate(command))
    return {command.str()}; // A path, perhaps with spaces.
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  SmallVector<const char *> split;
  llvm::cl::TokenizeGNUCommandLine(command, saver, split);
  const std::optional<std::string> program = split.empty() ? std::nullopt : locate(split.front());
  if (!program)
    return {};
  std::vector<std::string> words(split.begin(), split.end());
  words.front() = *program;
  return words;
}

Expected<Hipcc> Hipcc::find(StringRef command) {
  Hipcc hipcc{.command = findCommand(command.empty() ? locateHipcc().value_or("") : command.str())};
  if (hipcc.command.empty())
    return failure("cannot find '" + (command.empty() ? "hipcc" : command) +
                   "'. Checking needs hipcc, but no GPU: on Debian or Ubuntu, `apt install hipcc "
                   "libamdhip64-dev`; elsewhere, install ROCm. Name another with --hipcc");
  return hipcc;
}

std::vector<std::string> Hipcc::compileWords(const Unit &unit, ArrayRef<std::string> gpus) const {
  std::vector<std::string> words = command;
  // hipcc's own defaults differ by release, down to C++11 for gfx803.
  for (const std::string &gpu : gpus)
    words.push_back("--offload-arch=" + gpu);
  // With a limit on errors, mending an old one would bring to light others, which look new.
  words.insert(words.end(), {"-w", "-ferror-limit=0", "-fno-color-diagnostics",
                             "-fno-caret-diagnostics", "-D__HIP_PLATFORM_AMD__"});
  if (!unit.isC)
    words.insert(words.end(), {"-std=c++17", "-x", "hip"});
  if (settings.depth != Depth::Compile)
    words.emplace_back(settings.depth == Depth::Syntax ? "-fsyntax-only" : "-fPIC");
  for (const StringRef flag : llvm::concat<const std::string>(unit.flags, flags)) {
    if (isForLinker(flag) || (flag.starts_with("-std=") && flag.contains("++") == unit.isC))
      continue;
    words.push_back(flag.str());
  }
  words.insert(words.end(), {"-c", unit.path});
  return words;
}

std::vector<std::string> Hipcc::linkWords(ArrayRef<std::string> inputs) const {
  std::vector<std::string> words = command;
  for (const std::string &gpu : architectures)
    words.push_back("--offload-arch=" + gpu);
  // What ROCm's own libraries need is not the project's affair.
  words.insert(words.end(), {"-w", "-Wl,--allow-shlib-undefined"});
  llvm::append_range(words, inputs);
  llvm::append_range(words, flags);
  return words;
}

} // namespace hipshift
