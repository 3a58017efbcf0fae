// The code by which an Experiment acts on a kernel.
#include "simulator/compiler/steps.h"

using namespace llvm;

namespace hipshift::simulator {
namespace {

/// How large an error may be. With no `precision`, the type's own counts.
struct Noise {
  unsigned precision = 0;
  double leastMagnitude = 0; ///< A smaller number gets the error of one of this size.
};

/// With --use_fast_math, CUDA's tanhf has 11 good bits, and its sinf and cosf an absolute error.
Noise noiseOfResult(StringRef function) {
  if (!function.ends_with("f32"))
    return {};
  if (function.contains("tanh"))
    return {.precision = 16};
  const bool isPeriodic = function.contains("sin_") || function.contains("cos_") ||
                          function.contains(".sin.") || function.contains(".cos.");
  return {.leastMagnitude = isPeriodic ? 1.0 : 0.0};
}

Value *withNoise(IRBuilder<> &ir, Value *value, Noise noise = {}) {
  Type *type = value->getType();
  if (const auto *vector = dyn_cast<FixedVectorType>(type)) {
    for (unsigned n = 0; n < vector->getNumElements(); ++n)
      value =
          ir.CreateInsertElement(value, withNoise(ir, ir.CreateExtractElement(value, n), noise), n);
    return value;
  }
  const unsigned precision =
      noise.precision ? noise.precision : APFloat::semanticsPrecision(type->getFltSemantics());
  return ir.CreateFPTrunc(
      callRuntime(ir, ir.getDoubleTy(), "wave_add_noise",
                  {ir.CreateFPExt(value, ir.getDoubleTy()), ir.getInt32(precision),
                   ConstantFP::get(ir.getDoubleTy(), noise.leastMagnitude)}),
      type);
}

/// Whether two GPUs may give results that differ in their last bits.
bool rounds(const Instruction &instruction) {
  if (!instruction.getType()->isFPOrFPVectorTy())
    return false;
  StringRef name = calleeName(instruction);
  if (!name.consume_front("__ocml_") && !name.consume_front("llvm.amdgcn.") &&
      !name.consume_front("llvm."))
    return instruction.isBinaryOp();
  static constexpr StringRef Exact[] = {"fabs", "floor", "ceil",   "trunc",    "round", "rint",
                                        "near", "min",   "max",    "fmin",     "fmax",  "copysign",
                                        "read", "mov.",  "update", "permlane", "ldexp"};
  return none_of(Exact, [&](StringRef start) { return name.starts_with(start); });
}

void addNoise(Instruction &instruction) {
  IRBuilder<> ir(&instruction);
  for (Use &operand : instruction.operands())
    if (operand->getType()->isFPOrFPVectorTy() && !isa<Constant>(operand))
      operand.set(withNoise(ir, operand));
  if (!isa<CallInst>(instruction))
    return;
  // A function such as cos hardly passes its argument's error on.
  const SmallVector<Use *> uses(make_pointer_range(instruction.uses()));
  ir.SetInsertPoint(instruction.getNextNode());
  Value *noisy = withNoise(ir, &instruction, noiseOfResult(calleeName(instruction)));
  for (Use *use : uses)
    use->set(noisy);
}

} // namespace

void watch(Module &module) {
  for (Instruction *instruction : allInstructions(module)) {
    if (rounds(*instruction))
      addNoise(*instruction);
    for (const Access &access : accessesOf(*instruction)) {
      const unsigned space = access.pointer->getType()->getPointerAddressSpace();
      if (!access.isWrite || space == SharedSpace || space == PrivateSpace)
        continue;
      IRBuilder<> ir(instruction);
      callRuntime(ir, ir.getVoidTy(), "wave_note_store",
                  {ir.CreatePtrToInt(access.pointer, ir.getInt64Ty()),
                   ir.CreateZExt(access.size, ir.getInt64Ty()), ir.getInt32(siteOf(*instruction))});
    }
  }
}

} // namespace hipshift::simulator
