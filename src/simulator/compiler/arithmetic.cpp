// Where the IR leaves a result open, the AMD back end and the x86 back end choose differently.
// These rewrites make AMD's choice explicit. They follow the code that Clang 22 makes for gfx942.
#include "simulator/compiler/steps.h"

using namespace llvm;

namespace hipshift::simulator {
namespace {

Value *multiplyAdd(IRBuilder<> &ir, Value *a, Value *b, Value *addend) {
  return ir.CreateIntrinsic(a->getType(), Intrinsic::fma, {a, b, addend});
}

// One of the GPU's conversion instructions: it clamps, and turns NaN into 0.
Value *clampingCast(IRBuilder<> &ir, Value *x, unsigned bits, bool isSigned) {
  return ir.CreateIntrinsic(x->getType()->getWithNewType(ir.getIntNTy(bits)),
                            isSigned ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat, x);
}

// The GPU has no instruction for 64 bits, so it converts the two halves of the result apart.
Value *castByHalves(IRBuilder<> &ir, Value *x, Type *result, bool isSigned) {
  Type *real = x->getType();
  const bool byMagnitude = isSigned && real->getScalarType()->isFloatTy();
  Value *whole = ir.CreateUnaryIntrinsic(Intrinsic::trunc, x);
  if (byMagnitude)
    whole = ir.CreateUnaryIntrinsic(Intrinsic::fabs, whole);
  Value *high = ir.CreateUnaryIntrinsic(Intrinsic::floor,
                                        ir.CreateFMul(whole, ConstantFP::get(real, 0x1p-32)));
  Value *low = multiplyAdd(ir, high, ConstantFP::get(real, -0x1p32), whole);
  high = ir.CreateZExt(clampingCast(ir, high, 32, isSigned && !byMagnitude), result);
  low = ir.CreateZExt(clampingCast(ir, low, 32, false), result);
  Value *joined = ir.CreateOr(ir.CreateShl(high, 32), low);
  if (!byMagnitude)
    return joined;
  Value *isNegative = ir.CreateFCmpOLT(x, ConstantFP::get(real, 0));
  return ir.CreateSelect(isNegative, ir.CreateNeg(joined), joined);
}

// A narrow integer gets the low bits of a wider conversion, so (unsigned char)-5.f is 251.
void matchCastToInteger(Instruction &cast) {
  const unsigned bits = cast.getType()->getScalarSizeInBits();
  if (bits > 64)
    return;
  IRBuilder<> ir(&cast);
  Value *x = cast.getOperand(0);
  if (x->getType()->getScalarType()->isBFloatTy())
    x = ir.CreateFPExt(x, x->getType()->getWithNewType(ir.getFloatTy()));
  const bool fromHalf = x->getType()->getScalarType()->isHalfTy();
  const bool isSigned = isa<FPToSIInst>(cast) || bits < 16;
  if (bits == 64 && !fromHalf) {
    replace(cast, castByHalves(ir, x, cast.getType(), isSigned));
    return;
  }
  Value *clamped = clampingCast(ir, x, fromHalf && bits <= 16 ? 16 : 32, isSigned);
  replace(cast, ir.CreateIntCast(clamped, cast.getType(), isSigned));
}

// The GPU reads only the low bits of a shift count, so x >> 35 is x >> 3 for a 32-bit x.
void maskShiftCount(Instruction &shift) {
  const unsigned bits = shift.getType()->getScalarSizeInBits();
  if (bits == 16 || bits == 32 || bits == 64)
    shift.setOperand(1, IRBuilder<>(&shift).CreateAnd(shift.getOperand(1), bits - 1));
}

// A division by zero stops a CPU. The GPU goes on, with a value that nothing defines.
void keepDivisionFromTrapping(Instruction &division) {
  Value *divisor = division.getOperand(1);
  if (isa<Constant>(divisor))
    return;
  IRBuilder<> ir(&division);
  Type *type = division.getType();
  Value *traps = ir.CreateIsNull(divisor);
  if (division.getOpcode() == Instruction::SDiv || division.getOpcode() == Instruction::SRem) {
    const APInt lowest = APInt::getSignedMinValue(type->getScalarSizeInBits());
    traps = ir.CreateOr(
        traps,
        ir.CreateAnd(ir.CreateICmpEQ(divisor, Constant::getAllOnesValue(type)),
                     ir.CreateICmpEQ(division.getOperand(0), ConstantInt::get(type, lowest))));
  }
  division.setOperand(1, ir.CreateSelect(traps, ConstantInt::get(type, 1), divisor));
}

// The GPU's code generator makes one operation of a product and a sum wherever both allow it.
void fuseMultiplyAdd(Instruction &sum) {
  if (!sum.hasAllowContract())
    return;
  for (const unsigned side : {0, 1}) {
    auto *product = dyn_cast<Instruction>(sum.getOperand(side));
    if (!product || product->getOpcode() != Instruction::FMul || !product->hasAllowContract() ||
        !product->hasOneUse() || product->getParent() != sum.getParent())
      continue;
    IRBuilder<> ir(&sum);
    Value *factor = product->getOperand(0), *addend = sum.getOperand(1 - side);
    if (sum.getOpcode() == Instruction::FSub) {
      Value *&negated = side == 0 ? addend : factor;
      negated = ir.CreateFNeg(negated);
    }
    replace(sum, multiplyAdd(ir, factor, product->getOperand(1), addend));
    return;
  }
}

} // namespace

void matchArithmetic(Module &module) {
  for (Instruction *instruction : allInstructions(module)) {
    const unsigned opcode = instruction->getOpcode();
    if (opcode == Instruction::FAdd || opcode == Instruction::FSub)
      fuseMultiplyAdd(*instruction);
    else if (isa<FPToSIInst, FPToUIInst>(instruction))
      matchCastToInteger(*instruction);
    else if (instruction->isShift())
      maskShiftCount(*instruction);
    else if (instruction->isIntDivRem())
      keepDivisionFromTrapping(*instruction);
  }
}

} // namespace hipshift::simulator
