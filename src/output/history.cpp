#include "output/history.h"

#include "core/disk.h"

namespace hipshift {
namespace {

constexpr size_t MostPairs = 32;

} // namespace

History::History(std::string path)
    : path(std::move(path)),
      stored(llvm::expectedToOptional(readManifest(this->path)).value_or(Manifest())),
      pairs(stored) {
  std::erase_if(pairs, [](const auto &entry) { return entry.second.size() % 2 != 0; });
}

std::optional<uint64_t> History::baseOf(StringRef place, uint64_t content) {
  const std::scoped_lock lock(mutex);
  const auto found = pairs.find(place.str());
  for (size_t n = 0; found != pairs.end() && n < found->second.size(); n += 2)
    if (found->second[n] == content)
      return found->second[n + 1];
  return std::nullopt;
}

void History::add(StringRef place, uint64_t content, uint64_t base) {
  const std::scoped_lock lock(mutex);
  SmallVector<uint64_t, 1> &hashes = pairs[place.str()];
  SmallVector<uint64_t, 1> others;
  for (size_t n = hashes.size() < 2 * MostPairs ? 0 : 2; n < hashes.size(); n += 2)
    if (hashes[n] != content)
      others.append({hashes[n], hashes[n + 1]});
  others.append({content, base});
  hashes = std::move(others);
}

std::set<uint64_t> History::basesOfEdits() const {
  std::set<uint64_t> bases;
  for (const auto &hashes : llvm::make_second_range(pairs))
    for (size_t n = 0; n < hashes.size(); n += 2)
      if (hashes[n] != hashes[n + 1])
        bases.insert(hashes[n + 1]);
  return bases;
}

Error History::save(const Manifest &manifest) {
  std::erase_if(pairs, [&](const auto &entry) { return !manifest.contains(entry.first); });
  return pairs == stored ? Error::success() : writeAtomically(path, manifestText(pairs), 0644);
}

} // namespace hipshift
