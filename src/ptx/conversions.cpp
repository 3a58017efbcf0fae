// Lowers the instructions that copy or convert a value: mov and cvt.
#include "ptx/instruction.h"

#include <llvm/ADT/StringExtras.h>

namespace hipshift::ptx {
namespace {

std::string call(const Twine &function, const std::string &argument) {
  return (function + "(" + argument + ")").str();
}

/// Lowers `mov.u32 d, a`. `mov.b64 {low, high}, a` splits a value, and `mov.b64 d, {low, high}`
/// joins one.
void lowerMove(Instruction &instruction, Writer &out) {
  const ArrayRef<Operand> operands = instruction.operands;
  const Type *whole = instruction.takeType();
  if (!whole || operands.size() != 2)
    return out.refuse();
  const bool splits = operands[0].kind == Operand::Vector;
  if (!splits && operands[1].kind != Operand::Vector)
    return out.assign(operands[0], *whole, out.exact(operands[1], *whole));

  const std::vector<Operand> &parts = operands[splits ? 0 : 1].parts;
  if (!whole->isInteger() || (parts.size() != 2 && parts.size() != 4) ||
      whole->bits < 8 * parts.size())
    return out.refuse();
  const Type &part = integerType(whole->bits / parts.size());
  const std::string source = splits ? out.keep(whole->cxx, out.exact(operands[1], *whole)) : "";
  SmallVector<std::string> terms;
  for (const auto &[index, operand] : llvm::enumerate(parts)) {
    const std::string shift = std::to_string(index * part.bits);
    if (!splits)
      terms.push_back(call(whole->cxx, out.exact(operand, part)) + (index ? " << " + shift : ""));
    else if (!operand.isSink())
      out.assign(operand, part,
                 call(part.cxx, index ? (source + Twine(" >> ") + shift).str() : source));
  }
  if (!splits)
    out.assign(operands[0], *whole, llvm::join(terms, " | "));
}

/// Gives `hipshift::round_up` for the modifier `rp`.
std::string roundMode(StringRef rounding) {
  const StringRef suffix = roundingSuffix(rounding);
  return std::string("hipshift::round_") + (suffix == "rz"   ? "zero"
                                            : suffix == "ru" ? "up"
                                            : suffix == "rd" ? "down"
                                                             : "nearest");
}

/// Rounds a float to half or bfloat16.
std::string narrow(const Type &to, StringRef rounding, const std::string &value) {
  const StringRef suffix = rounding.empty() ? "rn" : roundingSuffix(rounding);
  return call((to.name.starts_with("f16") ? "__float2half_" : "hipshift::float2bfloat16_") + suffix,
              value);
}

/// Converts to a floating-point type. `value` is an integer, a float or a double, as `from` says.
std::string convertToReal(const Type &to, const Type &from, StringRef rounding,
                          const std::string &value) {
  if (to.kind == Type::Packed)
    return narrow(to, rounding, from.name == "f32" ? value : helper(call("odd_float", value)));
  if (rounding.empty() || rounding == "rn" || (!from.isInteger() && from.bits <= to.bits))
    return &from == &to ? value : call(to.cxx, value);
  if (from.isInteger())
    return helper(call("to_real<" + to.cxx + ">", value + ", " + roundMode(rounding)));
  return call("__double2float_" + roundingSuffix(rounding), value);
}

/// Lowers a conversion of one number, such as `cvt.rzi.s32.f32 d, a`.
void lowerScalar(Instruction &instruction, const Type &to, const Type &given, Writer &out) {
  const StringRef rounding = instruction.takeAny({"rn", "rz", "rp", "rm"});
  const StringRef whole = instruction.takeAny({"rni", "rzi", "rpi", "rmi"});
  const bool flushes = instruction.take("ftz"), saturates = instruction.take("sat");
  std::string value = out.exact(instruction.operands[1], given);
  const Type &from = given.kind == Type::Packed ? type("f32") : given;
  if (given.kind == Type::Packed)
    value = call(given.name == "f16" ? "__half2float" : "__bfloat162float", value);
  else if (flushes && given.name == "f32")
    value = helper(call("flush", value));

  if (to.isInteger() && from.isInteger()) {
    value = saturates ? helper(call("clamp_to<" + to.cxx + ">", value)) : call(to.cxx, value);
  } else if (to.isInteger()) {
    value = helper(call("to_integer<" + to.cxx + ">", value + ", " + roundMode(whole)));
  } else {
    if (!whole.empty())
      value = helper(call("whole", value + ", " + roundMode(whole)));
    // 0 and 1 are exact in every format, so clamping before rounding gives the same.
    if (saturates)
      value = helper(call("clamp_to_unit", value));
    if (from.name == "f32" && instruction.take("relu"))
      value = helper(call("relu", value));
    value = convertToReal(to, from, rounding, value);
    if (flushes && to.name == "f32")
      value = helper(call("flush", value));
  }
  out.assign(instruction.operands[0], to, value);
}

/// Lowers `cvt.rn.f16x2.f32 d, a, b`. The first source goes to the high half.
void lowerPair(Instruction &instruction, const Type &to, Writer &out) {
  const StringRef rounding = instruction.takeAny({"rn", "rz"});
  const bool relu = instruction.take("relu");
  const auto half = [&](const Operand &operand) {
    const std::string value = out.exact(operand, type("f32"));
    return narrow(to, rounding, relu ? helper(call("relu", value)) : value);
  };
  const ArrayRef<Operand> operands = instruction.operands;
  out.assign(operands[0], to, call(to.cxx, half(operands[2]) + ", " + half(operands[1])));
}

/// Lowers `cvt.rn.satfinite.e4m3x2.f32 d, a, b` and `cvt.rn.f16x2.e4m3x2 d, a`. A pair of 8-bit
/// floats is held in 16 bits, and `isResult` tells whether the pair is the result or the source.
void lowerFp8(Instruction &instruction, StringRef format, bool isResult, Writer &out) {
  const ArrayRef<Operand> operands = instruction.operands;
  const Type *other = instruction.takeType();
  const std::string kind = "hipshift::" + format.drop_back(2).str();
  if (!other || !instruction.take("rn") || instruction.take("satfinite") != isResult ||
      operands.size() != (other->name == "f32" ? 3 : 2) ||
      !(other->name == "f16x2" || (isResult && other->name == "f32")))
    return out.refuse();
  if (!isResult)
    return out.assign(operands[0], *other,
                      call(other->cxx, call("hipshift::cvt_fp8x2_to_halfraw2",
                                            out.loose(operands[1], type("u16")) + ", " + kind)));
  const std::string pair = other->name == "f32"
                               ? call("make_float2", out.loose(operands[2], *other) + ", " +
                                                         out.loose(operands[1], *other))
                               : call("__half22float2", out.exact(operands[1], *other));
  out.assign(operands[0], type("u16"),
             call("hipshift::cvt_float2_to_fp8x2", pair + ", hipshift::saturate_finite, " + kind));
}

/// Lowers `cvt.pack.sat.u8.s32.b32 d, a, b, c`, which clamps a and b, and shifts them into c from
/// below. Two results of 16 bits fill the word, so they have no c.
void lowerPack(Instruction &instruction, Writer &out) {
  const ArrayRef<Operand> operands = instruction.operands;
  const StringRef part = instruction.takeAny({"u16", "s16", "u8", "s8", "u4", "s4", "u2", "s2"});
  unsigned bits = 0;
  if (!llvm::to_integer(part.substr(1), bits) || !instruction.take("sat") ||
      !instruction.take("s32") || instruction.take("b32") != (bits < 16) ||
      operands.size() != (bits < 16 ? 4 : 3))
    return out.refuse();
  const Type &word = type("u32");
  const int lowest = part.starts_with("s") ? -(1 << (bits - 1)) : 0;
  std::string value = bits < 16 ? out.exact(operands[3], word) : "0U";
  for (const Operand &source : operands.slice(1, 2))
    value =
        helper(call("shift_in", llvm::join_items(", ", value, out.loose(source, type("s32")),
                                                 std::to_string(lowest), std::to_string(bits))));
  out.assign(operands[0], word, value);
}

void lowerConvert(Instruction &instruction, Writer &out) {
  const ArrayRef<Operand> operands = instruction.operands;
  if (instruction.take("pack"))
    return lowerPack(instruction, out);
  const StringRef last = instruction.modifiers.empty() ? "" : instruction.modifiers.back();
  if (const StringRef format = instruction.takeAny({"e4m3x2", "e5m2x2"}); !format.empty())
    return lowerFp8(instruction, format, format != last, out);
  if (instruction.take("tf32")) {
    if (!instruction.take("rna") || !instruction.take("f32") || operands.size() != 2)
      return out.refuse();
    return out.assign(operands[0], type("u32"),
                      helper(call("to_tf32", out.loose(operands[1], type("f32")))));
  }
  const Type *to = instruction.takeType(), *from = instruction.takeType();
  const auto isPair = [](const Type &type) { return type.name.ends_with("x2"); };
  if (!from || isPair(*from) || operands.size() != (isPair(*to) ? 3 : 2) ||
      to->kind == Type::Predicate || (isPair(*to) && from->name != "f32"))
    out.refuse();
  else if (isPair(*to))
    lowerPair(instruction, *to, out);
  else
    lowerScalar(instruction, *to, *from, out);
}

} // namespace

bool lowerConversion(Instruction &instruction, Writer &out) {
  if (instruction.opcode == "mov")
    lowerMove(instruction, out);
  else if (instruction.opcode == "cvt")
    lowerConvert(instruction, out);
  else
    return false;
  return true;
}

} // namespace hipshift::ptx
