// First the translated program runs as it is, which tries its host code and shows which kernels it
// has. Then each recorded launch is replayed.
#include "verify/verify.h"

#include "check/diagnostics.h"
#include "check/run_kinds.h"
#include "core/paths.h"
#include "trace/capture.h"
#include "trace/run_folder.h"
#include "verify/simulation.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>

namespace hipshift {
namespace {

constexpr unsigned DefaultSeconds = 600;

class Verifier {
public:
  Verifier(const Simulation &simulation, const trace::Trace &recorded, Outcome &outcome)
      : simulation(simulation), arguments(simulation.arguments), recorded(recorded),
        outcome(outcome), seconds(arguments.timeout.value_or(DefaultSeconds)) {}

  Error runCommand() {
    for (const StringRef name : {UnitsFolder, PartsFolder})
      if (const std::error_code error = llvm::sys::fs::create_directory(inRun(name)))
        return failure(inRun(name) + ": " + error.message());
    Expected<Finished> finished = simulation.run(
        {.environment = trace::captureSettings(inRun(PartsFolder), recorded.run->limits),
         .seconds = seconds});
    if (!finished)
      return finished.takeError();
    if (arguments.verbose)
      llvm::errs() << finished->output << finished->errors;
    bool wasStopped = false;
    for (auto &[finding, stops] : simulation.faults()) {
      wasStopped |= stops;
      if (finding.id == NotSimulated.id)
        addUncompared(finding,
                      "the program's own run was not followed to its end: " + finding.message);
      else
        ofOwnRun.push_back(weighed(std::move(finding), stops));
    }
    if (finished->timedOut)
      addUncompared(NotCompared.about(arguments.subject, ""),
                    "the program's own run did not end within --timeout");
    else if (!wasStopped && finished->status && finished->status != recorded.run->status)
      outcome.findings.push_back(ExitDiffers.about(
          arguments.subject,
          llvm::formatv("the command exits with {0}, and with CUDA it exited with {1}{2}",
                        finished->status, recorded.run->status, lastLineOf(*finished))));
    ownRunEnded = !wasStopped && !finished->timedOut && !finished->status && !simulation.isOnGpu;
    return Error::success();
  }

  Error replay() {
    Command command{
        .words = {joinPath(simulation.part, "replay"), arguments.trace, simulation.scratch.path,
                  simulation.isOnGpu ? "gpu" : "simulator", ownRunEnded ? "ended" : "stopped",
                  arguments.tolerance ? llvm::formatv("{0:e17}", *arguments.tolerance).str() : "-"},
        .environment = {"HIPSHIFT_SIMULATED_GPU=" + simulation.gpu},
        .seconds = seconds};
    if (arguments.lockstep)
      command.environment.emplace_back("HIPSHIFT_LOCKSTEP=1");
    Expected<Finished> finished = runProcess(command);
    if (!finished)
      return finished.takeError();
    const size_t done = readVerdicts();
    if (done < recorded.launches.size()) {
      const std::string launch = "launch " + std::to_string(recorded.launches[done].number);
      if (!finished->timedOut)
        return failure(arguments.trace + ": the replay ended with status " +
                       Twine(finished->status) + " at " + launch + ": " +
                       StringRef(finished->errors).trim());
      outcome.findings.push_back(
          TimeLimit.about(arguments.subject, "the replay reached the time limit in " + launch));
    }
    // The replay has said the same of that line, with its launch.
    for (Finding &fault : ofOwnRun)
      if (llvm::none_of(outcome.findings, [&](const Finding &other) {
            return std::tie(other.id, other.file, other.line) ==
                   std::tie(fault.id, fault.file, fault.line);
          }))
        outcome.findings.push_back(std::move(fault));
    if (done && uncompared == done) {
      addUncompared(NotCompared.about(arguments.trace, ""),
                    "none of its launches could be compared. It is a trace of `" +
                        llvm::join(recorded.run->command, " ") + "`");
      outcome.findings.back().severity = Severity::Error;
      outcome.findings.back().advice = "Check that the trace and the command are of one program.";
    }
    return Error::success();
  }

private:
  std::string inRun(StringRef name) const { return joinPath(simulation.scratch.path, name); }

  static std::string lastLineOf(const Finished &finished) {
    const StringRef text =
        StringRef(finished.errors.empty() ? finished.output : finished.errors).trim();
    return text.empty()
               ? ""
               : ". It last printed: " + text.substr(text.rfind('\n') + 1).take_front(200).str();
  }

  /// The CUDA program makes such a read too, and the comparison shows whether its value matters.
  static Finding weighed(Finding fault, bool stops) {
    if (fault.id == ReadOutside.id && !stops)
      fault.severity = Severity::Warning;
    return fault;
  }

  void addUncompared(const Finding &place, const Twine &message) {
    Finding &finding = outcome.findings.emplace_back(NotCompared.about(place.file, message));
    std::tie(finding.line, finding.column, finding.excerpt) =
        std::tie(place.line, place.column, place.excerpt);
  }

  /// Gives the number of launches that have a verdict.
  size_t readVerdicts() {
    const std::string text = llvm::expectedToOptional(readFile(inRun(VerdictsFile))).value_or("");
    LaunchSummary &summary = *outcome.launches;
    unsigned *const counts[] = {&summary.same, &summary.setApart, &uncompared, &summary.differing};
    size_t done = 0;
    for (const StringRef line : llvm::split(text, '\n')) {
      if (const auto *verdict = llvm::find(VerdictNames, line); verdict != std::end(VerdictNames)) {
        ++*counts[verdict - VerdictNames];
        if (summary.differing && !summary.firstDiffering)
          summary.firstDiffering = recorded.launches[done].number;
        ++done;
      } else if (bool stops = false;
                 std::optional<Finding> finding = simulation.findingFrom(line, &stops)) {
        outcome.findings.push_back(weighed(std::move(*finding), stops));
      }
    }
    summary.setApart += uncompared;
    return done;
  }

  const Simulation &simulation;
  const Arguments &arguments;
  const trace::Trace &recorded;
  Outcome &outcome;
  const unsigned seconds;
  bool ownRunEnded = false;
  unsigned uncompared = 0;
  std::vector<Finding> ofOwnRun;
};

} // namespace

Expected<Outcome> verify(const Arguments &arguments) {
  Expected<trace::Trace> recorded = trace::Trace::read(arguments.trace);
  if (!recorded)
    return recorded.takeError();
  if (recorded->launches.empty())
    return failure(arguments.trace + ": the trace holds no launch");
  Expected<Simulation> simulation = Simulation::open(arguments);
  if (!simulation)
    return simulation.takeError();
  Outcome outcome{.command = Outcome::Command::Verify, .paths = {arguments.subject}};
  outcome.launches = {.device = (simulation->isOnGpu ? "this machine's " : "the simulator's ") +
                                simulation->gpu};
  for (const uint64_t count : llvm::make_second_range(recorded->omissions))
    outcome.launches->unrecorded += count;
  if (Error error = simulation->build(outcome))
    return error;
  if (!outcome.build->passed)
    return outcome;
  Verifier verifier(*simulation, *recorded, outcome);
  if (Error error = verifier.runCommand())
    return error;
  if (Error error = verifier.replay())
    return error;
  return outcome;
}

} // namespace hipshift
