// The tokens that most of any source is made of, and that can be told at a glance: ASCII names,
// simple numbers and lone punctuators. Clang's lexer takes several times longer over them.
#pragma once

#include "core/tokens.h"

#include <array>

namespace hipshift {
namespace plain {

enum Class : uint8_t {
  Letter = 1,
  Digit = 2,
  /// It is a whole token, whatever follows.
  Lone = 4,
  /// It may start or go on with a longer punctuator, or a comment.
  Joins = 8,
  /// It may make what stands before it part of something else.
  Odd = 16,
  Blank = 32
};

inline constexpr std::array<uint8_t, 256> Classes = [] {
  std::array<uint8_t, 256> classes{};
  for (size_t c = 0; c < classes.size(); ++c) {
    const auto isIn = [&](std::string_view set) {
      return set.find(static_cast<char>(c)) != std::string_view::npos;
    };
    classes[c] = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ? Letter
                 : c >= '0' && c <= '9'                                       ? Digit
                 : isIn("()[]{},;~")                                          ? Lone
                 : isIn("=+-*&|^!%.<>:/#")                                    ? Joins
                 : isIn(" \t\n")                                              ? Blank
                 : c > 127 || isIn("\\$\"'")                                  ? Odd
                                                                              : 0;
  }
  return classes;
}();

inline uint8_t classOf(char c) { return Classes[static_cast<unsigned char>(c)]; }

/// Some of the punctuators of two characters.
inline bool isPair(char a, char b) {
  return b == '=' ? a != '.' && a != ':' && a != '#'
                  : (a == '-' && b == '>') ||
                        (a == b && (a == ':' || a == '+' || a == '-' || a == '&' || a == '|'));
}

} // namespace plain

/// The token at `text + offset`, just as Clang would give it; or one of length 0, if Clang must be
/// asked. The text ends with a null byte.
[[gnu::always_inline]] inline Token plainTokenAt(const char *text, uint32_t offset) {
  using namespace plain;
  const char *const begin = text + offset;
  const char *end = begin + 1;
  const uint8_t first = classOf(*begin);
  if (first & Lone ||
      (first & Joins && !(classOf(*end) & (Joins | Odd | (*begin == '.' ? Digit : 0)))))
    return {.offset = offset, .length = 1, .kind = TokenKind::Punctuator, .symbol = *begin};
  if (first & Joins && isPair(*begin, *end) && !(classOf(end[1]) & (Joins | Odd)))
    return {.offset = offset, .length = 2, .kind = TokenKind::Punctuator};
  if (first & Letter) {
    while (classOf(*end) & (Letter | Digit))
      ++end;
  } else if (first & Digit) {
    while (classOf(*end) & (Letter | Digit) || *end == '.')
      ++end;
    const char last = static_cast<char>(end[-1] | 0x20);
    if ((*end == '+' || *end == '-') && (last == 'e' || last == 'p'))
      return {};
  } else {
    return {};
  }
  return {.offset = offset,
          .length = classOf(*end) & Odd ? 0 : static_cast<uint32_t>(end - begin),
          .kind = first & Letter ? TokenKind::Identifier : TokenKind::Number};
}

} // namespace hipshift
