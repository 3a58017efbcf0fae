// Tells a name that is being declared from one that is being used.
#pragma once

#include "syntax/syntax.h"

namespace hipshift {

enum class Form : uint8_t { Macro, Namespace, Type, Function, Prototype, Variable, Parameter };

struct Declaration {
  Form form;
  TokenId type = NoToken; ///< The last name of a variable's type, or of what an alias stands for.
};

std::optional<Declaration> declarationAt(const Syntax &syntax, TokenId name);

/// The local declaration or the parameter that `use` refers to; or NoToken. With `anyScope`, also
/// a declaration outside functions that stands before the use.
TokenId findDeclaration(const Syntax &syntax, TokenId use, bool anyScope = false);

/// `a::b::` for a scope in namespace or class `b` of `a`. In the body of `void b::f()` too.
std::string scopePath(const Syntax &syntax, const Scope &scope);

/// The scope path of a function, with the qualifier before its name.
std::string functionPath(const Syntax &syntax, const Function &function);

/// The same for two declarations whose parameter types are spelled the same.
uint64_t signatureHash(const Tokens &tokens, const Function &function);

/// A parameter without its name and its default value.
Span parameterType(const Tokens &tokens, Span parameter);

} // namespace hipshift
