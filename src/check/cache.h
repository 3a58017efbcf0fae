// Remembers what the compiler said, for as long as nothing that it read has changed.
#pragma once

#include "check/lookups.h"

#include <llvm/ADT/StringMap.h>

#include <mutex>

namespace hipshift {

struct CachedResult {
  bool succeeded = false;
  std::string log;
  std::string object;
  Lookups lookups;
};

/// Safe for several threads and processes. It never fails: what can't be read is a miss, and what
/// can't be written is forgotten.
class ResultCache {
public:
  /// `movable` are folders that may have other names next time, the deepest first.
  ResultCache(std::string folder, std::vector<std::string> movable)
      : folder(std::move(folder)), movable(std::move(movable)) {}

  /// Names an entry, from some text and the contents of some files.
  std::string key(ArrayRef<std::string> words, ArrayRef<std::string> files);
  bool has(StringRef key) { return find(key).has_value(); }
  std::optional<CachedResult> find(StringRef key);
  /// The entry holds while each file that was read is as it is now, and no header comes or goes at
  /// a place where one was looked for.
  void store(StringRef key, const CachedResult &result);
  /// Drops the entries that were used longest ago.
  void prune() const;

private:
  /// A file is read once in a run.
  std::string digestOf(StringRef path);
  std::string digestOfPlaces(const Lookups &lookups);
  std::string portable(StringRef text) const;
  std::string local(StringRef text) const;
  std::string pathOf(StringRef key) const;

  const std::string folder;
  const std::vector<std::string> movable;
  std::mutex mutex;
  llvm::StringMap<std::string> digests;
  llvm::StringMap<bool> existing;
};

} // namespace hipshift
