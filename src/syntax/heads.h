// Reads the tokens that stand before a brace or a semicolon.
#pragma once

#include "syntax/syntax.h"

namespace hipshift {

struct Head {
  ScopeKind kind = ScopeKind::List;
  TokenId name = NoToken;
  TokenId open = NoToken; ///< A function's parameter list.
};

/// For a declaration outside functions. What is nothing else counts as a List.
Head readDeclarationHead(const Tokens &tokens, Span head);

/// For a brace inside a function, an initialiser or brackets.
Head readInnerHead(const Tokens &tokens, Span head);

} // namespace hipshift
