// The support headers of include/hipshift/support, as built into the program.
#pragma once

#include "core/llvm.h"

#include <set>

namespace hipshift {

/// The folder at an output's root that holds them.
constexpr StringRef SupportFolder = "hipshift";

inline std::string supportPlace(StringRef name) { return (SupportFolder + "/" + name).str(); }

/// `warp.h` for `"hipshift/warp.h"`; empty for any other header.
StringRef supportHeaderName(StringRef spelling);

/// Empty if there is none of that name.
StringRef supportHeaderText(StringRef name);

/// Whether a file is a support header, of this or another hipshift.
bool isSupportHeader(StringRef path, StringRef text);

/// Adds a header and all the support headers that it includes.
void addWithIncludes(StringRef name, std::set<std::string> &names);

/// A header's text, with the support headers that it includes written out in place.
std::string inlinedSupportHeader(StringRef name);

} // namespace hipshift
