#include "check/resources.h"

#include "core/paths.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MathExtras.h>
#include <llvm/Support/MemoryBuffer.h>

namespace hipshift {
namespace {

constexpr uint64_t FirstGuessBytes = uint64_t{1} << 30;
constexpr size_t PeaksRemembered = 16;

/// The kernel's files have no size, so they are read as streams.
std::string textOf(StringRef folder, StringRef name) {
  const auto buffer = llvm::MemoryBuffer::getFileAsStream(joinPath(folder, name));
  return buffer ? (*buffer)->getBuffer().str() : "";
}

/// The number that follows `label` at the start of a line. "max" and "-1" are none.
std::optional<uint64_t> numberIn(StringRef text, StringRef label = "") {
  for (StringRef line : llvm::split(text, '\n'))
    if (uint64_t value = 0;
        line.consume_front(label) && llvm::to_integer(line.trim().split(' ').first, value, 10))
      return value;
  return std::nullopt;
}

/// The folders of our group and of those above it, in both versions of the hierarchy. A container
/// may see its group's full name and have only the group itself mounted, which the walk up finds.
std::vector<std::string> controlGroups(StringRef root, StringRef controller) {
  std::vector<std::string> folders;
  const std::string groups = textOf(root, "proc/self/cgroup");
  for (const StringRef line : llvm::split(groups, '\n')) {
    const auto [controllers, group] = line.split(':').second.split(':');
    if (!controllers.empty() && !llvm::is_contained(llvm::split(controllers, ','), controller))
      continue;
    const std::string mount =
        joinPath(root, "sys/fs/cgroup/" + (controllers.empty() ? "" : controller.str()));
    for (StringRef rest = group; !rest.empty(); rest = folderOf(rest))
      folders.push_back(joinPath(mount, rest.ltrim('/')));
  }
  return folders;
}

} // namespace

uint64_t freeMemory(StringRef root) {
  const std::optional<uint64_t> available = numberIn(textOf(root, "proc/meminfo"), "MemAvailable:");
  uint64_t free = available ? *available << 10 : UINT64_MAX;
  struct Names {
    StringRef limit, usage, reclaimable;
  };
  for (const std::string &group : controlGroups(root, "memory"))
    for (const Names &names :
         {Names{"memory.max", "memory.current", "inactive_file "},
          Names{"memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file "}})
      if (const std::optional<uint64_t> limit = numberIn(textOf(group, names.limit))) {
        uint64_t used = numberIn(textOf(group, names.usage)).value_or(0);
        used -=
            std::min(used, numberIn(textOf(group, "memory.stat"), names.reclaimable).value_or(0));
        free = std::min(free, *limit - std::min(*limit, used));
      }
  return free;
}

std::optional<unsigned> coreQuota(StringRef root) {
  std::optional<unsigned> cores;
  for (const std::string &group : controlGroups(root, "cpu")) {
    std::string text = textOf(group, "cpu.max");
    if (text.empty())
      text = StringRef(textOf(group, "cpu.cfs_quota_us")).trim().str() + " " +
             textOf(group, "cpu.cfs_period_us");
    const auto [quota, period] = StringRef(text).split(' ');
    if (numberIn(quota).value_or(0) && numberIn(period).value_or(0))
      cores = std::min<unsigned>(cores.value_or(UINT32_MAX),
                                 llvm::divideCeil(*numberIn(quota), *numberIn(period)));
  }
  return cores;
}

/// A compiler that has just started holds next to nothing, so what is free now is not enough to go
/// by; nor is what was free at the start, on a machine that others use.
bool MemoryGate::fits() const {
  if (loners || !running)
    return !loners;
  const uint64_t need = peaks.empty() ? FirstGuessBytes : *llvm::max_element(peaks) / 4 * 5;
  return (running + 1) * need <= budget && need <= measure();
}

bool MemoryGate::hasRoom() {
  const std::scoped_lock lock(mutex);
  return fits();
}

void MemoryGate::enter(bool alone) {
  std::unique_lock lock(mutex);
  loners += alone;
  while (alone ? running > 0 : !fits())
    changed.wait_for(lock, std::chrono::seconds(1));
  lonerRuns = alone;
  ++running;
}

void MemoryGate::leave(uint64_t peakBytes) {
  const std::scoped_lock lock(mutex);
  --running;
  loners -= std::exchange(lonerRuns, false);
  peaks.push_back(peakBytes);
  if (peaks.size() > PeaksRemembered)
    peaks.pop_front();
  changed.notify_all();
}

} // namespace hipshift
