// Tells from debug information what a byte of a buffer is a part of.
#pragma once

#include "core/llvm.h"
#include "simulator/runtime/sites.h"

namespace llvm {
class DIType;
class Function;
class GlobalVariable;
} // namespace llvm

namespace hipshift::simulator {

/// A number, a pointer, or a byte of which no more is known.
struct Field {
  enum Kind : uint8_t { Byte, Signed, Unsigned, Number, Pointer, Padding };
  Kind kind = Byte;
  Real real = Real::None; ///< Of a Number.
  int64_t offset = 0;
  size_t size = 1;
  const llvm::DIType *pointee = nullptr;
};

/// Memory as the kernel's source sees it. Its type is null if that is not known.
struct View {
  std::string name;
  const llvm::DIType *type = nullptr;
  bool isArray = false; ///< It is what a pointer points to, so the type repeats.
  int64_t start = 0;

  /// If `path` is given, it gets the field's expression, such as "particles[3].speed.y".
  Field fieldAt(int64_t offset, std::string *path = nullptr) const;
  bool isConst() const;
};

std::vector<View> viewsOfParameters(const llvm::Function &kernel);
View viewOf(const llvm::GlobalVariable &variable);

size_t sizeOf(Real real);

} // namespace hipshift::simulator
