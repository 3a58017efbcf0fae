#include "check/hidden_errors.h"

#include "core/disk.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/xxhash.h>

namespace hipshift {
namespace {

/// Each run shows only the next header that is missing.
constexpr unsigned MostRuns = 32;

/// Makes an include folder that holds one empty header, and gives its path. That is empty if the
/// name is one that no folder can give.
Expected<std::string> folderWithEmpty(StringRef name, StringRef scratch) {
  const std::string own = joinPath(scratch, "empty-" + llvm::utohexstr(llvm::xxh3_64bits(name)));
  // The folder lies deep, so that a name such as ../../config.h stays below `own`.
  std::string folder = joinPath(own, "a/b/c/d/e/f");
  const std::string path = joinPath(folder, name);
  if (!isWithin(path, own))
    return "";
  // Two units may miss the same header at the same time.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  if (llvm::sys::fs::exists(path))
    return folder;
  for (const StringRef needed : {StringRef(folder), folderOf(path)})
    if (Error error = makeFolders(scratch, relativePath(scratch, needed)))
      return error;
  if (Error error = writeAtomically(path, "", 0644))
    return error;
  return folder;
}

} // namespace

Expected<std::vector<Finding>> errorsBehindMissingHeaders(Unit unit, std::string log,
                                                          const Hipcc &hipcc, Compiler &compiler,
                                                          StringRef scratch,
                                                          const Origins &origins) {
  unit.isRetry = true;
  std::vector<Finding> errors;
  std::set<std::string> emptied;
  for (unsigned run = 0; run < MostRuns; ++run) {
    const size_t flagsBefore = unit.flags.size();
    for (const std::string &name : headersMissedIn(log)) {
      if (!emptied.insert(name).second)
        continue;
      Expected<std::string> folder = folderWithEmpty(name, scratch);
      if (!folder)
        return folder.takeError();
      if (!folder->empty())
        unit.flags.push_back("-idirafter" + *folder);
    }
    if (unit.flags.size() == flagsBefore)
      break;
    Expected<Compiled> compiled = compiler.compile(unit, hipcc.architectures);
    if (!compiled)
      return compiled.takeError();
    if (compiled->status != Compiled::Status::Failed)
      break;
    log = std::move(compiled->log);
    llvm::append_range(errors, findingsFromLog(log, unit.path, origins));
  }
  for (Finding &error : errors)
    error.advice = "The unit stops at a header that is not installed, so this was found with that "
                   "header left empty. If the header would mend it, install the header or run "
                   "with --update-baseline.";
  return errors;
}

} // namespace hipshift
