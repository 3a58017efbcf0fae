#include "check/cache.h"

#include "core/disk.h"
#include "core/paths.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/xxhash.h>

#include <fcntl.h>
#include <sys/stat.h>

namespace hipshift {
namespace {

/// An entry is its own digest, then fields that end in a null byte: whether it compiled, the log,
/// and the digest of the places. Then come three lists that each end in an empty field: a digest
/// and a path for each file, the names, and the folders. The object is last.
constexpr StringRef Format = "hipshift result 2";
constexpr size_t DigestSize = 32;

std::string digest(StringRef bytes) {
  const llvm::XXH128_hash_t hash = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(bytes));
  return llvm::formatv("{0:x-16}{1:x-16}", hash.high64, hash.low64);
}

std::string replaced(StringRef text, StringRef from, StringRef to) {
  SmallVector<StringRef> parts;
  text.split(parts, from);
  return llvm::join(parts, to);
}

std::string placeholder(size_t index) { return "\x01" + std::to_string(index) + "\x02"; }

} // namespace

std::string ResultCache::portable(StringRef text) const {
  // The `/` added stands for the end of a word, as in -I/the/folder.
  std::string out = text.str() + "/";
  for (const auto &[index, name] : llvm::enumerate(movable))
    out = replaced(out, (Twine(name) + "/").str(), placeholder(index).append("/"));
  out.pop_back();
  return out;
}

std::string ResultCache::local(StringRef text) const {
  std::string out = text.str();
  if (!text.contains('\x01'))
    return out;
  for (const auto &[index, name] : llvm::enumerate(movable))
    out = replaced(out, placeholder(index), name);
  return out;
}

/// llvm::pruneCache touches no file that lacks this prefix.
std::string ResultCache::pathOf(StringRef key) const {
  return joinPath(folder, "llvmcache-" + key.str());
}

std::string ResultCache::digestOf(StringRef path) {
  std::unique_lock lock(mutex);
  if (const auto known = digests.find(path); known != digests.end())
    return known->second;
  lock.unlock();
  const std::optional<std::string> bytes = llvm::sys::fs::is_regular_file(path)
                                               ? llvm::expectedToOptional(readFile(path))
                                               : std::nullopt;
  const std::string value = bytes ? digest(*bytes) : "absent";
  lock.lock();
  return digests.try_emplace(path, value).first->second;
}

std::string ResultCache::digestOfPlaces(const Lookups &lookups) {
  // The order of the folders depends on their names, which may be others next time.
  std::set<std::string> found;
  const std::scoped_lock lock(mutex);
  lookups.anyPlace([&](StringRef path) {
    const auto [known, isNew] = existing.try_emplace(path);
    if (isNew)
      known->second = llvm::sys::fs::is_regular_file(path);
    if (known->second)
      found.insert(portable(path));
    return false;
  });
  return digest(llvm::join(found, "\n"));
}

std::string ResultCache::key(ArrayRef<std::string> words, ArrayRef<std::string> files) {
  std::string text = Format.str();
  for (const std::string &word : words)
    text += '\0' + portable(word);
  for (const std::string &file : files)
    text += '\0' + portable(file) + '\0' + digestOf(file);
  return digest(text);
}

std::optional<CachedResult> ResultCache::find(StringRef key) {
  const std::string entry = llvm::expectedToOptional(readFile(pathOf(key))).value_or("");
  StringRef rest = StringRef(entry).substr(DigestSize);
  if (!StringRef(entry).starts_with(digest(rest)))
    return std::nullopt;
  const auto next = [&] { return std::exchange(rest, rest.split('\0').second).split('\0').first; };
  CachedResult result{.succeeded = next() == "compiled", .log = local(next())};
  const StringRef places = next();
  for (StringRef recorded = next(); !recorded.empty(); recorded = next()) {
    std::string path = local(next());
    if (digestOf(path) != recorded)
      return std::nullopt;
    result.lookups.files.insert(std::move(path));
  }
  for (std::set<std::string> *list : {&result.lookups.names, &result.lookups.folders})
    for (StringRef item = next(); !item.empty(); item = next())
      list->insert(local(item));
  if (digestOfPlaces(result.lookups) != places)
    return std::nullopt;
  result.object = rest;
  // Pruning goes by the time of last access, which many file systems don't keep by themselves.
  utimensat(AT_FDCWD, pathOf(key).c_str(), nullptr, 0);
  return result;
}

void ResultCache::store(StringRef key, const CachedResult &result) {
  std::string body = result.succeeded ? "compiled" : "failed";
  body += '\0' + replaced(portable(result.log), StringRef("", 1), "?") + '\0';
  body += digestOfPlaces(result.lookups) + '\0';
  for (const std::string &file : result.lookups.files)
    body += digestOf(file) + '\0' + portable(file) + '\0';
  for (const std::set<std::string> *list : {&result.lookups.names, &result.lookups.folders}) {
    body += '\0';
    for (const std::string &item : *list)
      if (!item.empty())
        body += portable(item) + '\0';
  }
  body += '\0' + result.object;
  // A result that can't be stored is only computed again.
  llvm::consumeError(writeAtomically(pathOf(key), digest(body) + body, std::nullopt));
}

void ResultCache::prune() const {
  llvm::CachePruningPolicy policy;
  policy.Expiration = std::chrono::hours(30 * 24);
  policy.MaxSizeBytes = uint64_t{1} << 30;
  llvm::pruneCache(folder, policy);
}

} // namespace hipshift
