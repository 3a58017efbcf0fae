// The code by which a kernel starts, knows its thread and waits for other threads.
#include "simulator/compiler/steps.h"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

using namespace llvm;

namespace hipshift::simulator {
namespace {

constexpr size_t MeetingOffset = offsetof(BlockData, meeting);

Value *at(IRBuilder<> &ir, Value *base, size_t offset) {
  return ir.CreatePtrAdd(base, ir.getInt64(offset));
}

Value *blockOf(IRBuilder<> &ir, Value *thread) {
  return loadFixed(ir, ir.getPtrTy(), thread, offsetof(Thread, block));
}

Value *loadAxis(IRBuilder<> &ir, Value *base, size_t extentOffset, unsigned axis) {
  return loadFixed(ir, ir.getInt32Ty(), base, extentOffset + axis * sizeof(u32));
}

void setPlace(IRBuilder<> &ir, Value *thread, Value *place) {
  ir.CreateStore(place, at(ir, thread, offsetof(Thread, place)));
}

void switchThreads(IRBuilder<> &ir, Value *thread) {
  std::string constraints = "={di},0";
  for (const char *overwritten : {HIPSHIFT_OVERWRITTEN_BY_SWITCH})
    constraints += ",~{" + std::string(overwritten) + "}";
  auto *type = FunctionType::get(ir.getPtrTy(), {ir.getPtrTy()}, false);
  ir.CreateCall(InlineAsm::get(type, HIPSHIFT_SWITCH_THREADS("%"), constraints, true), thread);
}

/// Makes a loop that runs `count` times, and at least once. The builder goes on in its body.
Value *startLoop(IRBuilder<> &ir, Value *count) {
  BasicBlock *before = ir.GetInsertBlock();
  BasicBlock *body = before->splitBasicBlock(ir.GetInsertPoint());
  BasicBlock *after = body->splitBasicBlock(body->begin());
  body->getTerminator()->eraseFromParent();
  ir.SetInsertPoint(body);
  PHINode *counter = ir.CreatePHI(ir.getInt32Ty(), 2);
  auto *next = cast<Instruction>(ir.CreateNUWAdd(counter, ir.getInt32(1)));
  ir.CreateCondBr(ir.CreateICmpULT(next, count), body, after);
  counter->addIncoming(ir.getInt32(0), before);
  counter->addIncoming(next, body);
  ir.SetInsertPoint(next);
  return counter;
}

/// Lowers the calls in one function.
class ThreadCode {
public:
  ThreadCode(Function &function, const Entry &entry, const SharedLayout &shared)
      : function(function), entry(entry), shared(shared), ir(function.getContext()) {}

  void lower() {
    const SmallVector<Instruction *> all(make_pointer_range(instructions(function)));
    for (Instruction *instruction : all)
      for (Use &operand : instruction->operands())
        if (auto *variable = dyn_cast<GlobalVariable>(operand))
          if (variable->getAddressSpace() == SharedSpace)
            operand.set(addressOf(*variable));
    for (Instruction *instruction : all)
      if (auto *call = dyn_cast<CallInst>(instruction); call && call->getCalledFunction()) {
        ir.SetInsertPoint(call);
        if (Value *value = valueOf(*call))
          replace(*call, ir.CreateZExtOrTrunc(value, call->getType()));
        else if (lowerWait(*call))
          call->eraseFromParent();
      }
  }

private:
  Value *thread() {
    if (&function == entry.function)
      return function.getArg(0);
    IRBuilder<> start(&*function.getEntryBlock().getFirstInsertionPt());
    if (!found)
      found = callRuntime(start, start.getPtrTy(), "wave_thread", {});
    return found;
  }

  Value *addressOf(const GlobalVariable &variable) {
    Value *&address = addresses[&variable];
    if (address)
      return address;
    auto *asked = dyn_cast<Instruction>(thread());
    IRBuilder<> start(asked ? asked->getNextNode()
                            : &*function.getEntryBlock().getFirstInsertionPt());
    const auto place = shared.find(variable.getName());
    const bool isDynamic = place == shared.end();
    Value *area =
        loadFixed(start, variable.getType(), blockOf(start, thread()),
                  isDynamic ? offsetof(BlockData, dynamicShared) : offsetof(BlockData, shared));
    return address = at(start, area, isDynamic ? 0 : place->second.offset);
  }

  Value *index(unsigned axis) {
    return &function == entry.function ? entry.index[axis]
                                       : loadAxis(ir, thread(), offsetof(Thread, index), axis);
  }
  Value *ofBlock(size_t extentOffset, unsigned axis) {
    return loadAxis(ir, blockOf(ir, thread()), extentOffset, axis);
  }

  Value *lane() {
    Value *rank = index(2);
    for (const unsigned axis : {1, 0})
      rank =
          ir.CreateAdd(ir.CreateMul(rank, ofBlock(offsetof(BlockData, size), axis)), index(axis));
    return ir.CreateAnd(rank, waveSize() - 1);
  }

  /// mbcnt adds the number of a mask's bits that stand for lanes below this one.
  Value *countLanesBelow(const CallInst &call, unsigned firstLane) {
    Value *own = ir.CreateShl(ir.getInt64(1), ir.CreateZExt(lane(), ir.getInt64Ty()));
    Value *below = ir.CreateLShr(ir.CreateSub(own, ir.getInt64(1)), firstLane);
    Value *counted = ir.CreateAnd(ir.CreateTrunc(below, ir.getInt32Ty()), call.getArgOperand(0));
    return ir.CreateAdd(ir.CreateUnaryIntrinsic(Intrinsic::ctpop, counted), call.getArgOperand(1));
  }

  /// Gives the address of the meeting.
  Value *exchange(Value *offer) {
    ir.CreateStore(ir.CreateZExt(offer, ir.getInt64Ty()),
                   at(ir, thread(), offsetof(Thread, offer)));
    switchThreads(ir, thread());
    return at(ir, blockOf(ir, thread()), MeetingOffset);
  }

  /// A lane that is not there gives 0.
  Value *readFromLane(CallInst &call) {
    Value *meeting = exchange(call.getArgOperand(1));
    Value *from = ir.CreateZExt(
        ir.CreateAnd(ir.CreateLShr(call.getArgOperand(0), 2), waveSize() - 1), ir.getInt64Ty());
    Value *active = ir.CreateLoad(ir.getInt64Ty(), at(ir, meeting, offsetof(Meeting, active)));
    Value *isAbsent = ir.CreateNot(ir.CreateTrunc(ir.CreateLShr(active, from), ir.getInt1Ty()));
    Value *offers = at(ir, meeting, offsetof(Meeting, offers));
    Value *offer = ir.CreateLoad(ir.getInt32Ty(), ir.CreateGEP(ir.getInt64Ty(), offers, from));
    Value *result = ir.CreateSelect(isAbsent, ir.getInt32(0), offer);
    ir.SetInsertPoint(ifSeldom(isAbsent, call));
    callRuntime(ir, ir.getVoidTy(), "wave_absent_lane", from);
    ir.SetInsertPoint(&call);
    return result;
  }

  /// For example __ockl_get_group_id(1), or llvm.amdgcn.workgroup.id.y().
  Value *indexOrSize(const CallInst &call, StringRef name) {
    const auto *given =
        call.arg_size() == 1 ? dyn_cast<ConstantInt>(call.getArgOperand(0)) : nullptr;
    const unsigned axis = given ? given->getZExtValue() : name.back() - 'x';
    if (axis > 2)
      return nullptr;
    if (name == "__ockl_get_local_id" || name.starts_with("amdgcn_workitem_id_"))
      return index(axis);
    if (name == "__ockl_get_group_id" || name.starts_with("amdgcn_workgroup_id_"))
      return ofBlock(offsetof(BlockData, index), axis);
    if (name == "__ockl_get_local_size")
      return ofBlock(offsetof(BlockData, size), axis);
    return name == "__ockl_get_num_groups" ? ofBlock(offsetof(BlockData, gridSize), axis) : nullptr;
  }

  Value *valueOf(CallInst &call) {
    const StringRef name = calleeName(call);
    if (name == "__ockl_lane_u32")
      return lane();
    if (name == "amdgcn_wavefrontsize")
      return ir.getInt32(waveSize());
    if (name == "amdgcn_mbcnt_lo" || name == "amdgcn_mbcnt_hi")
      return countLanesBelow(call, name.ends_with("hi") ? 32 : 0);
    if (name == "amdgcn_ds_bpermute")
      return readFromLane(call);
    if (name == "wave_ballot")
      return ir.CreateLoad(ir.getInt64Ty(),
                           at(ir, exchange(call.getArgOperand(0)), offsetof(Meeting, votes)));
    return indexOrSize(call, name);
  }

  bool lowerWait(const CallInst &call) {
    const StringRef name = calleeName(call);
    const bool waits = name == "wave_meet" || name == "amdgcn_endpgm";
    if (!waits && name != "wave_arrive")
      return false;
    setPlace(ir, thread(), call.arg_empty() ? ir.getInt32(Done) : call.getArgOperand(0));
    if (waits)
      switchThreads(ir, thread());
    return true;
  }

  Function &function;
  const Entry &entry;
  const SharedLayout &shared;
  IRBuilder<> ir;
  Value *found = nullptr;
  DenseMap<const GlobalVariable *, Value *> addresses;
};

} // namespace

Entry makeEntry(Function &function, const Kernel &kernel) {
  IRBuilder<> ir(function.getContext());
  Entry entry{Function::Create(FunctionType::get(ir.getVoidTy(), {ir.getPtrTy()}, false),
                               Function::ExternalLinkage, "entry", function.getParent())};
  Value *thread = entry.function->getArg(0);
  ir.SetInsertPoint(BasicBlock::Create(ir.getContext(), "", entry.function));
  Instruction *end = ir.CreateUnreachable();
  ir.SetInsertPoint(end);

  Value *block = blockOf(ir, thread);
  Value *packed = loadFixed(ir, ir.getPtrTy(), block, offsetof(BlockData, arguments));
  SmallVector<Value *> arguments;
  for (auto [parameter, place] : zip(function.args(), kernel.parameters)) {
    arguments.push_back(
        parameter.hasByRefAttr()
            ? ir.CreateAddrSpaceCast(at(ir, packed, place.offset), parameter.getType())
            : loadFixed(ir, parameter.getType(), packed, place.offset));
    parameter.removeAttr(Attribute::ByRef);
  }
  for (const unsigned axis : {2, 1, 0}) {
    if (!kernel.isLoop()) {
      entry.index[axis] = loadAxis(ir, thread, offsetof(Thread, index), axis);
      continue;
    }
    Value *size = loadAxis(ir, block, offsetof(BlockData, size), axis);
    entry.index[axis] = startLoop(ir, size);
    ir.CreateStore(entry.index[axis], at(ir, thread, offsetof(Thread, index) + axis * sizeof(u32)));
  }
  function.setCallingConv(CallingConv::C);
  CallInst *call = ir.CreateCall(&function, arguments);
  ir.SetInsertPoint(end);
  setPlace(ir, thread, ir.getInt32(Done));
  switchThreads(ir, thread);

  InlineFunctionInfo unused;
  InlineFunction(*call, unused, /*MergeAttributes=*/false);
  if (function.use_empty())
    function.eraseFromParent();
  return entry;
}

void lowerThreads(Module &module, const Entry &entry, const SharedLayout &shared) {
  SmallVector<Constant *> variables;
  for (GlobalVariable &variable : module.globals())
    if (variable.getAddressSpace() == SharedSpace)
      variables.push_back(&variable);
  convertUsersOfConstantsToInstructions(variables);
  for (Function &function : module)
    ThreadCode(function, entry, shared).lower();
  for (Constant *variable : variables) {
    variable->replaceAllUsesWith(PoisonValue::get(variable->getType()));
    cast<GlobalVariable>(variable)->eraseFromParent();
  }
  // One core runs all of a block, so nothing can come between a read and a write of its memory.
  for (Instruction *instruction : allInstructions(module)) {
    if (auto *change = dyn_cast<AtomicRMWInst>(instruction))
      if (change->getPointerAddressSpace() == SharedSpace)
        lowerAtomicRMWInst(change);
  }
}

} // namespace hipshift::simulator
