// --profile and --stub, the options that come from PyTorch's tools.
#include "cli/extensions.h"
#include "compat/convert.h"
#include "compat/torch_run.h"
#include "rules/stubs.h"

#include <llvm/ADT/StringSwitch.h>

namespace hipshift::compat {
namespace {

std::vector<std::string> stubs;
std::string profile;

Expected<Outcome> translateWithProfile(const Arguments &arguments, const Job &job,
                                       llvm::function_ref<Expected<Outcome>()> usual) {
  if (profile.empty())
    return usual();
  if (job.paths.size() > 1 || (arguments.output.empty() && !arguments.inPlace) || arguments.check ||
      arguments.rename || !arguments.supportInclude.empty())
    return failure(
        "--profile takes one folder, and -o DIR or --in-place, but not --check, --rename "
        "or --support-include");
  TorchJob torch{.project = realPath(job.paths.front()),
                 .keepChevrons = arguments.launch == "chevrons",
                 .isV2 = profile == "pytorch-v2"};
  torch.output = arguments.inPlace ? torch.project : absolutePath(arguments.output);
  const Excludes &excludes = job.config.excludes;
  for (const StringRef given : excludes.patterns) {
    const StringRef pattern = given.rtrim('/');
    for (const std::string &base : {excludes.base + "/", std::string("*/")})
      if (base != "*/" || !pattern.contains('/'))
        torch.ignores.insert(torch.ignores.end(),
                             {(base + pattern).str(), (base + pattern + "/*").str()});
  }
  Expected<TorchResult> result =
      runTorch(torch, job.config, {.mayChooseWarp = arguments.warp.empty()});
  if (!result)
    return result.takeError();
  result->outcome.output = arguments.inPlace ? job.paths.front() : arguments.output;
  return std::move(result->outcome);
}

Error addStubs(const Arguments &, Job &job) {
  for (const StringRef text : stubs) {
    const auto [name, kind] = text.split('=');
    const std::optional<Stub> stub = llvm::StringSwitch<std::optional<Stub>>(kind)
                                         .Case("", Stub::Throw)
                                         .Case("throw", Stub::Throw)
                                         .Case("assert", Stub::Assert)
                                         .Case("empty", Stub::Empty)
                                         .Case("remove", Stub::Remove)
                                         .Default(std::nullopt);
    if (!stub || !isIdentifier(name.substr(name.rfind(':') + 1)))
      return failure("bad --stub '" + text + "'; write NAME, or NAME=throw|assert|empty|remove");
    job.config.options.stubs[name.str()] = *stub;
  }
  return Error::success();
}

Expected<Outcome> runAndReportUnused(const Arguments &arguments, const Job &job,
                                     llvm::function_ref<Expected<Outcome>()> run) {
  Expected<Outcome> outcome = translateWithProfile(arguments, job, run);
  const Options &options = job.config.options;
  const auto chosen = options.severities.find(rules::Stubbed.id);
  if (!outcome || (chosen != options.severities.end() && !chosen->second))
    return outcome;
  std::vector<Finding> unused;
  for (const std::string &name : llvm::make_first_range(options.stubs))
    if (llvm::none_of(outcome->findings, [&](const Finding &finding) {
          return finding.id == rules::Stubbed.id && finding.message.starts_with("'" + name + "'");
        }))
      unused.push_back(
          rules::StubUnused.about(job.paths.front(), "'" + name + "' was not stubbed"));
  options.applySeverities(unused);
  llvm::append_range(outcome->findings, unused);
  return outcome;
}

const Registered<OptionGroup> Group({
    .options =
        {{"--profile",
          &profile,
          "",
          "Lay out and name files as version 1 or 2 of PyTorch's hipify does",
          ForTranslate,
          {"pytorch", "pytorch-v2"}},
         {"--stub", &stubs, "NAME[=KIND]",
          "Give up a function: its body becomes throw (default), assert or empty; or remove"}},
    .apply = addStubs,
    .around = runAndReportUnused,
});

} // namespace
} // namespace hipshift::compat
