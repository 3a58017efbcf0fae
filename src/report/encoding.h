// Source text and file names can hold any bytes. In a report they must stay text.
#pragma once

#include "core/llvm.h"

namespace hipshift {

/// With U+FFFD for what is not UTF-8.
std::string utf8(StringRef text);

/// On one line, and unable to drive a terminal.
std::string printable(StringRef text);

/// For XML and HTML, as content or as an attribute's value.
std::string markup(StringRef text);

/// "1 unit", "2 units".
std::string counted(size_t count, StringRef noun);

} // namespace hipshift
