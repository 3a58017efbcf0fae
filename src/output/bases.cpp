#include "output/bases.h"

#include "core/disk.h"
#include "core/paths.h"
#include "output/merge.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/raw_ostream.h>

#include <fcntl.h>
#include <unistd.h>

namespace hipshift {
namespace {

constexpr StringRef Heading = "hipshift-bases 1\n";

/// Gives fewer than `size` bytes at the file's end, or after an error.
std::string readAt(int descriptor, uint64_t offset, size_t size) {
  std::string bytes(size, '\0');
  const ssize_t count = pread(descriptor, bytes.data(), size, static_cast<off_t>(offset));
  bytes.resize(std::max<ssize_t>(count, 0));
  return bytes;
}

/// git may have given the file of an earlier release other line ends, which makes its sizes wrong.
int openRestored(const std::string &path) {
  const auto openFile = [&] { return open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK); };
  const int descriptor = openFile();
  if (!readAt(descriptor, 0, Heading.size()).ends_with('\r'))
    return descriptor;
  close(descriptor);
  // If this fails, the bases count as damaged.
  const std::string text = llvm::expectedToOptional(readFile(path)).value_or("");
  llvm::consumeError(writeAtomically(path, withoutCarriageReturns(text), modeOf(path)));
  return openFile();
}

} // namespace

Bases::Bases(std::string path) : path(std::move(path)), descriptor(openRestored(this->path)) {
  llvm::sys::fs::file_status status;
  if (llvm::sys::fs::status(descriptor, status) || readAt(descriptor, 0, Heading.size()) != Heading)
    return;
  constexpr size_t LongestLine = 40;
  for (uint64_t at = Heading.size(), hash = 0, size = 0;; at += size) {
    const std::string line = readAt(descriptor, at, LongestLine);
    StringRef rest = line;
    if (rest.consumeInteger(16, hash) || !rest.consume_front(" ") ||
        rest.consumeInteger(10, size) || !rest.consume_front("\n"))
      return;
    at += line.size() - rest.size();
    if (at > status.getSize() || size > status.getSize() - at)
      return;
    stored[hash] = {at, size};
  }
}

Bases::~Bases() {
  if (descriptor >= 0)
    close(descriptor);
}

std::optional<std::string> Bases::find(uint64_t hash) const {
  const auto found = stored.find(hash);
  if (found == stored.end())
    return std::nullopt;
  std::string text = readAt(descriptor, found->second.offset, found->second.size);
  return contentHash(text) == hash ? std::optional(std::move(text)) : std::nullopt;
}

void Bases::add(uint64_t hash, StringRef text, StringRef copy) {
  if (stored.contains(hash))
    return;
  std::unique_lock lock(mutex);
  const auto [entry, isNew] = added.try_emplace(hash);
  if (!isNew)
    return;
  const bool fits = text.size() <= room;
  room -= fits ? text.size() : 0;
  lock.unlock();
  entry->second = fits || copy.empty() ? Added{.text = text.str()} : Added{.copy = copy.str()};
}

std::optional<std::string> Bases::textOf(uint64_t hash) const {
  const auto fresh = added.find(hash);
  if (fresh == added.end())
    return find(hash);
  if (fresh->second.copy.empty())
    return fresh->second.text;
  return llvm::expectedToOptional(readFile(fresh->second.copy));
}

Error Bases::save(const std::set<uint64_t> &wanted) const {
  std::set<uint64_t> kept;
  for (const uint64_t hash : wanted)
    if (added.contains(hash) || stored.contains(hash))
      kept.insert(hash);
  if (llvm::equal(kept, llvm::make_first_range(stored)))
    return Error::success();
  const auto content = [&](llvm::raw_ostream &out) -> Error {
    out << Heading;
    for (const uint64_t hash : kept)
      if (const std::optional<std::string> text = textOf(hash))
        out.write_hex(hash) << ' ' << text->size() << '\n' << *text;
    return Error::success();
  };
  return writeAtomically(path, content, std::nullopt);
}

} // namespace hipshift
