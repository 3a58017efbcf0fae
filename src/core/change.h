// Edits to a source text.
#pragma once

#include "core/llvm.h"

namespace hipshift {

/// Bytes [begin, end) of a source text.
struct Range {
  uint32_t begin = 0;
  uint32_t end = 0;

  bool operator==(const Range &) const = default;
  bool empty() const { return begin == end; }
  bool contains(uint32_t offset) const { return begin <= offset && offset < end; }
  bool contains(Range inner) const { return begin <= inner.begin && inner.end <= end; }
};

/// Literal text, or a range of the source, which is rendered with the edits inside it.
struct Piece {
  Piece(const char *text) : text(text) {}
  Piece(std::string text) : text(std::move(text)) {}
  Piece(StringRef text) : text(text) {}
  Piece(Range source) : source(source) {}

  std::string text;
  Range source;
};

/// What an edit is for. --dual and --plain go by this, since they don't make every edit.
enum class Aim : uint8_t {
  Other,
  /// The user has asked for it by an option.
  Wish,
  /// The code would compile without it, and could compute something else.
  SameAnswers,
  /// `threadIdx`, or one of its kind, gets the type that it has in CUDA.
  IndexType
};

struct Edit {
  Range range;
  std::vector<Piece> pieces;
  Aim aim = Aim::Other;
};

/// Edits that apply together or not at all.
using Change = SmallVector<Edit, 1>;

/// A header that a change needs: `<time.h>` or `"hipshift/warp.h"`.
struct Need {
  std::string header;
  uint32_t offset; ///< Where it is used.
};

} // namespace hipshift
