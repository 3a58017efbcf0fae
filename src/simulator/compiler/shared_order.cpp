// Much code lets the lanes of a warp trade values through shared memory with no barrier:
//
//     tile[lane] = mine;
//     theirs = tile[lane ^ 1];
//
// That works on the GPU, whose lanes take each access together. Here each lane runs alone until it
// meets the others, so a meeting is put between such a write and a read, and a read and a write.
// Code that has its barriers gets few.
#include "simulator/compiler/steps.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/CFG.h>

using namespace llvm;

namespace hipshift::simulator {
namespace {

/// What a lane may have done to shared memory since it last met the others.
enum Touch : unsigned { Read = 1, Written = 2 };

bool mayBeShared(const Value *pointer) {
  if (const unsigned space = pointer->getType()->getPointerAddressSpace())
    return space == SharedSpace;
  SmallVector<const Value *> objects;
  getUnderlyingObjects(pointer, objects, nullptr, /*MaxLookup=*/0);
  return any_of(objects, [](const Value *object) {
    const auto *parameter = dyn_cast<Argument>(object);
    return object->getType()->getPointerAddressSpace() == SharedSpace || isa<CallInst>(object) ||
           (parameter && parameter->getParent()->getCallingConv() != CallingConv::AMDGPU_KERNEL);
  });
}

/// Gives the touches at the block's end. With `adds`, it puts in the meetings that it counts on.
unsigned follow(BasicBlock &block, unsigned touches, bool adds) {
  for (Instruction &instruction : block) {
    unsigned own = 0;
    for (const Access &access : accessesOf(instruction))
      if (mayBeShared(access.pointer))
        own |= access.isWrite ? Written : Read;
    const bool conflicts = (own & Read && touches & Written) || (own & Written && touches & Read);
    const bool meets = isMeeting(instruction, /*lockstep=*/false);
    if (conflicts && !meets && adds) {
      IRBuilder<> ir(&instruction);
      callRuntime(ir, ir.getVoidTy(), "llvm.amdgcn.wave.barrier", {});
    }
    touches = conflicts || meets ? own : touches | own;
    if (const auto *call = dyn_cast<CallInst>(&instruction); call && !call->isInlineAsm())
      if (!call->getCalledFunction() || !call->getCalledFunction()->isDeclaration())
        touches = Read | Written;
  }
  return touches;
}

void orderIn(Function &function) {
  const ReversePostOrderTraversal<Function *> blocks(&function);
  DenseMap<BasicBlock *, unsigned> atStart;
  if (function.getCallingConv() != CallingConv::AMDGPU_KERNEL)
    atStart[&function.getEntryBlock()] = Read | Written;
  for (bool grew = true; std::exchange(grew, false);)
    for (BasicBlock *block : blocks) {
      const unsigned atEnd = follow(*block, atStart[block], /*adds=*/false);
      for (BasicBlock *next : successors(block)) {
        grew |= (atEnd & ~atStart[next]) != 0;
        atStart[next] |= atEnd;
      }
    }
  for (BasicBlock *block : blocks)
    follow(*block, atStart[block], /*adds=*/true);
}

} // namespace

void orderSharedAccesses(Module &module) {
  if (any_of(module.globals(), [](auto &each) { return each.getAddressSpace() == SharedSpace; }))
    for (Function &function : module)
      if (!function.isDeclaration())
        orderIn(function);
}

} // namespace hipshift::simulator
