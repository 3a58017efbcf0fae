// Evaluates an #if condition when only some macros are known.
#pragma once

#include "core/question.h"
#include "core/tokens.h"

namespace hipshift {

struct MacroState {
  Answer defined = Answer::Unknown;
  std::optional<int64_t> value; ///< Of a defined macro.
};

/// For an #if, #ifdef, #ifndef, any #elif, or #else. `__has_include` asks `macros` for `<path`.
Answer evaluate(const Tokens &tokens, const Directive &directive,
                llvm::function_ref<MacroState(StringRef)> macros);

/// The header's path in `__has_include(…)`; empty if no bracket follows.
StringRef hasIncludeOperand(const Tokens &tokens, TokenId keyword);

/// Whether a directive asks of this name only if it is defined.
bool isDefinedTest(const Tokens &tokens, TokenId name);

} // namespace hipshift
