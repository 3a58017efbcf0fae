// The device code of one unit, or of several relocatable ones. Each kernel is compiled for the CPU
// when it is first wanted.
#pragma once

#include "simulator/compiler/jit.h"
#include "simulator/compiler/unit.h"
#include "simulator/runtime/launch.h"

#include <llvm/ADT/StringMap.h>

#include <map>

namespace llvm {
class Function;
class LLVMContext;
} // namespace llvm

namespace hipshift::simulator {

/// Links the units' IR, with all its debug information.
Expected<std::unique_ptr<llvm::Module>> readUnits(ArrayRef<Unit> units, llvm::LLVMContext &context);

/// Gives the size and the place of each of a kernel's arguments.
std::vector<Slice> parametersOf(const llvm::Function &kernel);

/// For example "reduce<float>", for "_Z6reduceIfEvPT_".
std::string shownName(StringRef mangled);

class Program {
public:
  static Expected<std::unique_ptr<Program>> load(ArrayRef<Unit> units);
  ~Program();

  enum class Form : uint8_t {
    Fast,
    /// The lanes of a wave take each access to memory together, and an Experiment can act.
    Watched
  };
  Expected<const Kernel *> kernel(StringRef name, Form form = Form::Fast);

  /// A managed variable is a pointer here, and has a second one, whose name ends in this.
  static constexpr StringRef ManagedEnding = ".managed";
  /// It is empty if there is no such device variable.
  llvm::MutableArrayRef<char> variable(StringRef name) const { return variables.lookup(name); }

private:
  Program();
  void prepare();
  Error compileData();
  Expected<Kernel> compile(llvm::Function &original, Form form);

  std::unique_ptr<llvm::LLVMContext> context;
  std::unique_ptr<llvm::Module> module;
  /// The functions whose addresses are taken. They are compiled with the variables, once.
  std::vector<std::string> callable;
  llvm::StringMap<Slice> sharedOfCallable;
  Library library;
  llvm::StringMap<llvm::MutableArrayRef<char>> variables;
  std::map<std::pair<std::string, Form>, Kernel> kernels;
};

} // namespace hipshift::simulator
