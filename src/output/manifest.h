// The record of what hipshift wrote: a line `hipshift-manifest 1`, then a hash and a path on each.
#pragma once

#include "core/llvm.h"

#include <map>

namespace hipshift {

/// A path has several hashes if a run was cut short, since each is recorded before its file is
/// written.
using Manifest = std::map<std::string, SmallVector<uint64_t, 1>>;

/// This hash stands for a file that was removed.
constexpr uint64_t NoContent = 0;

uint64_t contentHash(StringRef bytes);

/// Hashes a file without holding it in memory. A file of one block gets its contentHash, and a
/// longer one the contentHash of its blocks' hashes.
Expected<uint64_t> fileHash(StringRef path);

/// Gives the hash that stands for a link.
inline uint64_t linkHash(StringRef target) { return ~contentHash(target); }

/// Whether anything is at the path, a link that leads nowhere too.
bool isTaken(const std::string &path);

/// Gives nothing if the path is free. What can't be read gets a hash that no manifest has.
/// `expected` are the hashes that the caller will compare it with.
std::optional<uint64_t> hashOnDisk(const std::string &path, ArrayRef<uint64_t> expected);

/// Gives an empty manifest if there is no such file.
Expected<Manifest> readManifest(StringRef path);
std::string manifestText(const Manifest &manifest);
std::string manifestLine(StringRef place, uint64_t hash);

} // namespace hipshift
