#include "core/paths.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/Errno.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace hipshift {

namespace {

/// Whether no part of it is empty or starts with a dot, so that there is nothing to resolve.
bool isPlain(StringRef path) {
  if (path.empty() || path.front() == '.' || path.back() == '/')
    return false;
  for (size_t at = path.find('/'); at != StringRef::npos; at = path.find('/', at + 1))
    if (path[at + 1] == '.' || path[at + 1] == '/')
      return false;
  return true;
}

} // namespace

std::string joinPath(StringRef folder, StringRef path) {
  if (isPlain(path) && (folder.empty() || path.front() == '/'))
    return path.str();
  if (isPlain(path) && isPlain(folder)) {
    std::string joined;
    joined.reserve(folder.size() + 1 + path.size());
    return std::move(joined.append(folder).append(1, '/').append(path));
  }
  llvm::SmallString<256> joined(path.starts_with("/") ? "" : folder);
  llvm::sys::path::append(joined, path);
  llvm::sys::path::remove_dots(joined, /*remove_dot_dot=*/true);
  return joined.str().str();
}

StringRef folderOf(StringRef path) { return llvm::sys::path::parent_path(path); }

bool isWithin(StringRef path, StringRef folder) {
  return folder.empty() || (path.consume_front(folder) &&
                            (path.empty() || path.starts_with("/") || folder.ends_with("/")));
}

StringRef commonFolder(StringRef a, StringRef b) {
  while (!isWithin(b, a))
    a = folderOf(a);
  return a;
}

std::string relativePath(StringRef folder, StringRef path) {
  std::string up;
  for (; !isWithin(path, folder); folder = folderOf(folder))
    up += "../";
  return up + path.drop_front(folder.size()).ltrim('/').str();
}

std::string realPath(StringRef path) {
  llvm::SmallString<256> absolute(path);
  llvm::SmallString<256> real;
  if (llvm::sys::fs::make_absolute(absolute))
    return path.str();
  for (StringRef known = absolute; !known.empty(); known = folderOf(known))
    if (!llvm::sys::fs::real_path(known, real))
      return joinPath(real, absolute.substr(known.size()).ltrim('/'));
  return absolute.str().str();
}

/// MemoryBuffer would map a large file, which is slower than reading it, and ends the process if
/// the file shrinks meanwhile.
Expected<std::string> readFile(const Twine &path, size_t limit) {
  const int file = open(path.str().c_str(), O_RDONLY | O_CLOEXEC);
  struct stat status{};
  bool failed = file < 0 || fstat(file, &status) != 0;
  std::string bytes;
  size_t size = 0;
  while (!failed && std::max<size_t>(size, status.st_size) <= limit) {
    if (size == bytes.size())
      bytes.resize(std::max<size_t>(2 * size, status.st_size + 1));
    const ssize_t count =
        llvm::sys::RetryAfterSignal(-1, read, file, &bytes[size], bytes.size() - size);
    failed = count < 0;
    size += failed ? 0 : count;
    if (count == 0 || (S_ISREG(status.st_mode) && std::cmp_equal(size, status.st_size)))
      break;
  }
  const std::error_code error = failed ? llvm::errnoAsErrorCode() : std::error_code();
  if (file >= 0)
    close(file);
  if (error)
    return llvm::errorCodeToError(error);
  if (std::max<size_t>(size, status.st_size) > limit)
    return failure("it is larger than " + Twine(limit >> 20) + " MiB");
  bytes.resize(size);
  return bytes;
}

FileType fileTypeOf(StringRef path) {
  const StringRef ending = llvm::sys::path::extension(path);
  if (ending == ".C")
    return FileType::Cxx;
  const std::string lower = ending.lower();
  if (oneOf(lower, {".cc", ".cpp", ".cxx", ".c++"}))
    return FileType::Cxx;
  if (oneOf(lower, {".h", ".hh", ".hpp", ".hxx", ".h++", ".inl", ".ipp", ".tpp", ".tcc"}))
    return FileType::Header;
  return llvm::StringSwitch<FileType>(lower)
      .Case(".cu", FileType::Cuda)
      .Case(".cuh", FileType::CudaHeader)
      .Case(".hip", FileType::Hip)
      .Case(".c", FileType::C)
      .Default(FileType::Other);
}

} // namespace hipshift
