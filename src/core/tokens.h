// A file's raw tokens: every #if branch and macro body, nothing expanded.
#pragma once

#include "core/change.h"

#include <map>

namespace hipshift {

using TokenId = uint32_t;
/// Token 0 is always an End.
constexpr TokenId NoToken = 0;

enum class TokenKind : uint8_t { End, Identifier, Number, String, Character, Punctuator, Header };

/// `<<`, `>>`, `<<<` and `>>>` are split into single brackets.
struct Token {
  uint32_t offset = 0;
  uint32_t length = 0;
  TokenId match = NoToken; ///< The other end of a (), [] or {} pair.
  TokenKind kind = TokenKind::End;
  char symbol = 0;      ///< A punctuator of one character.
  bool spliced = false; ///< Holds a backslash and a line end.

  uint32_t end() const { return offset + length; }
};

using TokenList = SmallVector<Token, 0>;

/// Tokens [begin, end).
struct Span {
  TokenId begin = NoToken;
  TokenId end = NoToken;

  bool empty() const { return begin >= end; }
  uint32_t size() const { return empty() ? 0 : end - begin; }
  bool contains(TokenId id) const { return begin <= id && id < end; }
};

enum class DirectiveKind : uint8_t { Include, Define, If, Elif, Else, Endif, Error, Other };

struct Directive {
  DirectiveKind kind;
  Span tokens; ///< From the `#`.

  TokenId keyword() const { return tokens.begin + 1; }
  TokenId operand() const { return tokens.begin + 2; }
};

/// All the code comes first, then each directive, and an End token stands on both sides of each of
/// these runs. So `id + 1` steps over a directive in code, and never leaves a directive.
struct Tokens {
  StringRef source;
  TokenList all;
  Span code;
  std::vector<Directive> directives;
  std::map<uint32_t, std::string> unspliced; ///< By offset.

  /// An End token for any id out of range.
  const Token &operator[](TokenId id) const { return all.data()[id < all.size() ? id : NoToken]; }
  StringRef text(TokenId id) const {
    const Token &token = (*this)[id];
    if (token.spliced) [[unlikely]]
      return splicedText(token);
    return {source.data() + token.offset, token.length};
  }
  [[gnu::noinline]] StringRef splicedText(const Token &token) const {
    return unspliced.at(token.offset);
  }
  bool is(TokenId id, char symbol) const { return (*this)[id].symbol == symbol; }
  [[gnu::always_inline]] bool is(TokenId id, StringRef spelling) const {
    return oneOf(text(id), {spelling});
  }
  bool is(TokenId id, TokenKind kind) const { return (*this)[id].kind == kind; }
  bool isName(TokenId id) const { return is(id, TokenKind::Identifier); }
  bool isEnd(TokenId id) const { return is(id, TokenKind::End); }
  /// Whether the token is one of these single characters.
  [[gnu::always_inline]] bool isAny(TokenId id, StringRef symbols) const {
    return llvm::is_contained(symbols, (*this)[id].symbol);
  }
  bool isMemberAccess(TokenId id) const { return is(id, '.') || is(id, "->"); }
  /// Whether the next token follows with no space.
  bool touchesNext(TokenId id) const { return (*this)[id].end() == (*this)[id + 1].offset; }
  bool holds(Span span, StringRef spelling) const {
    for (TokenId id = span.begin; id < span.end; ++id)
      if (is(id, spelling))
        return true;
    return false;
  }

  Range range(TokenId id) const { return {(*this)[id].offset, (*this)[id].end()}; }
  Range range(Span span) const {
    const uint32_t begin = (*this)[span.begin].offset;
    return {begin, span.empty() ? begin : (*this)[span.end - 1].end()};
  }
  StringRef text(Range range) const { return source.slice(range.begin, range.end); }

  /// The first token of code at or after an offset; else the code's end.
  TokenId codeFrom(uint32_t offset) const {
    return std::partition_point(all.begin() + code.begin, all.begin() + code.end,
                                [&](const Token &token) { return token.offset < offset; }) -
           all.begin();
  }

  /// The directive that holds a token; null for code.
  const Directive *directiveOf(TokenId id) const {
    if (id <= code.end)
      return nullptr;
    return &*std::prev(llvm::partition_point(
        directives, [&](const Directive &directive) { return directive.tokens.begin <= id; }));
  }
};

} // namespace hipshift
