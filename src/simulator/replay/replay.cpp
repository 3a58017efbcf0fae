// Replays each launch of a trace, for `hipshift verify`, which reads what this writes.
#include "simulator/replay/replay.h"

#include "simulator/log.h"
#include "simulator/replay/judge.h"
#include "simulator/replay/own_run.h"
#include "trace/capture.h"

#include <llvm/ADT/StringExtras.h>

#include <set>

namespace hipshift::simulator {
namespace {

struct Settings {
  std::string trace, runFolder;
  bool isOnGpu;
  bool ownRunEnded; ///< The translated program ran to its end, and told of each launch.
  Tolerance tolerance;
};

class Replay {
public:
  Replay(const Settings &settings, trace::Trace recorded, trace::Trace ownRun, Catalog catalog)
      : settings(settings), recorded(std::move(recorded)), ownRun(std::move(ownRun)),
        catalog(std::move(catalog)), gpu(settings.isOnGpu ? openAmdGpu() : nullptr) {}

  Error run(llvm::raw_ostream &out) {
    const trace::Launch *previous = nullptr;
    for (const trace::Launch &launch : recorded.launches) {
      if (!previous || launch.program != previous->program || launch.number <= previous->number) {
        catalog.startProcess();
        previous = nullptr;
        followsGap = hasParted = false;
      }
      followsGap |= launch.number != (previous ? previous->number : 0) + 1;
      previous = &launch;
      Expected<Verdict> verdict = judgeLaunch(launch);
      if (!verdict)
        return verdict.takeError();
      ++launchesSoFar[launch.kernel];
      hasParted |= verdict->kind != Verdict::Same;
      write(launch, *verdict, out);
    }
    return Error::success();
  }

private:
  /// Of one kernel's findings, only the first of each kind and line is written.
  void write(const trace::Launch &launch, const Verdict &verdict, llvm::raw_ostream &out) {
    const bool hasOnePart = recorded.launches.front().program == recorded.launches.back().program;
    for (Fault finding : verdict.findings) {
      if (!written.emplace(launch.kernel, finding.id, finding.site.file, finding.site.line).second)
        continue;
      finding.message = "launch " + std::to_string(launch.number) +
                        (hasOnePart ? "" : " in " + launch.program) + ", of '" +
                        sourceName(launch.kernel) + "', " + finding.message;
      out << logLine(finding);
    }
    out << VerdictNames[verdict.kind] << '\n';
    out.flush();
  }

  Expected<Verdict> judgeLaunch(const trace::Launch &launch) {
    const std::vector<Candidate> candidates = catalog.match(launch.kernel);
    std::optional<Verdict> best;
    for (const Candidate &candidate : candidates) {
      const auto fits = [](const std::string &bytes, const Slice &place) {
        return bytes.size() == place.size;
      };
      if (!std::ranges::equal(launch.arguments, candidate.places, fits))
        continue;
      Expected<Verdict> verdict = judgeCandidate(launch, candidate);
      if (!verdict || (verdict->kind == Verdict::Same && verdict->findings.empty()))
        return verdict;
      const auto rank = [](const Verdict &v) {
        return std::tuple(v.kind, v.elements, v.findings.size());
      };
      if (!best || rank(*verdict) < rank(*best))
        best = std::move(*verdict);
    }
    return best.value_or(
        Verdict{Verdict::NotCompared,
                {{"not-compared",
                  {},
                  candidates.empty()
                      ? "was not compared: the translation has no such kernel"
                      : "was not compared: its arguments have other sizes in the translation",
                  false}}});
  }

  Expected<Verdict> judgeCandidate(const trace::Launch &launch, const Candidate &candidate) {
    Code &code = *candidate.code;
    if (!code.program)
      if (Error error = Program::load(code.units).moveInto(code.program))
        return error;
    Expected<const Kernel *> kernel = code.program->kernel(candidate.name);
    if (!kernel)
      return kernel.takeError();
    Expected<Scene> scene = Scene::make(recorded, launch, candidate, (*kernel)->traits);
    if (!scene)
      return scene.takeError();
    Expected<Verdict> verdict = judge(
        *scene, **kernel, {*simulator, gpu ? *gpu : *simulator, settings.tolerance, followsGap});
    scene->finish();
    if (verdict)
      if (Error error = heedOwnRun(*scene, **kernel, *verdict))
        return error;
    return verdict;
  }

  const trace::Launch *ownLaunchFor(const Scene &scene) {
    size_t earlier = launchesSoFar[scene.launch.kernel];
    for (const trace::Launch &own : ownRun.launches)
      if (own.kernel == scene.candidate.name && earlier-- == 0)
        return &own;
    return nullptr;
  }

  Error heedOwnRun(const Scene &scene, const Kernel &kernel, Verdict &verdict) {
    const auto blameHost = [&](const std::string &message) {
      // Once the runs have parted, all that follows differs too.
      if (verdict.kind == Verdict::Same && !scene.launch.hasVaryingInputs &&
          !std::exchange(hasParted, true))
        verdict.findings.push_back({"host-differs", siteAt(kernel.site), message, false});
    };
    const trace::Launch *own = ownLaunchFor(scene);
    if (!own) {
      if (settings.ownRunEnded && !ownRun.omissions.contains(trace::BeyondSize.str()))
        blameHost("has no partner: the translated program does not launch it as often");
      return Error::success();
    }
    Expected<OwnLaunch> compared = compareOwn(scene, ownRun, *own, settings.tolerance);
    if (!compared)
      return compared.takeError();
    if (compared->kind == OwnLaunch::Differs)
      blameHost("comes out differently in the translated program's own run, which gives it " +
                compared->cause);
    // The host may rightly launch it in another shape, as for a wider wave.
    const bool hasOtherShape =
        std::tie(own->grid, own->block, own->sharedBytes) !=
        std::tie(scene.launch.grid, scene.launch.block, scene.launch.sharedBytes);
    if (compared->kind == OwnLaunch::Same && hasOtherShape && verdict.kind != Verdict::Same)
      verdict = {};
    return Error::success();
  }

  const Settings &settings;
  const trace::Trace recorded, ownRun;
  Catalog catalog;
  const std::unique_ptr<Device> simulator = openSimulator(), gpu;
  bool followsGap = false, hasParted = false;
  std::map<std::string, size_t> launchesSoFar;
  std::set<std::tuple<std::string, std::string, std::string, unsigned>> written;
};

Error replay(const Settings &settings) {
  const auto inRun = [&](StringRef name) { return settings.runFolder + "/" + name.str(); };
  Expected<trace::Trace> recorded = trace::Trace::read(settings.trace);
  if (!recorded)
    return recorded.takeError();
  Expected<trace::Trace> ownRun = trace::Trace::readParts(inRun(PartsFolder));
  if (!ownRun)
    return ownRun.takeError();
  Expected<Catalog> catalog = Catalog::read(inRun(UnitsFolder));
  if (!catalog)
    return catalog.takeError();
  std::error_code error;
  llvm::raw_fd_ostream out(inRun(VerdictsFile), error);
  if (error)
    return failure(inRun(VerdictsFile) + ": " + error.message());
  return Replay(settings, std::move(*recorded), std::move(*ownRun), std::move(*catalog)).run(out);
}

} // namespace
} // namespace hipshift::simulator

int hipshift_replay(int argc, char **argv) {
  using namespace hipshift::simulator;
  if (argc != 6) {
    llvm::errs() << "usage: replay TRACE RUN-FOLDER gpu|simulator ended|stopped TOLERANCE|-\n";
    return 2;
  }
  Settings settings{argv[1], argv[2], llvm::StringRef(argv[3]) == "gpu",
                    llvm::StringRef(argv[4]) == "ended"};
  if (double relative = 0; llvm::to_float(argv[5], relative))
    settings.tolerance.relative = relative;
  if (llvm::Error error = replay(settings)) {
    llvm::errs() << toString(std::move(error)) << '\n';
    return 2;
  }
  return 0;
}
