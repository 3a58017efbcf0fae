// A launch that does not agree is run again, in ways in which two GPUs may rightly differ: in
// another order, and with other rounding errors. What those change is set apart, and only the rest
// is a difference.
#include "simulator/replay/judge.h"

namespace hipshift::simulator {
namespace {

/// Noise accounts for a difference if it moves the element by at least an eighth as much.
constexpr int NoiseFactor = 8;
constexpr int MostThreadsAlwaysWatched = 1 << 16;
constexpr int MostNoisyRuns = 48, NoisyRunsInVain = 4;

class Trial {
public:
  Trial(Scene &scene, const Kernel &kernel, const Bench &bench)
      : scene(scene), kernel(kernel), bench(bench), differing(scene.buffers.size()) {}

  Expected<Verdict> hold() {
    if (const std::string reason = whyNotLaunched(); !reason.empty())
      return notCompared(reason);
    if (!isSimulated() || !isSmall()) {
      result = scene.play(bench.device, kernel);
      if (!result.stop() && !findDifferences())
        return finish();
    }
    if (!result.stop() || isSimulated())
      if (Error error = playWatched())
        return error;
    if (const Fault *stop = result.stop())
      return stopped(*stop);
    if (findDifferences()) {
      setApartByNature();
      setApartByOrder();
      setApartByRounding();
    }
    return finish();
  }

private:
  bool isSimulated() const { return &bench.device == &bench.simulator; }

  /// Only a watched kernel shows a race within a wave, and it is much slower.
  bool isSmall() const {
    double threads = 1;
    for (const uint32_t size : llvm::concat<const uint32_t>(scene.launch.grid, scene.launch.block))
      threads *= size;
    return threads <= MostThreadsAlwaysWatched;
  }

  std::string whyNotLaunched() const {
    const auto [x, y, z] = scene.launch.block;
    const uint64_t shared = kernel.staticSharedBytes + scene.launch.sharedBytes;
    if (shared > MaxSharedBytes)
      return "it takes " + std::to_string(shared) +
             " bytes of shared memory, more than the GPU has";
    if (std::max({x, y, z}) > kernel.maxThreads || x * y * z > kernel.maxThreads)
      return "its blocks are larger than the translation's launch bounds allow";
    if (scene.hasForeignPointer && !isSimulated())
      return "an argument is a handle, or points to memory that the trace does not hold";
    return {};
  }

  Verdict notCompared(const std::string &reason) const {
    return {Verdict::NotCompared,
            {{"not-compared", siteAt(kernel.site), "was not compared: " + reason, false}}};
  }

  Verdict stopped(Fault stop) const {
    if (StringRef(stop.id) == "not-simulated")
      return notCompared(stop.message);
    if (StringRef(stop.id) != "kernel-hang" &&
        (scene.hasForeignPointer || kernel.traits.followsPointers))
      return {Verdict::SetApart,
              {{"set-apart", stop.site,
                "uses what a trace does not hold, such as a texture or the device's heap", false}}};
    stop.message = "stops: " + stop.message;
    return {Verdict::Differs, {stop}, SIZE_MAX};
  }

  bool findDifferences() {
    for (const auto [buffer, bytes, fields] : llvm::zip(scene.buffers, result.contents, differing))
      fields = differences(buffer.after, bytes, buffer.reading, bench.tolerance);
    return countDiffering() > 0;
  }

  size_t countDiffering() const {
    size_t count = 0;
    for (const std::vector<Field> &fields : differing)
      count += fields.size();
    return count;
  }

  /// Its lanes keep step as a GPU's do, so in the simulator this result is the one that counts.
  Error playWatched() {
    if (Error error =
            scene.candidate.code->program->kernel(scene.candidate.name, Program::Form::Watched)
                .moveInto(watched))
      return error;
    Experiment experiment{.stores = std::vector<StoreLog>(scene.buffers.size())};
    undisturbed = scene.play(bench.simulator, *watched, &experiment);
    operands = experiment.operands;
    if (isSimulated())
      result = undisturbed;
    return Error::success();
  }

  void setApart(size_t buffer, const std::string &reason) {
    verdict.kind = Verdict::SetApart;
    verdict.findings.push_back(describe("set-apart", buffer));
    verdict.findings.back().message += ". " + reason;
    differing[buffer].clear();
  }

  void setApartByNature() {
    for (const auto [n, buffer] : llvm::enumerate(scene.buffers)) {
      if (differing[n].empty())
        continue;
      if (!buffer.again.empty() &&
          !differences(buffer.after, buffer.again, buffer.reading, bench.tolerance).empty())
        setApart(n, "It did not repeat from run to run on the NVIDIA GPU either");
      else if (kernel.traits.readsClock)
        setApart(n, "The kernel reads a clock");
      else if (kernel.traits.drawsRandom)
        setApart(n, "The kernel uses rocRAND, whose numbers are not cuRAND's");
      else if (bench.followsGap && scene.unrecordedBefore != scene.unrecordedAfter)
        setApart(n, "The kernel changes variables that also depend on launches that were left out");
    }
  }

  void setApartByOrder() {
    if (!countDiffering() || undisturbed.stop())
      return;
    Experiment experiment{.isReversed = true};
    const Played reversed = scene.play(bench.simulator, *watched, &experiment);
    for (size_t n = 0; n < differing.size() && !reversed.stop(); ++n)
      if (!differing[n].empty() && !differences(undisturbed.contents[n], reversed.contents[n],
                                                scene.buffers[n].reading, bench.tolerance)
                                        .empty())
        setApart(n, "It depends on the order in which threads run");
  }

  void setApartByRounding() {
    if (!operands || undisturbed.stop())
      return;
    const std::vector<std::vector<Field>> before = differing;
    for (int run = 1, inVain = 0;
         run <= MostNoisyRuns && inVain < NoisyRunsInVain && countDiffering(); ++run) {
      Experiment experiment{.noiseSeed = u64(run), .noisyOperands = 2 * operands};
      const Played noisy = scene.play(bench.simulator, *watched, &experiment);
      ++inVain;
      for (size_t n = 0; n < differing.size() && !noisy.stop(); ++n)
        if (std::erase_if(differing[n], [&](const Field &field) {
              return NoiseFactor * distance(field, undisturbed.contents[n], noisy.contents[n]) >=
                     distance(field, scene.buffers[n].after, result.contents[n]);
            }))
          inVain = 0;
    }
    for (size_t n = 0; n < differing.size(); ++n)
      if (differing[n].empty() && !before[n].empty() &&
          !areSlight(before[n], scene.buffers[n].after, result.contents[n],
                     scene.buffers[n].reading, bench.tolerance)) {
        differing[n] = before[n];
        setApart(n, "Errors in the last bits of the kernel's arithmetic change it as much");
      }
  }

  /// Its line is the one that last stored the first element that differs.
  Fault describe(const char *id, size_t index) const {
    const Scene::Buffer &buffer = scene.buffers[index];
    const Field &first = differing[index].front();
    std::string path;
    buffer.reading.fieldAt(first.offset, &path);
    const int store = buffer.reading.stores.empty() ? -1 : buffer.reading.stores[first.offset];
    const bool isUnwritten = store < 0 && !buffer.reading.stores.empty();
    const size_t others = differing[index].size() - 1;
    return {id, siteAt(store >= 0 && siteAt(store).isInProject ? store : kernel.site),
            (isUnwritten ? "leaves " + path + " at " : "gives " + path + " = ") +
                valueText(first, result.contents[index]) + ", where CUDA gave " +
                valueText(first, buffer.after) +
                (others ? " (and " + std::to_string(others) + " more in that buffer)" : ""),
            false};
  }

  Verdict finish() {
    for (size_t n = 0; n < differing.size(); ++n)
      if (!differing[n].empty()) {
        verdict.kind = Verdict::Differs;
        verdict.findings.push_back(describe("result-differs", n));
      }
    verdict.elements = countDiffering();
    for (Fault fault : result.faults) {
      fault.message = "goes wrong: " + fault.message;
      verdict.findings.push_back(std::move(fault));
    }
    return std::move(verdict);
  }

  Scene &scene;
  const Kernel &kernel;
  const Bench &bench;
  const Kernel *watched = nullptr;
  Played result, undisturbed;
  u64 operands = 0;
  std::vector<std::vector<Field>> differing;
  Verdict verdict;
};

} // namespace

Expected<Verdict> judge(Scene &scene, const Kernel &kernel, const Bench &bench) {
  return Trial(scene, kernel, bench).hold();
}

} // namespace hipshift::simulator
