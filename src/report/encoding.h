// Source text and file names can hold any bytes. In a report they must stay text.
#pragma once

#include "core/llvm.h"

namespace hipshift {

/// Puts U+FFFD for the bytes that are not UTF-8.
std::string utf8(StringRef text);

/// Replaces control characters, so that the text stays on one line and can't drive a terminal.
std::string printable(StringRef text);

/// Escapes text for XML and HTML, as content or as an attribute's value.
std::string markup(StringRef text);

/// Quotes a word for a shell, unless it is plain.
std::string shellWord(StringRef word);

/// Gives "1 unit" or "2 units".
std::string counted(size_t count, StringRef noun);

} // namespace hipshift
