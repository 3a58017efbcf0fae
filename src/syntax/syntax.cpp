#include "syntax/syntax.h"

#include "syntax/heads.h"

namespace hipshift {

/// Walks the code and the directives together. Each branch of an #if starts from the brackets that
/// were open at the #if, since branches often open the same brace twice.
class SyntaxBuilder {
public:
  explicit SyntaxBuilder(Syntax &syntax) : syntax(syntax), tokens(syntax.tokens) {}

  void build() {
    const auto size = static_cast<uint32_t>(tokens.source.size());
    syntax.scopes.emplace_back();
    syntax.branches.push_back({.range = {0, size}});
    TokenId next = tokens.code.begin;
    for (const Directive &directive : tokens.directives) {
      next = visitCode(next, tokens[directive.tokens.begin].offset);
      if (syntax.tooDeep)
        return;
      visit(directive, next);
    }
    visitCode(next, size);
    for (const Directive &each : tokens.directives) {
      state = {};
      for (TokenId id = each.tokens.begin; id < each.tokens.end; ++id)
        if (tokens.isAny(id, "([{"))
          open(id);
        else if (tokens.isAny(id, ")]}"))
          close(id);
    }
    findIncludeGuard();
  }

private:
  /// Goes on to the first token of code at or after an offset.
  TokenId visitCode(TokenId id, uint32_t until) {
    const Token *const all = tokens.all.data();
    for (const TokenId end = tokens.code.end; id < end && all[id].offset < until; ++id)
      if (all[id].symbol && all[id].symbol != ',') {
        visit(id);
        if (syntax.tooDeep)
          break;
      }
    return id;
  }

  /// The stack of open brackets is a linked list, so that saving it at an #if costs nothing.
  struct State {
    uint32_t top = 0;
    uint32_t scope = 0;
    TokenId head = 1;
    uint32_t depth = 0;
  };
  struct Bracket {
    TokenId token = NoToken;
    State before;
  };

  void open(TokenId id) {
    brackets.push_back({id, state});
    state.top = brackets.size() - 1;
    syntax.tooDeep |= ++state.depth > DeepestNesting;
    state.head = id + 1;
  }

  /// A `}` closes whatever was left open inside its braces; other strays are passed over.
  bool close(TokenId id) {
    const char opener = tokens.is(id, ')') ? '(' : tokens.is(id, ']') ? '[' : '{';
    uint32_t top = state.top;
    while (top && opener == '{' && !tokens.is(brackets[top].token, '{'))
      top = brackets[top].before.top;
    const Bracket bracket = brackets[top];
    if (!tokens.is(bracket.token, opener))
      return false;
    tokens.all[id].match = bracket.token;
    tokens.all[bracket.token].match = id;
    state = bracket.before;
    if (top + 1 == brackets.size() && top > pinned)
      brackets.pop_back();
    return true;
  }

  bool atDeclaration() const {
    return syntax.scopes[state.scope].isDeclarative() &&
           !tokens.isAny(brackets[state.top].token, "([");
  }

  Head readHead(TokenId end) {
    const Span head{state.head, end};
    if (!atDeclaration())
      return readInnerHead(tokens, head);
    const Head found = readDeclarationHead(tokens, head);
    if (found.open)
      syntax.functions.push_back({head.begin, found.name, found.open, tokens.is(end, '{')});
    return found;
  }

  [[gnu::noinline]] void openBrace(TokenId id) {
    Head head = readHead(id);
    const ScopeKind outer = syntax.scopes[state.scope].kind;
    if (outer == ScopeKind::List && tokens.isAny(id - 1, "{,"))
      head.kind = ScopeKind::List;
    syntax.scopes.push_back({head.kind, state.scope, {state.head, id}, head.name});
    open(id);
    state.scope = syntax.scopes.size() - 1;
    syntax.scopeMarks.emplace_back(tokens[id].end(), state.scope);
  }

  [[gnu::always_inline]] void visit(TokenId id) {
    switch (tokens.all[id].symbol) {
    case '(':
    case '[':
      open(id);
      break;
    case ')':
    case ']':
      close(id);
      break;
    case '{':
      openBrace(id);
      break;
    case '}': {
      const ScopeKind closed = syntax.scopes[state.scope].kind;
      if (close(id))
        syntax.scopeMarks.emplace_back(tokens[id].offset, state.scope);
      if (closed != ScopeKind::List)
        state.head = id + 1;
      break;
    }
    case ';':
      if (atDeclaration())
        readHead(id);
      state.head = id + 1;
      break;
    case ':':
      if (oneOf(tokens.text(id - 1), {"public", "protected", "private"}))
        state.head = id + 1;
      break;
    default:
      break;
    }
  }

  /// `next` is the token of code that follows.
  void visit(const Directive &directive, TokenId next) {
    const Range line = tokens.range(directive.tokens);
    const uint32_t ended = branch;
    if (directive.kind == DirectiveKind::If) {
      saved.push_back(state);
      syntax.tooDeep |= saved.size() > DeepestNesting;
      pinned = brackets.size() - 1;
      startBranch(directive, branch, syntax.branches.size());
    } else if (branch && directive.kind >= DirectiveKind::Elif &&
               directive.kind <= DirectiveKind::Endif) {
      syntax.branches[ended].range.end = line.begin;
      const Branch last = syntax.branches[ended];
      // What stands under `#if 0` need not be code at all.
      if (directive.kind != DirectiveKind::Endif || tokens.is(last.directive->operand(), "0")) {
        const bool endedHead = state.head != saved.back().head;
        state = saved.back();
        state.head = endedHead ? next : state.head;
        syntax.scopeMarks.emplace_back(line.begin, state.scope);
      }
      syntax.branchMarks.emplace_back(line.begin, branch = last.parent);
      if (directive.kind == DirectiveKind::Endif) {
        saved.pop_back();
      } else {
        syntax.branches[ended].next = syntax.branches.size();
        startBranch(directive, last.parent, last.first);
      }
    }
  }

  void startBranch(const Directive &directive, uint32_t parent, uint32_t first) {
    const Range range{tokens.range(directive.tokens).end, syntax.branches[0].range.end};
    branch = syntax.branches.size();
    syntax.branches.push_back({&directive, range, parent, first});
    syntax.branchMarks.emplace_back(range.begin, branch);
  }

  void findIncludeGuard() {
    if (syntax.branches.size() < 2)
      return;
    const Branch &first = syntax.branches[1];
    const Directive *after = first.directive + 1;
    const bool wrapsCode = tokens.code.empty() || first.range.contains(tokens.range(tokens.code));
    if (first.next || !wrapsCode || after == tokens.directives.data() + tokens.directives.size() ||
        after->kind != DirectiveKind::Define)
      return;
    const bool negated = tokens.is(first.directive->keyword(), "ifndef") ||
                         tokens.is(first.directive->operand(), '!');
    if (negated && tokens.holds(first.directive->tokens, tokens.text(after->operand())))
      syntax.includeGuard = 1;
  }

  Syntax &syntax;
  Tokens &tokens;
  State state;
  std::vector<Bracket> brackets{1};
  uint32_t pinned = 0; ///< Brackets up to here may be in a saved state.
  std::vector<State> saved;
  uint32_t branch = 0;
};

Syntax::Syntax(Tokens lexed) : tokens(std::move(lexed)) { SyntaxBuilder(*this).build(); }

uint32_t Syntax::find(const Marks &marks, uint32_t offset) {
  return std::prev(llvm::partition_point(marks, [&](auto mark) { return mark.first <= offset; }))
      ->second;
}

const Scope &Syntax::scopeOpenedBy(TokenId brace) const {
  const auto found =
      llvm::partition_point(scopes, [&](auto &scope) { return scope.head.end < brace; });
  return found != scopes.end() && found->head.end == brace ? *found : scopes.front();
}

const Scope *Syntax::enclosing(const Scope &scope, ScopeKind kind) const {
  for (const Scope *at = &scope; at->kind != ScopeKind::File; at = &parent(*at))
    if (at->kind == kind)
      return at;
  return nullptr;
}

bool Syntax::encloses(const Scope &outer, const Scope &inner) const {
  const Scope *at = &inner;
  while (at > &outer)
    at = &parent(*at);
  return at == &outer;
}

bool Syntax::isGlobal(const Scope &scope) const {
  const Scope *at = &scope;
  while (at->kind == ScopeKind::Linkage ||
         (at->kind == ScopeKind::Namespace && tokens.is(at->head.end - 1, "namespace")))
    at = &parent(*at);
  return at->kind == ScopeKind::File;
}

const Function *Syntax::functionAt(TokenId id) const {
  const auto after = llvm::partition_point(functions, [&](auto &f) { return f.name <= id; });
  if (after == functions.begin())
    return nullptr;
  const Function &function = *std::prev(after);
  return id <= std::max(function.open, tokens[function.open].match) ? &function : nullptr;
}

bool Syntax::hasDirectiveBetween(TokenId first, TokenId last) const {
  const auto next = llvm::partition_point(tokens.directives, [&](const Directive &directive) {
    return tokens[directive.tokens.begin].offset < tokens[first].offset;
  });
  return tokens.code.contains(first) && next != tokens.directives.end() &&
         tokens[next->tokens.begin].offset < tokens[last].offset;
}

} // namespace hipshift
