// The texts that hipshift last wrote to an output folder, against which hand edits are merged. They
// are all in one file, since a second file for each would double the cost of a translation.
#pragma once

#include "output/manifest.h"

#include <mutex>
#include <set>

namespace hipshift {

/// The file is a line `hipshift-bases 1`, then for each text a line with its hash and its size,
/// and the text. Several threads may use it at once.
class Bases {
public:
  /// What is missing or damaged is skipped: it only turns a merge into a conflict.
  explicit Bases(std::string path);
  Bases(const Bases &) = delete;
  ~Bases();

  /// Finds a text that an earlier run stored.
  std::optional<std::string> find(uint64_t hash) const;
  /// `copy` names a file that has this text, if any does; that saves memory.
  void add(uint64_t hash, StringRef text, StringRef copy);
  /// Finds a text that this run or an earlier one added.
  std::optional<std::string> textOf(uint64_t hash) const;
  /// Stores the texts that have these hashes, and drops all others.
  Error save(const std::set<uint64_t> &wanted) const;

private:
  struct Extent {
    uint64_t offset, size;
  };
  struct Added {
    std::string text;
    std::string copy; ///< If this path is set, `text` is not.
  };

  std::string path;
  int descriptor;
  std::map<uint64_t, Extent> stored;

  std::mutex mutex;
  std::map<uint64_t, Added> added;
  size_t room = size_t{64} << 20;
};

} // namespace hipshift
