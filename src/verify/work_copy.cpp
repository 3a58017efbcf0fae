#include "verify/work_copy.h"

#include "core/disk.h"
#include "core/paths.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

#include <fcntl.h>
#include <sys/stat.h>

namespace hipshift {
namespace {

namespace fs = llvm::sys::fs;

/// By a file's place: its size and its time when it was copied.
using Stamps = std::map<std::string, std::string>;

Stamps readStamps(StringRef path) {
  const std::string text = llvm::expectedToOptional(readFile(path)).value_or("");
  Stamps stamps;
  for (const StringRef entry : llvm::split(text, '\0'))
    if (const auto [stamp, place] = entry.split(' '); !place.empty())
      stamps[place.str()] = stamp;
  return stamps;
}

Error writeStamps(StringRef path, const Stamps &stamps) {
  std::string text;
  for (const auto &[place, stamp] : stamps)
    text.append(stamp).append(" ").append(place).push_back('\0');
  return writeAtomically(path, text, std::nullopt);
}

/// CMake's build folders hold their own paths.
bool isLeftOut(StringRef folder) {
  return oneOf(llvm::sys::path::filename(folder), {".git", ".hipshift"}) ||
         (fs::exists(folder + "/CMakeCache.txt") && !fs::exists(folder + "/CMakeLists.txt"));
}

/// An object, an archive or a program that was built for a real GPU must be built again.
bool hasGpuCode(StringRef path) {
  const auto file =
      llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  const StringRef bytes = file ? (*file)->getBuffer() : "";
  return (bytes.starts_with("\177ELF") || bytes.starts_with("!<arch>")) &&
         (bytes.contains(".hip_fatbin") || bytes.contains("__CLANG_OFFLOAD_BUNDLE__") ||
          bytes.contains(".nv_fatbin"));
}

/// A file that is new to the copy keeps its time, since make compares those. One that has changed
/// gets the time of now, and so is newer than all that was built from it.
Error copyFile(const std::string &from, const std::string &to, bool isNew) {
  std::ignore = fs::remove(to);
  if (hasGpuCode(from) || llvm::sys::path::filename(from) == "CMakeCache.txt")
    return Error::success();
  struct stat status{};
  if (const std::error_code error = fs::copy_file(from, to); error || stat(from.c_str(), &status))
    return failure(from + ": " + error.message());
  chmod(to.c_str(), status.st_mode | S_IWUSR);
  const timespec times[] = {status.st_atim, status.st_mtim};
  utimensat(AT_FDCWD, to.c_str(), isNew ? times : nullptr, 0);
  return Error::success();
}

/// A link that leaves the project still leads to the same file.
Error copyLink(StringRef project, StringRef from, StringRef to) {
  const std::string target = joinPath(folderOf(from), readLink(from).value_or(""));
  return linkAtomically(to,
                        isWithin(target, project) ? relativePath(folderOf(from), target) : target);
}

} // namespace

Expected<WorkCopy> updateWorkCopy(StringRef project, StringRef copy, StringRef stampsPath) {
  const Stamps old = readStamps(stampsPath);
  Stamps now;
  std::error_code unread = fs::create_directories(copy);
  for (fs::recursive_directory_iterator entry(project, unread, /*follow_symlinks=*/false), end;
       !unread && entry != end; entry.increment(unread)) {
    const std::string place = relativePath(project, entry->path()), to = joinPath(copy, place);
    const llvm::ErrorOr<fs::basic_file_status> status = entry->status();
    if (!status)
      return failure(entry->path() + ": " + status.getError().message());
    if (fs::is_directory(*status)) {
      if (isLeftOut(entry->path()) || isWithin(copy, entry->path()))
        entry.no_push();
      else if (Error error = makeFolders(copy, place))
        return error;
      continue;
    }
    now[place] = std::to_string(status->getSize()) + "@" +
                 std::to_string(status->getLastModificationTime().time_since_epoch().count());
    const bool isSame = old.contains(place) && old.at(place) == now[place];
    if ((!fs::is_regular_file(*status) && !fs::is_symlink_file(*status)) ||
        (isSame && (fs::exists(to) || hasGpuCode(entry->path()))))
      continue;
    if (Error error = fs::is_symlink_file(*status) ? copyLink(project, entry->path(), to)
                                                   : copyFile(entry->path(), to, old.empty()))
      return error;
  }
  if (unread)
    return failure(project + ": " + unread.message());
  for (const std::string &place : llvm::make_first_range(old))
    if (!now.contains(place))
      std::ignore = fs::remove(joinPath(copy, place));
  if (Error error = writeStamps(stampsPath, now))
    return error;
  const auto places = llvm::make_first_range(now);
  return WorkCopy{std::vector<std::string>(places.begin(), places.end()),
                  !old.empty() && old != now};
}

} // namespace hipshift
