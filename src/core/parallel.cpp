#include "core/parallel.h"

#include <algorithm>
#include <atomic>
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
  for (size_t started = 1; started < std::min<size_t>(jobs, count); ++started)
    threads.emplace_back(drain);
  drain();
}

} // namespace hipshift
