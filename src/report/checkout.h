// A code host finds a line only by a path from the top of the checkout, wherever hipshift was run.
#pragma once

#include "core/llvm.h"

namespace hipshift {

class Checkout {
public:
  /// The top is GitHub's workspace, or else that of the git repository which holds the current
  /// folder.
  Checkout();

  /// A file outside the checkout keeps its path.
  std::string pathOf(StringRef file) const;

private:
  std::string top;
};

} // namespace hipshift
