// Lowers the scalar video instructions, which work on a byte or a half of each source.
#include "ptx/instruction.h"

#include <llvm/ADT/StringExtras.h>

namespace hipshift::ptx {
namespace {

/// The part of a word that `.b2` or `.h1` selects. With no selector, it is the whole.
struct Part {
  explicit Part(const Operand &operand)
      : bits(operand.selector.empty()     ? 32
             : operand.selector[0] == 'b' ? 8
                                          : 16),
        shift(operand.selector.empty() ? 0 : bits * (operand.selector[1] - '0')) {}

  StringRef cxx(const Type &whole) const {
    return integerType(bits, whole.kind == Type::Signed).cxx;
  }

  unsigned bits, shift;
};

Operand withoutSelector(Operand operand) {
  operand.selector.clear();
  return operand;
}

/// Reads a source as a 64-bit number, in which no result can overflow but a product's.
std::string source(const Operand &operand, const Type &whole, Writer &out) {
  const Part part(operand);
  return "int64_t(" + part.cxx(whole).str() + "(" +
         out.exact(withoutSelector(operand), type("u32")) +
         (part.shift ? " >> " + std::to_string(part.shift) : "") + "))";
}

/// Gives the result of the instruction's first step, or nothing if it has none that is known.
std::string compute(Instruction &instruction, const std::string &a, const std::string &b) {
  const StringRef opcode = instruction.opcode;
  if (oneOf(opcode, {"vadd", "vsub"}))
    return a + (opcode == "vadd" ? " + " : " - ") + b;
  if (opcode == "vabsdiff")
    return "int64_t(" + helper("distance(" + a + ", " + b + "))");
  if (oneOf(opcode, {"vmin", "vmax"}))
    return helper((opcode == "vmin" ? "smaller(" : "larger(") + a + ", " + b + ")");
  if (oneOf(opcode, {"vshl", "vshr"})) {
    const std::string count = instruction.takeAny({"clamp", "wrap"}) == "wrap"
                                  ? "unsigned(" + b + ") & 31"
                                  : helper("smaller(unsigned(" + b + "), 32U)");
    return opcode == "vshr" ? a + " >> (" + count + ")"
                            : "int64_t(uint64_t(" + a + ") << (" + count + "))";
  }
  constexpr std::pair<StringRef, StringRef> Relations[] = {
      {"eq", "=="}, {"ne", "!="}, {"lt", "<"}, {"le", "<="}, {"gt", ">"}, {"ge", ">="}};
  for (const auto &[modifier, symbol] : Relations)
    if (instruction.take(modifier))
      return ("int64_t(" + a + " " + symbol + " " + b + ")").str();
  return "";
}

} // namespace

/// Lowers `vadd.s32.u32.s32.sat.max d, a.b1, b.h0, c`: it adds, clamps to d's type, and takes the
/// larger of that and c. With `d.b1`, the result replaces that part of c.
bool lowerScalarVideo(Instruction &instruction, Writer &out) {
  const StringRef opcode = instruction.opcode;
  if (!oneOf(opcode, {"vadd", "vsub", "vabsdiff", "vmin", "vmax", "vshl", "vshr", "vmad", "vset"}))
    return false;
  const ArrayRef<Operand> operands = instruction.operands;
  const Type &word = type("u32");
  const Type *result = opcode == "vset" ? &word : instruction.takeType();
  const Type *typeOfA = instruction.takeType(), *typeOfB = instruction.takeType();
  const StringRef second = instruction.takeAny({"add", "min", "max"});
  const bool hasThird =
      opcode == "vmad" || !second.empty() || (!operands.empty() && !operands[0].selector.empty());
  // With a half as the destination, an H200 does not give what PTX's manual says.
  if (!typeOfB || operands.size() != 3U + hasThird || operands[0].selector.starts_with('h')) {
    out.refuse();
    return true;
  }
  const std::string a = source(operands[1], *typeOfA, out), b = source(operands[2], *typeOfB, out);
  const Part target(operands[0]);
  std::string value;
  if (opcode == "vmad") {
    value = "unsigned(" + a + ") * unsigned(" + b + ") + " + out.exact(operands[3], word) +
            (instruction.take("po") ? " + 1" : "");
  } else {
    value = compute(instruction, a, b);
    if (value.empty())
      out.refuse();
    if (instruction.take("sat"))
      value = helper("clamp_to<" + target.cxx(*result) + ">(" + value + ")");
    if (second == "add")
      value = "unsigned(" + value + ") + " + out.exact(operands[3], word);
    else if (!second.empty())
      value = helper((second == "min" ? "smaller<int64_t>(" : "larger<int64_t>(") + value + ", " +
                     source(operands[3], *result, out) + ")");
    else if (hasThird)
      value = helper("bfi<unsigned>(" + value + ", " + out.loose(operands[3], word) + ", " +
                     Twine(target.shift) + ", " + Twine(target.bits) + ")");
  }
  out.assign(withoutSelector(operands[0]), word, "unsigned(" + value + ")");
  return true;
}

} // namespace hipshift::ptx
