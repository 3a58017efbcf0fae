#include "standin/stand_in.h"

#include "buildfiles/toolchain_files.h"
#include "check/build_tree.h"
#include "check/process.h"
#include "standin/mirror.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/WithColor.h>

namespace hipshift {
namespace {

namespace fs = llvm::sys::fs;
using Argument = CommandLine::Argument;
using Words = std::vector<std::string>;

/// In a compiler's form, for editors. Notes would only clutter a build's log.
void printFindings(const Outcome &outcome) {
  for (const Finding &finding : outcome.findings)
    if (finding.severity != Severity::Note)
      llvm::errs() << finding.file << ':' << finding.line << ':' << finding.column << ": "
                   << severityName(finding.severity) << ": " << finding.message << " ["
                   << finding.id << "]\n  " << finding.advice << '\n';
}

std::string withEnding(StringRef path, StringRef ending) {
  llvm::SmallString<128> result(path);
  llvm::sys::path::replace_extension(result, ending);
  return result.str().str();
}

class Driver {
public:
  Driver(const StandInJob &job, CommandLine line, const Mirror &mirror)
      : job(job), line(std::move(line)), mirror(mirror) {}

  /// Runs a compiler's command with our words, and leads its dependency files back to the
  /// originals.
  Expected<int> run(Words command) const {
    std::vector<const Argument *> sources;
    for (const Argument &argument : line.arguments) {
      llvm::append_range(command, mirror.wordsFor(argument));
      if (argument.kind == Argument::Kind::Source)
        sources.push_back(&argument);
    }
    std::set<std::string> ruleFiles;
    for (const Argument *source : sources) {
      llvm::append_range(command, mirror.flagsFor(source->text));
      ruleFiles.insert(ruleFileOf(*source));
    }
    const bool printsRules = onlyListsDependencies() && ruleFiles.contains("");
    const std::string printed = printsRules ? mirror.scratch("rules") : "";
    Expected<int> code = execute(command, printed);
    if (!code)
      return code;
    if (printsRules)
      llvm::outs() << rulesForOriginals(printed);
    for (const std::string &file : ruleFiles)
      if (fs::is_regular_file(file))
        if (Error error = writeAtomically(file, rulesForOriginals(file), 0644))
          return error;
    return code;
  }

  /// Writes the nvcc script beside the translation, and gives the words that run it.
  Expected<Words> nvccScript() const {
    for (const StringRef name : toolchainFilesFor(NvccScriptName))
      if (Error error = writeAtomically(mirror.scratch(name), toolchainText(name), 0644))
        return error;
    return Words{"/usr/bin/env", "bash", mirror.scratch(NvccScriptName), "--mapped"};
  }

private:
  bool onlyListsDependencies() const { return line.has("-M") || line.has("-MM"); }

  /// The file in which the compiler lists what a source includes. Empty if there is none.
  std::string ruleFileOf(const Argument &source) const {
    const std::optional<std::string> output = line.valueOf("-o");
    if (const std::optional<std::string> named = line.valueOf("-MF"))
      return *named;
    if (onlyListsDependencies())
      return output.value_or("");
    if (line.has("-MD") || line.has("-MMD"))
      return withEnding(output ? *output : llvm::sys::path::filename(source.text), "d");
    return "";
  }

  std::string rulesForOriginals(StringRef file) const {
    return mirror.dependenciesOfOriginals(llvm::expectedToOptional(readFile(file)).value_or(""),
                                          job.dependencies);
  }

  static Expected<int> execute(const Words &command, StringRef outputFile) {
    Expected<Finished> finished =
        runProcess({.words = command, .sharesStreams = true, .outputFile = outputFile.str()});
    if (!finished)
      return finished.takeError();
    return finished->status;
  }

  const StandInJob &job;
  const CommandLine line;
  const Mirror &mirror;
};

Expected<int> drive(const StandInJob &job, bool isNvcc,
                    llvm::function_ref<Expected<int>(const Driver &)> act) {
  Expected<Words> words = expandResponseFiles(job.words, ".");
  if (!words)
    return words.takeError();
  CommandLine line = readCommandLine(*words, isNvcc);
  if (!line.errors.empty())
    return failure(line.errors.front());
  for (const std::string &warning : line.warnings)
    llvm::WithColor::warning(llvm::errs(), "hipshift") << warning << '\n';
  if (llvm::all_of(line.arguments,
                   [](const Argument &a) { return a.kind == Argument::Kind::Flag; }))
    return failure("no input file is named");
  Expected<std::unique_ptr<Mirror>> mirror = Mirror::make(line, job.config);
  if (!mirror)
    return mirror.takeError();
  const Outcome &outcome = (*mirror)->outcome;
  Outcome ifNotBuilt{.findings = outcome.findings};
  lowerFindingsInCodeNotBuilt(ifNotBuilt.findings);
  if (outcome.exitCode() > 1 || ifNotBuilt.exitCode()) {
    printFindings(outcome);
    return outcome.exitCode();
  }
  // The other errors are those that a compiler stops at too, if the unit's macros let it see them.
  Expected<int> code = act(Driver(job, std::move(line), **mirror));
  const bool isBuilt = code && *code == 0;
  printFindings(isBuilt ? ifNotBuilt : outcome);
  if (code && !isBuilt && outcome.exitCode())
    return outcome.exitCode();
  return code;
}

} // namespace

Expected<int> compileAsNvcc(const StandInJob &job) {
  return drive(job, /*isNvcc=*/true, [](const Driver &driver) -> Expected<int> {
    Expected<Words> script = driver.nvccScript();
    return script ? driver.run(std::move(*script)) : script.takeError();
  });
}

Expected<int> compileTranslated(const StandInJob &job, const std::string &compiler) {
  return drive(job, /*isNvcc=*/false, [&](const Driver &driver) { return driver.run({compiler}); });
}

} // namespace hipshift
