#include "check/diagnostics.h"
#include "report/encoding.h"
#include "report/text_findings.h"
#include "verify/simulation.h"
#include "verify/verify.h"

namespace hipshift {

Expected<int> simulate(const Arguments &arguments) {
  Expected<Simulation> simulation = Simulation::open(arguments);
  if (!simulation)
    return simulation.takeError();
  llvm::errs() << "hipshift: building for the simulator's " << simulation->gpu << '\n';
  Outcome outcome;
  if (Error error = simulation->build(outcome))
    return error;
  Finished finished;
  if (outcome.build->passed) {
    llvm::errs() << "hipshift: running in " << printable(simulation->commandFolder) << '\n';
    if (Error error =
            simulation->run({.seconds = arguments.timeout.value_or(0), .sharesStreams = true})
                .moveInto(finished))
      return error;
    llvm::append_range(outcome.findings, llvm::make_first_range(simulation->faults()));
  }
  if (finished.timedOut)
    outcome.findings.push_back(
        TimeLimit.about(arguments.subject, "the command did not finish within the time limit"));
  sortFindings(outcome.findings);
  printFindings(outcome, /*everyPlace=*/true, llvm::errs());
  return hasError(outcome.findings) ? 1 : finished.status;
}

} // namespace hipshift
