// Turns the LLVM IR that hipcc makes for an AMD GPU into IR for this CPU.
// Usage: retarget IN.bc OUT.bc. The GPU's operations become calls into runtime/.
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

using namespace llvm;

// A CPU has one address space, and none of the GPU's attributes. Shared variables are marked by
// being thread-local, until placeSharedMemory() has seen them.
static std::string flatten(StringRef ir) {
  const std::pair<Regex, StringRef> edits[] = {
      {Regex("^(target |attributes #|\\$|@llvm\\.compiler\\.used).*"), ""},
      {Regex(" (local_)?unnamed_addr"), ""},
      {Regex("^(@.* = [a-z_ ]*)addrspace\\(3\\) "), "\\1thread_local "},
      {Regex(",? addrspace\\([0-9]+\\)"), ""},
      {Regex("addrspacecast"), "bitcast"},
      {Regex(" syncscope\\(\"[^\"]*\"\\)"), ""},
      {Regex(",? comdat(\\([^)]*\\))?( |,|$)"), "\\2"},
      {Regex(" #[0-9]+( |,|$)"), "\\1"},
      {Regex("@llvm\\.amdgcn\\."), "@amdgcn."},
      {Regex("@llvm\\.read_register\\."), "@amdgcn.exec."},
      {Regex("\\(metadata( ![0-9]+)?\\)"), "()"},
      {Regex(" immarg"), ""}};
  std::string out;
  for (StringRef view : split(ir, '\n')) {
    std::string line = view.str();
    for (const auto &[from, to] : edits)
      while (from.match(line))
        line = from.sub(to, line);
    out += line + '\n';
  }
  return out;
}

// Lanes must meet here: they exchange values, or share memory without a barrier.
static bool isMeeting(const Instruction &inst) {
  static const Regex crossLane("^(amdgcn\\.(ds\\.|ballot|icmp|exec|read|wave\\.|s\\.sleep|"
                               "(mov|update)\\.dpp)|__ockl_(wf|activelane))");
  if (const auto *call = dyn_cast<CallInst>(&inst))
    return call->getCalledFunction() && crossLane.match(call->getCalledFunction()->getName());
  return inst.isVolatile() || isa<FenceInst>(inst) || (isa<LoadInst>(inst) && inst.isAtomic());
}

// Numbers the meeting points so that a loop's body comes before all that follows the loop.
// Running the lowest number first then brings diverged lanes together as the GPU does.
static void numberMeetings(Function &fn, int &next) {
  DominatorTree dominators(fn);
  LoopInfo loops(dominators);
  DenseMap<BasicBlock *, int> rank;
  std::vector<std::pair<std::vector<int>, BasicBlock *>> order;
  SmallPtrSet<Instruction *, 8> backEdges;
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&fn)) {
    std::vector<int> key{rank[block] = int(order.size())};
    for (Loop *loop = loops.getLoopFor(block); loop; loop = loop->getParentLoop()) {
      key.insert(key.begin(), rank[loop->getHeader()]);
      SmallVector<BasicBlock *> latches;
      loop->getLoopLatches(latches);
      if (any_of(*block, isMeeting))
        for (BasicBlock *latch : latches)
          backEdges.insert(latch->getTerminator());
    }
    order.emplace_back(key, block);
  }
  sort(order);
  IRBuilder<> ir(fn.getContext());
  auto meet = fn.getParent()->getOrInsertFunction("wave_meet", ir.getVoidTy(), ir.getInt32Ty());
  for (auto &[key, block] : order)
    for (Instruction &inst : *block)
      if (isMeeting(inst) || backEdges.contains(&inst)) {
        ir.SetInsertPoint(&inst);
        ir.CreateCall(meet, ir.getInt32(next++));
      }
}

// The GPU's code generator makes one operation of a product and a sum wherever both allow it.
static void fuseMultiplyAdds(Function &fn) {
  for (Instruction &inst : make_early_inc_range(instructions(fn))) {
    const bool subtracts = inst.getOpcode() == Instruction::FSub;
    if ((!subtracts && inst.getOpcode() != Instruction::FAdd) || !inst.hasAllowContract())
      continue;
    for (const unsigned side : {0, 1}) {
      auto *product = dyn_cast<Instruction>(inst.getOperand(side));
      if (!product || product->getOpcode() != Instruction::FMul || !product->hasAllowContract() ||
          !product->hasOneUse() || product->getParent() != inst.getParent())
        continue;
      IRBuilder<> ir(&inst);
      Value *factor = product->getOperand(0), *addend = inst.getOperand(1 - side);
      if (subtracts) {
        Value *&negated = side == 0 ? addend : factor;
        negated = ir.CreateFNeg(negated);
      }
      inst.replaceAllUsesWith(ir.CreateFMA(factor, product->getOperand(1), addend));
      inst.eraseFromParent();
      break;
    }
  }
}

// Every way to read a mask of lanes becomes wave_ballot(); waits for memory are dropped.
static void lowerCalls(Function &fn) {
  for (Instruction &inst : make_early_inc_range(instructions(fn))) {
    auto *call = dyn_cast<CallInst>(&inst);
    if (!call)
      continue;
    call->setTailCall(false);
    if (call->isInlineAsm() && call->getType()->isVoidTy() &&
        cast<InlineAsm>(call->getCalledOperand())->getAsmString().contains("s_waitcnt")) {
      call->eraseFromParent();
      continue;
    }
    StringRef name = call->getCalledFunction() ? call->getCalledFunction()->getName() : "";
    const bool compares = name.starts_with("amdgcn.icmp");
    if (!compares && !name.starts_with("amdgcn.ballot") && !name.starts_with("amdgcn.exec"))
      continue;
    IRBuilder<> ir(call);
    Value *vote = call->arg_empty() ? ir.getTrue() : call->getArgOperand(0);
    if (compares) {
      auto predicate = cast<ConstantInt>(call->getArgOperand(2))->getZExtValue();
      vote = ir.CreateICmp(CmpInst::Predicate(predicate), vote, call->getArgOperand(1));
    }
    auto ballot =
        fn.getParent()->getOrInsertFunction("wave_ballot", ir.getInt64Ty(), ir.getInt32Ty());
    Value *mask = ir.CreateCall(ballot, ir.CreateZExt(vote, ir.getInt32Ty()));
    call->replaceAllUsesWith(ir.CreateTrunc(mask, call->getType()));
    call->eraseFromParent();
  }
}

// void entry(void **args), which calls the kernel as hipLaunchKernel passes its arguments.
static Function *makeEntry(Function &kernel) {
  IRBuilder<> ir(kernel.getContext());
  auto *entry = Function::Create(FunctionType::get(ir.getVoidTy(), {ir.getPtrTy()}, false),
                                 Function::InternalLinkage, "entry", kernel.getParent());
  ir.SetInsertPoint(BasicBlock::Create(kernel.getContext(), "", entry));
  SmallVector<Value *> args;
  for (Argument &arg : kernel.args()) {
    Value *slot = ir.CreateConstGEP1_32(ir.getPtrTy(), entry->getArg(0), arg.getArgNo());
    Value *address = ir.CreateLoad(ir.getPtrTy(), slot);
    args.push_back(arg.hasByRefAttr() ? address
                                      : ir.CreateAlignedLoad(arg.getType(), address, Align(1)));
    arg.removeAttr(Attribute::ByRef);
  }
  kernel.setCallingConv(CallingConv::C);
  ir.CreateCall(&kernel, args)->setAttributes(kernel.getAttributes());
  ir.CreateRetVoid();
  return entry;
}

// The C name under which libm or runtime/ offers a GPU function.
static std::string hostName(StringRef name) {
  // libm's sincos has another signature.
  if (!name.starts_with("__ocml_sincos") && name.consume_front("__ocml_")) {
    name.consume_front("native_");
    if (name.consume_back("_f32"))
      return name.str() + "f";
    name.consume_back("_f64");
  }
  std::string result = name.str();
  if (name.starts_with("amdgcn."))
    std::replace(result.begin(), result.end(), '.', '_');
  return result;
}

// Gathers shared variables in one section, which the scheduler saves and restores as a whole.
static void placeSharedMemory(Module &module) {
  Constant *dynamic =
      module.getOrInsertGlobal("wave_dynamic_shared", Type::getInt8Ty(module.getContext()));
  for (GlobalVariable &var : module.globals()) {
    if (!var.isThreadLocal())
      continue;
    var.setThreadLocal(false);
    if (var.isDeclaration())
      var.replaceAllUsesWith(dynamic);
    else
      var.setSection("wave_static_shared");
  }
}

// Tells the runtime, at start-up, where this unit's kernels and device variables are.
static void registerSymbols(Module &module, StringRef unit) {
  IRBuilder<> ir(module.getContext());
  std::vector<std::pair<std::string, Constant *>> symbols;
  for (GlobalVariable &var : module.globals())
    if (var.isExternallyInitialized()) {
      var.setConstant(false);
      symbols.emplace_back(var.getName().str(), &var);
    }
  for (Function &fn : module)
    if (fn.getCallingConv() == CallingConv::AMDGPU_KERNEL)
      symbols.emplace_back(fn.getName().str(), makeEntry(fn));
  auto *init = Function::Create(FunctionType::get(ir.getVoidTy(), false), Function::InternalLinkage,
                                "init", module);
  ir.SetInsertPoint(BasicBlock::Create(module.getContext(), "", init));
  auto define = module.getOrInsertFunction("wave_define", ir.getVoidTy(), ir.getPtrTy(),
                                           ir.getPtrTy(), ir.getPtrTy());
  for (auto &[name, address] : symbols)
    ir.CreateCall(define, {ir.CreateGlobalString(unit), ir.CreateGlobalString(name), address});
  ir.CreateRetVoid();
  appendToGlobalCtors(module, init, 0);
}

// Keeps the device's definitions apart from the host's, and binds what it lacks to the CPU's.
static void setLinkage(Module &module) {
  for (GlobalValue &value : module.global_values()) {
    if (value.hasAppendingLinkage())
      continue;
    value.setVisibility(GlobalValue::DefaultVisibility);
    if (!value.isDeclaration())
      value.setLinkage(GlobalValue::InternalLinkage);
    else if (value.getName().starts_with("amdgcn.") || value.getName().starts_with("__ocml_"))
      value.setName("\1" + hostName(value.getName())); // \1: never clashes with a name in the IR
    value.setDSOLocal(!value.isDeclaration());
  }
}

int main(int argc, char **argv) {
  if (argc != 3) {
    errs() << "usage: retarget IN.bc OUT.bc\n";
    return 2;
  }
  ExitOnError must("retarget: ");
  LLVMContext context;
  SMDiagnostic problem;
  auto source = must(errorOrToExpected(MemoryBuffer::getFile(argv[1])));
  // Reading bitcode, unlike text, brings an older LLVM's IR up to date.
  LLVMContext gpuContext;
  std::string text;
  raw_string_ostream(text) << *must(parseBitcodeFile(*source, gpuContext));
  auto module = parseAssemblyString(flatten(text), problem, context);
  if (!module) {
    problem.print("retarget", errs());
    return 1;
  }
  int next = 0;
  for (Function &fn : reverse(*module))
    if (!fn.isDeclaration()) {
      fuseMultiplyAdds(fn);
      numberMeetings(fn, next);
      lowerCalls(fn);
    }
  placeSharedMemory(*module);
  registerSymbols(*module, argv[1]);
  setLinkage(*module);
  std::error_code error;
  raw_fd_ostream out(argv[2], error);
  must(errorCodeToError(error));
  WriteBitcodeToFile(*module, out);
}
