// Prints an outcome, for people or for programs.
#pragma once

#include "report/outcome.h"

#include <llvm/Support/raw_ostream.h>

namespace hipshift {

/// Prints the findings by cause, then a summary that says what to do next. Without `everyPlace`, a
/// cause shows only its first few places.
void printText(const Outcome &outcome, bool everyPlace, llvm::raw_ostream &out);

/// Prints how a scan's findings leave the units, and the command that ports them.
void printPlan(const Outcome &outcome, llvm::raw_ostream &out);

/// Prints the counts alone, in a few lines.
void printSummary(const Outcome &outcome, llvm::raw_ostream &out);

/// Prints what docs/report.schema.json describes.
void printJson(const Outcome &outcome, llvm::raw_ostream &out);

/// Prints SARIF 2.1.0.
void printSarif(const Outcome &outcome, ArrayRef<const FindingKind *> kinds,
                llvm::raw_ostream &out);

/// Prints a test case for each unit, and for each other file that has an error.
void printJunit(const Outcome &outcome, llvm::raw_ostream &out);

/// Prints workflow commands that annotate a pull request, then the summary.
void printGithub(const Outcome &outcome, llvm::raw_ostream &out);

/// Prints one page, which has no script and loads nothing.
void printHtml(const Outcome &outcome, llvm::raw_ostream &out);

/// Reads JSON reports, and gives the outcome of one run that did all their work. Fails if they are
/// shards, and one is missing.
Expected<Outcome> mergeReports(ArrayRef<std::string> paths);

} // namespace hipshift
