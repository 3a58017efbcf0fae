#include "syntax/declarations.h"

#include "syntax/expressions.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/xxhash.h>

namespace hipshift {
namespace {

/// A list of declarators is followed back no further, which keeps long initialisers linear.
constexpr uint32_t LongestDeclaration = 128;

bool isQualifier(StringRef word) {
  return oneOf(word, {"const", "volatile", "__restrict__", "__restrict", "restrict"});
}

/// A keyword that stands before a type, or before a name that is only referred to.
bool isSpecifier(StringRef word) {
  return isQualifier(word) || (word.starts_with("__") && word.ends_with("__")) ||
         oneOf(word, {"static",   "extern",       "inline", "constexpr", "typedef",  "typename",
                      "struct",   "class",        "union",  "enum",      "using",    "namespace",
                      "operator", "virtual",      "friend", "mutable",   "register", "explicit",
                      "template", "thread_local", "public", "private",   "protected"});
}

bool isPointerPart(const Tokens &tokens, TokenId id) {
  return tokens.isAny(id, "*&") || tokens.is(id, "&&") || isQualifier(tokens.text(id));
}

/// The first token of a declaration whose type ends at `type`.
TokenId declarationStart(const Tokens &tokens, TokenId type) {
  TokenId id = postfixStart(tokens, type);
  while (tokens.isName(id - 1) &&
         (isSpecifier(tokens.text(id - 1)) || isBuiltinType(tokens.text(id - 1))))
    --id;
  return id;
}

std::optional<Declaration> declarator(const Syntax &syntax, TokenId name);

/// In `int a = 1, b;`, `b` is declared if `a` is.
std::optional<Declaration> laterDeclarator(const Syntax &syntax, TokenId comma) {
  const Tokens &tokens = syntax.tokens;
  TokenId id = comma - 1;
  const auto endsInitializer = [&](TokenId close) {
    return tokens.is(close, '}') && tokens.is(close + 1, ',') && tokens[close].match;
  };
  for (; !tokens.isEnd(id) && (!tokens.isAny(id, ";{}([") || endsInitializer(id)); --id) {
    if (comma - id > LongestDeclaration)
      return std::nullopt;
    if (tokens.isAny(id, ")]}") && tokens[id].match)
      id = tokens[id].match;
  }
  if (tokens.isAny(id, "([") && !tokens.is(id - 1, "for"))
    return std::nullopt;
  while (id < comma && !tokens.isAny(id + 1, "=,[({"))
    ++id;
  return tokens.isName(id) && !tokens.is(id - 1, ',') ? declarator(syntax, id) : std::nullopt;
}

std::optional<Declaration> declarator(const Syntax &syntax, TokenId name) {
  const Tokens &tokens = syntax.tokens;
  if (!tokens.isAny(name + 1, "=;,[):{(") || isSpecifier(tokens.text(name)))
    return std::nullopt;
  TokenId last = name - 1;
  bool mayBeOperator = false;
  for (; isPointerPart(tokens, last); --last)
    mayBeOperator |= !tokens.isName(last);
  if (tokens.is(last, ','))
    return laterDeclarator(syntax, last);
  TokenId type = last;
  if (tokens.is(last, '>')) {
    type = openingAngle(tokens, last) - 1;
    mayBeOperator = true;
  }
  const StringRef typeName = tokens.text(type);
  const std::optional<Macro> macro = macroAround(tokens, name);
  if (!tokens.isName(type) || isExpressionKeyword(typeName) || isSpecifier(typeName) ||
      (macro && !macro->body.contains(type)))
    return std::nullopt;

  const Function *function = macro ? nullptr : syntax.functionAt(name);
  const TokenId start = declarationStart(tokens, last);
  const bool isParameter = function && tokens.isAny(start - 1, "(,");
  if (!isBuiltinType(typeName)) {
    const bool inCode = macro || !syntax.scopeOf(name).isDeclarative();
    // `a * b(c)` and `MACRO call(c)` are far more often expressions.
    if (inCode && tokens.is(name + 1, '(') && (mayBeOperator || looksLikeMacro(typeName)))
      return std::nullopt;
    const bool isStatement = tokens.isAny(name + 1, "=;[:") && !tokens.is(start - 1, ':') &&
                             (startsStatement(tokens, start) || tokens.is(start - 2, "for"));
    if (mayBeOperator && !isParameter && !isStatement)
      return std::nullopt;
  }
  if (tokens.holds({start, name}, "typedef"))
    return Declaration{Form::Type, type};
  return Declaration{isParameter ? Form::Parameter : Form::Variable, type};
}

bool startsTypeDefinition(const Tokens &tokens, TokenId name) {
  return oneOf(tokens.text(name - 1), {"struct", "class", "union", "enum"}) &&
         (tokens.isAny(name + 1, "{:") || tokens.is(name + 1, "final"));
}

void appendQualifier(const Tokens &tokens, TokenId name, std::string &path) {
  if (!tokens.is(name - 1, "::"))
    return;
  const TokenId outer = tokens.is(name - 2, '>') ? openingAngle(tokens, name - 2) - 1 : name - 2;
  if (!tokens.isName(outer))
    return;
  appendQualifier(tokens, outer, path);
  path += tokens.text(outer).str() + "::";
}

} // namespace

std::optional<Declaration> declarationAt(const Syntax &syntax, TokenId name) {
  const Tokens &tokens = syntax.tokens;
  if (tokens.directiveOf(name)) {
    const std::optional<Macro> macro = macroAround(tokens, name);
    if (macro && name == macro->name)
      return Declaration{Form::Macro};
    if (macro && macro->parameters.contains(name))
      return Declaration{Form::Parameter};
    return macro ? declarator(syntax, name) : std::nullopt;
  }
  if (const Function *function = syntax.functionAt(name);
      function && function->name == name && (function->head < name || function->defined))
    return Declaration{function->defined ? Form::Function : Form::Prototype};
  if (tokens.is(name - 1, "namespace") && !tokens.is(name - 2, "using"))
    return Declaration{Form::Namespace};
  if (tokens.is(name - 1, "using") && tokens.is(name + 1, '='))
    return Declaration{Form::Type, expressionEnd(tokens, name + 2) - 1};
  if (startsTypeDefinition(tokens, name))
    return Declaration{Form::Type};
  if (tokens.isAny(name - 1, "{,") && syntax.scopeOf(name).kind == ScopeKind::Enum)
    return Declaration{Form::Variable};
  // `typedef struct { … } name;`
  if (tokens.is(name - 1, '}') && tokens.isAny(name + 1, ";,") && tokens[name - 1].match) {
    const ScopeKind closed = syntax.scopeOpenedBy(tokens[name - 1].match).kind;
    if (closed == ScopeKind::Class || closed == ScopeKind::Enum)
      return Declaration{Form::Type};
  }
  // `int (*name)(int);`
  if (tokens.is(name - 1, '*') && tokens.is(name - 2, '(') && tokens.is(name + 1, ')') &&
      tokens.is(name + 2, '(') && !startsStatement(tokens, name - 2) &&
      (tokens.is(name - 3, '*') ||
       (tokens.isName(name - 3) && !isExpressionKeyword(tokens.text(name - 3)))))
    return Declaration{Form::Variable};
  return declarator(syntax, name);
}

TokenId findDeclaration(const Syntax &syntax, TokenId use, bool anyScope) {
  const Tokens &tokens = syntax.tokens;
  const StringRef name = tokens.text(use);
  const bool inMacro = !tokens.code.contains(use);
  const Scope &scope = syntax.scopeOf(use);
  const auto declares = [&](TokenId id) {
    if (tokens[id].length < name.size() || !tokens.is(id, name))
      return false;
    const std::optional<Declaration> declared = declarationAt(syntax, id);
    if (!declared || declared->form == Form::Macro)
      return false;
    const Function *function = inMacro ? nullptr : syntax.functionAt(id);
    if (!function || function->name == id || function == syntax.functionAt(use))
      return true;
    for (const Scope *at = &scope; at->kind != ScopeKind::File; at = &syntax.parent(*at))
      if (at->name == function->name)
        return true;
    return false;
  };
  // Nothing that a closed pair of braces declares is seen after it.
  const auto before = [&](TokenId id) {
    return (tokens.is(id, '}') && tokens[id].match ? tokens[id].match : id) - 1;
  };

  TokenId first = NoToken;
  if (!inMacro) {
    first = syntax.functionAt(use) ? syntax.functionAt(use)->open : use;
    for (const Scope *at = &scope; at->kind != ScopeKind::File; at = &syntax.parent(*at))
      if (at->kind == ScopeKind::Function)
        first = at->head.begin;
  }
  TokenId id = use;
  for (; id > first && !tokens.isEnd(id); id = before(id))
    if (declares(id))
      return id;
  if (!anyScope || inMacro)
    return NoToken;

  // From here on the answer is the same for any use, so an earlier search can finish this one.
  auto &[lastStart, lastFound] = syntax.lastSearches[name];
  const TokenId start = id;
  while (id != lastStart && !tokens.isEnd(id) && !declares(id))
    id = before(id);
  lastFound = id == lastStart ? lastFound : tokens.isEnd(id) ? NoToken : id;
  lastStart = start;
  return lastFound;
}

std::string scopePath(const Syntax &syntax, const Scope &scope) {
  if (scope.kind == ScopeKind::File)
    return "";
  const Tokens &tokens = syntax.tokens;
  std::string path = scopePath(syntax, syntax.parent(scope));
  const TokenId name = scope.kind == ScopeKind::Namespace ? scope.head.end - 1 : scope.name;
  appendQualifier(tokens, name, path);
  const bool isScopedEnum = scope.kind == ScopeKind::Enum && !tokens.is(name - 1, "enum") && name;
  if (scope.kind == ScopeKind::Class || isScopedEnum ||
      (scope.kind == ScopeKind::Namespace && !tokens.is(name, "namespace")))
    path += tokens.text(name).str() + "::";
  return path;
}

std::string functionPath(const Syntax &syntax, const Function &function) {
  std::string path = scopePath(syntax, syntax.scopeOf(function.name));
  appendQualifier(syntax.tokens, function.name, path);
  return path;
}

Span parameterType(const Tokens &tokens, Span parameter) {
  for (TokenId id = parameter.begin; id < parameter.end; ++id)
    if (tokens.is(id, '='))
      parameter.end = id;
  const TokenId last = parameter.end - 1;
  TokenId before = last - 1;
  while (before >= parameter.begin && isSpecifier(tokens.text(before)))
    --before;
  const bool named = parameter.size() > 1 && before >= parameter.begin && tokens.isName(last) &&
                     !tokens.is(before, "::") && !isBuiltinType(tokens.text(last)) &&
                     !isQualifier(tokens.text(last));
  return {parameter.begin, parameter.end - named};
}

uint64_t signatureHash(const Tokens &tokens, const Function &function) {
  llvm::SmallString<256> text(tokens.is(function.name, "operator") ? tokens.text(function.name + 1)
                                                                   : "");
  for (const Span parameter : splitList(tokens, inside(tokens, function.open))) {
    const Span type = parameterType(tokens, parameter);
    for (TokenId id = type.begin; id < type.end; ++id)
      if (type.size() > 1 || !tokens.is(id, "void"))
        (text += tokens.text(id)) += id + 1 == type.end ? ',' : ' ';
  }
  return llvm::xxh3_64bits(text.str());
}

} // namespace hipshift
