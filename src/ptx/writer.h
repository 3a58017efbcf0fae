// Writes C++ for PTX operands and registers. Instructions are lowered through it.
#pragma once

#include "ptx/translate.h"
#include "ptx/types.h"

#include <deque>
#include <map>

namespace hipshift::ptx {

class Writer {
public:
  /// `inPlace` puts the arguments' expressions where they are used, which suits one instruction.
  /// Otherwise they are copied in at the start and out at the end, as registers are.
  Writer(ArrayRef<Argument> arguments, bool inPlace);

  void openScope() { scopes.emplace_back(); }
  void closeScope() { scopes.pop_back(); }
  void declare(const Operand &name, const Type &type);
  /// Makes the statements that follow run only if the predicate holds, as `@p` does. Null ends
  /// that. `mayChange` tells that they may write the predicate itself.
  void guard(const Operand *predicate, bool mayChange);

  /// Reads an operand as an expression of exactly that type, which an operator can take.
  std::string exact(const Operand &operand, const Type &type);
  /// Reads an operand for a parameter of that type. The call converts it, so no cast is written.
  std::string loose(const Operand &operand, const Type &type);
  /// Writes to an operand. `value` has that type, or converts to it without loss.
  void assign(const Operand &operand, const Type &type, const std::string &value);
  void emit(const std::string &statement);
  /// Evaluates `value` here, and gives a name for the result.
  std::string keep(StringRef cxxType, const std::string &value);
  /// Gives the name of the carry flag, and notes that it is used.
  std::string carry();
  bool isPredicate(const Operand &operand);
  /// Hides the values of the arguments from the optimiser, as an empty asm statement does.
  void hideArguments();

  /// Marks the instruction as one that can't be carried over. The first reason stands.
  void refuse(const Twine &why = {});
  /// Refuses, and gives an empty expression for a caller that has to return one.
  std::string refuseValue();
  bool refused() const { return reason.has_value(); }
  /// Gives the statements, or nothing if `inPlace` would evaluate an argument more or less than
  /// once.
  std::optional<std::vector<std::string>> finish(bool outerCarry) const;

  std::optional<std::string> reason;
  std::vector<std::string> caveats;

private:
  struct Variable {
    std::string name;
    const Type *type = nullptr;
    bool read = false, written = false, writtenAlways = false;
  };
  struct Declared {
    const Type *type;
    unsigned count; ///< The n of `name<n>`, or 0.
  };
  struct Scope {
    std::map<std::string, Declared> declared;
    std::map<std::string, Variable *> used;
  };

  Variable *find(const Operand &operand);
  Variable &addVariable(std::string name, const Type &type);
  std::string read(const Operand &operand, const Type &type, bool exact);
  static std::string readConstant(const Operand &operand, const Type &wanted, bool exact);
  std::string copyIn(unsigned index) const;
  std::string copyOut(unsigned index, const std::string &target, const std::string &value) const;
  bool keepsOldValue(unsigned index) const;
  bool usesEachArgumentOnce(bool outerCarry) const;

  ArrayRef<Argument> arguments;
  bool inPlace;
  /// The arguments come first.
  std::deque<Variable> variables;
  std::vector<Scope> scopes{1};
  std::vector<std::string> body;
  std::string condition;
  bool usesCarry = false;
};

/// `hipshift::ptx::name`.
std::string helper(const Twine &name);

} // namespace hipshift::ptx
