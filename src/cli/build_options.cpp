// The options that concern a project's build.
#include "buildfiles/compile_database.h"
#include "cli/extensions.h"

namespace hipshift {
namespace {

std::string databasePath;

Error apply(const Arguments &arguments, Job &job) {
  if (!arguments.architectures.empty())
    job.architectures = arguments.architectures;
  if (databasePath.empty())
    return Error::success();
  Expected<CompileDatabase> database = CompileDatabase::read(databasePath);
  if (!database)
    return database.takeError();
  // Else a database from another checkout would make `check` pass with nothing compiled.
  if (llvm::none_of(llvm::make_first_range(database->flags), [&](StringRef unit) {
        return llvm::any_of(job.paths,
                            [&](StringRef path) { return isWithin(unit, realPath(path)); });
      }))
    return failure(databasePath + ": none of its units is among the paths given");
  llvm::append_range(job.config.options.includeFolders, database->includeFolders);
  job.unitFlags = [flags = std::move(database->flags)](StringRef path) {
    const auto found = flags.find(realPath(path));
    return found == flags.end() ? std::nullopt : std::optional(found->second);
  };
  return Error::success();
}

const Registered<OptionGroup> Group(
    {.options = {{"-p", &databasePath, "FILE", "A compile_commands.json, for each unit's flags"}},
     .apply = apply});

} // namespace
} // namespace hipshift
