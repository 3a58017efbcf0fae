#include "check/compiler.h"

#include "check/diagnostics.h"
#include "core/disk.h"
#include "core/paths.h"
#include "report/encoding.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>

#include <csignal>
#include <unistd.h>

namespace hipshift {

namespace fs = llvm::sys::fs;

namespace {

bool containsAny(StringRef text, std::initializer_list<StringRef> phrases) {
  return llvm::any_of(phrases, [&](StringRef phrase) { return text.contains(phrase); });
}

/// The kernel kills the largest process, which may be at any depth below hipcc. Each level has its
/// own way to say so.
bool ranOutOfMemory(int status, StringRef log) {
  return status == 128 + SIGKILL ||
         containsAny(log, {"unable to execute command: Killed", "child died with signal 9,",
                           "LLVM ERROR: out of memory", "instance of 'std::bad_alloc'"});
}

/// Whether the same command would end the same way again.
bool isRepeatable(const Compiled &compiled) {
  return compiled.status == Compiled::Status::Succeeded ||
         (compiled.status == Compiled::Status::Failed && containsAny(compiled.log, {"error: "}) &&
          !containsAny(compiled.log, {"error: unable to", "error: cannot ", "IO failure",
                                      "No space left", "due to signal", "no such file"}));
}

std::vector<std::string> relevantEnvironment() {
  std::vector<std::string> settings;
  for (char **entry = environ; *entry; ++entry) {
    const StringRef name = StringRef(*entry).split('=').first;
    if (oneOf(name.split('_').first, {"HIP", "HIPCC", "HCC", "ROCM", "CPATH", "CCC", "CLANG"}) ||
        name.ends_with("_INCLUDE_PATH") || oneOf(name, {"DEVICE_LIB_PATH", "COMPILER_PATH"}))
      settings.emplace_back(*entry);
  }
  llvm::sort(settings);
  return settings;
}

/// Whether a result still holds when none of the files that we can see has changed.
bool canBeKept(const Compiled &compiled, llvm::sys::TimePoint<> started, StringRef scratch) {
  if (!isRepeatable(compiled) || !compiled.lookups || compiled.lookups->isPartial)
    return false;
  return llvm::none_of(compiled.lookups->files, [&](const std::string &file) {
    fs::file_status status;
    // The compiler runs in a container or a chroot, where we would not see a header arrive.
    if (fs::status(file, status))
      return compiled.lookups->awaitsHeader;
    return status.getLastModificationTime() > started && !isWithin(file, scratch);
  });
}

/// Whether each error lies in a file that was parsed in this run. An error that involves a
/// precompiled header is not placed as it would be without.
bool isWordedAsWithout(const Precompiled &ready, StringRef log) {
  bool hasError = false;
  for (const StringRef line : llvm::split(log, '\n')) {
    if (!line.contains("error: ") || line.contains("command failed"))
      continue;
    const std::string path = line.split(':').first.str();
    if (!path.starts_with('/') || ready.files.contains(path))
      return false;
    hasError = true;
  }
  return hasError;
}

/// The compiler stops after the first pass that fails, and does not say which that was. The host's
/// is the last. After a fatal error, it would stop at the same place.
bool mayHaveStoppedBeforeHost(const Compiled &compiled) {
  return compiled.status == Compiled::Status::Failed &&
         !StringRef(compiled.log).contains("fatal error: ");
}

void addPass(Compiled pass, Compiled &whole) {
  whole.log += pass.log;
  if (pass.status != Compiled::Status::Succeeded)
    whole.status = pass.status;
  if (!pass.lookups || !whole.lookups) {
    whole.lookups.reset();
    return;
  }
  whole.lookups->files.merge(pass.lookups->files);
  whole.lookups->names.merge(pass.lookups->names);
  whole.lookups->folders.merge(pass.lookups->folders);
  whole.lookups->awaitsHeader |= pass.lookups->awaitsHeader;
  whole.lookups->isPartial |= pass.lookups->isPartial;
}

} // namespace

Compiler::Compiler(const Hipcc &hipcc, StringRef scratch, std::vector<std::string> movable)
    : hipcc(hipcc), scratch(scratch) {
  if (hipcc.settings.cacheFolder.empty())
    return;
  cache.emplace(hipcc.settings.cacheFolder, std::move(movable));
  Words facts = relevantEnvironment(), files = hipcc.command;
  for (StringRef line : llvm::split(hipcc.description, '\n')) {
    if (containsAny(line, {"clang version", "InstalledDir", "HIP installation", "Selected GCC"}))
      facts.push_back(line.str());
    else if (line.consume_front("Configuration file: "))
      files.push_back(line.str());
  }
  llvm::append_range(facts, hipcc.systemFolders);
  identity = cache->key(facts, files);
}

Compiler::~Compiler() {
  if (cache)
    cache->prune();
}

std::string Compiler::temporary(StringRef ending) {
  return joinPath(scratch, std::to_string(temporaries++) + ending.str());
}

void Compiler::trace(StringRef verb, ArrayRef<std::string> words) const {
  if (!hipcc.settings.trace)
    return;
  std::string line = verb.str() + ":";
  for (const StringRef word : words)
    line += " " + shellWord(word);
  hipcc.settings.trace(line);
}

Expected<Compiled> Compiler::run(StringRef verb, Words words, ArrayRef<std::string> environment) {
  Command command;
  if (Error error = hipcc.process(std::move(words), scratch).moveInto(command))
    return error;
  llvm::append_range(command.environment, environment);
  for (bool alone = false;; alone = true) {
    gate.enter(alone);
    trace(alone ? "run alone" : verb, command.words);
    Expected<Finished> finished = runProcess(command);
    gate.leave(finished ? finished->peakBytes : 0);
    if (!finished)
      return finished.takeError();
    const std::string log = finished->errors + finished->output;
    if (finished->timedOut)
      return Compiled{Compiled::Status::TimedOut, log};
    if (finished->status == 0)
      return Compiled{Compiled::Status::Succeeded, log};
    if (!ranOutOfMemory(finished->status, log))
      return Compiled{Compiled::Status::Failed, log};
    if (alone)
      return Compiled{Compiled::Status::OutOfMemory, log};
  }
}

/// Runs words that end with a unit, and notes what the compiler read.
Expected<Compiled> Compiler::runListing(StringRef verb, Words words, StringRef output,
                                        std::set<std::string> knownHeaders) {
  const std::string listPath = temporary(".headers");
  const llvm::FileRemover removeList(listPath);
  Words all = hipcc.settings.launcher;
  llvm::append_range(all, words);
  all.insert(all.end(), {"-o", output.str()});
  Expected<Compiled> compiled = run(verb, std::move(all), environmentToListHeaders(listPath));
  std::optional<std::set<std::string>> headers = readHeaderList(listPath);
  if (compiled && headers) {
    headers->merge(knownHeaders);
    compiled->lookups = findLookups(std::move(*headers), words, hipcc.systemFolders, compiled->log);
  }
  return compiled;
}

std::string Compiler::keyOf(ArrayRef<std::string> words, const Unit &unit) {
  if (!cache)
    return "";
  const bool keepsObject = hipcc.settings.depth == Depth::Link;
  return cache->key({identity, cache->key(words, unit.sources), keepsObject ? "object" : ""}, {});
}

Expected<std::optional<Compiled>> Compiler::recall(StringRef key) {
  std::optional<CachedResult> found = cache ? cache->find(key) : std::nullopt;
  if (!found)
    return std::nullopt;
  Compiled compiled{found->succeeded ? Compiled::Status::Succeeded : Compiled::Status::Failed,
                    std::move(found->log), "", std::move(found->lookups)};
  if (hipcc.settings.depth == Depth::Link) {
    compiled.object = temporary(".o");
    if (Error error = writeAtomically(compiled.object, found->object, 0644))
      return error;
  }
  return compiled;
}

Expected<Compiled> Compiler::throughCache(StringRef key, const Unit &unit,
                                          llvm::function_ref<Expected<Compiled>()> produce) {
  std::optional<Compiled> known;
  if (Error error = recall(key).moveInto(known))
    return error;
  if (known) {
    trace("cached", unit.path);
    return std::move(*known);
  }
  Expected<Compiled> compiled = produce();
  if (compiled && cache && compiled->lookups && canBeKept(*compiled, started, scratch))
    cache->store(key, {compiled->status == Compiled::Status::Succeeded, compiled->log,
                       llvm::expectedToOptional(readFile(compiled->object)).value_or(""),
                       *compiled->lookups});
  return compiled;
}

void Compiler::expect(ArrayRef<Unit> units) {
  std::vector<Unit> uncached;
  for (const Unit &unit : units)
    if (!cache || !cache->has(keyOf(hipcc.compileWords(unit, hipcc.architectures), unit)))
      uncached.push_back(unit);
  precompiler.emplace(
      hipcc, uncached, scratch, [this](Words words, ArrayRef<std::string> settings) {
        // An error here, such as Ctrl-C, comes again when the unit is compiled.
        const auto result = llvm::expectedToOptional(run("precompile", std::move(words), settings));
        return result && result->status == Compiled::Status::Succeeded;
      });
}

Expected<Compiled> Compiler::compileOnce(StringRef verb, const Words &words,
                                         const Precompiled *ready) {
  const bool keepsObject = hipcc.settings.depth == Depth::Link;
  const std::string object = temporary(".o");
  const llvm::FileRemover removeObject(object, !keepsObject);
  Words all = words;
  if (ready)
    all.insert(all.end() - 2, ready->flags.begin(), ready->flags.end());
  Expected<Compiled> compiled =
      runListing(verb, std::move(all), object, ready ? ready->files : std::set<std::string>());
  if (!compiled)
    return compiled;
  if (ready && compiled->status == Compiled::Status::Failed &&
      !isWordedAsWithout(*ready, compiled->log))
    return compileOnce("again", words, nullptr);
  if (keepsObject)
    compiled->object = object;
  return compiled;
}

Expected<Compiled> Compiler::compileAllPasses(const Words &words, const Unit &unit,
                                              const Precompiled *ready) {
  Expected<Compiled> compiled = compileOnce(unit.isRetry ? "again" : "run", words, ready);
  if (!compiled || unit.isC || !hipcc.release || !mayHaveStoppedBeforeHost(*compiled))
    return compiled;
  Words hostWords = words;
  hostWords.insert(hostWords.end() - 2, "--cuda-host-only");
  Expected<Compiled> host = compileOnce("again", hostWords, ready);
  if (!host)
    return host;
  addPass(std::move(*host), *compiled);
  return compiled;
}

Expected<Compiled> Compiler::compile(const Unit &unit, ArrayRef<std::string> gpus) {
  Words words = hipcc.compileWords(unit, gpus);
  Expected<Compiled> compiled = throughCache(keyOf(words, unit), unit, [&] {
    const bool isAsExpected = precompiler && gpus.size() == hipcc.architectures.size();
    return compileAllPasses(words, unit, isAsExpected ? precompiler->find(unit) : nullptr);
  });
  // A translated build raises the standard of a unit that reaches rocPRIM, so the check does too.
  if (!compiled || !StringRef(compiled->log).contains("rocPRIM requires at least C++"))
    return compiled;
  words.insert(words.end() - 2, "-std=c++17");
  return throughCache(keyOf(words, unit), unit,
                      [&] { return compileAllPasses(words, unit, nullptr); });
}

Expected<Compiled> Compiler::list(const Unit &unit) {
  Words words = hipcc.compileWords(unit, hipcc.architectures);
  std::optional<Compiled> known;
  if (Error error = recall(keyOf(words, unit)).moveInto(known))
    return error;
  if (known && known->status == Compiled::Status::Succeeded)
    return std::move(*known);

  words.emplace_back("-E");
  return throughCache(keyOf(words, unit), unit, [&]() -> Expected<Compiled> {
    Words passes = unit.isC ? Words() : hipcc.architectures;
    passes.emplace_back();
    Compiled whole{.status = Compiled::Status::Succeeded, .lookups = Lookups()};
    for (const std::string &gpu : passes) {
      const std::string text = temporary(".i");
      const llvm::FileRemover removeText(text);
      Words passWords = hipcc.passWords(unit, gpu);
      passWords.insert(passWords.end() - 1, "-E");
      Expected<Compiled> pass = runListing("list", std::move(passWords), text);
      if (!pass)
        return pass;
      addPass(std::move(*pass), whole);
    }
    return whole;
  });
}

Expected<Compiled> Compiler::link(ArrayRef<std::string> inputs) {
  const std::string program = temporary(".out");
  const llvm::FileRemover removeProgram(program);
  Words words = hipcc.linkWords(inputs);
  words.insert(words.end(), {"-o", program});
  return run("run", std::move(words));
}

} // namespace hipshift
