#include "report/encoding.h"
#include "report/report.h"
#include "report/text_findings.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace hipshift {
namespace {

/// Only the libraries that ROCm does not wholly have get a row.
void printLibraries(const Outcome &outcome, llvm::raw_ostream &out) {
  std::vector<std::string> whole;
  bool hasHeading = false;
  for (const auto &[name, use] : outcome.libraries) {
    if (!use.unsupported) {
      whole.push_back(name);
      continue;
    }
    if (!std::exchange(hasHeading, true))
      out << llvm::formatv("{0,-22}{1,8}{2,16}\n", "library", "uses", "no counterpart");
    out << llvm::formatv("{0,-22}{1,8}{2,16}\n", printable(name), use.uses, use.unsupported);
  }
  if (!whole.empty())
    out << "All uses are carried over for: " << printable(llvm::join(whole, ", ")) << ".\n";
  out << '\n';
}

std::string nextStep(const Outcome &outcome) {
  const auto *error = llvm::find_if(ArrayRef(outcome.findings), [](const Finding &finding) {
    return finding.severity == Severity::Error;
  });
  if (outcome.count(Severity::Error))
    return "Next: fix the errors above. `hipshift explain " + error->id + "` tells more.";
  if (outcome.baseline && outcome.baseline->updated)
    return "Next: commit the baseline.";
  if (outcome.baseline)
    return outcome.baseline->fixed.empty()
               ? "No error is new."
               : "No error is new. Next: --update-baseline, so that what is fixed stays fixed.";
  if (outcome.launches)
    return outcome.launches->setApart || outcome.count(Severity::Warning)
               ? "No launch that could be judged differs from CUDA's."
               : "Every recorded launch computes what it did with CUDA.";
  if (outcome.exitCode() == 1)
    return "Next: fix the units that do not compile.";
  if (outcome.sources == 0)
    return "There is no C, C++ or CUDA source here.";
  if (outcome.command == Outcome::Command::Scan)
    return "Next: `hipshift translate PATH -o DIR --build` ports it.";
  if (outcome.build)
    return outcome.command == Outcome::Command::Check ? "It builds on ROCm."
                                                      : "Next: run its tests on an AMD GPU.";
  if (!outcome.checked)
    return "Next: add --build, to run the project's build on the translation, or --check, to "
           "compile each unit.";
  if (outcome.units.empty() && (outcome.unaffected || outcome.shard.count > 1))
    return "There was nothing to compile.";
  if (outcome.units.empty())
    return "Nothing was compiled.";
  if (outcome.depth == Depth::Syntax)
    return "Next: --depth compile, which also finds what only code generation can.";
  return outcome.command == Outcome::Command::Check
             ? "It compiles on ROCm."
             : "Next: build it with hipcc, and run its tests on an AMD GPU.";
}

/// Prints one line for all the findings that are summed up.
void printOldReleaseNotes(const Outcome &outcome, llvm::raw_ostream &out) {
  unsigned count = 0;
  Release latest = OldestRelease;
  for (const Finding &finding : llvm::make_filter_range(outcome.findings, isSummedUp)) {
    ++count;
    if (const std::optional<ReleaseRange> release = parseReleaseRange(finding.onlyBeforeRocm))
      latest = std::max(latest, release->from);
  }
  if (count)
    out << counted(count, "note") << (count == 1 ? " concerns" : " concern") << " only ROCm before "
        << latest.str() << ". To see what holds for an older release, name it with --rocm.\n";
}

void printUnits(const Outcome &outcome, llvm::raw_ostream &out) {
  static constexpr StringRef Verbs[] = {"parsed", "compiled", "compiled and linked"};
  out << "hipcc " << nameOf(outcome.depth, Verbs) << ' ' << outcome.count(UnitStatus::Passed)
      << " of " << counted(outcome.units.size(), "unit") << " for "
      << printable(llvm::join(outcome.architectures, ", "));
  if (outcome.shard.count > 1)
    out << ", in shard " << outcome.shard.index << " of " << outcome.shard.count;
  out << '.';
  if (const unsigned count = outcome.count(UnitStatus::MissingHeader))
    out << ' ' << count << " stopped at a header that is not installed.";
  if (outcome.unaffected)
    out << " No change reaches the other " << outcome.unaffected << '.';
  out << '\n';
}

void printLaunches(const LaunchSummary &launches, llvm::raw_ostream &out) {
  out << "Launches replayed on " << printable(launches.device) << ": " << launches.same
      << " the same, " << launches.differing << " different, " << launches.setApart
      << " set apart.";
  if (launches.unrecorded)
    out << " The trace leaves out " << launches.unrecorded << " more.";
  if (launches.differing)
    out << " The first to differ is launch " << launches.firstDiffering << '.';
  out << '\n';
}

void printSources(const Outcome &outcome, llvm::raw_ostream &out) {
  const bool wrote = outcome.command == Outcome::Command::Translate;
  const std::string age = outcome.baseline ? "new " : "";
  out << counted(outcome.sources, "source file") << ", " << outcome.changed
      << (wrote ? " translated" : " to translate")
      << (outcome.output.empty() ? "" : ", in " + printable(outcome.output)) << ". "
      << counted(outcome.count(Severity::Error), age + "error") << ", "
      << counted(outcome.count(Severity::Warning), age + "warning") << ". Needs ROCm "
      << outcome.oldestRocm.str() << " or later.\n";
}

} // namespace

void printSummary(const Outcome &outcome, llvm::raw_ostream &out) {
  if (outcome.launches)
    printLaunches(*outcome.launches, out);
  else
    printSources(outcome, out);
  if (outcome.build)
    out << "The build by `" << printable(outcome.build->command) << "` for "
        << printable(llvm::join(outcome.architectures, ", "))
        << (outcome.build->passed ? " passed.\n" : " failed.\n");
  if (outcome.checked)
    printUnits(outcome, out);
  if (outcome.baseline)
    out << "Baseline: " << outcome.baseline->known.size() << " known, "
        << outcome.baseline->fixed.size() << " fixed.\n";
}

void printText(const Outcome &outcome, bool everyPlace, llvm::raw_ostream &out) {
  printFindings(outcome, everyPlace, out);
  if (outcome.command == Outcome::Command::Scan)
    printLibraries(outcome, out);
  printOldReleaseNotes(outcome, out);
  printSummary(outcome, out);
  if (outcome.command == Outcome::Command::Translate && outcome.isDual)
    out << (outcome.buildHasFlags ? "It builds for CUDA as before, and for ROCm with -DUSE_HIP=ON "
                                    "or `make USE_HIP=1`.\n"
                                  : "No build file was changed. For ROCm, compile with `hipshift "
                                    "flags`, -Ihipshift/cuda "
                                    "and, for .cu files, -include cuda_runtime.h.\n");
  else if (outcome.command == Outcome::Command::Translate && outcome.changed &&
           !outcome.buildHasFlags)
    out << "No build file was translated. Give your compiler the flags that `hipshift flags` "
           "prints: answers can depend on them.\n";
  if (!outcome.undoRoot.empty())
    out << "`hipshift undo " << printable(outcome.undoRoot) << "` brings the originals back.\n";
  const bool hasPlan = outcome.command == Outcome::Command::Scan && outcome.sources &&
                       !outcome.baseline && !outcome.paths.empty();
  if (hasPlan)
    printPlan(outcome, out);
  else
    out << nextStep(outcome) << '\n';
}

} // namespace hipshift
