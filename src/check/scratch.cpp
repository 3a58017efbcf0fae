#include "check/scratch.h"

#include "core/paths.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace hipshift {

namespace fs = llvm::sys::fs;

namespace {

/// The name can be guessed, so another user could have made the folder first.
bool makePrivateFolder(const std::string &path) {
  struct stat status{};
  mkdir(path.c_str(), 0700);
  return lstat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode) &&
         status.st_uid == geteuid() && (status.st_mode & 077) == 0;
}

} // namespace

Expected<Scratch> Scratch::take() {
  llvm::SmallString<128> temporary;
  llvm::sys::path::system_temp_directory(/*erasedOnReboot=*/true, temporary);
  const std::string home = joinPath(realPath(temporary), "hipshift-" + std::to_string(geteuid()));
  for (unsigned slot = 0; makePrivateFolder(home); ++slot) {
    const std::string path = joinPath(home, std::to_string(slot));
    const int lock = open((path + ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (lock < 0)
      break;
    if (flock(lock, LOCK_EX | LOCK_NB) != 0) {
      const bool isHeld = errno == EWOULDBLOCK;
      close(lock);
      if (isHeld)
        continue;
      break;
    }
    Scratch scratch(path, lock);
    std::ignore = fs::remove_directories(path);
    if (mkdir(path.c_str(), 0700) == 0)
      return scratch;
    break;
  }
  llvm::SmallString<128> unique;
  if (const std::error_code error = fs::createUniqueDirectory("hipshift", unique))
    return failure("cannot make a folder in " + temporary + ": " + error.message());
  return Scratch(realPath(unique), -1);
}

Scratch::~Scratch() {
  if (!path.empty())
    std::ignore = fs::remove_directories(path);
  if (lock >= 0)
    close(lock);
}

} // namespace hipshift
