#include "report/report.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/WithColor.h>

namespace hipshift {
namespace {

/// Source text and file names must not be able to drive the terminal.
std::string printable(StringRef text) {
  std::string out = text.str();
  for (char &c : out)
    if (static_cast<unsigned char>(c) < ' ' || c == 127)
      c = c == '\t' ? ' ' : '?';
  return out;
}

std::string counted(unsigned count, StringRef noun) {
  return (Twine(count) + " " + noun + (count == 1 ? "" : "s")).str();
}

void printFinding(const Finding &finding, bool withAdvice, llvm::raw_ostream &out) {
  const auto color = finding.severity == Severity::Error     ? llvm::HighlightColor::Error
                     : finding.severity == Severity::Warning ? llvm::HighlightColor::Warning
                                                             : llvm::HighlightColor::Remark;
  out << printable(finding.file) << ':' << finding.line << ':' << finding.column << ": ";
  llvm::WithColor(out, color).get() << severityName(finding.severity) << ": ";
  out << printable(finding.message) << " [" << finding.id << "]\n";
  if (!finding.excerpt.empty()) {
    out << llvm::formatv("{0,6} | {1}\n", finding.line, printable(finding.excerpt));
    const StringRef before = StringRef(finding.excerpt).take_front(finding.column - 1);
    out << "       | ";
    out.indent(llvm::count_if(before, [](char c) { return (c & 0xc0) != 0x80; })) << "^\n";
  }
  if (withAdvice && !finding.advice.empty())
    out << "       = " << finding.advice << '\n';
}

void printLibraries(const Outcome &outcome, llvm::raw_ostream &out) {
  out << llvm::formatv("{0,-22}{1,8}{2,16}\n", "library", "uses", "no counterpart");
  for (const auto &[name, use] : outcome.libraries)
    out << llvm::formatv("{0,-22}{1,8}{2,16}\n", name, use.uses, use.unsupported);
  out << '\n';
}

std::string nextStep(const Outcome &outcome) {
  const auto *error = llvm::find_if(ArrayRef(outcome.findings), [](const Finding &finding) {
    return finding.severity == Severity::Error;
  });
  if (outcome.count(Severity::Error))
    return "Next: mend the errors above. `hipshift explain " + error->id + "` tells more.";
  if (outcome.sources == 0)
    return "There is no C, C++ or CUDA source here.";
  if (outcome.command == Outcome::Command::Scan)
    return "Next: `hipshift translate PATH -o DIR --check` ports it.";
  if (!outcome.checked)
    return "Next: add --check, to compile the translation with hipcc.";
  if (outcome.units == 0)
    return "Nothing was compiled: there are only headers here. Name one to compile it alone.";
  return outcome.command == Outcome::Command::Check
             ? "It compiles on ROCm."
             : "Next: build it with hipcc, and run its tests on an AMD GPU.";
}

} // namespace

void printText(const Outcome &outcome, llvm::raw_ostream &out) {
  llvm::StringSet<> given;
  for (const Finding &finding : outcome.findings)
    printFinding(finding, given.insert(finding.advice).second, out);
  if (!outcome.findings.empty())
    out << '\n';
  const bool wrote = outcome.command == Outcome::Command::Translate;
  if (outcome.command == Outcome::Command::Scan)
    printLibraries(outcome, out);
  out << counted(outcome.sources, "source file") << ", " << outcome.changed
      << (wrote ? " translated" : " to translate")
      << (outcome.output.empty() ? "" : ", in " + printable(outcome.output)) << ". "
      << counted(outcome.count(Severity::Error), "error") << ", "
      << counted(outcome.count(Severity::Warning), "warning") << ". Needs ROCm "
      << outcome.oldestRocm.str() << " or later.\n";
  if (outcome.checked)
    out << "hipcc compiled " << outcome.compiled << " of " << counted(outcome.units, "unit")
        << " for " << llvm::join(outcome.architectures, ", ") << ".\n";
  if (!outcome.undoRoot.empty())
    out << "`hipshift undo " << printable(outcome.undoRoot) << "` brings the originals back.\n";
  out << nextStep(outcome) << '\n';
}

} // namespace hipshift
