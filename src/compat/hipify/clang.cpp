// The stand-in for hipify-clang.
#include "buildfiles/command_line.h"
#include "buildfiles/compile_database.h"
#include "compat/hipify/hipify.h"
#include "compat/hipify/statistics.h"
#include "core/disk.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <chrono>

namespace hipshift::compat {
namespace {

namespace fs = llvm::sys::fs;

constexpr auto Ignored = Flag::Effect::Ignored, Refused = Flag::Effect::Refused;
constexpr StringRef NoSdk = "translating needs no SDK, no GPU and no compiler";
constexpr StringRef NoTemporaries = "there are no temporary files";
constexpr StringRef AllBranches = "every branch of an #if is translated";
constexpr StringRef NoneUndocumented = "no name counts as undocumented";
constexpr StringRef NoGenerators = "hipshift writes no tables or scripts; see `hipshift explain`";

constexpr Flag Known[] = {
    {"D", "NAME[=VALUE]", "A macro, for parsing"},
    {"I", "DIR", "An include folder"},
    {"amap", "", "Translate every branch of an #if, which is always done"},
    CheckFlag,
    {"clang-resource-directory", "DIR", NoSdk, Ignored},
    {"csv", "", NoGenerators, Refused},
    {"cuda-gpu-arch", "ARCH", NoSdk, Ignored},
    ChevronsFlag,
    {"cuda-path", "DIR", NoSdk, Ignored},
    {"default-preprocessor", "", AllBranches, Ignored},
    {"doc-format", "FORMAT", NoGenerators, Refused},
    {"doc-roc", "FORMAT", NoGenerators, Refused},
    {"examine", "", "Both -no-output and -print-stats"},
    ExperimentalFlag,
    {"extra-arg", "FLAG", "A compiler flag; -I and -D count"},
    {"extra-arg-before", "FLAG", "The same, before the others"},
    {"h", "", "Print this"},
    {"help", "", "Print this"},
    MacroFlag,
    {"inplace", "", "Replace each file, with no backup"},
    {"local-headers", "", "Also translate the headers that the files include in quotes"},
    {"local-headers-recursive", "", "And those that these include"},
    {"md", "", NoGenerators, Refused},
    MiopenFlag,
    {"no-backup", "", "Make no backup, as is always so"},
    {"no-output", "", "Write no code"},
    {"no-undocumented-features", "", NoneUndocumented, Ignored},
    {"no-warnings-on-undocumented-features", "", NoneUndocumented, Ignored},
    {"o", "FILE", "Write here, not to FILE.hip"},
    {"o-dir", "DIR", "Write into this folder"},
    {"o-hipify-perl-dir", "DIR", NoGenerators, Refused},
    {"o-python-map-dir", "DIR", NoGenerators, Refused},
    {"o-stats", "FILE", "Write the statistics here, as CSV"},
    {"p", "DIR", "Translate all the files of this folder's compile_commands.json"},
    {"perl", "", NoGenerators, Refused},
    {"print-stats", "", "Count what was translated"},
    {"print-stats-csv", "", "Write the counts to FILE.csv, or sum_stat.csv for several files"},
    {"python", "", NoGenerators, Refused},
    RocFlag,
    {"save-temps", "", NoTemporaries, Ignored},
    {"skip-excluded-preprocessor-conditional-blocks", "", AllBranches, Ignored},
    {"temp-dir", "DIR", NoTemporaries, Ignored},
    {"use-hip-data-types", "", "Use hipDataType for cudaDataType, which is always done"},
    {"v", "", "no compiler runs, so there are no commands to show", Ignored},
    {"version", "", "Print the version"},
    {"versions", "", "Print the releases of HIP that are known"}};

void say(StringRef kind, const Twine &message) {
  llvm::errs() << "[HIPIFY] " << kind << ": " << message << '\n';
}

bool writesCode(const Flags &flags) { return !flags.has("no-output") && !flags.has("examine"); }

/// Gives what is wrong with this mix of flags, or an empty string.
StringRef conflictOf(const Flags &flags, size_t files) {
  if (flags.has("o") && files > 1)
    return "-o and multiple source files are specified";
  if (flags.has("o") && (flags.has("inplace") || !writesCode(flags)))
    return "-o is specified with -inplace, -no-output or -examine";
  if (flags.has("inplace") && (flags.has("o-dir") || !writesCode(flags)))
    return "-inplace is specified with -o-dir, -no-output or -examine";
  return "";
}

void takeCompilerFlags(ArrayRef<std::string> words, Arguments &arguments) {
  for (const CommandLine::Argument &flag : readCommandLine(words, /*isNvcc=*/false).arguments) {
    if (!flag.value || !oneOf(flag.text, {"-D", "-I", "-iquote"}))
      continue;
    std::vector<std::string> &list =
        flag.text == "-D" ? arguments.defines : arguments.includeFolders;
    if (!llvm::is_contained(list, *flag.value))
      list.push_back(*flag.value);
  }
}

Error readDatabase(StringRef path, Arguments &arguments) {
  Expected<CompileDatabase> database = CompileDatabase::read(path);
  if (!database)
    return database.takeError();
  arguments.paths.clear();
  for (const auto &[file, commands] : database->flags) {
    arguments.paths.push_back(file);
    takeCompilerFlags(commands.front(), arguments);
  }
  return Error::success();
}

/// Has the headers translated that the first `named` inputs include in quotes.
void selectLocalHeaders(std::vector<Input> &inputs, const Index &index, size_t named,
                        bool atAnyDepth) {
  FileSet reached;
  for (FileId id = 0; id < named; ++id)
    reached.insert(id);
  for (size_t n = 0; n < (atAnyDepth ? reached.size() : named); ++n)
    for (const Include &include : index.files[reached[n]].facts.includes)
      if (!include.angled && include.target != NoFile)
        reached.insert(include.target);
  for (const FileId id : reached)
    inputs[id].contextOnly = false;
}

/// -o names the first file's output; any others are its headers.
std::string outputOf(StringRef file, bool isFirst, const Flags &flags) {
  if (flags.has("inplace"))
    return file.str();
  if (flags.has("o") && isFirst)
    return joinPath(flags.value("o-dir"), flags.value("o"));
  return (flags.has("o-dir") ? joinPath(flags.value("o-dir"), llvm::sys::path::filename(file))
                             : file.str()) +
         ".hip";
}

Error reportStatistics(const TranslatedTree &translated, ArrayRef<FileId> files, size_t named,
                       double seconds, const Flags &flags) {
  ClangStatistics report;
  Statistics all;
  for (const FileId id : files)
    all += Statistics(translated, id);
  all.seconds = seconds;
  for (const FileId id : files) {
    // The files are translated together, so each gets its share of the time.
    Statistics counted(translated, id);
    counted.seconds = seconds * counted.bytes / std::max(all.bytes, 1U);
    report.print("file '" + translated.input(id).shown + "' statistics", counted);
  }
  if (named > 1) {
    report.print("file 'GLOBAL' statistics", all);
    report.heading("TOTAL statistics");
    report.row("CONVERTED files", Twine(translated.changedSources));
    report.row("PROCESSED files", Twine(named));
  }
  if (flags.has("print-stats") || flags.has("examine"))
    llvm::errs() << report.text;
  if (files.empty() || (!flags.has("print-stats-csv") && !flags.has("o-stats")))
    return Error::success();
  std::string name = flags.value("o-stats");
  if (name.empty() && named > 1)
    name = "sum_stat.csv";
  if (name.empty())
    name = llvm::sys::path::filename(translated.input(files.front()).shown).str() + ".csv";
  return writeNamedFile(joinPath(flags.value("o-dir"), name), report.csv);
}

/// Prints a file's findings and writes its code. `outputs` holds the files written so far.
Error finishFile(const TranslatedTree &translated, FileId id, const std::string &output,
                 const Flags &flags, std::set<std::string> &outputs) {
  for (const Finding &finding : findingsOf(translated, id))
    llvm::errs() << finding.file << ':' << finding.line << ':' << finding.column
                 << (finding.severity == Severity::Note ? ": note: " : ": warning: ")
                 << describe(finding) << '\n';
  const std::string &shown = translated.input(id).shown;
  if (!translated.files[id].isTranslated)
    return failure(shown + " is not source text");
  if (!writesCode(flags))
    return Error::success();
  if (!outputs.insert(output).second)
    return failure(shown + " is not written: another file went to " + output);
  return writeNamedFile(output, outputBytes(translated, id));
}

/// A file that fails is not written, but the others are. Gives all the failures.
Error translate(const Flags &flags, const Job &job) {
  const auto start = std::chrono::steady_clock::now();
  if (flags.has("o-dir"))
    if (const std::error_code error = fs::create_directories(flags.value("o-dir")))
      return failure(flags.value("o-dir") + ": " + error.message());
  Error failures = Error::success();
  const auto note = [&](Error error) {
    failures = llvm::joinErrors(std::move(failures), std::move(error));
  };
  std::vector<Input> inputs;
  for (const std::string &file : job.paths)
    if (Expected<Input> input = readInput(file))
      inputs.push_back(std::move(*input));
    else
      note(input.takeError());

  const size_t read = inputs.size();
  const auto select = [&](std::vector<Input> &all, const Index &index, Options &) {
    if (flags.has("local-headers") || flags.has("local-headers-recursive"))
      selectLocalHeaders(all, index, read, flags.has("local-headers-recursive"));
  };
  Expected<TranslatedTree> translated = translateInputs(std::move(inputs), job, select);
  if (!translated)
    return llvm::joinErrors(std::move(failures), translated.takeError());

  std::vector<FileId> files;
  std::set<std::string> outputs;
  for (const auto &[id, input] : llvm::enumerate(translated->project->inputs)) {
    if (input.contextOnly)
      continue;
    files.push_back(id);
    const std::string output = outputOf(input.shown, input.shown == job.paths.front(), flags);
    note(finishFile(*translated, id, output, flags, outputs));
  }
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  const size_t named = files.size() + job.paths.size() - read;
  note(reportStatistics(*translated, files, named, taken.count(), flags));
  return failures;
}

/// Gives the exit code.
Expected<int> translateAndCheck(const Flags &flags, const Arguments &arguments) {
  Expected<Job> job = hipifyJob(arguments, flags.has(RocFlag.name), flags.has(MacroFlag.name));
  if (Error error = job ? translate(flags, *job) : job.takeError())
    return error;
  return flags.has(CheckFlag.name) ? checkFiles(*job) : 0;
}

Expected<Arguments> argumentsOf(const Flags &flags) {
  Arguments arguments{.paths = flags.files, .includeFolders = flags.all("I").vec()};
  arguments.defines = flags.all("D").vec();
  for (const ArrayRef<std::string> words :
       {flags.all("extra-arg-before"), ArrayRef(flags.compilerFlags), flags.all("extra-arg")})
    takeCompilerFlags(words, arguments);
  if (flags.has("p"))
    if (Error error = readDatabase(flags.value("p"), arguments))
      return error;
  arguments.paths = withoutRepeats(arguments.paths);
  if (arguments.paths.empty())
    return failure("no input files");
  return arguments;
}

} // namespace

Expected<int> runClang(StringRef name, ArrayRef<const char *> words) {
  const Flags flags(Known, Dialect::Llvm, words);
  for (const std::string &line : flags.mistakes)
    say("error", line);
  if (!flags.mistakes.empty())
    return 1;
  for (const std::string &line : flags.notes)
    say("info", line);
  if (flags.has("help") || flags.has("h")) {
    printHelp((name + " [OPTIONS] FILE... [-- COMPILER FLAGS]").str(), Known, llvm::outs());
    return 0;
  }
  if (flags.has("version") || flags.has("versions")) {
    llvm::outs() << "hipshift " HIPSHIFT_VERSION ", for HIP " << OldestRelease.str() << " to "
                 << HipVersion << '\n';
    if (flags.has("version") || flags.files.empty())
      return 0;
  }
  Expected<Arguments> arguments = argumentsOf(flags);
  if (const StringRef conflict = arguments ? conflictOf(flags, arguments->paths.size()) : "";
      !conflict.empty()) {
    say("conflict", conflict);
    return 1;
  }
  Expected<int> code = arguments ? translateAndCheck(flags, *arguments) : arguments.takeError();
  if (code)
    return code;
  llvm::handleAllErrors(code.takeError(),
                        [](const llvm::ErrorInfoBase &error) { say("error", error.message()); });
  return 1;
}

} // namespace hipshift::compat
