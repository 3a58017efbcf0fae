// The operands that are no registers: numbers and special registers.
#pragma once

#include "ptx/parser.h"
#include "ptx/types.h"

namespace hipshift::ptx {

/// Gives a C++ expression of that type, or nothing if the number does not suit the type.
std::optional<std::string> numberValue(const Operand &number, const Type &type);

struct SpecialRegister {
  StringRef name;
  StringRef type;
  StringRef value;
  StringRef caveat = {};
};

const SpecialRegister *findSpecialRegister(StringRef name);

} // namespace hipshift::ptx
