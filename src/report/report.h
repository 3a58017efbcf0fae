// Prints an outcome, for people or for programs.
#pragma once

#include "report/outcome.h"

#include <llvm/Support/raw_ostream.h>

namespace hipshift {

/// Each finding with its line of source, then a summary that says what to do next.
void printText(const Outcome &outcome, llvm::raw_ostream &out);

void printJson(const Outcome &outcome, llvm::raw_ostream &out);

/// SARIF 2.1.0.
void printSarif(const Outcome &outcome, ArrayRef<const FindingKind *> kinds,
                llvm::raw_ostream &out);

} // namespace hipshift
