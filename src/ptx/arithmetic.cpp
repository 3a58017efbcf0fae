// The instructions that compute one value from others: a table of C++ expressions.
#include "ptx/instruction.h"

#include <llvm/ADT/StringExtras.h>

namespace hipshift::ptx {
namespace {

/// One form of an instruction. The row for `mul.hi` turns `mul.hi.u32 d, a, b` into
/// `d = hipshift::ptx::mul_hi<unsigned>(a, b)`.
struct Form {
  /// The opcode and modifiers. `R` is any of rn, rz, rp and rm.
  StringRef pattern;
  /// The types that it takes.
  StringRef types;
  /// A letter for the result and for each source. T: the instruction's type. U: that, unsigned.
  /// W and X: twice as wide as T and U. u: u32. s: s32. p: a predicate.
  StringRef signature;
  /// `$1` is the first source as a function's argument, and `#1` as an operator's operand. `$T` and
  /// `$U` are the types, `$R` the rounding, `$C` the carry flag. `ptx::` is `hipshift::ptx::`.
  StringRef code;
};

constexpr StringRef Integers = "s16 u16 s32 u32 s64 u64", Words = "s32 u32 s64 u64",
                    Signed = "s16 s32 s64", Word = "s32 u32", Bits = "b16 b32 b64",
                    WideBits = "b32 b64", Reals = "f32 f64", Half = "f16 bf16",
                    Halves = "f16x2 bf16x2";

constexpr Form Forms[] = {
    {"add", Integers, "UUU", "#1 + #2"},
    {"sub", Integers, "UUU", "#1 - #2"},
    {"add.sat", "s32", "TTT", "ptx::clamp_to<int>(int64_t(#1) + #2)"},
    {"sub.sat", "s32", "TTT", "ptx::clamp_to<int>(int64_t(#1) - #2)"},
    {"mul.lo", Words, "UUU", "#1 * #2"},
    {"mul.lo", "s16 u16", "UUU", "unsigned(#1) * #2"},
    {"mul.hi", Integers, "TTT", "ptx::mul_hi<$T>($1, $2)"},
    {"mul.wide", "s16 u16 s32 u32", "WTT", "ptx::mul_wide<$T>($1, $2)"},
    {"mad.lo", Words, "UUUU", "#1 * #2 + #3"},
    {"mad.lo", "s16 u16", "UUUU", "unsigned(#1) * #2 + #3"},
    {"mad.hi", Integers, "UTTU", "ptx::mul_hi<$T>($1, $2) + #3"},
    {"mad.hi.sat", "s32", "TTTT", "ptx::clamp_to<int>(int64_t(ptx::mul_hi<int>($1, $2)) + #3)"},
    {"mad.wide", "s16 u16 s32 u32", "XTTX", "ptx::mul_wide<$T>($1, $2) + #3"},
    {"mul24.lo", Word, "UTT", "unsigned(ptx::mul24<$T>($1, $2))"},
    {"mul24.hi", Word, "UTT", "unsigned(ptx::mul24<$T>($1, $2) >> 16)"},
    {"mad24.lo", Word, "UTTU", "unsigned(ptx::mul24<$T>($1, $2)) + #3"},
    {"mad24.hi", Word, "UTTU", "unsigned(ptx::mul24<$T>($1, $2) >> 16) + #3"},
    {"sad", Integers, "UTTU", "ptx::distance<$T>($1, $2) + #3"},
    {"div", Integers, "TTT", "#1 / #2"},
    {"rem", Integers, "TTT", "#1 % #2"},
    {"abs", Signed, "UT", "ptx::distance<$T>($1, 0)"},
    {"neg", Signed, "UU", "-#1"},
    {"min", Integers, "TTT", "ptx::smaller<$T>($1, $2)"},
    {"max", Integers, "TTT", "ptx::larger<$T>($1, $2)"},
    {"min.relu", "s32", "TTT", "ptx::larger<int>(ptx::smaller<int>($1, $2), 0)"},
    {"max.relu", "s32", "TTT", "ptx::larger<int>(ptx::larger<int>($1, $2), 0)"},

    {"add.cc", Words, "UUU", "ptx::add_cc<$U>($1, $2, $C)"},
    {"addc", Words, "UUU", "#1 + #2 + $C"},
    {"addc.cc", Words, "UUU", "ptx::addc_cc<$U>($1, $2, $C)"},
    {"sub.cc", Words, "UUU", "ptx::sub_cc<$U>($1, $2, $C)"},
    {"subc", Words, "UUU", "#1 - #2 - !$C"},
    {"subc.cc", Words, "UUU", "ptx::subc_cc<$U>($1, $2, $C)"},
    {"mad.lo.cc", Words, "UUUU", "ptx::add_cc<$U>(#1 * #2, $3, $C)"},
    {"mad.hi.cc", Words, "UTTU", "ptx::add_cc<$U>(ptx::mul_hi<$T>($1, $2), $3, $C)"},
    {"madc.lo", Words, "UUUU", "#1 * #2 + #3 + $C"},
    {"madc.hi", Words, "UTTU", "ptx::mul_hi<$T>($1, $2) + #3 + $C"},
    {"madc.lo.cc", Words, "UUUU", "ptx::addc_cc<$U>(#1 * #2, $3, $C)"},
    {"madc.hi.cc", Words, "UTTU", "ptx::addc_cc<$U>(ptx::mul_hi<$T>($1, $2), $3, $C)"},

    {"and", Bits, "TTT", "#1 & #2"},
    {"or", Bits, "TTT", "#1 | #2"},
    {"xor", Bits, "TTT", "#1 ^ #2"},
    {"not", Bits, "TT", "~#1"},
    {"cnot", Bits, "TT", "#1 == 0"},
    {"and", "pred", "TTT", "#1 && #2"},
    {"or", "pred", "TTT", "#1 || #2"},
    {"xor", "pred", "TTT", "#1 != #2"},
    {"not", "pred", "TT", "!#1"},
    {"lop3", "b32", "TTTTT", "ptx::lop3($1, $2, $3, $4)"},
    {"shl", Bits, "TTu", "ptx::shl<$T>($1, $2)"},
    {"shr", "b16 b32 b64 s16 u16 s32 u32 s64 u64", "TTu", "ptx::shr<$T>($1, $2)"},
    {"shf.l.wrap", "b32", "TTTT", "__funnelshift_l($1, $2, $3)"},
    {"shf.r.wrap", "b32", "TTTT", "__funnelshift_r($1, $2, $3)"},
    {"shf.l.clamp", "b32", "TTTT", "__funnelshift_lc($1, $2, $3)"},
    {"shf.r.clamp", "b32", "TTTT", "__funnelshift_rc($1, $2, $3)"},
    {"popc", "b32", "uT", "__popc($1)"},
    {"popc", "b64", "uT", "__popcll($1)"},
    {"clz", "b32", "uT", "__clz($1)"},
    {"clz", "b64", "uT", "__clzll($1)"},
    {"brev", "b32", "TT", "__brev($1)"},
    {"brev", "b64", "TT", "__brevll($1)"},
    {"fns", "b32", "TTus", "__fns($1, $2, $3)"},
    {"bfind", Words, "uT", "ptx::bfind<$T>($1)"},
    {"bfind.shiftamt", Words, "uT", "ptx::bfind_shift<$T>($1)"},
    {"bfe", Words, "TTuu", "ptx::bfe<$T>($1, $2, $3)"},
    {"bfi", WideBits, "TTTuu", "ptx::bfi<$T>($1, $2, $3, $4)"},
    {"bmsk.clamp", "b32", "TTT", "ptx::shl<unsigned>(~ptx::shl<unsigned>(~0U, $2), $1)"},
    {"bmsk.wrap", "b32", "TTT", "~(~0U << (#2 & 31)) << (#1 & 31)"},
    {"szext.clamp", Word, "TTu", "ptx::bfe<$T>($1, 0, ptx::smaller<unsigned>($2, 32))"},
    {"szext.wrap", Word, "TTu", "ptx::bfe<$T>($1, 0, #2 & 31)"},
    {"prmt", "b32", "TTTT", "ptx::prmt($1, $2, $3)"},
    {"prmt.f4e", "b32", "TTTT", "ptx::prmt($1, $2, 0x3210 + 0x1111 * (#3 & 3))"},
    {"prmt.rc8", "b32", "TTTT", "ptx::prmt($1, $2, 0x1111 * (#3 & 3))"},
    {"prmt.rc16", "b32", "TTTT", "ptx::prmt($1, $2, #3 & 1 ? 0x3232 : 0x1010)"},
    {"prmt.b4e", "b32", "TTTT", "ptx::prmt($1, $2, 0x0123701267015670 >> 16 * (#3 & 3))"},
    {"prmt.ecl", "b32", "TTTT", "ptx::prmt($1, $2, 0x3333322232113210 >> 16 * (#3 & 3))"},
    {"prmt.ecr", "b32", "TTTT", "ptx::prmt($1, $2, 0x3210221011100000 >> 16 * (#3 & 3))"},
    {"selp", "b16 b32 b64 s16 u16 s32 u32 s64 u64 f32 f64", "TTTp", "#3 ? #1 : #2"},

    {"add", Reals, "TTT", "#1 + #2"},
    {"sub", Reals, "TTT", "#1 - #2"},
    {"mul", Reals, "TTT", "#1 * #2"},
    {"add.R", "f32", "TTT", "__fadd_$R($1, $2)"},
    {"sub.R", "f32", "TTT", "__fsub_$R($1, $2)"},
    {"mul.R", "f32", "TTT", "__fmul_$R($1, $2)"},
    {"div.R", "f32", "TTT", "__fdiv_$R($1, $2)"},
    {"fma.R", "f32", "TTTT", "__fmaf_$R($1, $2, $3)"},
    {"mad.R", "f32", "TTTT", "__fmaf_$R($1, $2, $3)"},
    {"rcp.R", "f32", "TT", "__frcp_$R($1)"},
    {"sqrt.R", "f32", "TT", "__fsqrt_$R($1)"},
    {"add.R", "f64", "TTT", "__dadd_$R($1, $2)"},
    {"sub.R", "f64", "TTT", "__dsub_$R($1, $2)"},
    {"mul.R", "f64", "TTT", "__dmul_$R($1, $2)"},
    {"div.R", "f64", "TTT", "__ddiv_$R($1, $2)"},
    {"fma.R", "f64", "TTTT", "__fma_$R($1, $2, $3)"},
    {"mad.R", "f64", "TTTT", "__fma_$R($1, $2, $3)"},
    {"rcp.R", "f64", "TT", "__drcp_$R($1)"},
    {"sqrt.R", "f64", "TT", "__dsqrt_$R($1)"},
    {"neg", Reals, "TT", "-#1"},
    {"abs", Reals, "TT", "fabs(#1)"},
    {"min", Reals, "TTT", "fmin(#1, #2)"},
    {"max", Reals, "TTT", "fmax(#1, #2)"},
    {"min.NaN", "f32", "TTT", "isnan(#1) || isnan(#2) ? #1 + #2 : fminf(#1, #2)"},
    {"max.NaN", "f32", "TTT", "isnan(#1) || isnan(#2) ? #1 + #2 : fmaxf(#1, #2)"},
    {"copysign", Reals, "TTT", "copysign(#2, #1)"},
    {"testp.finite", Reals, "pT", "isfinite(#1)"},
    {"testp.infinite", Reals, "pT", "isinf(#1)"},
    {"testp.number", Reals, "pT", "!isnan(#1)"},
    {"testp.notanumber", Reals, "pT", "isnan(#1)"},
    {"testp.normal", Reals, "pT", "isfinite(#1) && !ptx::is_subnormal(#1)"},
    {"testp.subnormal", Reals, "pT", "ptx::is_subnormal(#1)"},
    {"div.approx", "f32", "TTT", "__fdividef($1, $2)"},
    {"div.full", "f32", "TTT", "#1 / #2"},
    {"rcp.approx", Reals, "TT", "1 / #1"},
    {"sqrt.approx", "f32", "TT", "sqrtf($1)"},
    {"rsqrt.approx", "f32", "TT", "rsqrtf($1)"},
    {"rsqrt.approx", "f64", "TT", "rsqrt(#1)"},
    {"sin.approx", "f32", "TT", "__sinf($1)"},
    {"cos.approx", "f32", "TT", "__cosf($1)"},
    {"lg2.approx", "f32", "TT", "log2f($1)"},
    {"ex2.approx", "f32", "TT", "exp2f($1)"},
    {"tanh.approx", "f32", "TT", "tanhf($1)"},

    {"add", Half, "TTT", "__hadd($1, $2)"},
    {"sub", Half, "TTT", "__hsub($1, $2)"},
    {"mul", Half, "TTT", "__hmul($1, $2)"},
    {"add.rn", Half, "TTT", "__hadd_rn($1, $2)"},
    {"sub.rn", Half, "TTT", "__hsub_rn($1, $2)"},
    {"mul.rn", Half, "TTT", "__hmul_rn($1, $2)"},
    {"fma.rn", Half, "TTTT", "__hfma($1, $2, $3)"},
    {"fma.rn.sat", Half, "TTTT", "__hfma_sat($1, $2, $3)"},
    {"fma.rn.relu", Half, "TTTT", "__hfma_relu($1, $2, $3)"},
    {"neg", Half, "TT", "__hneg($1)"},
    {"abs", Half, "TT", "__habs($1)"},
    {"min", Half, "TTT", "__hmin($1, $2)"},
    {"max", Half, "TTT", "__hmax($1, $2)"},
    {"min.NaN", Half, "TTT", "__hmin_nan($1, $2)"},
    {"max.NaN", Half, "TTT", "__hmax_nan($1, $2)"},
    {"ex2.approx", Half, "TT", "hexp2($1)"},
    {"ex2.approx.ftz", "bf16", "TT", "hexp2($1)"},
    {"tanh.approx", Half, "TT", "htanh($1)"},
    {"add", Halves, "TTT", "__hadd2($1, $2)"},
    {"sub", Halves, "TTT", "__hsub2($1, $2)"},
    {"mul", Halves, "TTT", "__hmul2($1, $2)"},
    {"add.rn", Halves, "TTT", "__hadd2_rn($1, $2)"},
    {"sub.rn", Halves, "TTT", "__hsub2_rn($1, $2)"},
    {"mul.rn", Halves, "TTT", "__hmul2_rn($1, $2)"},
    {"fma.rn", Halves, "TTTT", "__hfma2($1, $2, $3)"},
    {"fma.rn.sat", Halves, "TTTT", "__hfma2_sat($1, $2, $3)"},
    {"fma.rn.relu", Halves, "TTTT", "__hfma2_relu($1, $2, $3)"},
    {"neg", Halves, "TT", "__hneg2($1)"},
    {"abs", Halves, "TT", "__habs2($1)"},
    {"min", Halves, "TTT", "__hmin2($1, $2)"},
    {"max", Halves, "TTT", "__hmax2($1, $2)"},
    {"min.NaN", Halves, "TTT", "__hmin2_nan($1, $2)"},
    {"max.NaN", Halves, "TTT", "__hmax2_nan($1, $2)"},
    {"ex2.approx", Halves, "TT", "h2exp2($1)"},
    {"ex2.approx.ftz", "bf16x2", "TT", "h2exp2($1)"},
    {"tanh.approx", Halves, "TT", "h2tanh($1)"}};

/// Holds the modifiers that any form may have beside those of its pattern.
struct Options {
  const Type *type = nullptr;
  StringRef rounding;
  bool flushes = false;
  bool saturates = false;
};

/// Succeeds if the instruction has the form's opcode, type and modifiers, and no others. It then
/// takes those modifiers off the instruction.
std::optional<Options> match(const Form &form, Instruction &instruction) {
  SmallVector<StringRef> wanted;
  form.pattern.split(wanted, '.');
  if (wanted.front() != instruction.opcode)
    return std::nullopt;
  Instruction rest = instruction;
  Options options;
  options.type = rest.takeType();
  if (!options.type || !llvm::is_contained(llvm::split(form.types, ' '), options.type->name))
    return std::nullopt;
  for (const StringRef modifier : llvm::drop_begin(wanted)) {
    if (modifier == "R")
      options.rounding = rest.takeAny({"rn", "rz", "rp", "rm"});
    if (modifier == "R" ? options.rounding.empty() : !rest.take(modifier))
      return std::nullopt;
  }
  options.flushes = options.type->kind == Type::Real && rest.take("ftz");
  options.saturates = options.type->name == "f32" && rest.take("sat");
  if (!rest.modifiers.empty() || rest.operands.size() != form.signature.size())
    return std::nullopt;
  instruction = rest;
  return options;
}

/// Gives the type that a letter of a signature stands for. `own` is the instruction's type.
const Type &operandType(char letter, const Type &own) {
  switch (letter) {
  case 'U':
    return integerType(own.bits);
  case 'W':
  case 'X':
    return integerType(2 * own.bits, letter == 'W' && own.kind == Type::Signed);
  case 'u':
  case 's':
    return integerType(32, letter == 's');
  case 'p':
    return type("pred");
  default:
    return type(own.name);
  }
}

/// Fills the placeholders of a form's code with the operands.
std::string expand(const Form &form, const Options &options, ArrayRef<Operand> operands,
                   Writer &out) {
  std::string code;
  for (StringRef rest = form.code; !rest.empty();) {
    if (rest.consume_front("ptx::")) {
      code += helper("");
    } else if (rest.consume_front("$T")) {
      code += options.type->cxx;
    } else if (rest.consume_front("$U")) {
      code += operandType('U', *options.type).cxx;
    } else if (rest.consume_front("$R")) {
      code += roundingSuffix(options.rounding);
    } else if (rest.consume_front("$C")) {
      code += out.carry();
    } else if (rest.front() == '$' || rest.front() == '#') {
      const unsigned index = rest[1] - '0';
      const Type &source = operandType(form.signature[index], *options.type);
      const std::string value = rest.front() == '#' || options.flushes
                                    ? out.exact(operands[index], source)
                                    : out.loose(operands[index], source);
      code += options.flushes ? helper("flush(" + value + ")") : value;
      rest = rest.drop_front(2);
    } else {
      code += rest.front();
      rest = rest.drop_front();
    }
  }
  if (options.flushes)
    code = helper("flush(" + code + ")");
  return options.saturates ? "__saturatef(" + code + ")" : code;
}

/// Gives the type of one byte or half of a word. It is signed if the word is.
StringRef partType(const Type &whole, unsigned bits) {
  return integerType(bits, whole.kind == Type::Signed).cxx;
}

/// Lowers `dp4a.u32.s32 d, a, b, c` and dp2a. Each of the two sources has a type of its own.
void lowerDotProduct(Instruction &instruction, Writer &out) {
  const bool pairs = instruction.opcode == "dp2a";
  const StringRef half = pairs ? instruction.takeAny({"lo", "hi"}) : "lo";
  const Type *a = instruction.takeType(), *b = instruction.takeType(), &word = type("u32");
  const ArrayRef<Operand> operands = instruction.operands;
  if (!b || half.empty() || operands.size() != 4)
    return out.refuse();
  const std::string first =
      helper("parts<" + partType(*a, pairs ? 16 : 8) + ">(") + out.loose(operands[1], word) + ")";
  const std::string second = helper("parts<" + partType(*b, 8) + ">(") +
                             out.exact(operands[2], word) + (half == "hi" ? " >> 16)" : ")");
  out.assign(operands[0], word,
             helper("dot(" + first + ", " + second + ", " + out.loose(operands[3], word) + ")"));
}

/// Lowers `fma.rn.f32x2 d, a, b, c`, in which each operand is two floats, as two instructions.
void lowerFloatPairs(Instruction &instruction, Writer &out) {
  instruction.modifiers.push_back("f32");
  out.openScope();
  std::vector<Operand> halves[2];
  for (const auto &[index, whole] : llvm::enumerate(instruction.operands)) {
    const std::string pair = index ? out.keep("uint64_t", out.exact(whole, type("u64"))) : "";
    for (const int half : {0, 1}) {
      const Operand &part = halves[half].emplace_back(
          Operand{.text = (half ? "high" : "low") + std::to_string(index)});
      out.declare(part, type("u32"));
      if (index)
        out.assign(part, type("u32"), "unsigned(" + pair + (half ? " >> 32)" : ")"));
    }
  }
  Instruction high = instruction;
  const Operand &result = instruction.operands.front();
  instruction.operands = halves[0];
  high.operands = halves[1];
  if (!lowerArithmetic(instruction, out) || !lowerArithmetic(high, out))
    out.refuse();
  out.assign(result, type("u64"),
             "uint64_t(" + out.exact(halves[1][0], type("u32")) + ") << 32 | " +
                 out.exact(halves[0][0], type("u32")));
  instruction.operands = {};
  out.closeScope();
}

/// Lowers `vadd4.u32.u32.u32 d, a, b, c` and the other packed video instructions. Selectors that
/// reorder the parts are not handled.
bool lowerVideo(Instruction &instruction, Writer &out) {
  const StringRef operation = instruction.opcode.drop_back(),
                  count = instruction.opcode.take_back();
  if (!oneOf(operation, {"vadd", "vsub", "vavrg", "vabsdiff", "vmin", "vmax"}) ||
      !oneOf(count, {"2", "4"}))
    return false;
  const unsigned bits = count == "2" ? 16 : 8;
  const Type *d = instruction.takeType(), *a = instruction.takeType(), *b = instruction.takeType();
  const Type &word = type("u32");
  const ArrayRef<Operand> operands = instruction.operands;
  if (!b || operands.size() != 4) {
    out.refuse();
    return true;
  }
  const auto parts = [&](const Type &whole, const Operand &operand) {
    return helper("parts<" + partType(whole, bits) + ">(" + out.loose(operand, word) + ")");
  };
  const std::string results = helper("video_" + operation.drop_front() + "(" +
                                     parts(*a, operands[1]) + ", " + parts(*b, operands[2]) + ")");
  if (instruction.take("add"))
    out.assign(operands[0], word, results + ".sum() + " + out.exact(operands[3], word));
  else if (instruction.take("sat"))
    out.assign(operands[0], word,
               results + ".template clamped<" + partType(*d, bits).str() + ">()");
  else
    out.assign(operands[0], word, results + ".packed()");
  return true;
}

} // namespace

bool lowerArithmetic(Instruction &instruction, Writer &out) {
  if (oneOf(instruction.opcode, {"dp4a", "dp2a"})) {
    lowerDotProduct(instruction, out);
    return true;
  }
  if (!instruction.operands.empty() && instruction.take("f32x2")) {
    lowerFloatPairs(instruction, out);
    return true;
  }
  for (const Form &form : Forms)
    if (const std::optional<Options> options = match(form, instruction)) {
      out.assign(instruction.operands[0], operandType(form.signature[0], *options->type),
                 expand(form, *options, instruction.operands, out));
      return true;
    }
  return lowerVideo(instruction, out);
}

} // namespace hipshift::ptx
