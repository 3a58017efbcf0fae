#include "check/precompiled.h"

#include "buildfiles/argument_words.h"
#include "check/lookups.h"
#include "core/disk.h"
#include "core/paths.h"
#include "core/words.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>

namespace hipshift {
namespace {

/// Precompiling headers costs a little more than parsing them once.
constexpr size_t FewestUsers = 2;

struct SplitFlags {
  std::vector<std::string> folders, others;
  /// A flag such as -include puts a header before the unit's first line.
  bool forcesHeader = false;
};

SplitFlags splitFlags(ArrayRef<std::string> flags) {
  SplitFlags split;
  for (const CommandLine::Argument &flag : readCommandLine(flags, /*isNvcc=*/false).arguments) {
    const StringRef text = flag.text;
    if (oneOf(text, {"-I", "-isystem"}) && flag.value) {
      split.folders.push_back(*flag.value);
      continue;
    }
    // What a response file or -Xclang holds is not known.
    split.forcesHeader |= text.starts_with("-i") || text.starts_with("--include") ||
                          text.starts_with("@") || text.starts_with("-X");
    llvm::append_range(split.others, wordsOf(flag));
  }
  return split;
}

/// Gives all the folders that the command line adds for a unit.
std::vector<std::string> foldersOf(const Unit &unit, const Hipcc &hipcc) {
  std::vector<std::string> folders = splitFlags(unit.flags).folders;
  llvm::append_range(folders, splitFlags(hipcc.flags).folders);
  return folders;
}

std::vector<std::string> macrosOf(ArrayRef<OpeningStep> steps) {
  std::vector<std::string> macros;
  for (const OpeningStep &step : steps)
    llvm::append_range(macros, step.macros);
  return macros;
}

void addWords(StringRef text, llvm::StringSet<> &words) {
  while (!(text = text.drop_until(isNameCharacter)).empty()) {
    const StringRef word = text.take_while(isNameCharacter);
    words.insert(word);
    text = text.drop_front(word.size());
  }
}

} // namespace

Precompiler::Precompiler(const Hipcc &hipcc, ArrayRef<Unit> units, StringRef scratch, Run run)
    : hipcc(hipcc), scratch(scratch), run(std::move(run)) {
  // A launcher such as ccache would see another precompiled file in each run.
  if (!hipcc.settings.precompiles || !hipcc.settings.launcher.empty() || !hipcc.release ||
      splitFlags(hipcc.flags).forcesHeader)
    return;
  // A unit, or else a group with a longer opening, that looks for a group to build on.
  struct Waiting {
    const Unit *unit;
    std::vector<OpeningStep> steps;
    Group *longer = nullptr;
  };
  // The key is the number of headers, the headers, and the flags.
  using Key = std::tuple<size_t, std::vector<std::string>, std::vector<std::string>>;
  std::map<Key, std::vector<Waiting>, std::greater<>> alike;
  const auto enqueue = [&](Waiting waiting, std::vector<std::string> flags) {
    std::vector<std::string> opening;
    opening.reserve(waiting.steps.size());
    for (const OpeningStep &step : waiting.steps)
      opening.push_back(step.header);
    alike[{waiting.steps.size(), std::move(opening), std::move(flags)}].push_back(
        std::move(waiting));
  };
  for (const Unit &unit : units)
    if (SplitFlags flags = splitFlags(unit.flags); !unit.isC && !flags.forcesHeader)
      enqueue({&unit, readOpening(unit.path, foldersOf(unit, hipcc))}, std::move(flags.others));

  // The longest openings come first. Where too few share one, they try it without its last header.
  // With none left, there are still the headers that Clang includes by itself.
  for (auto &[key, waiting] : alike) {
    const auto &[length, opening, flags] = key;
    if (waiting.size() >= FewestUsers) {
      Group &group = groups.emplace_back();
      group.flags = flags;
      group.headers = opening;
      for (const Waiting &each : waiting)
        if (each.longer)
          each.longer->base = &group;
        else
          members[{each.unit->path, each.unit->flags}] = {&group, macrosOf(each.steps)};
      waiting = {Waiting{nullptr, waiting.front().steps, &group}};
    }
    if (length == 0)
      continue;
    for (Waiting &each : waiting) {
      each.steps.pop_back();
      enqueue(std::move(each), flags);
    }
  }
}

/// `gpu` is empty for the host's pass.
bool Precompiler::buildPass(Group &group, const std::string &header, StringRef gpu,
                            Precompiled &result) {
  const std::string list = header + ".list", text = header + ".text";
  const llvm::FileRemover removeText(text);
  const auto command = [&](ArrayRef<std::string> more) {
    std::vector<std::string> words = hipcc.passWords({.path = header, .flags = group.flags}, gpu);
    words.insert(words.end() - 1, more.begin(), more.end());
    return words;
  };
  std::vector<std::string> flags{"-fsyntax-only", "-fpch-instantiate-templates",
                                 "-Xclang",       "-emit-pch",
                                 "-Xclang",       "-o",
                                 "-Xclang",       header + ".pch"};
  if (group.base)
    llvm::append_range(flags, group.base->result->flags);
  // The compiler may run in a container, so the text of the headers has to come from it.
  if (!run(command(flags), environmentToListHeaders(list)) ||
      !run(command({"-E", "-frewrite-includes", "-o", text}), {}))
    return false;
  std::optional<std::set<std::string>> files = readHeaderList(list);
  const std::optional<std::string> whole = llvm::expectedToOptional(readFile(text));
  if (!files || !whole)
    return false;
  result.files.merge(*files);
  addWords(*whole, group.words);
  for (std::string &name : headersTestedIn(*whole))
    group.names.insert(std::move(name));

  // For `-include a.h`, Clang takes a.h.pch if that exists.
  const bool isOnlyGpu = hipcc.architectures.size() == 1;
  result.flags.push_back(("-Xarch_" + (gpu.empty() ? "host" : isOnlyGpu ? "device" : gpu)).str());
  result.flags.push_back("-include" + header);
  return true;
}

void Precompiler::build(Group &group) {
  std::string text;
  for (const std::string &header : group.headers)
    text += "#include " + header + "\n";
  Precompiled result;
  if (group.base) {
    if (!isBuilt(*group.base))
      return;
    result.files = group.base->result->files;
  }
  std::vector<std::string> passes = hipcc.architectures;
  passes.emplace_back();
  for (const std::string &gpu : passes) {
    const std::string header = joinPath(scratch, "opening" + std::to_string(headers++) + ".h");
    if (llvm::errorToBool(writeAtomically(header, text, 0644)) ||
        !buildPass(group, header, gpu, result))
      return;
  }
  const std::set<std::string> system(hipcc.systemFolders.begin(), hipcc.systemFolders.end());
  for (const std::string &file : result.files)
    for (const StringRef name : namesIn(file, system))
      group.names.insert(name.str());
  group.names.erase("");
  group.result = std::move(result);
}

bool Precompiler::isBuilt(Group &group) {
  std::call_once(group.isTried, [&] { build(group); });
  return group.result.has_value();
}

const Precompiled *Precompiler::find(const Unit &unit) {
  const auto member = members.find({unit.path, unit.flags});
  if (member == members.end())
    return nullptr;
  Group &group = *member->second.group;
  if (!isBuilt(group))
    return nullptr;
  const auto changesHeaders = [&](StringRef macro) { return group.words.contains(macro); };
  if (llvm::any_of(member->second.macros, changesHeaders))
    return nullptr;
  // The headers were precompiled without the unit's folders, which may hold a math.h of their own.
  const std::vector<std::string> own = splitFlags(unit.flags).folders;
  const Lookups lookups{.names = group.names, .folders = {own.begin(), own.end()}};
  const bool isShadowed =
      lookups.anyPlace([](StringRef path) { return llvm::sys::fs::is_regular_file(path); });
  return isShadowed ? nullptr : &*group.result;
}

} // namespace hipshift
