// Clang's AST asks this one thing of the OpenMP code generator. Linking LLVM's own definition
// brings the whole optimiser with it, whose constructors slow down every start.
#include <llvm/Frontend/OpenMP/OMPIRBuilder.h>

/// The answer for the x86-64 with no extensions that every parse is for.
[[gnu::weak]] unsigned llvm::OpenMPIRBuilder::getOpenMPDefaultSimdAlign(const Triple &,
                                                                        const StringMap<bool> &) {
  return 128;
}
