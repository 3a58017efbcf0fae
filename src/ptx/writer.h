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
  /// The statements that follow run only if the predicate holds; null ends that.
  /// `mayChange` if they may write the predicate itself.
  void guard(const Operand *predicate, bool mayChange);

  /// An expression of exactly that type, fit to be the operand of an operator.
  std::string exact(const Operand &operand, const Type &type);
  /// An expression for a parameter of that type, which converts it.
  std::string loose(const Operand &operand, const Type &type);
  /// `value` has that type, or converts to it without loss.
  void assign(const Operand &operand, const Type &type, const std::string &value);
  void emit(const std::string &statement);
  /// Evaluates `value` here, and gives a name for the result.
  std::string keep(StringRef cxxType, const std::string &value);
  std::string carry();
  bool isPredicate(const Operand &operand);
  /// Hides the values of the arguments from the optimiser, as an empty asm statement does.
  void hideArguments();

  /// Marks the instruction as one that can't be carried over. The first reason stands.
  void refuse(const Twine &why = {});
  bool refused() const { return reason.has_value(); }
  /// Nothing if `inPlace` would evaluate an argument more or less than once.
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
  std::string copyIn(unsigned index) const;
  std::string copyOut(unsigned index, const std::string &target, const std::string &value) const;
  bool keepsOldValue(unsigned index) const;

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
