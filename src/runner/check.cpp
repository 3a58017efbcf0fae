#include "runner/write_tree.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>

namespace hipshift {

namespace fs = llvm::sys::fs;

Expected<Outcome> check(const Job &job) {
  Job own = job;
  own.config.options.rename = false;
  own.config.options.supportInclude.clear();
  Pipeline pipeline(own, Outcome::Command::Check);
  if (Error error = pipeline.list())
    return error;
  llvm::SmallString<128> scratch;
  if (const std::error_code error = fs::createUniqueDirectory("hipshift", scratch))
    return failure("cannot make a temporary folder: " + error.message());
  const auto cleanUp = llvm::scope_exit([&] { std::ignore = fs::remove_directories(scratch); });
  Expected<std::unique_ptr<OutputFolder>> folder = OutputFolder::open(scratch);
  if (!folder)
    return folder.takeError();

  // The copy mirrors whole paths, so that an include from outside the tree finds its translation.
  pipeline.mirrorWholePaths();
  pipeline.index(/*adoptIncludes=*/true);
  writeTree(pipeline, **folder, /*withData=*/false);
  return pipeline.finish((*folder)->root);
}

} // namespace hipshift
