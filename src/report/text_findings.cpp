#include "report/text_findings.h"

#include "report/causes.h"
#include "report/encoding.h"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/WithColor.h>

namespace hipshift {
namespace {

constexpr size_t MostLines = 115;
/// A cause with more places than the first number shows the second number of them.
constexpr size_t FewPlaces = 5, Examples = 3;
/// This many causes are shown in full, even if that leaves no line for some others.
constexpr size_t LeastInFull = 8;

/// Prints `a.cu:3:7: error: message [id]`, which editors and CI systems understand.
void printPlace(const Finding &finding, llvm::raw_ostream &out) {
  const auto color = finding.severity == Severity::Error     ? llvm::HighlightColor::Error
                     : finding.severity == Severity::Warning ? llvm::HighlightColor::Warning
                                                             : llvm::HighlightColor::Remark;
  out << printable(finding.file) << ':' << finding.line << ':' << finding.column << ": ";
  llvm::WithColor(out, color).get() << severityName(finding.severity) << ": ";
  out << printable(finding.message) << " [" << finding.id << ']';
}

void printExcerpt(const Finding &finding, llvm::raw_ostream &out) {
  if (finding.excerpt.empty())
    return;
  out << llvm::formatv("{0,6} | {1}\n", finding.line, printable(finding.excerpt));
  const StringRef before = StringRef(finding.excerpt).take_front(finding.column - 1);
  out << "       | ";
  out.indent(llvm::count_if(before, [](char c) { return (c & 0xc0) != 0x80; })) << "^\n";
}

size_t placesShown(const Cause &cause) {
  return cause.places.size() > FewPlaces ? Examples : cause.places.size();
}

/// Gives "896 places in 20 files. It blocks 14 units.", or nothing for one place in one unit.
std::string reachOf(const Cause &cause) {
  std::string text = cause.places.size() > 1 ? cause.extent() + "." : "";
  if (cause.units.size() > (text.empty() ? 1 : 0))
    text +=
        (text.empty() ? "It blocks " : " It blocks ") + counted(cause.units.size(), "unit") + ".";
  return text;
}

size_t linesInFull(const Cause &cause) {
  const size_t excerpt = cause.first().excerpt.empty() ? 0 : 2;
  return placesShown(cause) + excerpt + (reachOf(cause).empty() ? 1 : 2);
}

void printInFull(const Cause &cause, size_t places, llvm::raw_ostream &out) {
  for (const Finding *place : cause.examples(places)) {
    printPlace(*place, out);
    out << '\n';
    if (place == &cause.first())
      printExcerpt(*place, out);
  }
  for (const std::string &line : {reachOf(cause), cause.first().advice})
    if (!line.empty())
      out << "       = " << printable(line) << '\n';
}

/// The worst causes are printed in full, for as long as that leaves a line for each of the others.
void printWithinLimit(ArrayRef<Cause> causes, llvm::raw_ostream &out) {
  size_t lines = 0, next = 0;
  bool isCut = false;
  for (; next < causes.size(); ++next) {
    const size_t others = causes.size() - next - 1;
    if (next >= LeastInFull && lines + linesInFull(causes[next]) + others > MostLines)
      break;
    printInFull(causes[next], placesShown(causes[next]), out);
    lines += linesInFull(causes[next]);
    isCut |= placesShown(causes[next]) < causes[next].places.size();
  }
  isCut |= next < causes.size();
  for (; next < causes.size() && lines < MostLines; ++next, ++lines) {
    printPlace(causes[next].first(), out);
    const std::string reach = reachOf(causes[next]);
    out << (reach.empty() ? "" : " ") << reach << '\n';
  }
  if (next < causes.size())
    out << "There " << (causes.size() - next == 1 ? "is " : "are ")
        << counted(causes.size() - next, "more cause") << ". ";
  if (isCut)
    out << "--all prints every place, and the advice for each cause.\n";
}

} // namespace

void printFindings(const Outcome &outcome, bool everyPlace, llvm::raw_ostream &out) {
  std::vector<Finding> listed;
  llvm::copy_if(outcome.findings, std::back_inserter(listed), std::not_fn(isSummedUp));
  const std::vector<Cause> causes = causesOf(listed, outcome);
  if (everyPlace)
    for (const Cause &cause : causes)
      printInFull(cause, cause.places.size(), out);
  else
    printWithinLimit(causes, out);
  const ArrayRef<Finding> fixed =
      outcome.baseline ? ArrayRef(outcome.baseline->fixed) : ArrayRef<Finding>();
  for (const Finding &finding : fixed)
    out << printable(finding.file + ": fixed: " + finding.message + " [" + finding.id) << "]\n";
  if (!causes.empty() || !fixed.empty())
    out << '\n';
}

} // namespace hipshift
