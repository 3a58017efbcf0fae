// The steps that turn the LLVM IR of an AMD GPU into IR for this CPU, in the order that they run.
#pragma once

#include "simulator/runtime/launch.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

namespace hipshift::simulator {

/// Replaces the inline assembly of HIP's and rocPRIM's headers with plain IR.
void lowerAssembly(llvm::Module &module);

/// Makes the lanes of a wave meet wherever one may read in shared memory what another writes.
void orderSharedAccesses(llvm::Module &module);

/// Functions, and the variables that they use.
using Reach = llvm::SetVector<llvm::GlobalValue *>;
/// With `lockstep`, each access to memory that other lanes can see counts as a meeting.
Traits traitsOf(const Reach &reach, bool lockstep);

/// Makes conversions, shifts, divisions and multiply-adds give the GPU's results on a CPU.
void matchArithmetic(llvm::Module &module);

/// Marks the places where the lanes of a wave wait for each other.
void markMeetings(llvm::Module &module, bool lockstep);
bool isMeeting(const llvm::Instruction &instruction, bool lockstep);

/// Lets an Experiment see each store, and disturb each operation on real numbers.
void watch(llvm::Module &module);

/// Checks accesses to memory and calls through pointers, and turns traps into faults. `callable`
/// names the functions that a pointer may lead to.
void addChecks(llvm::Module &module, llvm::ArrayRef<std::string> callable);

/// Turns the many forms of ballots and lane moves into the few that runtime/ defines.
void lowerLaneOperations(llvm::Module &module);

/// Binds what the module lacks to the runtime or the C library, or else to a fault.
void bindToRuntime(llvm::Module &module, llvm::function_ref<bool(llvm::StringRef)> runtimeHas);

/// Drops what only the GPU's back end understands, and what need not hold on a CPU.
void removeGpuDetails(llvm::Module &module);

/// A function that becomes Kernel::entry, and its thread's index.
struct Entry {
  llvm::Function *function = nullptr;
  std::array<llvm::Value *, 3> index{};
};
Entry makeEntry(llvm::Function &function, const Kernel &kernel);

/// Where each shared variable lies in a block's area, by its name.
using SharedLayout = llvm::StringMap<Slice>;
/// Turns indices, shared variables, waits and the commonest lane operations into plain code.
void lowerThreads(llvm::Module &module, const Entry &entry, const SharedLayout &shared);

/// What a program's own functions and variables are called, so that none clashes with the CPU's.
inline constexpr llvm::StringRef OwnPrefix = "gpu.";

/// One read or write. Its size is in bytes.
struct Access {
  llvm::Instruction *instruction;
  llvm::Value *pointer, *size;
  bool isWrite;
};
llvm::SmallVector<Access, 2> accessesOf(llvm::Instruction &instruction);

/// Adds a site for the line of an instruction, or of a function, and gives its number.
int siteOf(const llvm::Instruction &instruction);
int siteOf(const llvm::Function &function);

/// Calls a function of runtime/. The arguments give its parameter types.
inline llvm::CallInst *callRuntime(llvm::IRBuilder<> &ir, llvm::Type *result, llvm::StringRef name,
                                   llvm::ArrayRef<llvm::Value *> arguments) {
  llvm::SmallVector<llvm::Type *> types;
  for (const llvm::Value *argument : arguments)
    types.push_back(argument->getType());
  llvm::Module *module = ir.GetInsertBlock()->getModule();
  return ir.CreateCall(
      module->getOrInsertFunction(name, llvm::FunctionType::get(result, types, false)), arguments);
}

/// A list that stays valid while instructions are added and replaced.
inline std::vector<llvm::Instruction *> allInstructions(llvm::Module &module) {
  std::vector<llvm::Instruction *> all;
  for (llvm::Function &function : module)
    for (llvm::Instruction &instruction : instructions(function))
      all.push_back(&instruction);
  return all;
}

inline void replace(llvm::Instruction &old, llvm::Value *replacement) {
  old.replaceAllUsesWith(replacement);
  old.eraseFromParent();
}

/// Puts a fault that ends the launch in the place of a call.
void replaceByFault(llvm::Instruction &call, const llvm::Twine &what);

/// Gives the place for code that runs only if `condition` holds, which it seldom does.
llvm::Instruction *ifSeldom(llvm::Value *condition, llvm::Instruction &before);

/// Loads what does not change while a block runs.
llvm::Value *loadFixed(llvm::IRBuilder<> &ir, llvm::Type *type, llvm::Value *base, size_t offset);

/// The name is empty unless the instruction is a direct call.
inline llvm::StringRef calleeName(const llvm::Instruction &instruction) {
  const auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  return call && call->getCalledFunction() ? call->getCalledFunction()->getName() : "";
}

/// The GPU's address spaces.
enum Space : unsigned { SharedSpace = 3, ConstantSpace = 4, PrivateSpace = 5 };

} // namespace hipshift::simulator
