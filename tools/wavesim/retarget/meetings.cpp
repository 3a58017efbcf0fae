// A thread runs alone until it reaches a meeting, where it calls wave_meet(site). The scheduler
// then runs the lanes that wait at the earliest site, so that diverged lanes come together again
// as they do on the GPU. A call that may lead to a meeting has a site too: between
// wave_enter(site) and wave_leave(), a lane counts as being at that place in the caller.
#include "steps.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Support/Regex.h>

using namespace llvm;
using namespace wavesim;

namespace {

using Functions = SmallPtrSet<const Function *, 16>;

bool isBarrier(const Instruction *instruction) {
  return instruction && calleeName(*instruction) == "llvm.amdgcn.s.barrier";
}

// With WAVESIM_LOCKSTEP set, the lanes of a wave take each access to memory that others can see
// together, as the hardware does. That is slow, and only a program with a race can tell.
bool isAccessInLockstep(const Instruction &instruction) {
  constexpr unsigned Constant = 4, Private = 5;
  static const bool isAsked = getenv("WAVESIM_LOCKSTEP") != nullptr;
  return isAsked && isa<LoadInst, StoreInst>(instruction) &&
         !is_contained({Constant, Private}, getLoadStoreAddressSpace(&instruction));
}

// Lanes must meet where they exchange values, wait at a barrier, or may share memory without one.
bool isMeeting(const Instruction &instruction) {
  static const Regex wholeWave(
      "^(llvm\\.amdgcn\\.(ds\\.|ballot|icmp|read|permlane|wave\\.|mfma|wmma|"
      "s\\.(sleep|barrier)|(mov|update)\\.dpp)|llvm\\.read_register|"
      "__ockl_(wf|wgred|activelane|grid_sync))");
  if (isa<CallInst>(instruction))
    return wholeWave.match(calleeName(instruction));
  if (isa<FenceInst>(instruction)) // the barrier's own meeting serves the fences around it
    return !isBarrier(instruction.getPrevNode()) && !isBarrier(instruction.getNextNode());
  const bool readsAtomically = instruction.isAtomic() && !instruction.use_empty();
  return instruction.isVolatile() || readsAtomically || isAccessInLockstep(instruction);
}

// A call through a pointer may reach any function, so it counts.
bool callsOneOf(const Instruction &instruction, const Functions &functions) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  if (!call || call->isInlineAsm())
    return false;
  return !call->getCalledFunction() || functions.contains(call->getCalledFunction());
}

bool mayMeet(const Instruction &instruction, const Functions &meeting) {
  return isMeeting(instruction) || callsOneOf(instruction, meeting);
}

Functions functionsThatMayMeet(const Module &module) {
  Functions found;
  const auto meets = [&](const Instruction &instruction) { return mayMeet(instruction, found); };
  for (bool grew = true; grew;) {
    grew = false;
    for (const Function &function : reverse(module))
      if (!found.contains(&function) && any_of(instructions(function), meets))
        grew = found.insert(&function).second;
  }
  return found;
}

// The blocks in the order that a wave runs them: a loop's body comes before all that follows it.
std::vector<BasicBlock *> blocksInOrder(Function &function, const LoopInfo &loops) {
  DenseMap<BasicBlock *, int> rank;
  std::vector<std::pair<std::vector<int>, BasicBlock *>> keyed;
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function)) {
    std::vector<int> key{rank[block] = int(keyed.size())};
    for (const Loop *loop = loops.getLoopFor(block); loop; loop = loop->getParentLoop())
      key.insert(key.begin(), rank[loop->getHeader()]);
    keyed.emplace_back(key, block);
  }
  sort(keyed);
  const auto blocks = make_second_range(keyed);
  return {blocks.begin(), blocks.end()};
}

// Lanes also meet at the end of each round of a loop that holds a meeting, so that none of them
// gets a round ahead.
SmallPtrSet<Instruction *, 8> endsOfRounds(const LoopInfo &loops, const Functions &meeting) {
  SmallPtrSet<Instruction *, 8> ends;
  const auto meets = [&](const Instruction &instruction) { return mayMeet(instruction, meeting); };
  for (const Loop *loop : loops.getLoopsInPreorder()) {
    if (none_of(loop->blocks(), [&](const BasicBlock *block) { return any_of(*block, meets); }))
      continue;
    SmallVector<BasicBlock *> latches;
    loop->getLoopLatches(latches);
    for (BasicBlock *latch : latches)
      ends.insert(latch->getTerminator());
  }
  return ends;
}

void markSites(Function &function, const Functions &meeting, int &nextSite) {
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  const auto ends = endsOfRounds(loops, meeting);
  for (BasicBlock *block : blocksInOrder(function, loops))
    for (Instruction &instruction : make_early_inc_range(*block)) {
      IRBuilder<> ir(&instruction);
      if (isMeeting(instruction) || ends.contains(&instruction)) {
        callRuntime(ir, ir.getVoidTy(), "wave_meet", ir.getInt32(nextSite++));
      } else if (callsOneOf(instruction, meeting)) {
        callRuntime(ir, ir.getVoidTy(), "wave_enter", ir.getInt32(nextSite++));
        ir.SetInsertPoint(instruction.getNextNode());
        callRuntime(ir, ir.getVoidTy(), "wave_leave", {});
      }
    }
}

} // namespace

void wavesim::markMeetings(Module &module) {
  const Functions meeting = functionsThatMayMeet(module);
  int nextSite = 0;
  for (Function &function : module)
    if (meeting.contains(&function))
      markSites(function, meeting, nextSite);
}
