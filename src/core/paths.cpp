#include "core/paths.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

namespace hipshift {

std::string joinPath(StringRef folder, StringRef path) {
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

Expected<std::string> readFile(const Twine &path) {
  const auto buffer = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                                  /*RequiresNullTerminator=*/false);
  if (!buffer)
    return llvm::errorCodeToError(buffer.getError());
  return (*buffer)->getBuffer().str();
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
