// Reduces the GPU's inline assembly and its lane operations to what runtime/ defines.
#include "simulator/compiler/steps.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/Support/Regex.h>

using namespace llvm;

namespace hipshift::simulator {
namespace {

// The instructions of an asm statement, without the waits for memory, which a CPU does not need.
std::string withoutWaits(StringRef assembly) {
  SmallVector<StringRef> kept;
  for (const StringRef line : split(assembly, '\n'))
    if (!line.trim().empty() && !line.trim().starts_with("s_waitcnt"))
      kept.push_back(line.trim());
  return join(kept, "; ");
}

// rocPRIM's 128-bit atomic loads and stores look like "global_load_dwordx4 $0, $1 off sc1".
void lowerStatement(CallInst &call) {
  static const Regex wideLoad("^((flat|global)_load_(dwordx4|b128)|ds_read_b128) \\$0, \\$1[^;]*$");
  static const Regex wideStore(
      "^((flat|global)_store_(dwordx4|b128)|ds_write_b128) \\$0, \\$1[^;]*$");
  const std::string text = withoutWaits(cast<InlineAsm>(call.getCalledOperand())->getAsmString());
  IRBuilder<> ir(&call);
  if (text.empty() && call.getType()->isVoidTy()) {
    call.eraseFromParent();
  } else if (text.empty() && call.arg_size() == 1 &&
             call.getArgOperand(0)->getType() == call.getType()) {
    replace(call, call.getArgOperand(0)); // asm("" : "+v"(x)) only hides x from the optimiser
  } else if (wideLoad.match(text)) {
    replace(call, ir.CreateLoad(call.getType(), call.getArgOperand(0), /*isVolatile=*/true));
  } else if (wideStore.match(text)) {
    ir.CreateStore(call.getArgOperand(1), call.getArgOperand(0), /*isVolatile=*/true);
    call.eraseFromParent();
  } else {
    replaceByFault(call, "the assembly \"" + text + "\"");
  }
}

void lowerToBallot(CallInst &call, Value *vote) {
  IRBuilder<> ir(&call);
  Value *mask =
      callRuntime(ir, ir.getInt64Ty(), "wave_ballot", ir.CreateZExt(vote, ir.getInt32Ty()));
  replace(call, ir.CreateTrunc(mask, call.getType()));
}

// A lane move takes values of any type, and the GPU moves them 32 bits at a time. The call's first
// `valueCount` arguments are such values, and the others say which lanes to read.
void lowerToWords(CallInst &call, StringRef function, unsigned valueCount) {
  IRBuilder<> ir(&call);
  const unsigned bits = call.getDataLayout().getTypeSizeInBits(call.getType());
  Type *exact = ir.getIntNTy(bits), *padded = ir.getIntNTy(alignTo(bits, 32));
  Value *result = ConstantInt::get(padded, 0);
  for (unsigned shift = 0; shift < bits; shift += 32) {
    SmallVector<Value *> words;
    for (Value *argument : call.args()) {
      if (words.size() < valueCount)
        argument = ir.CreateLShr(ir.CreateBitOrPointerCast(argument, exact), shift);
      words.push_back(ir.CreateZExtOrTrunc(argument, ir.getInt32Ty()));
    }
    Value *moved = ir.CreateZExt(callRuntime(ir, ir.getInt32Ty(), function, words), padded);
    result = ir.CreateOr(result, ir.CreateShl(moved, shift));
  }
  replace(call, ir.CreateBitOrPointerCast(ir.CreateTrunc(result, exact), call.getType()));
}

// Hands a matrix instruction's operands to runtime/matrix.cpp in memory, whatever their types are.
void lowerMatrixOperation(CallInst &call, StringRef name) {
  IRBuilder<> entry(&*call.getFunction()->getEntryBlock().getFirstInsertionPt()), ir(&call);
  SmallVector<Value *> arguments{ir.CreateGlobalString(name)};
  for (unsigned n = 0; n < 3; ++n) {
    Value *place = entry.CreateAlloca(call.getArgOperand(n)->getType());
    ir.CreateStore(call.getArgOperand(n), place);
    arguments.push_back(ir.CreateAddrSpaceCast(place, ir.getPtrTy()));
  }
  // MFMA has three more, which say what is shared between lanes.
  for (unsigned n = 3; n < 6; ++n)
    arguments.push_back(name.starts_with("mfma") && n < call.arg_size()
                            ? ir.CreateZExtOrTrunc(call.getArgOperand(n), ir.getInt32Ty())
                            : ir.getInt32(0));
  callRuntime(ir, ir.getVoidTy(), "wave_multiply_matrices", arguments);
  replace(call, ir.CreateLoad(call.getType(), arguments[3]));
}

void lowerLaneOperation(CallInst &call, StringRef name) {
  IRBuilder<> ir(&call);
  // The name ends in the operand's type, as in llvm.amdgcn.readlane.i64.
  StringRef operation = name.rsplit('.').first;
  if (operation == "llvm.read_register") // older releases read the mask of active lanes this way
    return lowerToBallot(call, ir.getTrue());
  if (!operation.consume_front("llvm.amdgcn."))
    return;
  if (operation.starts_with("mfma.") || operation.starts_with("wmma."))
    return lowerMatrixOperation(call, name.substr(StringRef("llvm.amdgcn.").size()));
  if (operation == "ballot")
    return lowerToBallot(call, call.getArgOperand(0));
  if (operation.starts_with("icmp.")) {
    const auto test = CmpInst::Predicate(cast<ConstantInt>(call.getArgOperand(2))->getZExtValue());
    return lowerToBallot(call, ir.CreateICmp(test, call.getArgOperand(0), call.getArgOperand(1)));
  }
  const std::string function = "wave_" + join(split(operation, '.'), "_");
  if (is_contained({"readlane", "readfirstlane", "mov.dpp"}, operation))
    lowerToWords(call, function, 1);
  else if (is_contained({"update.dpp", "permlane16", "permlanex16"}, operation))
    lowerToWords(call, function, 2);
}

} // namespace

void lowerAssembly(Module &module) {
  for (Instruction *instruction : allInstructions(module))
    if (auto *call = dyn_cast<CallInst>(instruction); call && call->isInlineAsm())
      lowerStatement(*call);
}

void lowerLaneOperations(Module &module) {
  for (Instruction *instruction : allInstructions(module))
    if (auto *call = dyn_cast<CallInst>(instruction))
      lowerLaneOperation(*call, calleeName(*call));
}

} // namespace hipshift::simulator
