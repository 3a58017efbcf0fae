#include "check/scratch.h"
#include "runner/write_tree.h"

namespace hipshift {

Expected<Outcome> check(const Job &job) {
  Job own = job;
  own.config.options.rename = false;
  own.config.options.supportInclude.clear();
  Pipeline pipeline(own, Outcome::Command::Check);
  if (Error error = pipeline.list())
    return error;
  Expected<Scratch> scratch = Scratch::take();
  if (!scratch)
    return scratch.takeError();
  Expected<std::unique_ptr<OutputFolder>> folder = OutputFolder::open(scratch->path);
  if (!folder)
    return folder.takeError();

  // The copy mirrors whole paths, so that an include from outside the tree finds its translation.
  pipeline.mirrorWholePaths();
  pipeline.index(/*adoptIncludes=*/true);
  writeTree(pipeline, **folder, /*withData=*/false);
  return pipeline.finish((*folder)->root);
}

} // namespace hipshift
