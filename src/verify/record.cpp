#include "check/process.h"
#include "check/scratch.h"
#include "core/disk.h"
#include "core/paths.h"
#include "report/encoding.h"
#include "trace/capture.h"
#include "trace/run_folder.h"
#include "verify/part.h"
#include "verify/verify.h"

#include <llvm/Support/FileSystem.h>

namespace hipshift {
namespace {

namespace fs = llvm::sys::fs;
using trace::Buffer;
using trace::Launch;
using trace::Trace;

/// Gives a launch's arguments with each pointer as an offset into its buffer, since two runs have
/// other addresses.
std::vector<std::string> argumentsWithoutAddresses(const Launch &launch) {
  std::vector<std::string> arguments = launch.arguments;
  for (std::string &bytes : arguments)
    trace::forEachWord(bytes, [&](size_t offset, uint64_t word) {
      const auto buffer =
          llvm::find_if(launch.buffers, [&](auto &each) { return each.holds(word); });
      if (buffer == launch.buffers.end())
        return;
      const uint64_t into = word - buffer->address;
      memcpy(bytes.data() + offset, &into, sizeof into);
    });
  return arguments;
}

/// The first run does not know each variable from its start, so its launch may lack some.
void compareWithEarlier(const Launch &earlier, Launch &launch) {
  std::vector<std::pair<const Buffer *, Buffer *>> pairs;
  auto next = earlier.buffers.begin();
  for (Buffer &buffer : launch.buffers)
    if (next != earlier.buffers.end() && next->variable == buffer.variable)
      pairs.emplace_back(&*next++, &buffer);
  launch.hasVaryingInputs =
      std::tie(earlier.kernel, earlier.grid, earlier.block) !=
          std::tie(launch.kernel, launch.grid, launch.block) ||
      argumentsWithoutAddresses(earlier) != argumentsWithoutAddresses(launch) ||
      next != earlier.buffers.end() || llvm::any_of(pairs, [](const auto &pair) {
        return pair.first->before != pair.second->before;
      });
  for (const auto &[first, second] : pairs)
    if (!launch.hasVaryingInputs && first->after != second->after)
      second->again = first->after;
}

class Recorder {
public:
  Recorder(const Arguments &arguments, std::string folder, std::string preload)
      : arguments(arguments), folder(std::move(folder)), preload(std::move(preload)) {}

  Expected<int> record() {
    Expected<Trace> first = runOnce("first", /*isShown=*/false);
    if (!first)
      return first.takeError();
    Expected<Trace> second = runOnce("second", /*isShown=*/true);
    if (!second)
      return second.takeError();
    for (const auto &[reason, count] : second->omissions)
      llvm::errs() << "hipshift: launches left out: " << count << ' ' << printable(reason) << '\n';
    if (second->launches.empty())
      return failure("no launch was recorded, and the command exits with " + Twine(run.status) +
                     ". It must run CUDA kernels of its own, on an NVIDIA GPU");
    if (Error error = writeNamedFile(arguments.trace, [&](llvm::raw_ostream &out) -> Error {
          write(*first, *second, out);
          return Error::success();
        }))
      return error;
    llvm::errs() << "hipshift: launches recorded in " << printable(arguments.trace) << ": "
                 << second->launches.size() << '\n';
    if (run.status)
      llvm::errs() << "hipshift: the command exits with " << run.status << '\n';
    return run.status ? 1 : 0;
  }

private:
  Expected<Trace> runOnce(StringRef name, bool isShown) {
    const std::string parts = joinPath(folder, name);
    if (const std::error_code error = fs::create_directory(parts))
      return failure(parts + ": " + error.message());
    Command command{
        .words = {"/bin/sh", "-c", R"([ ! -t 0 ] || exec </dev/null; exec "$@")", "hipshift"},
        .environment = trace::captureSettings(parts, run.limits),
        .sharesStreams = isShown};
    llvm::append_range(command.words, run.command);
    command.environment.push_back(preload);
    command.environment.push_back(RunFolderSetting + ("=" + folder));
    Expected<Finished> finished = runProcess(command);
    if (!finished)
      return finished.takeError();
    run.status = finished->status;
    return Trace::readParts(parts);
  }

  void write(const Trace &first, Trace &second, llvm::raw_ostream &out) const {
    std::set<trace::ContentId> written{""};
    trace::writeHeading(out);
    for (const auto [n, launch] : llvm::enumerate(second.launches)) {
      launch.hasVaryingInputs = true;
      if (n < first.launches.size())
        compareWithEarlier(first.launches[n], launch);
      for (const Buffer &buffer : launch.buffers)
        for (const auto &[id, trace] :
             {std::pair<trace::ContentId, const Trace *>(buffer.before, &second),
              {buffer.after, &second},
              {buffer.again, &first}})
          if (written.insert(id).second)
            trace->copyContent(id, out);
      trace::writeLaunch(launch, out);
    }
    trace::writeOmissions(second.omissions, out);
    trace::writeRun(run, out);
  }

  const Arguments &arguments;
  const std::string folder, preload;
  trace::Run run{.command = arguments.compilerFlags,
                 .limits = {arguments.launchesOfKernel, uint64_t{arguments.traceMebibytes} << 20}};
};

} // namespace

Expected<int> record(const Arguments &arguments) {
  if (arguments.compilerFlags.empty())
    return failure("give the command to run after --");
  if (const std::string folder = folderOf(absolutePath(arguments.trace)).str();
      !fs::is_directory(folder))
    return failure(arguments.trace + ": there is no folder " + folder);
  Expected<std::string> part = findSimulatorPart();
  if (!part)
    return part.takeError();
  Expected<Scratch> scratch = Scratch::take();
  if (!scratch)
    return scratch.takeError();
  Expected<std::string> preload =
      preloading(joinPath(*part, "libhipshift-recorder.so"), scratch->path);
  if (!preload)
    return preload.takeError();
  return Recorder(arguments, scratch->path, *preload).record();
}

} // namespace hipshift
