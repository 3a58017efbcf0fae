#include "cli/heap.h"

#include <cstdint>
#include <cstdlib>
#include <latch>
#include <malloc.h>
#include <sys/mman.h>
#include <thread>
#include <vector>

namespace hipshift {

void prepareHeap([[maybe_unused]] unsigned threads) {
#ifdef __GLIBC__
  constexpr size_t Start = size_t{30} << 20, Page = 4096;
  mallopt(M_MMAP_THRESHOLD, Start + (1 << 20));
  mallopt(M_TRIM_THRESHOLD, 2 * Start);
  // Threads that live at one time get an arena each, and later threads take those over. What is
  // freed here is never touched, and stays the arena's next memory, in huge pages.
  std::latch all(threads);
  const auto prepareArena = [&] {
    char *const volatile block = static_cast<char *>(std::malloc(Start));
    if (block)
      madvise(block + (Page - reinterpret_cast<uintptr_t>(block) % Page), Start - Page,
              MADV_HUGEPAGE);
    std::free(block);
    all.arrive_and_wait();
  };
  std::vector<std::jthread> others;
  for (unsigned started = 1; started < threads; ++started)
    others.emplace_back(prepareArena);
  prepareArena();
#endif
}

} // namespace hipshift
