#include "cli/arguments.h"

#include "cli/extensions.h"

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

CLI::App &addTreeCommand(CLI::App &app, const char *name, const char *help, Arguments &out) {
  CLI::App &command = *app.add_subcommand(name, help);
  command.add_option("PATH", out.paths, "Files and folders")->required()->type_name("");
  command.add_option("--rocm", out.rocm, "Target 6.2, 6.2.. or 5.7..6.2. Default: all from 5.2")
      ->type_name("RELEASES");
  addChoice(command, "--warp", out.warp, {"32", "native"},
            "Keep CUDA's 32-lane warps (default), or use the hardware's width");
  addChoice(command, "--launch", out.launch, {"chevrons", "macro"},
            "Keep <<<>>> (default), or write hipLaunchKernelGGL");
  addChoice(command, "--parse", out.parse, {"auto", "always", "never"},
            "When to ask Clang's AST about types. Default: when the tokens can't tell");
  addChoice(command, "--format", out.format, {"text", "json", "sarif"}, "How to print findings");
  addList(command, "-I", out.includeFolders, "DIR", "An include folder. Default: worked out");
  addList(command, "-D", out.defines, "NAME[=VALUE]", "A macro, for parsing and compiling");
  addMaps(command, out);
  command.add_option("-j,--jobs", out.jobs, "Default: one for each core")
      ->check(CLI::Range(1, 4096).description(""))
      ->type_name("N");
  return command;
}

void addCompilerOptions(CLI::App &command, Arguments &out) {
  addList(command, "--arch", out.architectures, "GPU", "Compile for this. Default: gfx90a");
  command.add_option("--hipcc", out.hipcc, "The compiler's command")->type_name("CMD");
  command.footer("What follows -- is handed to hipcc.");
}

void addOption(CLI::App &command, const Option &option) {
  CLI::Option *added = std::visit(
      [&]<class Value>(Value *value) {
        if constexpr (std::is_same_v<Value, bool>)
          return command.add_flag(option.name, *value, option.help);
        else
          return command.add_option(option.name, *value, option.help)->type_name(option.type);
      },
      option.value);
  added->allow_extra_args(false);
  if (!option.choices.empty())
    added->check(CLI::IsMember(option.choices));
}

void addExtensions(CLI::App &app) {
  for (const auto &[name, scope] :
       {std::pair{"translate", ForTranslate}, {"check", ForCheck}, {"scan", ForScan}})
    for (const OptionGroup &group : Registered<OptionGroup>::all())
      for (const Option &option : group.options)
        if (option.scope & scope)
          addOption(*app.get_subcommand(name), option);
  // For the help alone: a stand-in is found before any parsing.
  for (const StandIn &standIn : Registered<StandIn>::all())
    if (!standIn.help.empty())
      app.add_subcommand(standIn.name.str(), standIn.help.str())->group("Stand-ins");
}

} // namespace

std::variant<Arguments, int> parseArguments(ArrayRef<const char *> words) {
  Arguments out;
  CLI::App app("Translates CUDA to HIP, and checks that it compiles on ROCm.", "hipshift");
  app.set_version_flag("--version", "hipshift " HIPSHIFT_VERSION);
  app.require_subcommand(1);
  app.footer("The main job:  hipshift translate DIR -o OUT --check\n"
             "Exit status:   0 done, 1 errors found, 2 bad usage, input or output");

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
  addCompilerOptions(
      addTreeCommand(app, "check", "Does it compile on ROCm? Takes CUDA or HIP", out), out);
  addTreeCommand(app, "scan", "What a port would take", out);
  CLI::App &explain = *app.add_subcommand("explain", "Describe a finding or a CUDA name");
  explain.add_option("NAME", out.subject, "With none, the findings are listed")->type_name("");
  addMaps(explain, out);
  app.add_subcommand("undo", "Take back the last --in-place translation")
      ->add_option("DIR", out.subject, "The tree's root")
      ->required()
      ->type_name("");
  addExtensions(app);

  const auto *dashes = llvm::find(words, StringRef("--"));
  if (dashes != words.end())
    out.compilerFlags.assign(dashes + 1, words.end());
  try {
    app.parse(static_cast<int>(dashes - words.begin()), words.data());
  } catch (const CLI::ParseError &error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  out.command = app.get_subcommands().front()->get_name();
  return out;
}

} // namespace hipshift
