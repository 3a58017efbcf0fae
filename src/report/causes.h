// Groups findings by their cause, so that a missing library is one entry and not one for each call.
#pragma once

#include "report/outcome.h"

namespace hipshift {

/// Findings that one decision mends: they have the same id, severity and advice.
struct Cause {
  std::vector<const Finding *> places; ///< In the order of files and lines.
  std::set<std::string> units;         ///< It blocks these.

  const Finding &first() const { return *places.front(); }
  /// Picks places that differ, in their message or else in their file, and keeps their order.
  std::vector<const Finding *> examples(size_t most) const;
  /// Gives "896 places in 20 files".
  std::string extent() const;
};

/// The worst comes first: by severity, then by the units that it blocks, then by its places.
std::vector<Cause> causesOf(ArrayRef<Finding> findings, const Outcome &outcome);

} // namespace hipshift
