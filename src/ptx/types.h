// PTX's types, and the C++ types that stand for them.
#pragma once

#include "core/llvm.h"

namespace hipshift::ptx {

struct Type {
  enum Kind : uint8_t { Predicate, Bits, Unsigned, Signed, Real, Packed };

  StringRef name; ///< `u32`.
  Kind kind;
  unsigned bits;
  StringRef cxx;

  bool isInteger() const { return kind == Bits || kind == Unsigned || kind == Signed; }
};

/// Gives null if PTX has no such type. Packed types are those that PTX keeps in integer registers:
/// half, bfloat16, and pairs of them.
const Type *findType(StringRef name);
/// The name must be that of a type.
const Type &type(StringRef name);
const Type &integerType(unsigned bits, bool isSigned = false);
/// Gives the type of a variable that holds a register of this type.
const Type &registerType(const Type &held);

} // namespace hipshift::ptx
