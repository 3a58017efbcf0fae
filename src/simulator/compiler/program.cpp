#include "simulator/compiler/program.h"

#include "simulator/compiler/steps.h"
#include "simulator/runtime/memory.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace hipshift::simulator {
namespace {

/// With this set, the lanes of a wave take each access to memory that others can see together, as
/// the hardware does. That is slow, and only a program with a race can tell.
bool isLockstepAsked() { return getenv("HIPSHIFT_LOCKSTEP") != nullptr; }

bool isKernel(const Function &function) {
  return function.getCallingConv() == CallingConv::AMDGPU_KERNEL;
}

bool isShared(const GlobalValue &value) { return value.getAddressSpace() == SharedSpace; }

void addMentioned(Value *value, Reach &reach) {
  if (auto *global = dyn_cast<GlobalValue>(value))
    reach.insert(global);
  else if (auto *constant = dyn_cast<Constant>(value))
    for (Value *part : constant->operands())
      addMentioned(part, reach);
}

/// Gives all that `roots` may use, and they.
Reach reachOf(ArrayRef<Function *> roots, ArrayRef<std::string> callable) {
  Reach reach(roots.begin(), roots.end());
  for (size_t n = 0; n < reach.size(); ++n) {
    auto *function = dyn_cast<Function>(reach[n]);
    if (!function)
      continue;
    for (Instruction &instruction : instructions(*function)) {
      for (Value *operand : instruction.operands())
        addMentioned(operand, reach);
      if (auto *call = dyn_cast<CallInst>(&instruction); call && call->isIndirectCall())
        for (const std::string &name : callable)
          reach.insert(function->getParent()->getFunction(name));
    }
  }
  return reach;
}

/// Copies what `isWanted`, and declares what that uses of the rest.
std::unique_ptr<Module> extract(const Module &module, const Reach &reach,
                                function_ref<bool(const GlobalValue *)> isWanted) {
  ValueToValueMapTy copies;
  std::unique_ptr<Module> part = CloneModule(module, copies, isWanted);
  for (const GlobalValue &original : module.global_values())
    if (auto *copy = cast<GlobalValue>(copies[&original]);
        copy->isDeclaration() && copy->use_empty() &&
        !reach.contains(const_cast<GlobalValue *>(&original)))
      copy->eraseFromParent();
  return part;
}

/// Appends the module's static shared variables.
void placeShared(const Module &module, SharedLayout &layout) {
  size_t end = 0;
  for (const auto &entry : layout)
    end = std::max(end, entry.second.offset + entry.second.size);
  for (const GlobalVariable &variable : module.globals())
    if (isShared(variable) && !variable.isDeclaration() && !layout.contains(variable.getName())) {
      const Slice place{alignTo(memory::afterGap(end), variable.getAlign().valueOrOne()),
                        module.getDataLayout().getTypeAllocSize(variable.getValueType())};
      layout[variable.getName()] = place;
      end = place.offset + place.size;
    }
}

/// The first number of an attribute such as "amdgpu-flat-work-group-size"="1,256", or the second.
unsigned numberIn(const Function &kernel, StringRef attribute, bool second, unsigned otherwise) {
  const auto numbers = kernel.getFnAttribute(attribute).getValueAsString().split(',');
  unsigned number = 0;
  return to_integer(second ? numbers.second : numbers.first, number) ? number : otherwise;
}

/// AMD puts dynamic shared memory right after the static, aligned only as it was declared.
size_t startOfDynamicShared(const Module &part, StringRef kernel) {
  if (none_of(part.globals(), [](auto &each) { return isShared(each) && !each.isDeclaration(); }))
    return 0;
  Align alignment;
  for (const GlobalVariable &variable : part.globals())
    if (isShared(variable) && variable.isDeclaration())
      alignment = std::max(alignment, variable.getAlign().valueOrOne());
  const std::unique_ptr<Module> laidOut = CloneModule(part);
  layOutSharedMemoryAsAmd(*laidOut);
  return alignTo(numberIn(*laidOut->getFunction(kernel), "amdgpu-lds-size", false, 0), alignment);
}

/// The steps that a kernel has in common with the functions whose addresses are taken.
void retarget(Module &part, ArrayRef<std::string> callable, bool meets, Program::Form form) {
  const bool isWatched = form == Program::Form::Watched;
  part.setDataLayout(cpuLayout());
  for (Instruction *instruction : allInstructions(part))
    instruction->dropUnknownNonDebugMetadata();
  matchArithmetic(part);
  if (meets)
    markMeetings(part, isWatched || isLockstepAsked());
  if (isWatched)
    watch(part);
  addChecks(part, callable);
  lowerLaneOperations(part);
  bindToRuntime(part, runtimeHas);
  removeGpuDetails(part);
}

} // namespace

Expected<std::unique_ptr<Module>> readUnits(ArrayRef<Unit> units, LLVMContext &context) {
  std::unique_ptr<Module> linked;
  for (const Unit &unit : units) {
    Expected<std::unique_ptr<Module>> module = parseBitcodeFile({unit.ir, "unit"}, context);
    if (!module)
      return failure("the simulator's LLVM " LLVM_VERSION_STRING
                     " can't read what ROCm's compiler wrote: " +
                     toString(module.takeError()));
    if (!linked)
      linked = std::move(*module);
    else if (Linker::linkModules(*linked, std::move(*module)))
      return failure("the relocatable device code can't be linked");
  }
  return linked;
}

std::vector<Slice> parametersOf(const Function &kernel) {
  const DataLayout &layout = kernel.getDataLayout();
  std::vector<Slice> places;
  size_t end = 0;
  for (const Argument &parameter : kernel.args()) {
    Type *type = parameter.hasByRefAttr() ? parameter.getParamByRefType() : parameter.getType();
    const MaybeAlign declared = parameter.hasByRefAttr() ? parameter.getParamAlign() : MaybeAlign();
    places.push_back({alignTo(end, declared.value_or(layout.getABITypeAlign(type))),
                      layout.getTypeAllocSize(type)});
    end = places.back().offset + places.back().size;
  }
  return places;
}

std::string shownName(StringRef mangled) {
  ItaniumPartialDemangler parts;
  const std::string name = mangled.split('.').first.str();
  if (parts.partialDemangle(name.c_str()) || !parts.isFunction())
    return demangle(name);
  const std::unique_ptr<char, void (*)(void *)> text(parts.getFunctionName(nullptr, nullptr), free);
  return text.get();
}

Program::Program() : context(std::make_unique<LLVMContext>()) {}
Program::~Program() = default;

Expected<std::unique_ptr<Program>> Program::load(ArrayRef<Unit> units) {
  std::unique_ptr<Program> program(new Program);
  if (Error error = readUnits(units, *program->context).moveInto(program->module))
    return error;
  program->prepare();
  if (Error error = program->compileData())
    return error;
  return program;
}

/// Makes the module one from which parts can be copied, and linked with each other again.
void Program::prepare() {
  stripNonLineTableDebugInfo(*module);
  lowerAssembly(*module);
  orderSharedAccesses(*module);
  for (GlobalVariable &variable : make_early_inc_range(module->globals()))
    if (variable.hasAppendingLinkage())
      variable.eraseFromParent();
  for (GlobalAlias &alias : make_early_inc_range(module->aliases())) {
    alias.replaceAllUsesWith(alias.getAliasee());
    alias.eraseFromParent();
  }
  for (GlobalObject &object : module->global_objects()) {
    object.removeDeadConstantUsers();
    object.setComdat(nullptr);
    if (object.isDeclaration())
      continue;
    object.setName(OwnPrefix + object.getName().str());
    object.setLinkage(GlobalValue::ExternalLinkage);
    object.setVisibility(GlobalValue::DefaultVisibility);
    object.setDSOLocal(false);
    if (auto *function = dyn_cast<Function>(&object)) {
      if (!isKernel(*function) && function->hasAddressTaken())
        callable.push_back(function->getName().str());
    } else if (auto &variable = cast<GlobalVariable>(object); !isShared(variable)) {
      variable.setConstant(variable.isConstant() && !variable.isExternallyInitialized());
      variable.setAlignment(
          std::max(variable.getAlign().valueOrOne(), Align(memory::GranuleBytes)));
    }
  }
}

Error Program::compileData() {
  SmallVector<Function *> roots;
  for (const std::string &name : callable)
    roots.push_back(module->getFunction(name));
  const Reach reach = reachOf(roots, callable);
  const auto part = extract(*module, reach, [&](const GlobalValue *value) {
    return reach.contains(const_cast<GlobalValue *>(value)) ||
           (isa<GlobalVariable>(value) && !isShared(*value));
  });
  placeShared(*part, sharedOfCallable);
  retarget(*part, callable, /*meets=*/true, Form::Fast);
  lowerThreads(*part, {}, sharedOfCallable);
  if (Error error = library.add(*part))
    return error;
  for (const GlobalVariable &variable : module->globals()) {
    if (isShared(variable) || variable.isDeclaration())
      continue;
    Expected<void *> address = library.find(variable.getName());
    if (!address)
      return address.takeError();
    const StringRef name = variable.getName().drop_front(OwnPrefix.size());
    const MutableArrayRef bytes(static_cast<char *>(*address),
                                cpuLayout().getTypeAllocSize(variable.getValueType()));
    variables[name] = bytes;
    memory::adopt({bytes.data(), bytes.size(), 0, "the variable '" + shownName(name) + "'"});
  }
  return Error::success();
}

Expected<const Kernel *> Program::kernel(StringRef name, Form form) {
  const std::pair key(name.str(), form);
  if (!kernels.contains(key)) {
    Function *original = module->getFunction((OwnPrefix + name).str());
    if (!original || !isKernel(*original))
      return nullptr;
    Expected<Kernel> compiled = compile(*original, form);
    if (!compiled)
      return failure("the simulator can't compile '" + shownName(name) +
                     "': " + toString(compiled.takeError()));
    kernels[key] = std::move(*compiled);
  }
  return &kernels[key];
}

Expected<Kernel> Program::compile(Function &original, Form form) {
  const Reach reach = reachOf(&original, callable);
  Kernel kernel{.shownName = shownName(original.getName().drop_front(OwnPrefix.size())),
                .site = siteOf(original),
                .traits = traitsOf(reach, form == Form::Watched || isLockstepAsked()),
                .parameters = parametersOf(original),
                .maxThreads =
                    numberIn(original, "amdgpu-flat-work-group-size", true, MaxBlockThreads)};
  const auto part = extract(*module, reach, [&](const GlobalValue *value) {
    return reach.contains(const_cast<GlobalValue *>(value)) &&
           (isa<Function>(value) ? !is_contained(callable, value->getName()) : isShared(*value));
  });
  kernel.staticSharedBytes = startOfDynamicShared(*part, original.getName());
  SharedLayout shared = sharedOfCallable;
  placeShared(*part, shared);
  for (const auto &entry : shared)
    kernel.sharedVariables.push_back(entry.second);
  std::ranges::sort(kernel.sharedVariables, {}, &Slice::offset);
  if (!shared.empty() &&
      kernel.sharedVariables.back().offset > SharedAreaBytes - 3 * MaxSharedBytes / 2)
    return failure("it has too many shared variables");

  retarget(*part, callable, kernel.traits.meets, form);
  for (Function &function : *part)
    if (!function.isDeclaration())
      function.setLinkage(GlobalValue::InternalLinkage);
  const Entry entry = makeEntry(*part->getFunction(original.getName()), kernel);
  const std::string name = "entry" + std::to_string(kernel.site);
  entry.function->setName(name);
  entry.function->setDoesNotThrow();
  lowerThreads(*part, entry, shared);
  if (Error error = library.add(*part))
    return error;
  Expected<void *> address = library.find(name);
  if (!address)
    return address.takeError();
  kernel.entry = reinterpret_cast<void (*)(Thread *)>(*address);
  return kernel;
}

} // namespace hipshift::simulator
