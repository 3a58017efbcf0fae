#include "buildfiles/argument_words.h"
#include "buildfiles/compile_database.h"
#include "buildfiles/gpus.h"
#include "buildfiles/toolkit.h"
#include "check/process.h"
#include "cli/parse_arguments.h"
#include "cli/reporting.h"
#include "cli/stand_ins.h"
#include "commands/catalog.h"
#include "commands/check_settings.h"
#include "commands/commands.h"
#include "compat/torch/profile.h"
#include "mappings/support_headers.h"
#include "output/in_place.h"
#include "report/explain.h"
#include "report/report.h"
#include "tree/dual_tree.h"
#include "verify/verify.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/WithColor.h>

#include <chrono>
#include <csignal>

using namespace hipshift;

namespace {

/// -I and -D after `--` tell the translator as much as the compiler. Gives the other flags.
std::vector<std::string> takeIncludesAndDefines(Arguments &arguments) {
  std::vector<std::string> others;
  const CommandLine line = readCommandLine(arguments.compilerFlags, /*isNvcc=*/false);
  for (const CommandLine::Argument &argument : line.arguments) {
    if (argument.text == "-I" && argument.value)
      arguments.includeFolders.push_back(*argument.value);
    else if (argument.text == "-D" && argument.value)
      arguments.defines.push_back(*argument.value);
    else
      llvm::append_range(others, wordsOf(argument));
  }
  return others;
}

Error useCompileDatabase(StringRef databasePath, Job &job) {
  Expected<CompileDatabase> database = CompileDatabase::read(databasePath);
  if (!database)
    return database.takeError();
  // Otherwise a database from another checkout would make `check` pass with nothing compiled.
  if (llvm::none_of(llvm::make_first_range(database->flags), [&](StringRef unit) {
        return llvm::any_of(job.paths,
                            [&](StringRef path) { return isWithin(unit, realPath(path)); });
      }))
    return failure(databasePath + ": none of its units is among the paths given");
  llvm::append_range(job.config.options.includeFolders, database->includeFolders);
  llvm::append_range(job.builtFiles, llvm::make_first_range(database->flags));
  job.unitFlags = [flags = std::move(database->flags)](StringRef path) {
    const auto found = flags.find(realPath(path));
    return found == flags.end() ? std::vector<std::vector<std::string>>() : found->second;
  };
  return Error::success();
}

/// Redraws one line, at most ten times a second.
void showProgress(StringRef step, size_t done, size_t total) {
  using Clock = std::chrono::steady_clock;
  static Clock::time_point last = Clock::now();
  if (Clock::now() - last < std::chrono::milliseconds(100))
    return;
  last = Clock::now();
  llvm::errs() << "\r\x1b[K" << step << ' ' << done;
  if (total)
    llvm::errs() << '/' << total;
}

bool printsCode(const Arguments &arguments) {
  return arguments.command == "translate" && arguments.output.empty() && !arguments.inPlace;
}

/// A tree that serves both vendors goes on doing so, whatever the command.
Error chooseDual(const Arguments &arguments, Options &options) {
  const bool isDualTree = arguments.paths.size() == 1 && servesBothVendors(arguments.paths.front());
  if (!arguments.dual && !isDualTree)
    return Error::success();
  if (arguments.paths.size() > 1 || !llvm::sys::fs::is_directory(arguments.paths.front()))
    return failure("--dual takes one folder, which is the project's root");
  if (options.rename || !options.supportInclude.empty() || !options.stubs.empty() ||
      !arguments.profile.empty() || arguments.launch == "macro")
    return failure(arguments.paths.front() +
                   " serves both vendors, so it takes no --rename, "
                   "--support-include, --stub, --profile or --launch=macro");
  options.dual = true;
  options.launch = Launch::Chevrons;
  // The generated headers replace this prefix by their own way to the support folder.
  options.supportInclude = SupportFolder;
  return Error::success();
}

Expected<Outcome> runJob(const Arguments &arguments, const Job &job) {
  if (!arguments.profile.empty())
    return compat::translateWithProfile(arguments, job);
  if (arguments.command == "scan")
    return scan(job);
  if (arguments.command == "check")
    return check(job);
  if (!printsCode(arguments))
    return arguments.inPlace ? translateInPlace(job) : translateToFolder(job, arguments.output);
  if (!arguments.diff && (job.paths.size() > 1 || llvm::sys::fs::is_directory(job.paths.front())))
    return failure("say where the translation goes: -o DIR, --in-place or --diff");
  return translateToStream(job, arguments.diff, llvm::outs());
}

Expected<int> runOnTree(Arguments arguments) {
  if (Error error = readGpus(arguments.architectures).moveInto(arguments.architectures))
    return failure("--arch: " + toString(std::move(error)));
  std::vector<std::string> flags = takeIncludesAndDefines(arguments);
  Job job{.paths = arguments.paths, .reportsDiffs = reportsDiffs(arguments)};
  if (Error error = validateReporting(arguments))
    return error;
  if (Error error = configure(arguments).moveInto(job.config))
    return error;
  if (Error error = chooseDual(arguments, job.config.options))
    return error;
  if (arguments.check || arguments.build || arguments.command == "check") {
    if (Error error = addCompiler(arguments, std::move(flags), job))
      return error;
  } else if (!flags.empty()) {
    return failure("'" + flags.front() +
                   "' after -- is for hipcc, which only --check runs. For a "
                   "file whose name starts with a dash, write ./ before it");
  }
  job.architectures = arguments.architectures;
  if (!arguments.compileDatabase.empty())
    if (Error error = useCompileDatabase(arguments.compileDatabase, job))
      return error;
  if (llvm::errs().is_displayed() && !arguments.verbose)
    job.progress = showProgress;

  Expected<Outcome> outcome = runJob(arguments, job);
  if (job.progress)
    llvm::errs() << "\r\x1b[K";
  if (!outcome)
    return outcome.takeError();
  llvm::outs().flush();
  if (!printsCode(arguments))
    return report(arguments, std::move(*outcome), llvm::outs());
  llvm::errs().SetBuffered();
  Expected<int> code = report(arguments, std::move(*outcome), llvm::errs());
  llvm::errs().SetUnbuffered();
  return code;
}

Expected<int> run(const Arguments &arguments) {
  if (arguments.command == "undo") {
    Expected<unsigned> count = undoInPlace(arguments.subject);
    if (!count)
      return count.takeError();
    llvm::outs() << "Took back the changes to " << *count << " of the files.\n";
    return 0;
  }
  if (arguments.command == "flags") {
    llvm::outs() << llvm::join(wantedFlags(), " ") << '\n';
    return 0;
  }
  if (arguments.command == "merge") {
    if (Error error = validateReporting(arguments))
      return error;
    Expected<Outcome> merged = mergeReports(arguments.paths);
    return merged ? report(arguments, std::move(*merged), llvm::outs()) : merged.takeError();
  }
  if (arguments.command == "simulate")
    return simulate(arguments);
  if (arguments.command == "record")
    return record(arguments);
  if (arguments.command == "verify") {
    if (Error error = validateReporting(arguments))
      return error;
    Expected<Outcome> outcome = verify(arguments);
    return outcome ? report(arguments, std::move(*outcome), llvm::outs()) : outcome.takeError();
  }
  if (arguments.command != "explain")
    return runOnTree(arguments);
  Expected<Config> config = configure(arguments);
  Expected<Table> table = config ? tableFor(*config) : config.takeError();
  if (!table)
    return table.takeError();
  if (Error error = explain(arguments.subject, allKinds(), *table, llvm::outs()))
    return error;
  return 0;
}

Expected<int> dispatch(ArrayRef<const char *> words) {
  for (size_t at = 0; at < std::min<size_t>(words.size(), 2); ++at)
    for (const StandIn &standIn : standIns())
      if (standIn.name == (at ? words[at] : llvm::sys::path::filename(words[at])))
        return standIn.run(standIn.name, words.drop_front(at + 1));
  const std::variant<Arguments, int> parsed = parseArguments(words);
  if (const int *code = std::get_if<int>(&parsed))
    return *code;
  return run(std::get<Arguments>(parsed));
}

int complain(const Twine &message) {
  llvm::WithColor::error(llvm::errs(), "hipshift") << message << '\n';
  return 2;
}

/// Each file is replaced whole, so nothing is left half written.
[[noreturn]] void endForLackOfMemory(void *, const char *, bool) {
  llvm::errs() << "hipshift: error: out of memory; a lower -j needs less\n";
  std::_Exit(2);
}

} // namespace

int main(int argc, const char **argv) {
  std::signal(SIGXFSZ, SIG_IGN); // A limit on file size is a failed write like any other.
  llvm::install_bad_alloc_error_handler(endForLackOfMemory);
  llvm::install_out_of_memory_new_handler();
  Expected<int> code = dispatch({argv, argv + argc});
  llvm::outs().flush();
  raiseDeferredSignal();
  if (!code)
    return complain(toString(code.takeError()));
  const std::error_code unwritten = llvm::outs().error();
  llvm::outs().clear_error();
  return unwritten ? complain("cannot write to standard output: " + unwritten.message()) : *code;
}
