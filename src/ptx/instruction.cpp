#include "ptx/instruction.h"

namespace hipshift::ptx {

Instruction::Instruction(const Statement &statement) : operands(statement.operands) {
  StringRef(statement.mnemonic).split(modifiers, '.');
  opcode = modifiers.front();
  modifiers.erase(modifiers.begin());
}

bool Instruction::take(StringRef modifier) {
  auto *const found = llvm::find(modifiers, modifier);
  if (found == modifiers.end())
    return false;
  modifiers.erase(found);
  return true;
}

StringRef Instruction::takeAny(std::initializer_list<StringRef> choices) {
  for (const StringRef choice : choices)
    if (take(choice))
      return choice;
  return {};
}

const Type *Instruction::takeType() {
  for (const StringRef modifier : modifiers)
    if (const Type *found = findType(modifier)) {
      take(modifier);
      return found;
    }
  return nullptr;
}

StringRef roundingSuffix(StringRef modifier) {
  modifier = modifier.take_front(2);
  return modifier == "rp" ? "ru" : modifier == "rm" ? "rd" : modifier;
}

} // namespace hipshift::ptx
