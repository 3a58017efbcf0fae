#include "ptx/writer.h"

#include "ptx/values.h"

#include <llvm/ADT/StringExtras.h>

namespace hipshift::ptx {
namespace {

std::string placeholder(unsigned index) { return "@" + std::to_string(index) + "@"; }
std::string cast(const Type &type, const std::string &value) {
  return type.cxx.str() + "(" + value + ")";
}
std::string reinterpret(const Type &type, const std::string &value) {
  return helper("as<" + type.cxx + ">(" + value + ")");
}

/// Gives `r` for the constraint `=r`.
StringRef letter(const Argument &argument) { return StringRef(argument.constraint).ltrim("=+&"); }
bool isOutput(const Argument &argument) { return argument.constraint.find_first_of("=+") == 0; }
bool isConstant(const Argument &argument) { return oneOf(letter(argument), {"n", "i"}); }

const Type *constraintType(StringRef letter) {
  static constexpr std::pair<StringRef, StringRef> Types[] = {
      {"c", "u8"},  {"h", "u16"}, {"r", "u32"}, {"l", "u64"},
      {"f", "f32"}, {"d", "f64"}, {"b", "pred"}};
  for (const auto &[constraint, name] : Types)
    if (letter == constraint)
      return &type(name);
  return nullptr;
}

/// An input with the constraint "0" shares the register of output 0. Gives that output's number.
std::optional<unsigned> tiedOutput(const Argument &argument, ArrayRef<Argument> arguments) {
  unsigned index = 0;
  if (StringRef(argument.constraint).getAsInteger(10, index) || index >= arguments.size() ||
      !isOutput(arguments[index]))
    return std::nullopt;
  return index;
}

/// Whether a register that holds one type must have its bits copied to be used as the other, as for
/// an f32 in a b32 register. Between integers, a conversion gives the same.
bool needsBitCopy(const Type &held, const Type &used) {
  if (held.isInteger() != used.isInteger() || used.kind == Type::Packed)
    return true;
  return held.kind == Type::Real && &held != &used;
}

bool areBothOrNeitherPredicates(const Type &a, const Type &b) {
  return (a.kind == Type::Predicate) == (b.kind == Type::Predicate);
}

} // namespace

std::string helper(const Twine &name) { return ("hipshift::ptx::" + name).str(); }

Writer::Writer(ArrayRef<Argument> arguments, bool inPlace)
    : arguments(arguments), inPlace(inPlace) {
  for (const auto &[index, argument] : llvm::enumerate(arguments)) {
    const Type *held = constraintType(letter(argument));
    if (!held && !isConstant(argument) && !tiedOutput(argument, arguments))
      refuse("the constraint \"" + argument.constraint + "\" is not handled");
    variables.push_back({inPlace ? placeholder(index) : "ptx_" + std::to_string(index), held});
  }
}

void Writer::refuse(const Twine &why) {
  if (!reason)
    reason = why.str();
}

std::string Writer::refuseValue() {
  refuse();
  return "";
}

void Writer::declare(const Operand &name, const Type &type) {
  scopes.back().declared.insert_or_assign(name.text, Declared{&registerType(type), name.index});
}

Writer::Variable &Writer::addVariable(std::string name, const Type &type) {
  llvm::erase_if(name, [](char c) { return !llvm::isAlnum(c); });
  name = "ptx_" + name;
  while (name == CarryName ||
         llvm::any_of(variables, [&](const Variable &other) { return other.name == name; }))
    name += "x";
  return variables.emplace_back(Variable{name, &type});
}

Writer::Variable *Writer::find(const Operand &operand) {
  if (!operand.selector.empty())
    return nullptr;
  if (operand.kind == Operand::Argument) {
    if (operand.index >= arguments.size())
      return nullptr;
    Variable &variable =
        variables[tiedOutput(arguments[operand.index], arguments).value_or(operand.index)];
    return variable.type ? &variable : nullptr;
  }
  if (operand.kind != Operand::Name)
    return nullptr;
  for (Scope &scope : llvm::reverse(scopes))
    for (const auto &[name, declared] : scope.declared) {
      StringRef suffix = operand.text;
      unsigned number = 0;
      if (!suffix.consume_front(name) ||
          (declared.count ? suffix.getAsInteger(10, number) || number >= declared.count
                          : !suffix.empty()))
        continue;
      Variable *&variable = scope.used[operand.text];
      if (!variable)
        variable = &addVariable(operand.text, *declared.type);
      return variable;
    }
  refuse("'" + operand.text + "' is no register of this asm statement");
  return nullptr;
}

/// Reads an argument with the constraint "n", which is written where it is used.
std::string Writer::readConstant(const Operand &operand, const Type &wanted, bool exact) {
  std::string constant = placeholder(operand.index);
  if (!exact)
    return constant;
  if (operand.negated)
    constant = (wanted.kind == Type::Predicate ? "!(" : "-(") + constant + ")";
  return cast(wanted, constant);
}

std::string Writer::read(const Operand &operand, const Type &wanted, bool exact) {
  if (operand.kind == Operand::Number) {
    if (const std::optional<std::string> value = numberValue(operand, wanted))
      return *value;
    return refuseValue();
  }
  if (operand.kind == Operand::Argument && operand.index < arguments.size() &&
      operand.selector.empty() && isConstant(arguments[operand.index]) &&
      wanted.kind != Type::Packed)
    return readConstant(operand, wanted, exact);

  std::string value;
  const Type *held = nullptr;
  // An argument that stands in place is the user's expression, and may have any type.
  bool hasHeldType = true;
  if (const SpecialRegister *special = findSpecialRegister(operand.text)) {
    value = special->value;
    held = &type(special->type);
    if (!special->caveat.empty())
      caveats.emplace_back(special->caveat);
  } else if (Variable *variable = find(operand)) {
    value = variable->name;
    held = variable->type;
    variable->read = true;
    hasHeldType = !value.starts_with("@");
  }
  if (!held || !areBothOrNeitherPredicates(*held, wanted) ||
      (operand.negated && wanted.kind != Type::Predicate))
    return refuseValue();

  if (needsBitCopy(*held, wanted)) {
    if (held->bits != wanted.bits)
      return refuseValue();
    return reinterpret(wanted, hasHeldType ? value : cast(*held, value));
  }
  // A 64-bit argument may be a pointer, which no parameter would convert.
  const bool converts = !exact && (hasHeldType || held->bits != 64 || !held->isInteger());
  if (!converts && !(hasHeldType && held->cxx == wanted.cxx))
    value = held->bits == 64 && wanted.bits < 64 && !hasHeldType ? cast(wanted, cast(*held, value))
                                                                 : cast(wanted, value);
  return operand.negated ? "!" + value : value;
}

std::string Writer::exact(const Operand &operand, const Type &type) {
  return read(operand, type, true);
}
std::string Writer::loose(const Operand &operand, const Type &type) {
  return read(operand, type, operand.negated);
}

void Writer::assign(const Operand &operand, const Type &given, const std::string &value) {
  if (operand.isSink())
    return emit("(void)(" + value + ")");
  Variable *variable = find(operand);
  const bool isArgument = operand.kind == Operand::Argument;
  if (!variable || operand.negated || !areBothOrNeitherPredicates(*variable->type, given))
    return refuse();
  const Type &held = *variable->type;
  std::string stored = value;
  if (needsBitCopy(held, given)) {
    if (held.bits != given.bits)
      return refuse();
    stored = reinterpret(held, given.kind == Type::Packed ? value : cast(given, value));
  }
  variable->written = true;
  variable->writtenAlways |= condition.empty();
  if (!inPlace || !isArgument)
    return emit(variable->name + " = " + stored);
  const bool brackets = arguments[operand.index].needsBrackets;
  emit(copyOut(operand.index, brackets ? "(" + variable->name + ")" : variable->name, stored));
}

void Writer::guard(const Operand *predicate, bool mayChange) {
  condition.clear();
  if (!predicate)
    return;
  const std::string holds = exact(*predicate, type("pred"));
  condition = "if (" + (mayChange ? keep("bool", holds) : holds) + ") ";
}

void Writer::emit(const std::string &statement) { body.push_back(condition + statement); }

std::string Writer::keep(StringRef cxxType, const std::string &value) {
  const std::string name = "ptx_value" + std::to_string(body.size());
  if (condition.empty()) {
    body.push_back("const " + cxxType.str() + " " + name + " = " + value);
  } else {
    body.push_back(cxxType.str() + " " + name + "{}");
    emit(name + " = " + value);
  }
  return name;
}

std::string Writer::carry() {
  usesCarry = true;
  return CarryName.str();
}

bool Writer::isPredicate(const Operand &operand) {
  const Variable *variable = find(operand);
  return variable && variable->type->kind == Type::Predicate;
}

void Writer::hideArguments() {
  for (Variable &variable : variables)
    if (variable.type) {
      variable.read = variable.written = true;
      emit(helper("hide(" + variable.name + ")"));
    }
}

/// An output that is written under a predicate alone keeps its value otherwise, as programs expect.
bool Writer::keepsOldValue(unsigned index) const {
  const bool isTied = llvm::any_of(
      arguments, [&](const Argument &other) { return tiedOutput(other, arguments) == index; });
  return arguments[index].constraint.starts_with("+") ||
         (!isTied && !variables[index].writtenAlways);
}

/// Gives the declaration of an argument's variable, such as `const unsigned ptx_1 = x`.
std::string Writer::copyIn(unsigned index) const {
  const Variable &variable = variables[index];
  std::string source = isOutput(arguments[index]) ? "" : placeholder(index);
  if (isOutput(arguments[index]) && keepsOldValue(index))
    source = variable.name + "_out";
  for (const auto &[other, argument] : llvm::enumerate(arguments))
    if (tiedOutput(argument, arguments) == index)
      source = placeholder(other);
  const Type &held = *variable.type;
  if (source.empty())
    source = "0";
  else if (held.name == "u64")
    source = cast(held, source);
  if (!variable.read && !variable.written && !isOutput(arguments[index]))
    return "(void)(" + placeholder(index) + ")";
  return (variable.written || isOutput(arguments[index]) ? "" : "const ") + held.cxx.str() + " " +
         variable.name + " = " + source;
}

std::string Writer::copyOut(unsigned index, const std::string &target,
                            const std::string &value) const {
  if (letter(arguments[index]) == "l")
    return helper("assign(" + target + ", " + value + ")");
  return target + " = " + value;
}

/// Whether the body is one statement that needs no variable, and has each argument once.
bool Writer::usesEachArgumentOnce(bool outerCarry) const {
  if (body.size() > 1 || variables.size() > arguments.size() || (usesCarry && !outerCarry))
    return false;
  const StringRef only = body.empty() ? StringRef() : body.front();
  for (const auto &[index, argument] : llvm::enumerate(arguments)) {
    if (isConstant(argument))
      continue;
    if (only.count(placeholder(index)) != 1 || variables[index].written != isOutput(argument))
      return false;
  }
  return true;
}

std::optional<std::vector<std::string>> Writer::finish(bool outerCarry) const {
  if (inPlace)
    return usesEachArgumentOnce(outerCarry) ? std::optional(body) : std::nullopt;

  std::vector<std::string> before, after;
  for (const auto &[index, variable] : llvm::enumerate(variables)) {
    if (index >= arguments.size()) {
      before.push_back(variable.type->cxx.str() + " " + variable.name +
                       (variable.type->kind == Type::Predicate ? " = false" : " = 0"));
      if (!variable.read)
        before.push_back("(void)" + variable.name);
      continue;
    }
    if (!variable.type)
      continue;
    if (isOutput(arguments[index])) {
      // Where the place is an expression, it is found before any output changes.
      std::string target = placeholder(index);
      if (keepsOldValue(index) || !arguments[index].isName) {
        before.push_back("auto &" + variable.name + "_out = " + target);
        target = variable.name + "_out";
      }
      after.push_back(copyOut(index, target, variable.name));
    }
    before.push_back(copyIn(index));
  }
  if (usesCarry && !outerCarry)
    before.push_back("bool " + CarryName.str() + " = false");
  llvm::append_range(before, body);
  llvm::append_range(before, after);
  return before;
}

} // namespace hipshift::ptx
