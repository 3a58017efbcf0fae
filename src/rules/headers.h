// What each #include becomes.
#pragma once

#include "rewrite/includes.h"
#include "rules/common/rule.h"

namespace hipshift::rules {

extern const FindingKind HeaderNotTranslated, UnknownInclude;

std::vector<IncludeLine> translateIncludes(const File &file, RuleOutput &out);

/// Gives the name that --rename gives a file.
std::string renamed(StringRef path);
/// Gives `a.cu` for `a.hip`, and any other name as it is.
std::string nameBeforeRename(StringRef path);

} // namespace hipshift::rules
