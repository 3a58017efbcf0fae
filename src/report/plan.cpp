// Ends a scan with what to do: what builds as it is, what needs a decision, and the next command.
#include "core/paths.h"
#include "report/causes.h"
#include "report/encoding.h"
#include "report/report.h"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>

namespace hipshift {
namespace {

constexpr size_t MostDecisions = 5;

std::string nextCommand(const Outcome &outcome) {
  std::string command = "hipshift translate";
  for (const std::string &path : outcome.paths)
    command += " " + shellWord(path);
  // The output goes into the current folder, or beside it if that is the project.
  const std::string first = realPath(outcome.paths.front());
  const std::string output =
      (first == realPath(".") ? "../" : "") + llvm::sys::path::stem(first).str() + "-hip";
  return command + " -o " + shellWord(output) + (outcome.buildHasFlags ? " --build" : " --check");
}

void printDecisions(ArrayRef<Cause> errors, size_t blocked, llvm::raw_ostream &out) {
  out << "  Needs a decision: " << counted(errors.size(), "cause");
  if (blocked)
    out << ", in " << counted(blocked, "unit");
  out << ". Port each by hand, or leave its code out of the ROCm build.\n";
  for (const Cause &cause : errors.take_front(MostDecisions)) {
    const Finding &first = cause.first();
    const std::string units = cause.units.empty() ? "" : counted(cause.units.size(), "unit");
    out << llvm::formatv("{0,14}  {1}\n", units, printable(first.message));
  }
  out.indent(16);
  if (errors.size() > MostDecisions)
    out << "And " << errors.size() - MostDecisions << " more. ";
  out << "`hipshift explain " << errors.front().first().id << "` shows a fix.\n";
}

} // namespace

void printPlan(const Outcome &outcome, llvm::raw_ostream &out) {
  const std::vector<Cause> causes = causesOf(outcome.findings, outcome);
  const ArrayRef<Cause> errors = ArrayRef(causes).take_while(
      [](const Cause &cause) { return cause.first().severity == Severity::Error; });
  const size_t warnings = llvm::count_if(
      causes, [](const Cause &cause) { return cause.first().severity == Severity::Warning; });
  std::set<std::string> blocked;
  for (const Cause &cause : errors)
    blocked.insert(cause.units.begin(), cause.units.end());

  out << "\nPlan\n  Builds as it is: " << outcome.units.size() - blocked.size() << " of "
      << counted(outcome.units.size(), "unit")
      << ", as far as a scan can tell without a compiler.\n";
  if (!errors.empty())
    printDecisions(errors, blocked.size(), out);
  if (warnings)
    out << "  Needs a look: " << counted(warnings, "cause")
        << " of warnings, where the port may behave differently.\n";
  out << "Next: `" << printable(nextCommand(outcome)) << "`\n";
}

} // namespace hipshift
