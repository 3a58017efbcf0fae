#include "runner/stamp.h"

#include <sys/stat.h>

namespace hipshift {
namespace {

using namespace std::chrono_literals;

int64_t nanoseconds(timespec time) {
  return static_cast<int64_t>(static_cast<uint64_t>(time.tv_sec) * 1'000'000'000 + time.tv_nsec);
}

} // namespace

Stamp Stamp::of(const std::string &path, bool followLinks) {
  struct stat status{};
  if ((followLinks ? stat : lstat)(path.c_str(), &status) != 0)
    return {};
  if (S_ISDIR(status.st_mode))
    return {.mode = S_IFDIR};
  return {status.st_mode,
          status.st_dev,
          status.st_ino,
          static_cast<uint64_t>(status.st_size),
          nanoseconds(status.st_mtim),
          nanoseconds(status.st_ctim)};
}

bool Stamp::wasSettledAt(std::chrono::system_clock::time_point moment) const {
  if (!S_ISREG(mode))
    return !exists() || S_ISDIR(mode);
  const std::chrono::nanoseconds time(changed);
  // Linux ticks 100 times a second at the least. FAT keeps every other second.
  const std::chrono::nanoseconds step = time % 1s == 0s ? 2s : 20ms;
  return time + step < moment.time_since_epoch();
}

} // namespace hipshift
