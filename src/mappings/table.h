// Mapping rows as one flat, constant hash table.
#pragma once

#include "core/word_filter.h"
#include "mappings/row.h"

#include <memory>

namespace hipshift {

class Table {
public:
  /// The tables under mappings/, which the build turns into an image.
  static const Table &builtin();
  /// `image` comes from makeImage, is aligned to 8 bytes, and outlives the table.
  explicit Table(StringRef image);
  static std::string makeImage(ArrayRef<RowText> rows);
  /// This table, with the rows of these files before its own.
  Expected<Table> extended(ArrayRef<std::string> files) const;

  /// The rows of a name, in order of preference; else those of the longest prefix that covers it.
  [[gnu::always_inline]] ArrayRef<Row> name(StringRef name) const {
    return mayHold(name) ? find(name) : ArrayRef<Row>();
  }
  ArrayRef<Row> header(StringRef path) const { return name(("<" + path).str()); }
  /// The rows of all structs' members of this name.
  ArrayRef<Row> member(StringRef name) const;
  ArrayRef<Row> rows() const { return all; }

private:
  struct Group {
    uint32_t hash, first, count;
  };
  /// An image is this, then the slots, the wildcards, the rows and their strings.
  struct Head {
    std::bitset<1 << 14> wildcardStarts; ///< Their first two characters.
    WordFilter<18> keys;
    WordFilter<13> members;
    WordFilter<13> prefixes; ///< The first characters of wildcards.
    uint32_t slots, wildcards, rows;
  };

  static unsigned startOf(StringRef key) {
    return (key.data()[0] & 127) << 7 | (key.data()[1] & 127);
  }
  [[gnu::always_inline]] bool mayHold(StringRef name) const {
    return head->keys.mayHold(name) || (name.size() > 1 && head->wildcardStarts[startOf(name)]);
  }
  ArrayRef<Row> find(StringRef name) const;
  ArrayRef<Row> exactly(StringRef key) const;

  std::shared_ptr<const std::string> storage;
  const Head *head;
  ArrayRef<Group> slots;
  /// Sorted by prefix. In place of a hash, each has the number of the longest that covers it.
  ArrayRef<Group> wildcards;
  ArrayRef<Row> all;
};

} // namespace hipshift
