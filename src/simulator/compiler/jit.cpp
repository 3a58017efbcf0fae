#include "simulator/compiler/jit.h"

#include <llvm-c/Core.h>
#include <llvm-c/Error.h>
#include <llvm-c/Target.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/ExecutionEngine/Orc/CompileUtils.h>
#include <llvm/ExecutionEngine/Orc/ExecutionUtils.h>
#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/IR/Verifier.h>

#include <dlfcn.h>

namespace hipshift::simulator {
namespace {

namespace orc = llvm::orc;

/// The GPU's compiler has optimised the code. These tidy up what the simulator has added.
constexpr const char *Passes =
    "function(sroa,early-cse,instcombine<no-verify-fixpoint>,simplifycfg,"
    "loop-mssa(licm),early-cse),globaldce";

const char *pathOfRuntime() {
  Dl_info place{};
  dladdr(reinterpret_cast<void *>(&runtimeHas), &place);
  return place.dli_fname;
}

/// Newer CPUs would round to bfloat16 in their own way, so none of their features is used.
orc::JITTargetMachineBuilder describeCpu() {
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86Target();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86AsmPrinter();
  LLVMInitializeX86AsmParser();
  orc::JITTargetMachineBuilder cpu(llvm::Triple("x86_64-unknown-linux-gnu"));
  cpu.setCPU(__builtin_cpu_supports("avx2") ? "x86-64-v3" : "x86-64-v2");
  cpu.setRelocationModel(llvm::Reloc::PIC_);
  cpu.setCodeModel(llvm::CodeModel::Small);
  cpu.getOptions().AllowFPOpFusion = llvm::FPOpFusion::Standard;
  return cpu;
}

struct Jit {
  orc::JITTargetMachineBuilder description = describeCpu();
  std::unique_ptr<llvm::TargetMachine> cpu = cantFail(description.createTargetMachine());
  llvm::DataLayout layout = cpu->createDataLayout();
  std::unique_ptr<orc::LLJIT> linker = cantFail(orc::LLJITBuilder()
                                                    .setJITTargetMachineBuilder(description)
                                                    .setPlatformSetUp(orc::setUpInactivePlatform)
                                                    .setLinkProcessSymbolsByDefault(false)
                                                    .create());
  unsigned libraries = 0;
};

Jit &jit() {
  static auto *const one = new Jit;
  return *one;
}

Error runPasses(llvm::Module &module, const char *passes, llvm::TargetMachine *machine) {
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMErrorRef error = LLVMRunPasses(wrap(&module), passes,
                                     reinterpret_cast<LLVMTargetMachineRef>(machine), options);
  LLVMDisposePassBuilderOptions(options);
  return llvm::unwrap(error);
}

} // namespace

const llvm::DataLayout &cpuLayout() { return jit().layout; }

bool runtimeHas(StringRef name) {
  static void *const runtime = dlopen(pathOfRuntime(), RTLD_NOW);
  return dlsym(runtime, name.str().c_str()) != nullptr;
}

void layOutSharedMemoryAsAmd(llvm::Module &module) {
  static llvm::TargetMachine *const gpu = [] {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTarget();
    LLVMInitializeAMDGPUTargetMC();
    return reinterpret_cast<llvm::TargetMachine *>(
        LLVMCreateTargetMachine(LLVMGetTargetFromName("amdgcn"), "amdgcn-amd-amdhsa", "", "",
                                LLVMCodeGenLevelDefault, LLVMRelocDefault, LLVMCodeModelDefault));
  }();
  cantFail(runPasses(module, "amdgpu-lower-module-lds", gpu));
}

Library::Library()
    : symbols(&cantFail(jit().linker->createJITDylib(std::to_string(jit().libraries++)))) {
  symbols->addGenerator(cantFail(orc::DynamicLibrarySearchGenerator::Load(pathOfRuntime(), 0)));
}

Error Library::add(llvm::Module &module) {
  LLVMSetTarget(wrap(&module), jit().cpu->getTargetTriple().str().c_str());
  std::string complaints;
  if (llvm::raw_string_ostream stream(complaints); llvm::verifyModule(module, &stream))
    return failure(complaints);
  if (Error error = runPasses(module, Passes, jit().cpu.get()))
    return error;
  auto object = orc::SimpleCompiler(*jit().cpu)(module);
  return object ? jit().linker->addObjectFile(*symbols, std::move(*object)) : object.takeError();
}

Expected<void *> Library::find(StringRef name) {
  Expected<orc::ExecutorAddr> address = jit().linker->lookup(*symbols, name);
  if (!address)
    return address.takeError();
  return address->toPtr<void *>();
}

} // namespace hipshift::simulator
