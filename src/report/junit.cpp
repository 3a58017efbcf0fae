#include "report/encoding.h"
#include "report/report.h"

namespace hipshift {
namespace {

/// A header's errors stand under each unit that includes it, which could be a million in all.
constexpr size_t MostErrorsPerCase = 20;

struct Case {
  std::vector<const Finding *> errors;
  bool isKnown = false; ///< The baseline excuses it.
  bool failed = false;
};

std::map<std::string, Case> casesOf(const Outcome &outcome) {
  std::map<std::string, Case> cases;
  if (outcome.launches && !outcome.count(Severity::Error))
    cases["launches"] = {};
  for (const auto &[unit, status] : outcome.units)
    (outcome.baseline ? cases[unit].isKnown : cases[unit].failed) = isFailure(status);
  for (const Finding &finding : outcome.findings) {
    const std::set<std::string> &units = outcome.blockedBy(finding);
    for (const std::string &name : units.empty() ? std::set{finding.file} : units)
      if (finding.severity == Severity::Error || !units.empty()) {
        cases[name].errors.push_back(&finding);
        cases[name].failed |= finding.severity == Severity::Error;
      }
  }
  if (outcome.baseline)
    for (const Finding &finding : outcome.baseline->known)
      for (const std::string &unit : outcome.blockedBy(finding))
        cases[unit].isKnown = true;
  return cases;
}

void printFailure(const Case &each, llvm::raw_ostream &out) {
  const Finding *first = each.errors.empty() ? nullptr : each.errors.front();
  out << "<failure type=\"" << markup(first ? first->id : "compile-error") << "\" message=\""
      << markup(first ? first->message : "it does not compile") << "\">";
  for (const Finding *error : ArrayRef(each.errors).take_front(MostErrorsPerCase))
    out << markup(error->file) << ':' << error->line << ':' << error->column << ": "
        << markup(error->message + " [" + error->id + "]\n" + error->excerpt + "\n");
  if (each.errors.size() > MostErrorsPerCase)
    out << "and " << each.errors.size() - MostErrorsPerCase << " more, which the JSON report has\n";
  out << "</failure>";
}

} // namespace

void printJunit(const Outcome &outcome, llvm::raw_ostream &out) {
  const std::map<std::string, Case> cases = casesOf(outcome);
  unsigned failures = 0, skipped = 0;
  for (const Case &each : llvm::make_second_range(cases)) {
    failures += each.failed;
    skipped += !each.failed && each.isKnown;
  }
  out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite name=\"hipshift "
      << nameOf(outcome.command, CommandNames) << "\" tests=\"" << cases.size() << "\" failures=\""
      << failures << "\" errors=\"0\" skipped=\"" << skipped << "\">\n";
  for (const auto &[name, each] : cases) {
    out << "<testcase classname=\"hipshift\" name=\"" << markup(name) << "\" file=\""
        << markup(name) << "\">";
    if (each.failed)
      printFailure(each, out);
    else if (each.isKnown)
      out << "<skipped message=\"a known failure, in the baseline\"/>";
    out << "</testcase>\n";
  }
  out << "</testsuite>\n</testsuites>\n";
}

} // namespace hipshift
