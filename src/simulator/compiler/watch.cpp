// The code by which an Experiment acts on a kernel.
#include "simulator/compiler/steps.h"

using namespace llvm;

namespace hipshift::simulator {
namespace {

Value *withNoise(IRBuilder<> &ir, Value *value) {
  Type *type = value->getType();
  if (const auto *vector = dyn_cast<FixedVectorType>(type)) {
    for (unsigned n = 0; n < vector->getNumElements(); ++n)
      value = ir.CreateInsertElement(value, withNoise(ir, ir.CreateExtractElement(value, n)), n);
    return value;
  }
  Value *precision = ir.getInt32(APFloat::semanticsPrecision(type->getFltSemantics()));
  return ir.CreateFPTrunc(callRuntime(ir, ir.getDoubleTy(), "wave_add_noise",
                                      {ir.CreateFPExt(value, ir.getDoubleTy()), precision}),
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
  Value *noisy = withNoise(ir, &instruction);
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
