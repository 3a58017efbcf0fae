// Lowering turns one PTX instruction into C++. Each family of instructions has a function for it.
#pragma once

#include "ptx/writer.h"

namespace hipshift::ptx {

/// `mul.hi.u32` has the opcode `mul` and the modifiers `hi` and `u32`. A family takes off the
/// modifiers that it understands. If one is left over, the instruction is refused.
struct Instruction {
  explicit Instruction(const Statement &statement);

  /// Removes the modifier, and tells whether it was there.
  bool take(StringRef modifier);
  /// Removes the first of these that is there, and gives it. The result is empty if none is.
  StringRef takeAny(std::initializer_list<StringRef> choices);
  /// Removes the first modifier that is a type, and gives that type or null.
  const Type *takeType();

  StringRef opcode;
  SmallVector<StringRef> modifiers;
  ArrayRef<Operand> operands;
};

/// Gives CUDA's suffix for a PTX rounding modifier: `ru` for `rp` and for `rpi`.
StringRef roundingSuffix(StringRef modifier);

/// Each gives false, having written nothing, if the instruction is not of its family.
bool lowerArithmetic(Instruction &instruction, Writer &out);
bool lowerComparison(Instruction &instruction, Writer &out);
bool lowerConversion(Instruction &instruction, Writer &out);
bool lowerMatrices(Instruction &instruction, Writer &out);
bool lowerScalarVideo(Instruction &instruction, Writer &out);
bool lowerMemory(Instruction &instruction, Writer &out);
bool lowerThreads(Instruction &instruction, Writer &out);

} // namespace hipshift::ptx
