#include "syntax/heads.h"

#include "syntax/expressions.h"

namespace hipshift {
namespace {

bool isAttribute(StringRef word) {
  return oneOf(word, {"__attribute__", "__declspec", "alignas", "__align__", "__launch_bounds__",
                      "__cluster_dims__", "__maxnreg__", "decltype", "typeof", "__typeof__",
                      "noexcept", "throw", "requires", "static_assert", "_Pragma", "asm"});
}

bool isClassKey(StringRef word) { return oneOf(word, {"struct", "class", "union"}); }

/// In `Foo() : a{1}`, the brace follows a member's name; a body never does.
bool endsInMemberName(const Tokens &tokens, Span head) {
  return tokens.isName(head.end - 1) || tokens.is(head.end - 1, '>');
}

} // namespace

Head readDeclarationHead(const Tokens &tokens, Span head) {
  Head found;
  TokenId name = NoToken; // the last name, if a parameter list may follow it
  TokenId classKey = NoToken;
  for (TokenId id = head.begin; id < head.end; ++id) {
    const StringRef word = tokens.text(id);
    if (tokens.is(id, '(') || tokens.is(id, '[')) {
      const bool mayBeFunction = tokens.is(id, '(') && name && !isAttribute(tokens.text(name));
      const bool isMacro = mayBeFunction && looksLikeMacro(tokens.text(name));
      // A macro may follow the parameters, or `struct`, as an attribute.
      const bool isMacroAttribute = isMacro && (found.open || name == classKey + 1);
      if (mayBeFunction && !isMacroAttribute)
        found = {ScopeKind::Function, name, id};
      id = std::max(id, tokens[id].match);
      name = NoToken;
    } else if (tokens.is(id, '<')) {
      id = std::max(id, closingAngle(tokens, id));
    } else if (tokens.is(id, '=')) {
      return found.open && oneOf(tokens.text(id + 1), {"0", "default", "delete"}) ? found : Head{};
    } else if (tokens.is(id, ':') || word == "->") {
      return found.open && word == ":" && endsInMemberName(tokens, head) ? Head{} : found;
    } else if (!tokens.isName(id)) {
      name = NoToken;
    } else if (word == "namespace") {
      return {ScopeKind::Namespace};
    } else if (word == "operator") {
      name = id;
      for (++id; id + 1 < head.end && !tokens.is(id + 1, '(');)
        ++id;
    } else if (isClassKey(word) || word == "enum") {
      found = {word == "enum" || tokens.is(id - 1, "enum") ? ScopeKind::Enum : ScopeKind::Class};
      classKey = id;
    } else {
      name = id;
      if (classKey && !found.open && word != "final")
        found.name = id;
    }
  }
  if (tokens.is(head.end - 1, TokenKind::String) && tokens.is(head.end - 2, "extern"))
    return {ScopeKind::Linkage};
  return found;
}

Head readInnerHead(const Tokens &tokens, Span head) {
  const TokenId last = head.end - 1;
  // A lambda with an execution space is a function of its own.
  for (TokenId id = last; id >= head.begin && last - id < 16 && !tokens.isAny(id, ",=;"); --id) {
    if (tokens.is(id, ')') && tokens[id].match)
      id = tokens[id].match;
    else if (tokens.is(id, "__device__") && !tokens.isName(last))
      return {ScopeKind::Function};
  }
  if (head.empty() || tokens.isAny(last, "):") ||
      oneOf(tokens.text(last), {"else", "do", "try", "mutable", "noexcept"}))
    return {ScopeKind::Block};
  if (tokens.is(last, ']'))
    return {tokens.isName(tokens[last].match - 1) || tokens.is(tokens[last].match - 1, ']')
                ? ScopeKind::List
                : ScopeKind::Block};
  if (head.size() > 8)
    return {};
  const Head declared = readDeclarationHead(tokens, head);
  return declared.kind == ScopeKind::Class || declared.kind == ScopeKind::Enum ? declared : Head{};
}

} // namespace hipshift
