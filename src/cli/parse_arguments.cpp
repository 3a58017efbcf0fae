#include "cli/parse_arguments.h"

#include "check/settings.h"
#include "cli/stand_ins.h"

#include <CLI/CLI.hpp>

namespace hipshift {
namespace {

CLI::Option *addList(CLI::App &command, const char *name, std::vector<std::string> &values,
                     const char *type, const char *help) {
  return command.add_option(name, values, help)->type_name(type)->allow_extra_args(false);
}

void addChoice(CLI::App &command, const char *name, std::string &value,
               const std::vector<std::string> &choices, const char *help) {
  command.add_option(name, value, help)->check(CLI::IsMember(choices))->type_name("");
}

void addMaps(CLI::App &command, Arguments &out) {
  addList(command, "--map", out.maps, "FILE", "Mapping rows of your own, tried first");
  command.add_option("--config", out.config, "Default: the nearest hipshift.toml")
      ->type_name("FILE");
}

void addReporting(CLI::App &command, Arguments &out) {
  addChoice(command, "--format", out.format, {"text", "json", "sarif", "junit", "github", "html"},
            "How to print findings");
  command.add_flag("--all", out.allPlaces, "Print every place of each cause, not the first few");
  addList(command, "--report", out.reports, "FILE",
          "Also write them to a .json, .sarif, .xml (JUnit), .html or .txt file");
  CLI::Option *baseline =
      command.add_option("--baseline", out.baseline, "Fail only on what this file does not list")
          ->type_name("FILE");
  command.add_flag("--update-baseline", out.updateBaseline, "Make it list all that is found")
      ->needs(baseline);
}

CLI::App &addTreeCommand(CLI::App &app, const char *name, const char *help, Arguments &out) {
  CLI::App &command = *app.add_subcommand(name, help);
  command.add_option("PATH", out.paths, "Files and folders")->required()->type_name("");
  command.add_option("--rocm", out.rocm, "Target 6.2, 6.2.. or 5.7..6.2. Default: all from 5.2")
      ->type_name("RELEASES");
  addList(command, "--arch", out.architectures, "GPU",
          "Build for this, such as gfx942. Default: the machine's, else gfx90a");
  addChoice(command, "--warp", out.warp, {"32", "native"},
            "Keep CUDA's 32-lane warps (default), or use the hardware's width");
  command.add_flag("--plain", out.plain,
                   "Only rename, for a tree whose ROCm code is maintained against hipify");
  addChoice(command, "--launch", out.launch, {"chevrons", "macro"},
            "Keep <<<>>> (default), or write hipLaunchKernelGGL");
  addChoice(command, "--parse", out.parse, {"auto", "always", "never"},
            "When to ask Clang's AST about types. Default: when the tokens can't tell");
  addReporting(command, out);
  addList(command, "-I", out.includeFolders, "DIR", "An include folder. Default: worked out");
  addList(command, "-D", out.defines, "NAME[=VALUE]", "A macro, for parsing and compiling");
  addList(command, "-U", out.undefines, "NAME", "A macro that your build leaves undefined");
  command.add_option("-p", out.compileDatabase, "A compile_commands.json, for each unit's flags")
      ->type_name("FILE");
  addList(command, "--stub", out.stubs, "NAME[=KIND]",
          "Give up a function: its body becomes throw (default), assert or empty; or remove");
  addMaps(command, out);
  command.add_option("-j,--jobs", out.jobs, "Default: one for each core")
      ->check(CLI::Range(1, 4096).description(""))
      ->type_name("N");
  return command;
}

void addCompilerOptions(CLI::App &command, Arguments &out) {
  command.add_option("--hipcc", out.hipcc, "The compiler's command")->type_name("CMD");
  addChoice(command, "--depth", out.depth, {std::begin(DepthNames), std::end(DepthNames)},
            "How far to go. Default: compile");
  command.add_option("--timeout", out.timeout, "For each unit; 0 for none. Default: 600")
      ->type_name("SECONDS");
  command.add_option("--launcher", out.launcher, "Put before hipcc, such as ccache")
      ->type_name("CMD");
  command.add_option("--cache", out.cache, "Default: ~/.cache/hipshift/results")->type_name("DIR");
  command.add_flag("--no-cache", out.noCache, "Compile every unit again");
  command.add_flag("--no-precompile", out.noPrecompile, "Parse ROCm's headers anew for each unit");
  command.add_flag("-v,--verbose", out.verbose, "Print each command, and each use of the cache");
  command.footer("What follows -- is handed to hipcc.");
}

/// Comes after the options that are for compiling units one by one, which these exclude.
void addBuildOptions(CLI::App &command, Arguments &out) {
  CLI::Option *build = command.add_flag(
      "--build", out.build,
      "Run the project's own CMake or make on the translation. This runs its code");
  CLI::Option *own =
      command.add_option("--build-command", out.buildCommand, "The same, with this shell command")
          ->type_name("CMD");
  for (const char *name :
       {"--check", "--hipcc", "--depth", "--launcher", "--shard", "--changed-since", "--profile"})
    if (CLI::Option *other = command.get_option_no_throw(name))
      other->excludes(build, own);
}

void addTranslate(CLI::App &app, Arguments &out) {
  CLI::App &translate =
      addTreeCommand(app, "translate", "Translate; one file alone goes to stdout", out);
  CLI::Option *output =
      translate.add_option("-o,--output", out.output, "Write the whole tree here")
          ->type_name("DIR");
  CLI::Option *inPlace =
      translate.add_flag("--in-place", out.inPlace, "Replace the files; `undo` takes it back")
          ->excludes(output);
  translate.add_flag("--diff", out.diff, "Print a patch")->excludes(output, inPlace);
  translate.add_flag("--check", out.check, "Also compile the translation");
  translate.add_flag("--rename", out.rename, "Name .cu files .hip");
  translate
      .add_option("--support-include", out.supportInclude,
                  "Include support headers as \"PREFIX/name.h\"")
      ->type_name("PREFIX");
  addCompilerOptions(translate, out);
  addChoice(translate, "--profile", out.profile, {"pytorch", "pytorch-v2"},
            "Lay out and name files as version 1 or 2 of PyTorch's hipify does");
  translate.add_flag("--dual", out.dual, "Keep the CUDA build, and add -DUSE_HIP=ON or USE_HIP=1");
  addBuildOptions(translate, out);
}

CLI::App &addSimulating(CLI::App &app, const char *name, const char *help, Arguments &out) {
  CLI::App &command = *app.add_subcommand(name, help);
  command.add_option("OUT", out.subject, "A translated project")->required()->type_name("");
  CLI::Option *lanes = command
                           .add_option("--lanes", out.lanes,
                                       "In a wave: 64 as on gfx942 (default), 32 as on gfx1100")
                           ->check(CLI::IsMember({32, 64}))
                           ->type_name("");
  addList(command, "--arch", out.architectures, "GPU", "Simulate this one, such as gfx90a")
      ->excludes(lanes);
  command.add_flag("--lockstep", out.lockstep, "Lanes take each access to memory together; slower");
  command.add_option("--build-command", out.buildCommand, "Default: the project's CMake or make")
      ->type_name("CMD");
  command.add_option("-j,--jobs", out.jobs, "For the build. Default: one for each core")
      ->check(CLI::Range(1, 4096).description(""))
      ->type_name("N");
  command.add_flag("-v,--verbose", out.verbose, "Show all that the build and the command print");
  command.footer("What follows -- is the command, which is run in the folder of the build.");
  return command;
}

void addRunningCommands(CLI::App &app, Arguments &out) {
  addSimulating(app, "simulate",
                "Build a translation, and run a command with its kernels on the CPU", out)
      .add_option("--timeout", out.timeout, "For the command. Default: none")
      ->type_name("SECONDS");

  CLI::App &record =
      *app.add_subcommand("record", "Write down what a CUDA program's kernels compute");
  record.add_option("-o,--output", out.trace, "The trace to write")->required()->type_name("TRACE");
  record.add_option("--launches", out.launchesOfKernel, "Of each kernel, the first N. Default: 8")
      ->check(CLI::Range(1, 1 << 30).description(""))
      ->type_name("N");
  record.add_option("--size", out.traceMebibytes, "Of each process's buffers. Default: 1024")
      ->check(CLI::Range(1, 1 << 30).description(""))
      ->type_name("MIB");
  record.footer("What follows -- is the command. It needs an NVIDIA GPU, and is run twice.");

  CLI::App &verify =
      addSimulating(app, "verify", "Does a translation compute what `record` saw?", out);
  verify.add_option("--against", out.trace, "What `record` wrote")->required()->type_name("TRACE");
  addChoice(verify, "--on", out.device, {"simulator", "gpu"},
            "Default: the machine's AMD GPU, if it has one and no other is named");
  verify.add_option("--tolerance", out.tolerance, "For real numbers, relative. Default: by type")
      ->check(CLI::Range(0.0, 1.0).description(""))
      ->type_name("SHARE");
  verify
      .add_option("--timeout", out.timeout,
                  "For the command, and for the replay; 0 for none. Default: 600")
      ->type_name("SECONDS");
  addReporting(verify, out);
}

void addOtherCommands(CLI::App &app, Arguments &out) {
  CLI::App &check = addTreeCommand(app, "check", "Does it compile on ROCm? Takes CUDA or HIP", out);
  addCompilerOptions(check, out);
  check.add_option("--changed-since", out.changedSince, "Only the units that git's changes reach")
      ->type_name("REV");
  check.add_option("--shard", out.shard, "Only the Kth of N parts; `merge` joins the reports")
      ->type_name("K/N");
  addBuildOptions(check, out);
  addTreeCommand(app, "scan", "What a port would take", out);
  addRunningCommands(app, out);
  CLI::App &merge = *app.add_subcommand("merge", "Join the JSON reports of a check's shards");
  merge.add_option("REPORT", out.paths, "One for each shard")->required()->type_name("");
  addReporting(merge, out);
  CLI::App &explain = *app.add_subcommand("explain", "Describe a finding or a CUDA name");
  explain.add_option("NAME", out.subject, "With none, the findings are listed")->type_name("");
  addMaps(explain, out);
  app.add_subcommand("flags", "Print the compiler flags that translated code wants");
  app.add_subcommand("undo", "Take back the last --in-place translation")
      ->add_option("DIR", out.subject, "The tree's root")
      ->required()
      ->type_name("");
  // For the help alone: a stand-in is found before any parsing.
  for (const StandIn &standIn : standIns())
    if (!standIn.help.empty())
      app.add_subcommand(standIn.name.str(), standIn.help.str())->group("Stand-ins");
}

} // namespace

std::variant<Arguments, int> parseArguments(ArrayRef<const char *> words) {
  Arguments out;
  CLI::App app("Translates CUDA to HIP, and checks that it compiles on ROCm.", "hipshift");
  app.set_version_flag("--version", "hipshift " HIPSHIFT_VERSION);
  app.require_subcommand(1);
  app.footer("The main job:  hipshift translate DIR -o OUT --build\n"
             "Exit status:   0 done, 1 errors found, 2 bad usage, input or output");
  addTranslate(app, out);
  addOtherCommands(app, out);

  const auto *dashes = llvm::find(words, StringRef("--"));
  if (dashes != words.end())
    out.compilerFlags.assign(dashes + 1, words.end());
  try {
    app.parse(static_cast<int>(dashes - words.begin()), words.data());
  } catch (const CLI::ParseError &error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  out.build |= out.buildCommand.has_value();
  out.command = app.get_subcommands().front()->get_name();
  return out;
}

} // namespace hipshift
