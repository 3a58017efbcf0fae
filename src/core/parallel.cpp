#include "core/parallel.h"

#include <algorithm>
#include <atomic>
#include <system_error>
#include <thread>
#include <vector>

namespace hipshift {

void parallelFor(unsigned jobs, size_t count, llvm::function_ref<void(size_t)> work) {
  std::atomic<size_t> next = 0;
  const auto drain = [&] {
    for (size_t index = next++; index < count; index = next++)
      work(index);
  };
  std::vector<std::jthread> threads;
  for (size_t started = 1; started < std::min<size_t>(jobs, count); ++started) {
    try {
      threads.emplace_back(drain);
    } catch (const std::system_error &) {
      break; // The system allows no more threads. Those that there are do all the work.
    }
  }
  drain();
}

} // namespace hipshift
