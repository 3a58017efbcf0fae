#include "commands/check_settings.h"

#include "report/encoding.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <mutex>

namespace hipshift {
namespace {

namespace fs = llvm::sys::fs;

Expected<Shard> parseShard(StringRef text) {
  Shard shard;
  const auto [index, count] = text.split('/');
  if (!text.empty() &&
      (!llvm::to_integer(index, shard.index, 10) || !llvm::to_integer(count, shard.count, 10) ||
       shard.index < 1 || shard.index > shard.count))
    return failure("--shard takes K/N, with K from 1 to N, not '" + text + "'");
  return shard;
}

/// The usual folder is a convenience: where it can't be made, there is no cache.
Expected<std::string> cacheFolder(const Arguments &arguments) {
  llvm::SmallString<128> folder(arguments.cache);
  if (arguments.noCache || (folder.empty() && !llvm::sys::path::cache_directory(folder)))
    return "";
  if (arguments.cache.empty())
    llvm::sys::path::append(folder, "hipshift", "results");
  std::error_code error = fs::create_directories(folder);
  if (!error)
    error = fs::is_directory(folder) ? fs::access(folder, fs::AccessMode::Write)
                                     : std::make_error_code(std::errc::not_a_directory);
  if (error && !arguments.cache.empty())
    return failure("--cache " + folder + ": " + error.message());
  return error ? "" : realPath(folder);
}

void trace(const std::string &line) {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  llvm::errs() << printable(line) + "\n";
}

Expected<CheckSettings> checkSettings(const Arguments &arguments, const Config &config) {
  CheckSettings settings{.seconds = arguments.timeout.value_or(CheckSettings().seconds),
                         .changedSince = arguments.changedSince.value_or(""),
                         .commonInputs = config.maps};
  if (!arguments.depth.empty())
    settings.depth = static_cast<Depth>(llvm::find(DepthNames, arguments.depth) - DepthNames);
  if (Error error = parseShard(arguments.shard).moveInto(settings.shard))
    return error;
  // An unset variable in a script must not pass for a choice.
  if (arguments.changedSince && arguments.changedSince->empty())
    return failure("--changed-since needs a revision");
  if (settings.depth == Depth::Link && (settings.shard.count > 1 || arguments.changedSince))
    return failure("--depth link needs every unit, so it can't go with --shard or --changed-since");
  if (settings.shard.count > 1 && arguments.updateBaseline)
    return failure("one shard can't update the baseline: give --update-baseline to `merge`");
  settings.launcher = findCommand(arguments.launcher);
  if (!arguments.launcher.empty() && settings.launcher.empty())
    return failure("cannot find the launcher '" + arguments.launcher + "'");
  if (Error error = cacheFolder(arguments).moveInto(settings.cacheFolder))
    return error;
  if (const std::string path = configPath(arguments); !path.empty())
    settings.commonInputs.push_back(path);
  // An entry that is taken out of the baseline makes its finding new, in a file that did not
  // change.
  if (!arguments.baseline.empty())
    settings.commonInputs.push_back(arguments.baseline);
  settings.precompiles = !arguments.noPrecompile;
  // The shards' reports may meet a baseline in `merge`.
  settings.findsHiddenErrors = !arguments.baseline.empty() || settings.shard.count > 1;
  if (arguments.verbose)
    settings.trace = trace;
  return settings;
}

Expected<BuildSettings> buildSettings(const Arguments &arguments, ArrayRef<std::string> flags) {
  // An unset variable in a script must not pass for a build that has nothing to do.
  if (arguments.buildCommand && StringRef(*arguments.buildCommand).trim().empty())
    return failure("--build-command needs a command");
  if (!flags.empty())
    return failure("with --build, the project's build chooses the flags. Give '" + flags.front() +
                   "' to that, in --build-command");
  BuildSettings settings{.command = arguments.buildCommand.value_or(""),
                         .seconds = arguments.timeout.value_or(0)};
  if (arguments.verbose)
    settings.echo = [](StringRef text) { llvm::errs() << text; };
  return settings;
}

} // namespace

Error addCompiler(const Arguments &arguments, std::vector<std::string> flags, Job &job) {
  if (arguments.build)
    if (Error error = buildSettings(arguments, flags).moveInto(job.build))
      return error;
  Expected<Hipcc> hipcc = Hipcc::find(arguments.hipcc);
  if (!hipcc)
    return hipcc.takeError();
  hipcc->flags = std::move(flags);
  if (Error error = checkSettings(arguments, job.config).moveInto(hipcc->settings))
    return error;
  if (Error error = hipcc->prepare(arguments.architectures))
    return error;
  job.config.options.compilerRelease = hipcc->release;
  job.hipcc = std::move(*hipcc);
  return Error::success();
}

} // namespace hipshift
