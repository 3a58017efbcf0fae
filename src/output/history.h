// What the files of an output folder held before. With git, a user can put any of that back, and it
// must not then pass for an edit of the latest translation.
#pragma once

#include "output/manifest.h"

#include <mutex>
#include <set>

namespace hipshift {

/// The file has the form of a manifest. A path's hashes come in pairs, the oldest first: that of an
/// earlier content, and that of the translation which the content was or was an edit of. Several
/// threads may use it at once.
class History {
public:
  /// A file that is missing or damaged is an empty history.
  explicit History(std::string path);

  /// Gives the translation that this content of a file came from.
  std::optional<uint64_t> baseOf(StringRef place, uint64_t content);
  void add(StringRef place, uint64_t content, uint64_t base);
  /// Gives the translations whose texts a merge may need.
  std::set<uint64_t> basesOfEdits() const;
  /// Drops the files that the manifest lacks.
  Error save(const Manifest &manifest);

private:
  const std::string path;
  std::mutex mutex;
  Manifest stored, pairs;
};

} // namespace hipshift
