// Parts a module from the GPU, and binds it to the CPU's libraries.
#include "simulator/compiler/steps.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfo.h>

using namespace llvm;

namespace hipshift::simulator {
namespace {

/// The C name under which the C library or runtime/ defines a function of the GPU:
/// llvm.amdgcn.s.barrier is amdgcn_s_barrier, and __ocml_sin_f32 is sinf.
std::string hostName(StringRef name) {
  if (name == "llvm.readcyclecounter")
    return "wave_cycle_counter";
  if (name == "llvm.readsteadycounter")
    return "amdgcn_s_memrealtime";
  if (name.consume_front("llvm.amdgcn."))
    return "amdgcn_" + join(split(name, '.'), "_");
  // The C library's sincos and pown have other signatures.
  if (name.starts_with("__ocml_sincos") || name.starts_with("__ocml_pown") ||
      !name.consume_front("__ocml_"))
    return name.str();
  name.consume_front("native_");
  if (name.consume_back("_f32"))
    return name.str() + "f";
  name.consume_back("_f64");
  return name.str();
}

/// lowerThreads puts code in their place.
bool isLoweredLater(StringRef name) {
  return name.starts_with("amdgcn_workitem_id_") || name.starts_with("amdgcn_workgroup_id_") ||
         is_contained({"wave_meet", "wave_arrive", "amdgcn_endpgm", "amdgcn_ds_bpermute",
                       "amdgcn_mbcnt_lo", "amdgcn_mbcnt_hi", "amdgcn_wavefrontsize",
                       "__ockl_lane_u32"},
                      name);
}

/// Keeps those that say how a value is passed.
AttributeList withoutPromises(AttributeList all, unsigned parameters, LLVMContext &context) {
  const auto kept = [&](AttributeSet set) {
    AttrBuilder builder(context);
    for (const Attribute::AttrKind kind :
         {Attribute::ByVal, Attribute::ByRef, Attribute::StructRet, Attribute::SExt,
          Attribute::ZExt, Attribute::ElementType})
      if (set.hasAttribute(kind))
        builder.addAttribute(set.getAttribute(kind));
    return AttributeSet::get(context, builder);
  };
  SmallVector<AttributeSet> ofParameters;
  for (unsigned n = 0; n < parameters; ++n)
    ofParameters.push_back(kept(all.getParamAttrs(n)));
  return AttributeList::get(context, {}, kept(all.getRetAttrs()), ofParameters);
}

/// LLVM 19 has no one function for this.
template <class... Kinds> void setScope(Instruction &atomic, SyncScope::ID scope) {
  ((isa<Kinds>(atomic) ? cast<Kinds>(atomic).setSyncScopeID(scope) : void()), ...);
}

void removeDetails(Instruction &instruction) {
  // What the steps before this one said of their own code holds.
  instruction.dropUnknownNonDebugMetadata({LLVMContext::MD_prof, LLVMContext::MD_invariant_load});
  instruction.dropPoisonGeneratingFlags();
  if (isa<FPMathOperator>(instruction))
    instruction.copyFastMathFlags(FastMathFlags());
  if (instruction.isAtomic()) {
    SmallVector<StringRef> scopes;
    instruction.getContext().getSyncScopeNames(scopes);
    const StringRef scope = scopes[*getAtomicSyncScopeID(&instruction)];
    const bool isForOneCore = isa<FenceInst>(instruction) &&
                              (scope.starts_with("workgroup") || scope.starts_with("wavefront"));
    setScope<LoadInst, StoreInst, FenceInst, AtomicRMWInst, AtomicCmpXchgInst>(
        instruction, isForOneCore ? SyncScope::SingleThread : SyncScope::System);
  } else if (auto *load = dyn_cast<LoadInst>(&instruction)) { // The GPU takes any address.
    load->setAlignment(Align(1));
  } else if (auto *store = dyn_cast<StoreInst>(&instruction)) {
    store->setAlignment(Align(1));
  } else if (auto *call = dyn_cast<CallInst>(&instruction)) {
    call->setTailCall(false);
    call->setAttributes(
        withoutPromises(call->getAttributes(), call->arg_size(), call->getContext()));
    if (is_contained({Intrinsic::assume, Intrinsic::experimental_noalias_scope_decl},
                     call->getIntrinsicID()))
      call->eraseFromParent();
  }
}

} // namespace

void bindToRuntime(Module &module, function_ref<bool(StringRef)> runtimeHas) {
  for (Instruction *instruction : allInstructions(module)) {
    const StringRef name = calleeName(*instruction);
    const std::string onHost = hostName(name);
    if (name.empty() || name.starts_with(OwnPrefix) || StringRef(onHost).starts_with("llvm."))
      continue;
    auto &call = cast<CallInst>(*instruction);
    const bool isOfGpu = name != onHost || name.starts_with("__o") || name.starts_with("wave_");
    if (isOfGpu && (isLoweredLater(onHost) || runtimeHas(onHost)))
      call.setCalledFunction(module.getOrInsertFunction(onHost, call.getFunctionType()));
    else
      replaceByFault(call, isOfGpu ? name.str() : "'" + demangle(name) + "' of another library");
  }
}

void removeGpuDetails(Module &module) {
  StripDebugInfo(module);
  for (Instruction *instruction : allInstructions(module))
    removeDetails(*instruction);
  for (Function &function : module)
    if (!function.isIntrinsic()) {
      function.setAttributes(
          withoutPromises(function.getAttributes(), function.arg_size(), module.getContext()));
      function.setDoesNotThrow();
    }
}

} // namespace hipshift::simulator
