// Prints findings for a terminal, grouped by cause.
#pragma once

#include "report/outcome.h"

#include <llvm/Support/raw_ostream.h>

namespace hipshift {

/// Unless `everyPlace` is set, this takes about a hundred lines at most, however many there are.
void printFindings(const Outcome &outcome, bool everyPlace, llvm::raw_ostream &out);

/// Whether a finding is left out of the list, since it concerns only old releases.
inline bool isSummedUp(const Finding &finding) {
  return finding.severity == Severity::Note && !finding.onlyBeforeRocm.empty();
}

} // namespace hipshift
