#include "compat/torch/profile.h"

#include "compat/torch/run.h"

namespace hipshift::compat {
namespace {

/// Writes hipshift.toml's `exclude` as PyTorch's patterns, which match whole paths of files.
std::vector<std::string> ignoresFor(const Excludes &excludes) {
  std::vector<std::string> ignores;
  for (const StringRef given : excludes.patterns) {
    const std::string pattern = given.rtrim('/').str();
    const auto add = [&](const std::string &path) {
      ignores.insert(ignores.end(), {path, path + "/*"});
    };
    add(excludes.base + "/" + pattern);
    if (!StringRef(pattern).contains('/'))
      add("*/" + pattern);
  }
  return ignores;
}

} // namespace

Expected<Outcome> translateWithProfile(const Arguments &arguments, const Job &job) {
  if (job.paths.size() > 1 || (arguments.output.empty() && !arguments.inPlace))
    return failure("--profile takes one folder, and -o DIR or --in-place");
  if (arguments.rename || !arguments.supportInclude.empty())
    return failure("--profile names files and includes itself, so it can't go with --rename or "
                   "--support-include");
  TorchJob torch{.project = realPath(job.paths.front()),
                 .ignores = ignoresFor(job.config.excludes),
                 .keepChevrons = arguments.launch == "chevrons",
                 .isV2 = arguments.profile == "pytorch-v2",
                 .plain = job.config.options.plain};
  torch.output = arguments.inPlace ? torch.project : absolutePath(arguments.output);
  Expected<TorchResult> result = runTorch(
      torch, job, {.mayChooseWarp = arguments.warp.empty(), .adaptsSetup = !torch.isPlain()});
  if (!result)
    return result.takeError();
  result->outcome.output = arguments.inPlace ? job.paths.front() : arguments.output;
  return std::move(result->outcome);
}

} // namespace hipshift::compat
