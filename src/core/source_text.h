// A file's text, in the form that rules work on, and the way back to its bytes.
#pragma once

#include "core/llvm.h"

namespace hipshift {

/// Offsets are 32 bits wide, and tokens take up to 16 times the room of their text.
constexpr size_t MaxSourceBytes = size_t{128} << 20;

class SourceText {
public:
  /// UTF-16 becomes UTF-8. All else is taken byte for byte. Fails on a binary or oversized file.
  static Expected<SourceText> decode(std::string bytes);
  /// `text` in the encoding that this file had.
  std::string encode(std::string text) const;

  /// Followed by a null byte.
  StringRef text() const { return content; }
  StringRef newline() const;
  bool isUtf16() const { return encoding != Encoding::Bytes; }

private:
  enum class Encoding : uint8_t { Bytes, Utf16Little, Utf16Big };

  std::string content;
  Encoding encoding = Encoding::Bytes;
};

/// Line and column, from 1.
struct Position {
  unsigned line = 1;
  unsigned column = 1;
};

class Lines {
public:
  explicit Lines(StringRef text);

  unsigned count() const { return starts.size() - (starts.back() == text.size()); }
  Position position(uint32_t offset) const;
  /// Where a line starts; the text's end for a line past it.
  uint32_t start(unsigned line) const {
    return line - 1 < starts.size() ? starts[line - 1] : text.size();
  }
  /// With its line end.
  StringRef line(unsigned line) const { return text.slice(start(line), start(line + 1)); }
  /// The line for showing: with no line end, and cut if it is very long.
  std::string excerpt(unsigned line) const;

private:
  StringRef text;
  std::vector<uint32_t> starts;
};

} // namespace hipshift
