#include "simulator/runtime/memory.h"

#include <llvm/Support/ErrorHandling.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <sys/mman.h>

namespace hipshift::simulator::memory {
namespace {

constexpr size_t ArenaBytes = size_t{1} << 40, GapBytes = 1 << 20, PageBytes = 4096;

struct State {
  uint16_t *room = reinterpret_cast<uint16_t *>(reserve(Granules * sizeof(uint16_t)));
  char *arena = reserve(ArenaBytes);
  /// Freed addresses are used again as late as can be, so that a use after free shows.
  char *nextFree = arena + GapBytes;
  std::mutex mutex;
  std::map<const char *, Allocation> allocations;
};

State &state() {
  static auto *const all = new State;
  return *all;
}

size_t inWholePages(size_t size) { return (size + PageBytes - 1) / PageBytes * PageBytes; }

/// Gives the first place from `start` on with so many bytes free, or null.
char *findFree(char *start, size_t size) {
  const auto &allocations = state().allocations;
  for (auto next = allocations.lower_bound(start);
       next != allocations.end() && next->first < start + size; ++next)
    start = next->second.start + inWholePages(next->second.size) + GapBytes;
  return isInArena(start, size) ? start : nullptr;
}

} // namespace

char *reserve(size_t size, int moreFlags) {
  void *start = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | moreFlags, -1, 0);
  if (start == MAP_FAILED)
    llvm::report_fatal_error("the simulator is out of address space; is `ulimit -v` set?", false);
  madvise(start, size, MADV_DONTDUMP);
  // Only the arena is used densely enough for large pages.
  if (size != ArenaBytes)
    madvise(start, size, MADV_NOHUGEPAGE);
  return static_cast<char *>(start);
}

const uint16_t *room() { return state().room; }

void allow(const char *start, size_t size) {
  uint16_t *entry = state().room + uintptr_t(start) / GranuleBytes;
  for (size_t done = 0; done < size; done += GranuleBytes)
    *entry++ = std::min<size_t>(size - done, UINT16_MAX);
}

void forbid(const char *start, size_t size) {
  std::fill_n(state().room + uintptr_t(start) / GranuleBytes,
              (size + GranuleBytes - 1) / GranuleBytes, 0);
}

char *allocate(size_t size, int kind) {
  if (size > ArenaBytes / 4)
    return nullptr;
  const std::scoped_lock lock(state().mutex);
  // The gap is as long as the allocation, so an index that is twice too large still falls into it.
  const size_t withGap = 2 * inWholePages(size) + GapBytes;
  char *start = findFree(state().nextFree, withGap);
  if (!start)
    start = findFree(state().arena + GapBytes, withGap);
  if (!start)
    return nullptr;
  state().nextFree = start + withGap;
  state().allocations[start] = {start, size, kind, {}};
  allow(start, size);
  return start;
}

void adopt(Allocation allocation) {
  const std::scoped_lock lock(state().mutex);
  const size_t before = -uintptr_t(allocation.start) % GranuleBytes;
  if (before < allocation.size)
    allow(allocation.start + before, allocation.size - before);
  state().allocations[allocation.start] = std::move(allocation);
}

bool release(const void *address) {
  const std::scoped_lock lock(state().mutex);
  const auto released = state().allocations.extract(static_cast<const char *>(address));
  if (!released)
    return false;
  char *start = released.mapped().start;
  const size_t size = released.mapped().size, before = -uintptr_t(start) % GranuleBytes;
  if (before < size)
    forbid(start + before, size - before);
  if (isInArena(start, size))
    madvise(start, inWholePages(size), MADV_DONTNEED);
  return true;
}

std::optional<Allocation> find(const void *address) {
  const std::scoped_lock lock(state().mutex);
  const auto &allocations = state().allocations;
  const auto after = allocations.upper_bound(static_cast<const char *>(address));
  if (after == allocations.begin())
    return after == allocations.end() ? std::nullopt : std::optional(after->second);
  const Allocation &before = std::prev(after)->second;
  const auto from = [&](const char *other) { return intptr_t(address) - intptr_t(other); };
  const bool isNearer =
      after == allocations.end() || from(before.start + before.size) < -from(after->first);
  return isNearer ? before : after->second;
}

bool isInArena(const void *address, size_t size) {
  return Allocation{state().arena, ArenaBytes}.holds(address, size);
}

void forEach(const std::function<void(const Allocation &)> &use) {
  const std::scoped_lock lock(state().mutex);
  for (const auto &entry : state().allocations)
    use(entry.second);
}

} // namespace hipshift::simulator::memory
