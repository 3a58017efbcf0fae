// The texts that hipshift last wrote to an output folder, from which hand edits are told. They are
// all in one file, since a second file for each would double the cost of a translation.
#pragma once

#include "runner/manifest.h"

#include <llvm/Support/MemoryBuffer.h>

namespace hipshift {

/// The file is a line `hipshift-bases 1`, then for each text a line with its hash and its size,
/// and the text.
class Bases {
public:
  /// What is missing or damaged is passed over: it only turns a merge into a conflict.
  explicit Bases(std::string path);

  /// Safe beside `add`.
  std::optional<StringRef> find(uint64_t hash) const;
  bool has(uint64_t hash) const { return stored.contains(hash); }
  void add(uint64_t hash, std::string text) { added.try_emplace(hash, std::move(text)); }
  /// Keeps those that the manifest names.
  Error save(const Manifest &manifest) const;

private:
  std::string path;
  std::unique_ptr<llvm::MemoryBuffer> buffer;
  std::map<uint64_t, StringRef> stored;
  std::map<uint64_t, std::string> added;
};

} // namespace hipshift
