#include "simulator/runtime/launch.h"

#include "simulator/runtime/hangs.h"

#include <llvm/Support/ErrorHandling.h>

#include <cstring>
#include <sched.h>
#include <thread>

namespace hipshift::simulator {
namespace {

/// About as many as the largest GPUs hold.
constexpr u64 MaxResidentBlocks = 2560, MaxResidentThreads = 640 << 10;
/// Starting a thread of the CPU takes as long as a few thousand of a simple kernel's.
constexpr u64 ThreadsWorthACore = 8192;
constexpr size_t MaxSpareBlocks = 64;

/// Blocks are kept between launches, since their stacks are slow to map.
struct Spares {
  std::mutex mutex;
  Blocks blocks;
};

Spares &spares() {
  static auto *const all = new Spares;
  return *all;
}

/// Takes blocks of a grid until there are none left. It runs one at a time, unless they wait for
/// each other.
class Worker {
public:
  Worker(Grid &grid, u64 batch) : grid(grid), batch(batch) {}
  Worker(const Worker &) = delete;
  ~Worker() {
    const std::scoped_lock lock(spares().mutex);
    for (auto &block : idle)
      if (spares().blocks.size() < MaxSpareBlocks)
        spares().blocks.push_back(std::move(block));
  }

  void work() {
    while (grid.launch.isCooperative && startBlock()) {
    }
    while (!grid.isStopped && (!resident.empty() || startBlock())) {
      u64 meetings = 0;
      for (size_t n = 0; n < resident.size() && !grid.isStopped; ++n)
        meetings += resident[n]->step();
      if (retireFinished())
        watch = {};
      else if (watch.goRound(resident, meetings))
        helpOrGiveUp();
      passGridBarrier();
    }
  }

private:
  bool startBlock() {
    const Extent &size = grid.launch.block;
    if (resident.size() >= MaxResidentBlocks ||
        resident.size() * size[0] * size[1] * size[2] >= MaxResidentThreads)
      return false;
    if (next == end) {
      next = std::min(grid.started.fetch_add(batch), grid.blocks);
      end = std::min(next + batch, grid.blocks);
    }
    if (next == end)
      return false;
    if (idle.empty())
      idle.push_back(takeSpare());
    resident.push_back(std::move(idle.back()));
    idle.pop_back();
    const bool isReversed = grid.launch.experiment && grid.launch.experiment->isReversed;
    resident.back()->start(isReversed ? grid.blocks - ++next : next++);
    return true;
  }

  std::unique_ptr<Block> takeSpare() {
    const std::scoped_lock lock(spares().mutex);
    if (spares().blocks.empty())
      spares().blocks.push_back(std::make_unique<Block>());
    std::unique_ptr<Block> block = std::move(spares().blocks.back());
    spares().blocks.pop_back();
    block->join(grid);
    return block;
  }

  bool retireFinished() {
    for (auto &block : resident)
      if (block->state() == Block::State::Finished)
        idle.push_back(std::move(block));
    return std::erase(resident, nullptr) > 0;
  }

  void passGridBarrier() {
    const auto isThere = [](const auto &b) { return b->state() == Block::State::AtGridBarrier; };
    if (std::ranges::all_of(resident, isThere))
      for (auto &block : resident)
        block->release(Block::State::AtGridBarrier);
  }

  /// The blocks may wait for others, which a GPU would have running by now.
  void helpOrGiveUp() {
    const size_t waiting = resident.size();
    while (grid.launch.kernel->traits.polls && resident.size() < 2 * waiting && startBlock()) {
    }
    if (resident.size() > waiting) {
      watch = {};
    } else if (watch.isForEver()) {
      const std::scoped_lock lock(grid.mutex);
      grid.faults.try_emplace(Done, describeHang(resident));
      grid.isStopped = true;
    }
  }

  Grid &grid;
  const u64 batch;
  u64 next = 0, end = 0; ///< The blocks that it has taken and not started.
  Blocks resident, idle;
  HangWatch watch;
};

/// A kernel whose result could depend on the order of its blocks gets one core, and so gives the
/// same result in every run.
u64 coresFor(const Launch &launch, u64 blocks) {
  const Traits &traits = launch.kernel->traits;
  cpu_set_t cores;
  if (launch.isCooperative || launch.experiment || traits.polls || traits.showsOrder ||
      traits.prints || traits.readsClock || sched_getaffinity(0, sizeof cores, &cores) != 0)
    return 1;
  const u64 threads = blocks * launch.block[0] * launch.block[1] * launch.block[2];
  return std::min({u64(CPU_COUNT(&cores)), blocks, 1 + threads / ThreadsWorthACore});
}

struct alignas(256) Granule {
  char bytes[256];
};

std::vector<Granule> packArguments(const Launch &launch) {
  std::vector<Granule> packed;
  for (size_t n = 0; n < launch.arguments.size(); ++n) {
    const Slice &parameter = launch.kernel->parameters[n];
    packed.resize((parameter.offset + parameter.size) / sizeof(Granule) + 1);
    memcpy(reinterpret_cast<char *>(packed.data()) + parameter.offset, launch.arguments[n],
           parameter.size);
  }
  return packed;
}

} // namespace

const std::string &gpuName() {
  static const auto *const name = [] {
    const char *text = getenv("HIPSHIFT_SIMULATED_GPU");
    if (!text)
      llvm::report_fatal_error("run this program with `hipshift simulate`", false);
    return new std::string(text);
  }();
  return *name;
}

u32 waveSize() {
  static const u32 size = gpuName().starts_with("gfx9") ? 64 : 32;
  return size;
}

std::vector<Fault> run(const Launch &launch) {
  const std::vector<Granule> arguments = packArguments(launch);
  Grid grid{launch, reinterpret_cast<const char *>(arguments.data()),
            arguments.size() * sizeof(Granule),
            u64(launch.grid[0]) * launch.grid[1] * launch.grid[2]};
  const u64 threads = u64(launch.block[0]) * launch.block[1] * launch.block[2];
  if (launch.isCooperative &&
      (grid.blocks > MaxResidentBlocks || grid.blocks * threads > MaxResidentThreads))
    return {{"not-simulated", siteAt(launch.kernel->site),
             "a cooperative launch of " + std::to_string(grid.blocks) + " blocks is not simulated",
             true}};
  const u64 cores = coresFor(launch, grid.blocks);
  const auto work = [&] { Worker(grid, 1 + grid.blocks / (32 * cores)).work(); };
  {
    std::vector<std::jthread> helpers;
    for (u64 n = 1; n < cores; ++n)
      helpers.emplace_back(work);
    work();
  }
  std::vector<Fault> faults;
  faults.reserve(grid.faults.size());
  for (auto &entry : grid.faults)
    faults.push_back(std::move(entry.second));
  return faults;
}

} // namespace hipshift::simulator
