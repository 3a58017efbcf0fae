// Tells in a few instructions that a word is not in a set. Most of a file's names are in none of
// ours, and so need no hashing.
#pragma once

#include "core/llvm.h"

#include <bitset>

namespace hipshift {

/// Holds 2 to the power of `Bits` bits, and no pointer: it can be part of a constant image.
template <unsigned Bits> class WordFilter {
public:
  void add(StringRef word) {
    if (!word.empty())
      bits.set(slot(word));
  }
  bool mayHold(StringRef word) const { return !word.empty() && bits[slot(word)]; }

private:
  static uint32_t slot(StringRef word) {
    const unsigned char *bytes = word.bytes_begin();
    const uint32_t size = word.size();
    const uint32_t sketch = bytes[0] | bytes[size / 2] << 8 | bytes[size - 1] << 16 | size << 24;
    return sketch * 0x9E3779B1U >> (32 - Bits);
  }

  std::bitset<size_t{1} << Bits> bits;
};

} // namespace hipshift
