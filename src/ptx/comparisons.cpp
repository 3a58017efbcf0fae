// Lowers the instructions that compare: setp, set and slct.
#include "ptx/instruction.h"

namespace hipshift::ptx {
namespace {

/// Gives a source as a number that C++ can compare. A half or a bfloat16 becomes a float.
std::string comparand(const Operand &operand, const Type &type, bool flushes, Writer &out) {
  const std::string value = out.exact(operand, type);
  if (type.kind == Type::Packed)
    return (type.name == "f16" ? "__half2float(" : "__bfloat162float(") + value + ")";
  return flushes ? helper("flush(" + value + ")") : value;
}

/// Gives `a < b` for `setp.lt.f32 p, a, b`. The result is empty if the instruction names no
/// comparison that is known. A name that ends in `u`, such as `ltu`, also holds if a source is NaN.
std::string compare(Instruction &instruction, const Type &type, const std::string &a,
                    const std::string &b) {
  std::string ordered = a + " < " + b + " || " + a + " > " + b;
  if (!type.isInteger() && instruction.take("ne"))
    return ordered;
  if (instruction.take("equ"))
    return "!(" + ordered + ")";
  if (instruction.take("nan"))
    return "isnan(" + a + ") || isnan(" + b + ")";
  if (instruction.take("num"))
    return "!isnan(" + a + ") && !isnan(" + b + ")";

  struct Relation {
    StringRef modifier, symbol;
    bool inverted = false;
  };
  static constexpr Relation Relations[] = {
      {"eq", "=="},       {"ne", "!="},        {"neu", "!="},     {"lt", "<"},
      {"le", "<="},       {"gt", ">"},         {"ge", ">="},      {"lo", "<"},
      {"ls", "<="},       {"hi", ">"},         {"hs", ">="},      {"ltu", ">=", true},
      {"leu", ">", true}, {"gtu", "<=", true}, {"geu", "<", true}};
  for (const Relation &relation : Relations)
    if (instruction.take(relation.modifier)) {
      const std::string test = (a + " " + relation.symbol + " " + b).str();
      return relation.inverted ? "!(" + test + ")" : test;
    }
  return {};
}

/// Gives the bits of 1 in half or bfloat16.
std::string bitsOfOne(const Type &packed) {
  return packed.name.starts_with("f16") ? "0x3c00" : "0x3f80";
}

/// Lowers `setp.lt.f16x2 p|q, a, b` and `set.lt.u32.f16x2 d, a, b`, which compare the low halves
/// and the high ones. Each half of d gets all ones, or the number 1 if d is such a pair too.
void lowerPairs(Instruction &instruction, const Type &result, const Type &source, Writer &out) {
  const ArrayRef<Operand> operands = instruction.operands;
  const std::string a = out.keep(source.cxx, out.exact(operands[1], source)),
                    b = out.keep(source.cxx, out.exact(operands[2], source));
  Instruction again = instruction;
  const std::string low =
      compare(again, source, "__low2float(" + a + ")", "__low2float(" + b + ")");
  const std::string high =
      compare(instruction, source, "__high2float(" + a + ")", "__high2float(" + b + ")");
  if (low.empty() || (operands[0].kind == Operand::Pair) != (result.kind == Type::Predicate))
    return out.refuse();
  if (result.kind == Type::Predicate) {
    out.assign(operands[0].parts[0], result, low);
    return out.assign(operands[0].parts[1], result, high);
  }
  out.assign(operands[0], type("u32"),
             "(unsigned(" + low + ") | unsigned(" + high + ") << 16) * " +
                 (result.isInteger() ? "0xffff" : bitsOfOne(result)));
}

/// Lowers `setp.lt.s32 p, a, b` and `set.lt.u32.s32 d, a, b`. In `setp.lt.and.s32 p|q, a, b, c`, p
/// gets the comparison and q its opposite, each combined with c.
void lowerSet(Instruction &instruction, Writer &out) {
  const ArrayRef<Operand> operands = instruction.operands;
  const Type &predicate = type("pred");
  const Type *result = instruction.opcode == "set" ? instruction.takeType() : &predicate;
  const Type *source = instruction.takeType();
  const StringRef logic = instruction.takeAny({"and", "or", "xor"});
  if (!source || operands.size() != (logic.empty() ? 3 : 4))
    return out.refuse();
  if (source->name.ends_with("x2"))
    return logic.empty() ? lowerPairs(instruction, *result, *source, out) : out.refuse();
  const bool flushes = source->name == "f32" && instruction.take("ftz");
  const std::string a = comparand(operands[1], *source, flushes, out),
                    b = comparand(operands[2], *source, flushes, out);
  std::string test = compare(instruction, *source, a, b);
  if (test.empty())
    return out.refuse();

  const bool isPair = operands[0].kind == Operand::Pair;
  std::string third = logic.empty() ? "" : out.exact(operands[3], predicate);
  if (isPair) {
    test = out.keep("bool", test);
    third = logic.empty() ? "" : out.keep("bool", third);
  }
  const StringRef symbol = logic == "and" ? "&&" : logic == "or" ? "||" : "!=";
  const auto combine = [&](const std::string &holds) {
    return logic.empty() ? holds : ("(" + holds + ") " + symbol + " " + third).str();
  };
  if (isPair) {
    out.assign(operands[0].parts[0], *result, combine(test));
    out.assign(operands[0].parts[1], *result, combine("!" + test));
  } else if (result == &predicate) {
    out.assign(operands[0], predicate, combine(test));
  } else if (result->kind == Type::Packed) {
    out.assign(operands[0], type("u16"),
               "(" + combine(test) + ") ? " + bitsOfOne(*result) + " : 0");
  } else {
    out.assign(operands[0], *result,
               combine(test) + (result->isInteger() ? " ? ~0U : 0U" : " ? 1.0f : 0.0f"));
  }
}

/// Lowers `slct.u32.s32 d, a, b, c`, which is `d = c >= 0 ? a : b`.
void lowerSelect(Instruction &instruction, Writer &out) {
  const ArrayRef<Operand> operands = instruction.operands;
  const Type *result = instruction.takeType(), *tested = instruction.takeType();
  if (!tested || operands.size() != 4)
    return out.refuse();
  const bool flushes = tested->name == "f32" && instruction.take("ftz");
  // The test gets a variable, so that each source is evaluated whichever is picked.
  const std::string sign =
      out.keep("bool", comparand(operands[3], *tested, flushes, out) + " >= 0");
  out.assign(operands[0], *result,
             sign + " ? " + out.exact(operands[1], *result) + " : " +
                 out.exact(operands[2], *result));
}

} // namespace

bool lowerComparison(Instruction &instruction, Writer &out) {
  if (oneOf(instruction.opcode, {"setp", "set"}))
    lowerSet(instruction, out);
  else if (instruction.opcode == "slct")
    lowerSelect(instruction, out);
  else
    return false;
  return true;
}

} // namespace hipshift::ptx
