#include "runner/compile.h"

#include "check/diagnostics.h"
#include "core/parallel.h"

namespace hipshift {

Error compileUnits(Pipeline &pipeline, StringRef root) {
  const Job &job = pipeline.job;
  const Tree &tree = pipeline.tree;
  Outcome &outcome = pipeline.outcome;
  const Index &index = *pipeline.project().index;
  const auto inOutput = [&](StringRef path) {
    return isWithin(path, tree.root) ? joinPath(root, relativePath(tree.root, path)) : path.str();
  };
  Origins origins;
  std::vector<FileId> units;
  for (const auto &[id, translation] : pipeline.kept) {
    const Input &input = pipeline.project().inputs[id];
    origins[joinPath(root, pipeline.placeOf(id))] = {input.shown, &translation};
    // A unit that another includes is compiled with it, and a header only if it was named.
    const IndexedFile &file = index.files[id];
    if (llvm::is_contained(tree.paths, input.path) ||
        (isUnit(file.type) && file.includers.empty() && id < tree.files.size()))
      units.push_back(id);
  }

  std::mutex mutex;
  size_t finished = 0;
  std::string problem;
  parallelFor(job.config.options.jobs, units.size(), [&](size_t n) {
    const FileId id = units[n];
    Unit unit{.path = joinPath(root, pipeline.placeOf(id)),
              .isC = index.files[id].type == FileType::C};
    for (const auto &folders : {job.config.options.includeFolders, index.includeFolders(id)})
      for (const std::string &folder : folders)
        unit.flags.push_back("-I" + inOutput(folder));
    for (const std::string &define : job.config.options.defines)
      unit.flags.push_back("-D" + define);
    if (!job.config.options.supportInclude.empty())
      unit.flags.push_back("-I" + root.str());
    Expected<Compiled> compiled = job.hipcc->compile(unit);

    const std::scoped_lock lock(mutex);
    if (!compiled)
      problem = toString(compiled.takeError());
    else if (compiled->succeeded)
      ++outcome.compiled;
    else
      llvm::append_range(outcome.findings, findingsFromLog(compiled->log, unit.path, origins));
    if (job.progress)
      job.progress("compiling", ++finished, units.size());
  });
  outcome.checked = true;
  outcome.units = units.size();
  outcome.architectures = job.hipcc->architectures;
  return problem.empty() ? Error::success() : failure(problem);
}

} // namespace hipshift
