// One row of a mapping table. docs/mappings.md gives the format.
#pragma once

#include "core/release.h"

namespace hipshift {

enum class RowKind : uint8_t {
  Function,
  Type,
  Constant,
  Macro,
  Namespace,
  Alias,
  Call,
  Member,
  Assign,
  Header,
  Guard
};

/// What `@when` can ask for, as bits.
enum When : uint8_t {
  WhenC = 1,
  WhenCxx = 2,
  WhenNvcc = 4,
  WhenDevice = 8,
  WhenWarp32 = 16,
  WhenWarpNative = 32,
  WhenOrderedFragments = 64
};

/// A string inside a table's image, found relative to itself, so that the image needs no
/// relocation. It can't be copied out of the image.
class ImageText {
public:
  ImageText() = default;
  ImageText(const ImageText &) = delete;
  ImageText &operator=(const ImageText &) = delete;

  StringRef operator*() const { return {reinterpret_cast<const char *>(this) + distance, size}; }
  void pointAt(StringRef text) {
    distance = text.data() - reinterpret_cast<const char *>(this);
    size = text.size();
  }

private:
  int32_t distance = 0;
  uint32_t size = 0;
};

struct RowTraits {
  ReleaseRange releases;
  RowKind kind = RowKind::Function;
  uint8_t arity = 0;
  bool variadic = false; ///< `call/N+`
  uint8_t when = 0;
};

struct Row : RowTraits {
  ImageText key; ///< The name; `<path` for a header; `.member` for a member.
  ImageText name;
  ImageText hip;
  ImageText note;
  ImageText library;
  ImageText needs; ///< Separated by spaces.

  bool hasCounterpart() const { return *hip != "-"; }
  bool keepsName() const { return *hip == *name; }
  bool isWildcard() const { return (*key).ends_with("*"); }
  /// Of a call row.
  bool takes(size_t arguments) const { return variadic ? arguments >= arity : arguments == arity; }
  bool isAboutWarps() const { return when & (WhenWarp32 | WhenWarpNative); }
  /// The struct of a `member` or `assign` row.
  StringRef owner() const { return (*name).split('.').first; }
  /// The HIP column for `spelling`, which differs from the row's name if that ends in `*`.
  std::string replacement(StringRef spelling) const;
  std::string kindName() const;
};

/// A row on its way into a table.
struct RowText : RowTraits {
  StringRef name, hip, note, library, needs;
};

/// The rows point into `text`. An error names the file and the line.
Error parseRows(StringRef file, StringRef text, std::vector<RowText> &rows);

bool isIdentifier(StringRef text);

} // namespace hipshift
