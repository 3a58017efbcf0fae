// Lowers mma.sync, and the instructions that move its operands.
#include "ptx/instruction.h"

#include <llvm/ADT/StringExtras.h>

namespace hipshift::ptx {
namespace {

/// A type of the operands A and B.
struct Format {
  StringRef name;
  unsigned bits;
  /// The type of the sums. Products of half may be summed in half too.
  StringRef sum;
};

constexpr Format Formats[] = {{"f16", 16, "f32"}, {"bf16", 16, "f32"}, {"tf32", 32, "f32"},
                              {"e4m3", 8, "f32"}, {"e5m2", 8, "f32"},  {"f64", 64, "f64"},
                              {"s8", 8, "s32"},   {"u8", 8, "s32"},    {"s4", 4, "s32"},
                              {"u4", 4, "s32"}};

const Format *findFormat(StringRef name) {
  const Format *found =
      llvm::find_if(Formats, [&](const Format &each) { return each.name == name; });
  return found == std::end(Formats) ? nullptr : found;
}

ArrayRef<Operand> partsOf(const Operand &operand) {
  return operand.kind == Operand::Vector ? ArrayRef(operand.parts) : operand;
}

/// Turns `{a, b}` into `registers(a, b)`. It refuses any other number of them than `count`.
std::string registers(const Operand &operand, const Type &each, size_t count, Writer &out) {
  SmallVector<std::string> values;
  for (const Operand &part : partsOf(operand))
    values.push_back(out.exact(part, each));
  return values.size() == count ? helper("registers(" + llvm::join(values, ", ") + ")")
                                : out.refuseValue();
}

void assignAll(const Operand &operand, const Type &each, size_t count, const std::string &value,
               Writer &out) {
  if (partsOf(operand).size() != count)
    return out.refuse();
  const std::string vector = count == 1 ? "single" : "v" + std::to_string(count);
  const std::string kept = out.keep(helper(vector + "<" + each.cxx + ">"), value);
  for (const auto &[index, part] : llvm::enumerate(partsOf(operand)))
    out.assign(part, each, kept + ".at[" + std::to_string(index) + "]");
}

/// Takes `m16n8k32` off the instruction, and gives m and k. They are 0 if it has no such shape.
std::pair<unsigned, unsigned> takeShape(Instruction &instruction) {
  for (const StringRef modifier : instruction.modifiers) {
    StringRef rest = modifier;
    unsigned m = 0, k = 0;
    if (rest.consume_front("m") && !rest.consumeInteger(10, m) && rest.consume_front("n8k") &&
        llvm::to_integer(rest, k, 10) && (m == 8 || m == 16)) {
      instruction.take(modifier);
      return {m, k};
    }
  }
  return {};
}

/// Lowers `mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 d, a, b, c`. The four types are those
/// of d, a, b and c.
void lowerProduct(Instruction &instruction, Writer &out) {
  const auto [m, k] = takeShape(instruction);
  const bool saturates = instruction.take("satfinite");
  instruction.take("rn");
  const SmallVector<StringRef> words = std::exchange(instruction.modifiers, {});
  const ArrayRef<Operand> operands = instruction.operands;
  if (!m || words.size() != 6 || words[0] != "row" || words[1] != "col" || operands.size() != 4)
    return out.refuse();
  const Format *a = findFormat(words[3]), *b = findFormat(words[4]);
  if (!a || !b || a->bits != b->bits || a->sum != b->sum)
    return out.refuse();
  const auto isHalf = [&](StringRef sum) { return sum == "f16" && a->sum == "f32" && m == 16; };
  const Type &word = type(a->bits == 64 ? "f64" : "u32"), &sum = type(a->sum);
  // A quad of lanes holds a line, so B has this many registers, and A as many for each 8 rows.
  const unsigned steps = k * a->bits / word.bits / 4, sums = m / 4;
  if (!llvm::is_contained({1U, 2U, 4U}, steps) || (a->bits == 16 && steps > 2) ||
      llvm::any_of(ArrayRef{words[2], words[5]},
                   [&](StringRef each) { return each != a->sum && !isHalf(each); }))
    return out.refuse();

  const std::string before =
      isHalf(words[5]) ? helper("widen_sums(" + registers(operands[3], word, 2, out) + ")")
                       : registers(operands[3], sum, sums, out);
  SmallVector<std::string> arguments{helper(a->name + "_matrix()"), helper(b->name + "_matrix()"),
                                     registers(operands[1], word, steps * m / 8, out),
                                     registers(operands[2], word, steps, out), before};
  if (sum.isInteger())
    arguments.emplace_back(saturates ? "true" : "false");
  const std::string after = helper("mma(" + llvm::join(arguments, ", ") + ")");
  if (isHalf(words[2]))
    assignAll(operands[0], word, 2, helper("narrow_sums(" + after + ")"), out);
  else
    assignAll(operands[0], sum, sums, after, out);
}

/// Gives the shared address in `[a + 4]`, which is a generic one unless `isShared`.
std::string sharedAddress(const Operand &operand, bool isShared, Writer &out) {
  if (operand.kind != Operand::Address)
    return out.refuseValue();
  SmallVector<std::string> terms;
  for (const Operand &part : operand.parts)
    terms.push_back(out.exact(part, type(!terms.empty() ? "s32" : isShared ? "u32" : "u64")));
  const std::string sum = llvm::join(terms, " + ");
  return isShared ? sum : "__cvta_generic_to_shared(" + helper("generic_address(" + sum + "))");
}

/// Lowers `ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {a, b}, [at]`, stmatrix, which has its
/// operands the other way round, and `movmatrix.sync.aligned.m8n8.trans.b16 d, a`.
void lowerMove(Instruction &instruction, Writer &out) {
  const ArrayRef<Operand> operands = instruction.operands;
  const bool transposes = instruction.take("trans");
  const bool isShared = !instruction.takeAny({"shared", "shared::cta"}).empty();
  const StringRef times = instruction.takeAny({"x1", "x2", "x4"});
  const unsigned count = times.empty() ? 1 : times.back() - '0';
  if (!instruction.take("m8n8") || !instruction.take("b16") || operands.size() != 2)
    return out.refuse();
  const Type &word = type("u32");
  const auto turned = [&](const std::string &matrices) {
    return transposes ? helper("transposed(" + matrices + ")") : matrices;
  };
  if (instruction.opcode == "stmatrix")
    return out.emit(helper("store_matrices(" + sharedAddress(operands[0], isShared, out) + ", " +
                           turned(registers(operands[1], word, count, out)) + ")"));
  const std::string source = instruction.opcode == "movmatrix"
                                 ? registers(operands[1], word, 1, out)
                                 : helper("load_matrices<" + Twine(count) + ">(" +
                                          sharedAddress(operands[1], isShared, out) + ")");
  assignAll(operands[0], word, count, turned(source), out);
}

} // namespace

bool lowerMatrices(Instruction &instruction, Writer &out) {
  if (!oneOf(instruction.opcode, {"mma", "ldmatrix", "stmatrix", "movmatrix"}))
    return false;
  instruction.take("sync");
  instruction.take("aligned");
  if (instruction.opcode == "mma")
    lowerProduct(instruction, out);
  else
    lowerMove(instruction, out);
  return true;
}

} // namespace hipshift::ptx
