// Prints an outcome, for people or for programs.
#pragma once

#include "report/outcome.h"

#include <llvm/Support/raw_ostream.h>

namespace hipshift {

/// Each finding with its line of source, then a summary that says what to do next.
void printText(const Outcome &outcome, llvm::raw_ostream &out);

/// The counts alone, in a few lines.
void printSummary(const Outcome &outcome, llvm::raw_ostream &out);

/// As docs/report.schema.json describes it.
void printJson(const Outcome &outcome, llvm::raw_ostream &out);

/// SARIF 2.1.0.
void printSarif(const Outcome &outcome, ArrayRef<const FindingKind *> kinds,
                llvm::raw_ostream &out);

/// A test case for each unit, and for each other file that has an error.
void printJunit(const Outcome &outcome, llvm::raw_ostream &out);

/// Workflow commands that annotate a pull request, then the summary.
void printGithub(const Outcome &outcome, llvm::raw_ostream &out);

/// One page, with no script, that loads nothing.
void printHtml(const Outcome &outcome, llvm::raw_ostream &out);

/// Reads JSON reports, and gives the outcome of one run that did all their work. Fails if they are
/// shards, and one is missing.
Expected<Outcome> mergeReports(ArrayRef<std::string> paths);

} // namespace hipshift
