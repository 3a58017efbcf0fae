// One PTX instruction while it is lowered, and the families that lower them.
#pragma once

#include "ptx/writer.h"

namespace hipshift::ptx {

/// A family takes the modifiers that it understands. One that is left over refuses the instruction.
struct Instruction {
  explicit Instruction(const Statement &statement);

  bool take(StringRef modifier);
  /// The one that was there, or empty.
  StringRef takeAny(std::initializer_list<StringRef> choices);
  /// The first type among the modifiers, or null.
  const Type *takeType();

  StringRef opcode;
  SmallVector<StringRef> modifiers;
  ArrayRef<Operand> operands;
};

/// CUDA's suffix for a PTX rounding modifier: `ru` for `rp` and for `rpi`.
StringRef roundingSuffix(StringRef modifier);

/// Each gives false, having written nothing, if the instruction is not of its family.
bool lowerArithmetic(Instruction &instruction, Writer &out);
bool lowerComparison(Instruction &instruction, Writer &out);
bool lowerConversion(Instruction &instruction, Writer &out);
bool lowerMemory(Instruction &instruction, Writer &out);
bool lowerThreads(Instruction &instruction, Writer &out);

} // namespace hipshift::ptx
