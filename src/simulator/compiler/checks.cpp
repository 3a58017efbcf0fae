// Code that tells the runtime of faults.
#include "simulator/compiler/steps.h"
#include "simulator/runtime/memory.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace hipshift::simulator {
namespace {

/// Gives the size of a variable or of a kernel's parameter, or 0 for anything else.
uint64_t sizeOfVariable(const Value &object, const DataLayout &layout) {
  if (const auto *local = dyn_cast<AllocaInst>(&object))
    return local->getAllocationSize(layout).value_or(TypeSize::getFixed(0));
  if (const auto *global = dyn_cast<GlobalVariable>(&object))
    return global->getValueType()->isSized() ? layout.getTypeAllocSize(global->getValueType()) : 0;
  const auto *parameter = dyn_cast<Argument>(&object);
  return parameter && parameter->hasByRefAttr()
             ? layout.getTypeAllocSize(parameter->getParamByRefType())
             : 0;
}

Value *fitsInAllocation(IRBuilder<> &ir, Value *address, Value *size) {
  Value *granule =
      ir.CreateAnd(ir.CreateLShr(address, Log2_64(memory::GranuleBytes)), memory::Granules - 1);
  Value *table = ir.CreateIntToPtr(ir.getInt64(uintptr_t(memory::room())), ir.getPtrTy());
  Value *room = loadFixed(ir, ir.getInt16Ty(), ir.CreateGEP(ir.getInt16Ty(), table, granule), 0);
  return ir.CreateICmpULE(ir.CreateAdd(ir.CreateAnd(address, memory::GranuleBytes - 1), size),
                          ir.CreateZExt(room, ir.getInt64Ty()));
}

void checkBounds(const Access &access) {
  IRBuilder<> ir(access.instruction);
  const DataLayout &layout = access.instruction->getDataLayout();
  Value *size = ir.CreateZExt(access.size, ir.getInt64Ty());
  // An atomic operation on a small type works on the whole word around it.
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(access.instruction))
    size = ir.getInt64(1);
  Value *variable = getUnderlyingObject(access.pointer, /*MaxLookup=*/0);
  const uint64_t variableSize = sizeOfVariable(*variable, layout);
  const auto *fixedSize = dyn_cast<ConstantInt>(size);
  const bool isInVariable = fixedSize && fixedSize->getZExtValue() <= variableSize;
  if (!isInVariable && access.pointer->getType()->getPointerAddressSpace() == PrivateSpace)
    return;
  const uint64_t lastOffset = isInVariable ? variableSize - fixedSize->getZExtValue() : 0;
  APInt offset(64, 0);
  if (isInVariable &&
      access.pointer->stripAndAccumulateConstantOffsets(layout, offset, true) == variable &&
      offset.ule(lastOffset))
    return;

  Value *address = ir.CreatePtrToInt(access.pointer, ir.getInt64Ty());
  Value *start = isInVariable ? ir.CreatePtrToInt(variable, ir.getInt64Ty()) : ir.getInt64(0);
  Value *fits = isInVariable
                    ? ir.CreateICmpULE(ir.CreateSub(address, start), ir.getInt64(lastOffset))
                    : fitsInAllocation(ir, address, size);
  const int site = siteOf(*access.instruction);
  ir.SetInsertPoint(ifSeldom(ir.CreateNot(fits), *access.instruction));
  callRuntime(ir, ir.getVoidTy(), "wave_check_access",
              {address, size, ir.getInt32(site), ir.getInt32(access.isWrite), start,
               ir.getInt64(variableSize)});
}

void checkAlignment(const Access &atomic) {
  IRBuilder<> ir(atomic.instruction);
  Value *address = ir.CreatePtrToInt(atomic.pointer, ir.getInt64Ty());
  Value *isMisaligned = ir.CreateIsNotNull(ir.CreateURem(address, atomic.size));
  ir.SetInsertPoint(ifSeldom(isMisaligned, *atomic.instruction));
  callRuntime(ir, ir.getVoidTy(), "wave_misaligned_atomic",
              {address, atomic.size, ir.getInt32(siteOf(*atomic.instruction))});
}

void checkCallee(CallInst &call, ArrayRef<std::string> callable) {
  IRBuilder<> ir(&call);
  Value *isUnknown = ir.getTrue();
  Value *callee = ir.CreateAddrSpaceCast(call.getCalledOperand(), ir.getPtrTy());
  for (const std::string &name : callable)
    isUnknown =
        ir.CreateAnd(isUnknown, ir.CreateICmpNE(callee, call.getModule()->getFunction(name)));
  ir.SetInsertPoint(ifSeldom(isUnknown, call));
  callRuntime(ir, ir.getVoidTy(), "wave_bad_call", ir.getInt32(siteOf(call)));
}

/// In `y[i] += x`, the check of the read does for the write too.
std::vector<Access> withoutRepeats(std::vector<Access> accesses) {
  DenseMap<std::tuple<BasicBlock *, Value *, Value *>, Access *> first;
  for (Access &access : accesses) {
    const auto [entry, isNew] =
        first.try_emplace({access.instruction->getParent(), access.pointer, access.size}, &access);
    entry->second->isWrite |= access.isWrite;
    if (!isNew)
      access.pointer = nullptr;
  }
  std::erase_if(accesses, [](const Access &access) { return !access.pointer; });
  return accesses;
}

} // namespace

SmallVector<Access, 2> accessesOf(Instruction &instruction) {
  const auto sizeOf = [&](Type *type) {
    return ConstantInt::get(Type::getInt64Ty(type->getContext()),
                            instruction.getDataLayout().getTypeStoreSize(type));
  };
  if (isa<LoadInst, StoreInst>(instruction))
    return {{&instruction, getLoadStorePointerOperand(&instruction),
             sizeOf(getLoadStoreType(&instruction)), isa<StoreInst>(instruction)}};
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction))
    return {{&instruction, instruction.getOperand(0), sizeOf(instruction.getOperand(1)->getType()),
             true}};
  SmallVector<Access, 2> accesses;
  if (auto *copy = dyn_cast<MemTransferInst>(&instruction))
    accesses.push_back({copy, copy->getRawSource(), copy->getLength(), false});
  if (auto *fill = dyn_cast<MemIntrinsic>(&instruction))
    accesses.push_back({fill, fill->getRawDest(), fill->getLength(), true});
  return accesses;
}

Instruction *ifSeldom(Value *condition, Instruction &before) {
  return SplitBlockAndInsertIfThen(condition, before.getIterator(), /*Unreachable=*/false,
                                   MDBuilder(before.getContext()).createUnlikelyBranchWeights());
}

Value *loadFixed(IRBuilder<> &ir, Type *type, Value *base, size_t offset) {
  LoadInst *load = ir.CreateLoad(type, ir.CreatePtrAdd(base, ir.getInt64(offset)));
  load->setMetadata(LLVMContext::MD_invariant_load, MDNode::get(ir.getContext(), {}));
  return load;
}

void replaceByFault(Instruction &call, const Twine &what) {
  IRBuilder<> ir(&call);
  callRuntime(ir, ir.getVoidTy(), "wave_not_simulated",
              {ir.CreateGlobalString(what.str()), ir.getInt32(siteOf(call))});
  if (!call.getType()->isVoidTy())
    call.replaceAllUsesWith(Constant::getNullValue(call.getType()));
  call.eraseFromParent();
}

void addChecks(Module &module, ArrayRef<std::string> callable) {
  std::vector<Access> accesses;
  const std::vector<Instruction *> all = allInstructions(module);
  for (Instruction *instruction : all)
    append_range(accesses, accessesOf(*instruction));
  for (const Access &access : withoutRepeats(accesses))
    checkBounds(access);
  for (const Access &access : accesses)
    if (isa<AtomicRMWInst, AtomicCmpXchgInst>(access.instruction))
      checkAlignment(access);
  for (Instruction *instruction : all) {
    IRBuilder<> ir(instruction);
    if (auto *call = dyn_cast<CallInst>(instruction); call && call->isIndirectCall())
      checkCallee(*call, callable);
    else if (isa<UnreachableInst>(instruction) ||
             is_contained({"llvm.trap", "llvm.debugtrap"}, calleeName(*instruction)))
      callRuntime(ir, ir.getVoidTy(), "wave_trap", ir.getInt32(siteOf(*instruction)));
  }
}

} // namespace hipshift::simulator
