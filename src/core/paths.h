// Paths, as text with `/` between their parts, and whole-file reads.
#pragma once

#include "core/llvm.h"

#include <map>

namespace hipshift {

/// Joins two paths and resolves `.` and `..` as text. An absolute `path` stands alone.
std::string joinPath(StringRef folder, StringRef path);
/// Empty for a name with no folder.
StringRef folderOf(StringRef path);
/// Whether `path` is `folder` or lies below it.
bool isWithin(StringRef path, StringRef folder);
/// The deepest folder that holds, or is, both.
StringRef commonFolder(StringRef a, StringRef b);
/// How `path` is spelled from `folder`. Both are absolute, or relative to one place.
std::string relativePath(StringRef folder, StringRef path);
/// Absolute, with the links resolved in as much of it as exists.
std::string realPath(StringRef path);

/// Absolute paths that were looked for, and whether each was there.
using Probes = std::map<std::string, bool>;

/// The error gives the cause alone, not the path.
Expected<std::string> readFile(const Twine &path, size_t limit = SIZE_MAX);

enum class FileType : uint8_t { Other, Cuda, Hip, C, Cxx, CudaHeader, Header };
FileType fileTypeOf(StringRef path);
inline bool isUnit(FileType type) { return type >= FileType::Cuda && type <= FileType::Cxx; }

} // namespace hipshift
