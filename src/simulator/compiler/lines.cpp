// Finds the line of the user's code that an instruction comes from.
#include "simulator/compiler/steps.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Support/Path.h>

using namespace llvm;

namespace hipshift::simulator {
namespace {

/// compile.sh has the compiler write this in place of the project's root.
constexpr StringRef ProjectRoot = "/hipshift-project/";

Site siteIn(const DIScope &scope, unsigned line, unsigned column) {
  SmallString<128> path(scope.getFilename());
  if (sys::path::is_relative(path))
    path.assign({scope.getDirectory(), "/", scope.getFilename()});
  sys::path::remove_dots(path, /*remove_dot_dot=*/true);
  StringRef file = path;
  const bool isInProject =
      file.consume_front(ProjectRoot) && !StringRef(path).contains("/hipshift/");
  return {file.str(), std::max(line, 1U), std::max(column, 1U), isInProject};
}

Real realOf(const Type &type) {
  const Type *scalar = type.getScalarType();
  return scalar->isHalfTy()     ? Real::Half
         : scalar->isBFloatTy() ? Real::BFloat16
         : scalar->isFloatTy()  ? Real::Float
         : scalar->isDoubleTy() ? Real::Double
                                : Real::None;
}

} // namespace

int siteOf(const Function &function) {
  const DISubprogram *definition = function.getSubprogram();
  return addSite(definition ? siteIn(*definition, definition->getLine(), 1) : Site());
}

int siteOf(const Instruction &instruction) {
  Site site;
  StringRef called = calleeName(instruction);
  for (const DILocation *at = instruction.getDebugLoc(); at; at = at->getInlinedAt()) {
    const Site outer = siteIn(*at->getScope(), at->getLine(), at->getColumn());
    if (site.file.empty() || (outer.isInProject && at->getLine()))
      site = outer;
    // Line 0 marks code that the optimiser made from several lines.
    site.isInProject &= at->getLine() != 0;
    if (site.isInProject)
      break;
    called = at->getScope()->getSubprogram()->getName();
  }
  site.callsShuffle = called.contains("shfl") || called.contains("bpermute");
  if (isa<StoreInst, AtomicRMWInst>(instruction))
    site.stores = realOf(*instruction.getOperand(isa<StoreInst>(instruction) ? 0 : 1)->getType());
  return addSite(std::move(site));
}

} // namespace hipshift::simulator
