#include "commands/configure.h"

#include "check/resources.h"
#include "commands/catalog.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/Threading.h>

namespace hipshift {
namespace {

unsigned defaultJobs() {
  const unsigned cores = llvm::hardware_concurrency().compute_thread_count();
  return std::min(cores, coreQuota().value_or(cores));
}

Error addStubs(ArrayRef<std::string> stubs, Options &options) {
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
    options.stubs[name.str()] = *stub;
  }
  return Error::success();
}

} // namespace

std::string configPath(const Arguments &arguments) {
  if (!arguments.config.empty())
    return arguments.config;
  return findConfig(realPath(arguments.paths.empty() ? "." : arguments.paths.front()));
}

Expected<Config> configure(const Arguments &arguments) {
  const std::string path = configPath(arguments);
  Expected<Config> config = path.empty() ? Config() : readConfig(path, allKinds());
  if (!config)
    return config;
  Options &options = config->options;
  if (!arguments.rocm.empty())
    if (Error error = parseTarget(arguments.rocm).moveInto(options.rocm))
      return error;
  if (!arguments.warp.empty())
    options.warp = arguments.warp == "native" ? Warp::Native : Warp::Lanes32;
  if (!arguments.launch.empty())
    options.launch = arguments.launch == "macro" ? Launch::Macro : Launch::Chevrons;
  options.parse = arguments.parse == "always"  ? Parse::Always
                  : arguments.parse == "never" ? Parse::Never
                                               : Parse::Auto;
  for (const StringRef gpu : arguments.architectures)
    if (gpu != "native")
      options.gpus.push_back(gpu.split(':').first.str());
  options.plain |= arguments.plain;
  if (options.plain && arguments.dual)
    return failure("--dual can't go with --plain, or with `plain = true` in hipshift.toml");
  options.rename = arguments.rename;
  if (arguments.supportInclude.find_first_of("\"\\\r\n") != std::string::npos)
    return failure("--support-include: an #include can't hold a quote, a backslash or a line end");
  options.supportInclude = arguments.supportInclude;
  options.defines = arguments.defines;
  options.undefines = arguments.undefines;
  options.jobs = arguments.jobs ? arguments.jobs : defaultJobs();
  for (const std::string &folder : llvm::reverse(arguments.includeFolders))
    options.includeFolders.insert(options.includeFolders.begin(), realPath(folder));
  config->maps.insert(config->maps.begin(), arguments.maps.begin(), arguments.maps.end());
  if (Error error = addStubs(arguments.stubs, options))
    return error;
  return config;
}

} // namespace hipshift
