// Finds the file that an #include names, with no compile flags.
#pragma once

#include "index/facts.h"

#include <llvm/ADT/StringMap.h>

namespace hipshift {

/// All paths are absolute.
class IncludeResolver {
public:
  IncludeResolver(const Table &table, std::vector<std::string> folders)
      : table(table), folders(std::move(folders)) {}

  void add(StringRef path, FileId id);
  FileId find(StringRef path) const;

  /// Where a compiler would look: beside the includer, and in the -I folders.
  SmallVector<std::string> places(StringRef includer, const Include &include) const;

  /// Where a build's unknown flags would most likely lead: the nearest file of that name. CUDA's
  /// and the system's headers are not taken for a far-off file that shares their name.
  FileId guess(StringRef includer, const Include &include) const;

private:
  struct Namesakes {
    /// The two least deep of those that start and end so, since one may be the includer.
    std::array<StringRef, 2> nearest(const std::string &prefix, const std::string &ending) const;

    std::vector<StringRef> paths; ///< Sorted.
    mutable llvm::StringMap<std::array<StringRef, 2>> known;
  };

  const Table &table;
  std::vector<std::string> folders;
  llvm::StringMap<FileId> byPath;
  llvm::StringMap<Namesakes> byName;
};

} // namespace hipshift
