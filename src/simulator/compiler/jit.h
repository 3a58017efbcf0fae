// Turns IR for this CPU into code in this process.
#pragma once

#include "core/llvm.h"

namespace llvm {
class DataLayout;
class Module;
namespace orc {
class JITDylib;
}
} // namespace llvm

namespace hipshift::simulator {

const llvm::DataLayout &cpuLayout();

/// Tells whether runtime/, or a library that it uses, defines a function.
bool runtimeHas(StringRef name);

/// Runs the step of AMD's back end that lays out shared memory. It changes the module.
void layOutSharedMemoryAsAmd(llvm::Module &module);

/// Modules that see each other's symbols. Their code stays until the process ends.
class Library {
public:
  Library();
  /// Optimises the module, which is then of no more use.
  Error add(llvm::Module &module);
  Expected<void *> find(StringRef name);

private:
  llvm::orc::JITDylib *symbols;
};

} // namespace hipshift::simulator
