// --plain: a tree that is maintained against hipify has ROCm branches, shims and fallbacks of its
// own, which count on HIP's plain names. It gets those, and none of the other rules' edits.
#pragma once

#include "rules/common/rule.h"

namespace hipshift::rules {

/// Renames CUDA's names and headers wherever they stand. That takes in strings, which may hold a
/// kernel or a symbol's name, and so a file of another language that writes C++. The text of
/// `earlier` is left to those changes.
std::vector<Change> renamePlainly(const File &file, const RuleOutput &out,
                                  ArrayRef<Change> earlier);

/// Takes back the edits that the rules have made, but for those that the user asked for. One that
/// would have mended an answer becomes a finding.
void keepOnlyFindings(const File &file, RuleOutput &out);

extern const FindingKind KeptPlain;

} // namespace hipshift::rules
