// The file of a baseline: JSON, with one entry on each line, so that branches merge.
#pragma once

#include "core/finding.h"

namespace hipshift {

/// A finding with no line number. A unit that fails is an entry too, with the id of NewFailure.
struct BaselineEntry {
  std::string file; ///< From the baseline's folder.
  std::string id, message, code;
  /// These two are empty in a baseline that an earlier release wrote. `near` has a hash of the line
  /// before and one of the line after, which tell an edited line from one in another place.
  std::string severity, near;
  bool isHidden = false; ///< See Outcome::hidden.

  auto operator<=>(const BaselineEntry &) const = default;
};

struct Baseline {
  std::vector<BaselineEntry> entries;
  /// It was made by a run that looked for hidden errors.
  bool listsHidden = false;
};

Expected<Baseline> readBaseline(StringRef path);
Error writeBaseline(StringRef path, Baseline baseline);

} // namespace hipshift
