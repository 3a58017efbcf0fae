// Clang's raw lexer.
#pragma once

#include "core/tokens.h"

namespace hipshift {

/// `text` is followed by a null byte, and outlives the tokens. Brackets are not yet matched.
Tokens lex(StringRef text);
/// The same without the shortcut of plain_tokens.h, for tests to hold that against.
Tokens lexByClangAlone(StringRef text);

std::vector<Range> lexComments(StringRef text);

} // namespace hipshift
