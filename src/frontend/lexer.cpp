#include "frontend/lexer.h"

#include "frontend/plain_tokens.h"

#include <clang/Basic/LangOptions.h>
#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringExtras.h>

namespace hipshift {
namespace {

const clang::LangOptions &language() {
  static const clang::LangOptions options = [] {
    clang::LangOptions made;
    made.CPlusPlus = made.CPlusPlus11 = made.CPlusPlus14 = made.CPlusPlus17 = true;
    made.LineComment = made.RawStringLiterals = made.DollarIdents = true;
    return made;
  }();
  return options;
}

/// The length of the line splice that starts `text`, or 0.
size_t spliceLength(StringRef text) {
  StringRef rest = text;
  if (!rest.consume_front("\\"))
    return 0;
  rest = rest.ltrim(" \t");
  return rest.consume_front("\r\n") || rest.consume_front("\n") || rest.consume_front("\r")
             ? text.size() - rest.size()
             : 0;
}

/// A `//` comment that ends in a backslash takes in the next line, unless the backslash is the
/// second byte of a character, as it can be in Shift-JIS. So after a byte that is not ASCII, the
/// next line is read as code: if it is a comment after all, translating it does no harm. Gives the
/// text with those backslashes blanked, or nothing if it has none.
std::optional<std::string> withoutDoubtfulSplices(StringRef text) {
  std::optional<std::string> masked;
  for (size_t at = text.find('\\', 1); at != StringRef::npos; at = text.find('\\', at + 1)) {
    if (llvm::isASCII(text[at - 1]) || !spliceLength(text.substr(at)))
      continue;
    if (!text.slice(text.find_last_of("\r\n", at) + 1, at).contains("//"))
      continue;
    if (!masked)
      masked = text.str();
    (*masked)[at] = '?';
  }
  return masked;
}

TokenKind kindOf(clang::tok::TokenKind kind) {
  if (kind == clang::tok::raw_identifier)
    return TokenKind::Identifier;
  if (kind == clang::tok::numeric_constant)
    return TokenKind::Number;
  if (!clang::tok::isLiteral(kind))
    return TokenKind::Punctuator;
  return clang::tok::isStringLiteral(kind) ? TokenKind::String : TokenKind::Character;
}

DirectiveKind directiveKind(StringRef keyword) {
  if (oneOf(keyword, {"include", "include_next"}))
    return DirectiveKind::Include;
  if (oneOf(keyword, {"if", "ifdef", "ifndef"}))
    return DirectiveKind::If;
  if (oneOf(keyword, {"elif", "elifdef", "elifndef"}))
    return DirectiveKind::Elif;
  return keyword == "define"  ? DirectiveKind::Define
         : keyword == "else"  ? DirectiveKind::Else
         : keyword == "endif" ? DirectiveKind::Endif
         : keyword == "error" ? DirectiveKind::Error
                              : DirectiveKind::Other;
}

class Scanner {
public:
  explicit Scanner(StringRef source)
      : masked(withoutDoubtfulSplices(source)), text(masked ? StringRef(*masked) : source),
        lexer(clang::SourceLocation(), language(), text.begin(), text.begin(), text.end()) {
    tokens.source = source;
  }

  template <bool WithShortcut> Tokens scan() {
    code.assign(1, Token());
    directives.clear();
    bool startsLine = true;
    for (uint32_t at = offset();; startsLine = false) {
      if constexpr (WithShortcut)
        at = takePlainTokens(at, startsLine);
      lexer.seek(at, startsLine);
      clang::Token raw;
      if (!next(raw))
        return joined();
      if (raw.isAtStartOfLine())
        startLine(raw.is(clang::tok::hash));
      add(raw);
      at = endOfToken(offset());
    }
  }

  std::vector<Range> comments() {
    std::vector<Range> found;
    lexer.SetCommentRetentionState(true);
    for (clang::Token raw; next(raw);)
      if (raw.is(clang::tok::comment))
        found.push_back({offset() - raw.getLength(), offset()});
    return found;
  }

private:
  bool next(clang::Token &raw) {
    lexer.LexFromRawLexer(raw);
    return raw.isNot(clang::tok::eof);
  }

  uint32_t offset() const { return lexer.getBufferLocation() - text.begin(); }

  /// Gives the offset of the first token that is not plain.
  uint32_t takePlainTokens(uint32_t at, bool &startsLine) {
    const char *const bytes = text.data();
    for (bool isFirst = startsLine;; isFirst = false) {
      for (; plain::classOf(bytes[at]) == plain::Blank; ++at)
        isFirst |= bytes[at] == '\n';
      const Token token = plainTokenAt(bytes, at);
      if (!token.length) {
        startsLine = isFirst;
        return at;
      }
      if (isFirst)
        startLine(token.symbol == '#');
      run->push_back(token);
      at = endOfToken(token.end());
    }
  }

  /// Where to go on after the token that was just added.
  uint32_t endOfToken(uint32_t end) {
    const bool isKeyword = run == &directives && directives.size() == hashes.back() + 2;
    return isKeyword && takeHeaderName() ? directives.back().end() : end;
  }

  void startLine(bool isDirective) {
    run = isDirective ? &directives : &code;
    if (isDirective) {
      directives.emplace_back();
      hashes.push_back(directives.size());
    }
  }

  void add(const clang::Token &raw) {
    Token token{.offset = offset() - raw.getLength(),
                .length = raw.getLength(),
                .kind = kindOf(raw.getKind())};
    if (raw.needsCleaning())
      unsplice(token);
    if (token.kind == TokenKind::Punctuator && token.length == 1)
      token.symbol = text[token.offset];
    if (raw.isNot(clang::tok::lessless) && raw.isNot(clang::tok::greatergreater)) {
      run->push_back(token);
      return;
    }
    for (const uint32_t at : {token.offset, token.end() - 1})
      run->push_back({.offset = at, .length = 1, .kind = token.kind, .symbol = text[at]});
  }

  /// Clang counts a splice before a token as part of it.
  void unsplice(Token &token) {
    StringRef rest = text.substr(token.offset, token.length);
    while (const size_t length = spliceLength(rest))
      rest = rest.drop_front(length);
    token.offset = rest.begin() - text.begin();
    token.length = rest.size();
    std::string clean;
    while (!rest.empty()) {
      const size_t length = spliceLength(rest);
      if (!length)
        clean += rest.front();
      rest = rest.drop_front(std::max<size_t>(length, 1));
    }
    token.spliced = clean.size() != token.length;
    if (token.spliced)
      tokens.unspliced[token.offset] = std::move(clean);
  }

  /// A header's name has no comments and no escapes in it.
  [[gnu::noinline]] bool takeHeaderName() {
    const Token &keyword = directives.back();
    if (directiveKind(text.substr(keyword.offset, keyword.length)) != DirectiveKind::Include)
      return false;
    StringRef rest = text.substr(keyword.end());
    for (size_t skip = 1; skip;) {
      rest = rest.ltrim(" \t");
      skip =
          rest.starts_with("/*") && rest.contains("*/") ? rest.find("*/") + 2 : spliceLength(rest);
      rest = rest.drop_front(skip);
    }
    if (!rest.starts_with("<") && !rest.starts_with("\""))
      return false;
    const size_t last = rest.find_first_of(rest.front() == '<' ? ">\r\n" : "\"\r\n", 1);
    if (last == StringRef::npos || rest[last] == '\r' || rest[last] == '\n')
      return false;
    directives.push_back({.offset = static_cast<uint32_t>(rest.begin() - text.begin()),
                          .length = static_cast<uint32_t>(last + 1),
                          .kind = TokenKind::Header});
    return true;
  }

  Tokens joined() {
    const TokenId base = code.size();
    tokens.code = {1, base};
    tokens.all.reserve(code.size() + directives.size() + 1);
    tokens.all.append(code);
    tokens.all.append(directives);
    tokens.all.emplace_back();
    tokens.directives.reserve(hashes.size());
    for (size_t n = 0; n < hashes.size(); ++n) {
      const uint32_t end = n + 1 < hashes.size() ? hashes[n + 1] - 1 : directives.size();
      const TokenId hash = base + hashes[n];
      tokens.directives.push_back({directiveKind(tokens.text(hash + 1)), {hash, base + end}});
    }
    constexpr size_t MostKept = size_t{1} << 20;
    for (TokenList *scratch : {&code, &directives})
      if (scratch->capacity() > MostKept)
        TokenList(std::move(*scratch)).clear();
    return std::move(tokens);
  }

  std::optional<std::string> masked;
  StringRef text;
  clang::Lexer lexer;
  Tokens tokens;
  /// Used for file after file, so that a file's own tokens take no more room than they need.
  static inline thread_local TokenList codeScratch, directiveScratch;
  TokenList &code = codeScratch, &directives = directiveScratch;
  TokenList *run = &code;       ///< Where this line's tokens go.
  std::vector<uint32_t> hashes; ///< Where each directive starts in `directives`.
};

} // namespace

Tokens lex(StringRef text) { return Scanner(text).scan<true>(); }

Tokens lexByClangAlone(StringRef text) { return Scanner(text).scan<false>(); }

std::vector<Range> lexComments(StringRef text) { return Scanner(text).comments(); }

} // namespace hipshift
