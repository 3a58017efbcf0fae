#include "core/disk.h"

#include "core/paths.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Errno.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/Support/xxhash.h>

#include <climits>
#include <fcntl.h>
#include <fstream>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace hipshift {
namespace {

namespace fs = llvm::sys::fs;

Error lastError(StringRef path) { return failure(path + ": " + llvm::sys::StrError()); }

/// The name is the same in each run, so that a run takes over what a killed one left behind.
std::string temporaryFor(StringRef path) {
  return path.take_front(path.rfind('/') + 1).str() + "." +
         llvm::utohexstr(llvm::xxh3_64bits(path)) + TemporarySuffix.str();
}

/// Gives the stream's error, and keeps the stream from ending the program for it.
Error takeError(llvm::raw_fd_ostream &out, StringRef path) {
  const std::error_code error = out.error();
  out.clear_error();
  return error ? failure(path + ": " + error.message()) : Error::success();
}

/// Writes the content, and closes the descriptor. Errors name `path`.
Error fill(int descriptor, StringRef path, Content content, Durability durability) {
  llvm::raw_fd_ostream out(descriptor, /*shouldClose=*/true);
  out.SetBufferSize(size_t{64} << 10);
  Error error = content(out);
  out.flush();
  if (!error && durability == Durability::OnDisk && fsync(descriptor) != 0)
    error = lastError(path);
  out.close();
  return llvm::joinErrors(std::move(error), takeError(out, path));
}

auto contentOf(StringRef bytes) {
  return [bytes](llvm::raw_ostream &out) -> Error {
    out << bytes;
    return Error::success();
  };
}

bool syncFolder(StringRef folder) {
  const int descriptor =
      open(folder.empty() ? "." : folder.str().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  const bool synced = descriptor >= 0 && fsync(descriptor) == 0;
  return close(descriptor) == 0 && synced;
}

Error moveIntoPlace(Error unready, const std::string &temporary, StringRef path) {
  if (!unready && rename(temporary.c_str(), path.str().c_str()) == 0)
    return Error::success();
  Error error = unready ? std::move(unready) : lastError(path);
  unlink(temporary.c_str());
  return error;
}

} // namespace

Error writeAtomically(StringRef path, Content content, std::optional<unsigned> mode,
                      Durability durability) {
  const std::string temporary = temporaryFor(path);
  const auto create = [&] {
    return open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode ? 0600 : 0666);
  };
  int descriptor = create();
  if (descriptor < 0 && errno == EEXIST && unlink(temporary.c_str()) == 0)
    descriptor = create();
  if (descriptor < 0)
    return lastError(path);
  copyOwner(path, temporary);
  const auto withMode = [&](llvm::raw_ostream &out) {
    return mode && fchmod(descriptor, *mode) != 0 ? lastError(path) : content(out);
  };
  if (Error error = moveIntoPlace(fill(descriptor, path, withMode, durability), temporary, path))
    return error;
  if (durability == Durability::OnDisk && !syncFolder(folderOf(path)))
    return lastError(path);
  return Error::success();
}

Error writeAtomically(StringRef path, StringRef bytes, std::optional<unsigned> mode,
                      Durability durability) {
  return writeAtomically(path, contentOf(bytes), mode, durability);
}

Error linkAtomically(StringRef path, StringRef target) {
  const std::string temporary = temporaryFor(path);
  unlink(temporary.c_str());
  const bool isMade = symlink(target.str().c_str(), temporary.c_str()) == 0;
  return moveIntoPlace(isMade ? Error::success() : lastError(path), temporary, path);
}

Error hardLinkAtomically(StringRef path, StringRef existing) {
  const std::string temporary = temporaryFor(path);
  unlink(temporary.c_str());
  const bool isMade = link(existing.str().c_str(), temporary.c_str()) == 0;
  Error error = moveIntoPlace(isMade ? Error::success() : lastError(path), temporary, path);
  unlink(temporary.c_str()); // rename leaves both names if they are one file already.
  return error;
}

void copyOwner(StringRef model, StringRef path) {
  struct stat status{};
  if (lstat(model.str().c_str(), &status) != 0)
    return;
  // Anyone may choose among their own groups, but only root may give a file away.
  if (lchown(path.str().c_str(), status.st_uid, status.st_gid) != 0)
    std::ignore = lchown(path.str().c_str(), -1, status.st_gid);
}

Error writeNamedFile(StringRef path, Content content) {
  if (!fs::exists(path))
    return writeAtomically(realPath(path), content, std::nullopt);
  // /dev/stdout may lead to a plain file that the shell has opened, and that must not be replaced.
  if (fs::is_regular_file(path) && !isWithin(path, "/dev/fd") &&
      !oneOf(path, {"/dev/stdout", "/dev/stderr"}))
    return writeAtomically(realPath(path), content, modeOf(path));
  const int descriptor = open(path.str().c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  return descriptor < 0 ? lastError(path) : fill(descriptor, path, content, Durability::Lazy);
}

Error writeNamedFile(StringRef path, StringRef bytes) {
  return writeNamedFile(path, contentOf(bytes));
}

Error readInBlocks(StringRef path, llvm::function_ref<void(StringRef)> use) {
  std::ifstream file(path.str(), std::ios::binary);
  const auto block = std::make_unique_for_overwrite<char[]>(BlockBytes);
  while (file.read(block.get(), BlockBytes).gcount() > 0)
    use({block.get(), static_cast<size_t>(file.gcount())});
  return file.eof() ? Error::success() : lastError(path);
}

Error makeFolders(StringRef root, StringRef place) {
  if (place.empty())
    return Error::success();
  if (Error error = makeFolders(root, folderOf(place)))
    return error;
  const std::string path = joinPath(root, place);
  struct stat status{};
  if (lstat(path.c_str(), &status) != 0)
    return mkdir(path.c_str(), 0777) == 0 || errno == EEXIST ? Error::success() : lastError(path);
  return S_ISDIR(status.st_mode)
             ? Error::success()
             : failure(path + ": a folder is to go here, but it is a file or a link");
}

std::optional<std::string> readLink(StringRef path) {
  char target[PATH_MAX];
  const ssize_t length = readlink(path.str().c_str(), target, sizeof target);
  return length < 0 ? std::nullopt : std::optional(std::string(target, length));
}

bool isReadable(StringRef path) {
  const int descriptor = open(path.str().c_str(), O_RDONLY | O_CLOEXEC);
  char byte = 0;
  const bool readable = descriptor >= 0 && read(descriptor, &byte, 1) >= 0;
  return close(descriptor) == 0 && readable;
}

unsigned modeOf(StringRef path) {
  const auto mode = fs::getPermissions(path);
  return mode ? *mode & 0777 : 0644;
}

Expected<FolderLock> FolderLock::take(StringRef folder) {
  FolderLock lock(open(folder.str().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (lock.descriptor < 0)
    return lastError(folder);
  // Some network file systems have no locks; writes are atomic there all the same.
  llvm::sys::RetryAfterSignal(-1, flock, lock.descriptor, LOCK_EX);
  return lock;
}

FolderLock::~FolderLock() {
  if (descriptor >= 0)
    close(descriptor);
}

} // namespace hipshift
