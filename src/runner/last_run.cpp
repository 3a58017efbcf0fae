#include "runner/last_run.h"

#include "core/parallel.h"
#include "runner/outcome_record.h"

#include <llvm/Support/FileSystem.h>

#include <sys/xattr.h>

namespace hipshift {
namespace {

constexpr const char *Attribute = "user.hipshift.digest";

/// A run that compiles, or shows its changes, needs the translations themselves.
bool canBeSpared(const Job &job) { return !job.hipcc && !job.keepTranslations; }

std::vector<Stamp> stampsOf(ArrayRef<std::string> paths, unsigned jobs, bool followLinks = true) {
  constexpr size_t Batch = 256;
  std::vector<Stamp> stamps(paths.size());
  parallelFor(jobs, llvm::divideCeil(paths.size(), Batch), [&](size_t batch) {
    for (size_t n = batch * Batch; n < std::min(paths.size(), (batch + 1) * Batch); ++n)
      stamps[n] = Stamp::of(paths[n], followLinks);
  });
  return stamps;
}

StringRef bytesOf(ArrayRef<Stamp> stamps) {
  static_assert(std::has_unique_object_representations_v<Stamp>);
  return {reinterpret_cast<const char *>(stamps.data()), stamps.size() * sizeof(Stamp)};
}

void writeJob(const Job &job, RecordWriter &out) {
  // A field that is added to Options stops the build here.
  const auto &[rocm, warp, launch, parse, rename, inlineSupport, supportInclude, includeFolders,
               defines, severities, stubs, jobs] = job.config.options;
  const ReleaseRange target = job.config.options.target();
  out(rocm.has_value(), target.from.str(), target.to.str(), warp, launch, parse, rename,
      inlineSupport, supportInclude, includeFolders, defines, stubs, severities.size());
  for (const auto &[id, severity] : severities)
    out(id, severity ? severityName(*severity) : "");
  out(job.architectures, job.buildFiles, job.config.maps, job.unitFlags != nullptr);
}

void writeTree(const Tree &tree, const Job &job, RecordWriter &out) {
  out(tree.root, tree.paths, tree.folders, tree.files.size());
  for (const Input &file : tree.files)
    out(file.place, file.shown, file.contextOnly, job.unitFlags && job.unitFlags(file.path));
  for (const Link &link : tree.links)
    out(link.place, link.target);
}

} // namespace

LastRun::LastRun(const Pipeline &pipeline, const OutputFolder &folder,
                 std::chrono::system_clock::time_point start)
    : pipeline(pipeline), folder(folder), start(start),
      path(joinPath(joinPath(folder.root, StateFolder), "last-run")) {
  if (!canBeSpared(pipeline.job))
    return;
  std::vector<std::string> paths;
  paths.reserve(pipeline.tree.files.size());
  for (const Input &file : pipeline.tree.files)
    paths.push_back(file.path);
  llvm::append_range(paths, pipeline.job.config.maps);
  paths.emplace_back("/proc/self/exe");
  inputs = stampsOf(paths, pipeline.job.config.options.jobs);
}

uint64_t LastRun::digest(StringRef record, ArrayRef<Stamp> probed) const {
  std::vector<std::string> outputs = folder.writtenPaths();
  for (const std::string &place : pipeline.tree.folders)
    outputs.push_back(joinPath(folder.root, place));
  const unsigned jobs = pipeline.job.config.options.jobs;
  RecordWriter out;
  writeJob(pipeline.job, out);
  writeTree(pipeline.tree, pipeline.job, out);
  out(contentHash(record), bytesOf(inputs), bytesOf(probed),
      bytesOf(stampsOf(outputs, jobs, /*followLinks=*/false)));
  return contentHash(out.bytes);
}

std::optional<Outcome> LastRun::recall() const {
  uint64_t recorded = 0;
  if (!canBeSpared(pipeline.job) || !pipeline.tree.findings.empty() ||
      lgetxattr(path.c_str(), Attribute, &recorded, sizeof recorded) != sizeof recorded)
    return std::nullopt;
  const std::string record = llvm::expectedToOptional(readFile(path)).value_or("");
  std::optional<OutcomeRecord> last = readOutcomeRecord(record, pipeline.tree);
  if (!last || digest(record, stampsOf(last->probed, pipeline.job.config.options.jobs)) != recorded)
    return std::nullopt;
  return std::move(last->outcome);
}

void LastRun::remember(const Outcome &outcome) const {
  if (!canBeSpared(pipeline.job) || !pipeline.isRepeatable || outcome.incomplete)
    return;
  const Probes probes = pipeline.probes();
  const std::vector<std::string> paths(llvm::make_first_range(probes).begin(),
                                       llvm::make_first_range(probes).end());
  const std::optional<std::string> record = outcomeRecordText(outcome, paths, pipeline.tree);
  if (!record)
    return;
  if (!llvm::sys::fs::is_regular_file(path) || llvm::expectedToOptional(readFile(path)) != record)
    if (llvm::errorToBool(writeAtomically(path, *record, 0644)))
      return;

  const std::vector<Stamp> probed = stampsOf(paths, pipeline.job.config.options.jobs);
  const auto isSettled = [&](const Stamp &stamp) { return stamp.wasSettledAt(start); };
  const auto isAsFound = [](const Stamp &now, const auto &probe) {
    return now.exists() == probe.second;
  };
  if (!llvm::all_of(inputs, std::mem_fn(&Stamp::exists)) || !llvm::all_of(inputs, isSettled) ||
      !llvm::all_of(probed, isSettled) ||
      !std::equal(probed.begin(), probed.end(), probes.begin(), isAsFound))
    return;
  const uint64_t now = digest(*record, probed);
  lsetxattr(path.c_str(), Attribute, &now, sizeof now, 0);
}

} // namespace hipshift
