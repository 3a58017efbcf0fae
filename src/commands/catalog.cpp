#include "commands/catalog.h"

#include "buildfiles/build_file.h"
#include "check/baseline.h"
#include "check/build_log.h"
#include "check/run_kinds.h"
#include "dual/dual.h"
#include "engine/comments.h"
#include "engine/translator.h"
#include "output/output_folder.h"
#include "rules/own_port.h"
#include "rules/plain_names.h"
#include "rules/rules.h"
#include "rules/torch_names.h"
#include "tree/tree.h"

namespace hipshift {

ArrayRef<const FindingKind *> allKinds() {
  static const std::vector<const FindingKind *> kinds = [] {
    std::vector<const FindingKind *> all = rules::findingKinds();
    all.insert(all.end(),
               {&InvalidInput,       &BadComment,    &EditConflict,   &ParseFailed, &SkippedFile,
                &OutputConflict,     &OutputEdited,  &OutputStale,    &WriteFailed, &CompileError,
                &LinkError,          &MissingHeader, &OutOfMemory,    &TimeLimit,   &NewFailure,
                &BuildNotTranslated, &BuildDiffers,  &CudaDependency, &OtherBuild,  &BuildError});
    all.insert(all.end(), {&CompilerWarning, &NotChecked, &ExcludeUnused, &dual::OutOfDate,
                           &rules::RocmBranchName, &rules::TorchDevice, &rules::HostWarpSize,
                           &rules::KeptPlain, &rules::OwnPort});
    llvm::append_range(all, RunKinds);
    llvm::sort(all, [](const FindingKind *a, const FindingKind *b) { return a->id < b->id; });
    return all;
  }();
  return kinds;
}

} // namespace hipshift
