// Inline PTX.
#include "rules/rules.h"

namespace hipshift::rules {
namespace {

constexpr FindingKind UnsupportedPtx{
    .id = "inline-ptx",
    .severity = Severity::Error,
    .summary = "inline PTX can't be carried over",
    .advice = "Write it with HIP's device functions."};

void run(TokenId id, const File &file, Changes &out) {
  if (file.spacesAt(id) & (TraitDevice | TraitGlobal))
    out.report(UnsupportedPtx, id, "inline PTX does not assemble for AMD GPUs");
}

} // namespace

const Rule InlinePtx{.on = {"asm", "__asm", "__asm__"}, .findings = {&UnsupportedPtx}, .run = run};

} // namespace hipshift::rules
