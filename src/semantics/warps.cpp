// How many lanes the code expects a warp to have.
#include "semantics/semantics.h"

namespace hipshift {

bool isUsedAsWidth(const RocmWidth &width, const Index &index) {
  return width.isHardwareWidth || index.traitsAnywhere(width.name).value_or(0) & TraitLaneCount;
}

const RocmWidth *Semantics::rocmWidth() {
  if (width)
    return *width;
  const RocmWidth *found = nullptr;
  for (const RocmWidth *each : visible.rocmWidths())
    if (isUsedAsWidth(*each, index) && (!found || (each->isCertain && !found->isCertain)))
      found = each;
  return *(width = found);
}

bool Semantics::seesAskForWaves() const {
  return llvm::any_of(options.hipify.filesAskingForWaves,
                      [&](FileId id) { return std::ranges::binary_search(visible.files(), id); });
}

bool Semantics::hasNativeWarps() {
  return options.warp == Warp::Native || options.plain || seesAskForWaves() ||
         (rocmWidth() && rocmWidth()->isCertain);
}

} // namespace hipshift
