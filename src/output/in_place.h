// `--in-place` and `undo`. Each run that changes something keeps the originals, and a manifest of
// what it wrote, in a numbered folder under .hipshift/originals.
#pragma once

#include "core/llvm.h"

#include <map>

namespace hipshift {

struct Replacement {
  std::string place;
  std::optional<std::string> bytes; ///< If it is unset, the file is removed.
  unsigned mode = 0;
  bool isLink = false; ///< `bytes` is then its target.
  /// The place of the file that this one takes over from. It is empty for a new file.
  std::string predecessor;
  /// The text that was translated, if that is not what the file holds now.
  std::optional<std::string> source;
};

/// No file is touched until all the originals are on disk.
Error replaceInPlace(StringRef root, ArrayRef<Replacement> replacements, unsigned jobs);

/// What the latest run that wrote a file recorded of it.
struct EarlierRun {
  std::string sourcePath; ///< The text that was translated is in this file.
  uint64_t hash;          ///< Of the translation.
  bool wasRenamed;        ///< It was a .cu file, and is now a .hip file.
};

/// Gives the files that runs have translated in place, by their places.
Expected<std::map<std::string, EarlierRun>> earlierRuns(StringRef root);

/// Takes back the last run. Changes nothing if one of its files was edited since. Gives the number
/// of files.
Expected<unsigned> undoInPlace(StringRef root);

} // namespace hipshift
