// Finds out what a kernel does, as far as that bears on how it can be run and judged.
#include "simulator/compiler/steps.h"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/DebugInfoMetadata.h>

using namespace llvm;

namespace hipshift::simulator {
namespace {

bool readsWhatOthersWrite(const Instruction &instruction) {
  if (!isa<LoadInst, AtomicRMWInst, AtomicCmpXchgInst>(instruction) || instruction.use_empty())
    return false;
  const unsigned space = instruction.getOperand(0)->getType()->getPointerAddressSpace();
  return (instruction.isVolatile() || instruction.isAtomic()) && space != SharedSpace &&
         space != PrivateSpace;
}

/// A sum of integers whose earlier value nobody sees is the same in any order.
bool showsOrder(const Instruction &instruction) {
  const auto *change = dyn_cast<AtomicRMWInst>(&instruction);
  return isa<AtomicCmpXchgInst>(instruction) ||
         (change && (!change->use_empty() || change->isFloatingPointOperation() ||
                     change->getOperation() == AtomicRMWInst::Xchg));
}

bool loadsPointer(const Instruction &instruction) {
  if (isa<IntToPtrInst>(instruction))
    return true;
  const auto *load = dyn_cast<LoadInst>(&instruction);
  if (!load || !load->getType()->isPtrOrPtrVectorTy())
    return false;
  const auto *parameter = dyn_cast<Argument>(getUnderlyingObject(load->getPointerOperand()));
  return !parameter || !parameter->hasByRefAttr();
}

bool isOfRandomLibrary(const Instruction &instruction) {
  for (const DILocation *at = instruction.getDebugLoc(); at; at = at->getInlinedAt())
    if (at->getFilename().contains("rocrand/"))
      return true;
  return false;
}

void addTraitsOf(const Instruction &instruction, bool lockstep, Traits &traits) {
  const StringRef callee = calleeName(instruction);
  traits.meets |= isMeeting(instruction, lockstep) || callee == "llvm.amdgcn.endpgm";
  traits.showsOrder |= showsOrder(instruction);
  traits.prints |= callee.starts_with("__ockl_") && callee.contains("printf");
  traits.readsClock |=
      is_contained({"llvm.readcyclecounter", "llvm.readsteadycounter", "llvm.amdgcn.s.memtime",
                    "llvm.amdgcn.s.memrealtime", "__ockl_steadyctr_u64"},
                   callee);
  traits.drawsRandom |= isOfRandomLibrary(instruction);
  traits.followsPointers |= loadsPointer(instruction);
}

/// A function that the kernel calls may be in a loop of the kernel's.
bool mayPoll(const Function &function) {
  const bool isKernel = function.getCallingConv() == CallingConv::AMDGPU_KERNEL;
  for (auto blocks = scc_begin(&function); !blocks.isAtEnd(); ++blocks)
    if (!isKernel || blocks.hasCycle())
      for (const BasicBlock *block : *blocks)
        if (any_of(*block, readsWhatOthersWrite))
          return true;
  return false;
}

} // namespace

Traits traitsOf(const Reach &reach, bool lockstep) {
  Traits traits;
  for (const GlobalValue *value : reach) {
    if (const auto *variable = dyn_cast<GlobalVariable>(value))
      if (variable->getAddressSpace() != SharedSpace && !variable->isConstant())
        traits.variables.push_back(variable->getName().drop_front(OwnPrefix.size()).str());
    const auto *function = dyn_cast<Function>(value);
    if (!function || function->isDeclaration())
      continue;
    traits.polls |= mayPoll(*function);
    for (const Instruction &instruction : instructions(*function))
      addTraitsOf(instruction, lockstep, traits);
  }
  return traits;
}

} // namespace hipshift::simulator
