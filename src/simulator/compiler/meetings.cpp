// A thread runs alone until it reaches a meeting, where it calls wave_meet(place). The scheduler
// then runs the lanes that wait at the earliest site, so that diverged lanes come together again
// as they do on the GPU. An operation that does its own waiting is told its place by
// wave_arrive(place). A call that may lead to a meeting has a site too: between wave_enter(site)
// and wave_leave(), a lane counts as being at that place in the caller.
#include "simulator/compiler/steps.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/Regex.h>

using namespace llvm;

namespace hipshift::simulator {
namespace {

// What may lead to a meeting.
struct Meetings {
  bool lockstep;
  SmallPtrSet<const Function *, 16> functions;
};

bool isBarrier(const Instruction *instruction) {
  return instruction && calleeName(*instruction) == "llvm.amdgcn.s.barrier";
}

bool isAccessThatOthersSee(const Instruction &instruction) {
  if (const auto *fill = dyn_cast<MemIntrinsic>(&instruction))
    return isa<MemTransferInst>(fill) || fill->getDestAddressSpace() != PrivateSpace;
  return isa<LoadInst, StoreInst>(instruction) &&
         !is_contained(
             {ConstantSpace, PrivateSpace},
             getLoadStorePointerOperand(&instruction)->getType()->getPointerAddressSpace());
}

bool isWholeWaveOperation(StringRef name) {
  static const auto *const pattern =
      new Regex("^(llvm\\.amdgcn\\.(ds\\.|ballot|icmp|read|permlane|wave\\.|mfma|wmma|"
                "s\\.(sleep|barrier)|(mov|update)\\.dpp)|llvm\\.read_register|"
                "__ockl_(wf|wgred|activelane|grid_sync))");
  return pattern->match(name);
}

// A call through a pointer may reach any function, so it counts.
bool callMayMeet(const Instruction &instruction, const Meetings &meetings) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  if (!call || call->isInlineAsm())
    return false;
  return !call->getCalledFunction() || meetings.functions.contains(call->getCalledFunction());
}

bool mayMeet(const Instruction &instruction, const Meetings &meetings) {
  return isMeeting(instruction, meetings.lockstep) || callMayMeet(instruction, meetings);
}

// A function of the program's that is compiled elsewhere counts too.
Meetings findMeetings(const Module &module, bool lockstep) {
  Meetings found{lockstep};
  const auto meets = [&](const Instruction &instruction) { return mayMeet(instruction, found); };
  for (const Function &function : module)
    if (function.isDeclaration() && function.getName().starts_with(OwnPrefix))
      found.functions.insert(&function);
  for (bool grew = true; grew;) {
    grew = false;
    for (const Function &function : reverse(module))
      if (!found.functions.contains(&function) && any_of(instructions(function), meets))
        grew = found.functions.insert(&function).second;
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
SmallPtrSet<Instruction *, 8> endsOfRounds(const LoopInfo &loops, const Meetings &meetings) {
  SmallPtrSet<Instruction *, 8> ends;
  const auto meets = [&](const Instruction &instruction) { return mayMeet(instruction, meetings); };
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

void markSite(Instruction &instruction, bool isCall) {
  IRBuilder<> ir(&instruction);
  const int site = siteOf(instruction);
  if (isCall) {
    callRuntime(ir, ir.getVoidTy(), "wave_enter", ir.getInt32(site));
    ir.SetInsertPoint(instruction.getNextNode());
    callRuntime(ir, ir.getVoidTy(), "wave_leave", {});
    return;
  }
  const StringRef name = calleeName(instruction);
  const bool onlyWaits = isBarrier(&instruction) || name == "llvm.amdgcn.wave.barrier";
  callRuntime(ir, ir.getVoidTy(),
              isWholeWaveOperation(name) && !onlyWaits ? "wave_arrive" : "wave_meet",
              ir.getInt32(placeOf(site, isBarrier(&instruction) ? ForBlock : ForLanes)));
  if (onlyWaits)
    instruction.eraseFromParent();
}

void markSites(Function &function, const Meetings &meetings) {
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  const auto ends = endsOfRounds(loops, meetings);
  std::vector<Instruction *> sites;
  for (BasicBlock *block : blocksInOrder(function, loops))
    for (Instruction &instruction : *block)
      if (mayMeet(instruction, meetings) || ends.contains(&instruction))
        sites.push_back(&instruction);
  for (Instruction *instruction : sites)
    markSite(*instruction, callMayMeet(*instruction, meetings));
}

} // namespace

// Lanes must meet where they exchange values, wait at a barrier, or may share memory without one.
bool isMeeting(const Instruction &instruction, bool lockstep) {
  if (lockstep && isAccessThatOthersSee(instruction))
    return true;
  if (isa<CallInst>(instruction))
    return isWholeWaveOperation(calleeName(instruction));
  if (isa<FenceInst>(instruction)) // the barrier's own meeting serves the fences around it
    return !isBarrier(instruction.getPrevNode()) && !isBarrier(instruction.getNextNode());
  return instruction.isVolatile() || (instruction.isAtomic() && !instruction.use_empty());
}

void markMeetings(Module &module, bool lockstep) {
  const Meetings meetings = findMeetings(module, lockstep);
  for (Function &function : module)
    if (!function.isDeclaration() && meetings.functions.contains(&function))
      markSites(function, meetings);
}

} // namespace hipshift::simulator
