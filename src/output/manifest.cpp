#include "output/manifest.h"

#include "core/disk.h"
#include "core/paths.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Endian.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/xxhash.h>

namespace hipshift {

namespace fs = llvm::sys::fs;

namespace {

constexpr StringRef Heading = "hipshift-manifest 1";

std::string unescaped(StringRef text) {
  if (!text.contains('%'))
    return text.str();
  std::string place;
  for (size_t at = 0; at < text.size(); ++at) {
    const bool isEscape = text[at] == '%' && at + 2 < text.size() &&
                          llvm::all_of(text.substr(at + 1, 2), llvm::isHexDigit);
    place +=
        isEscape ? static_cast<char>(llvm::hexFromNibbles(text[at + 1], text[at + 2])) : text[at];
    at += isEscape ? 2 : 0;
  }
  return place;
}

} // namespace

uint64_t contentHash(StringRef bytes) { return llvm::xxh3_64bits(bytes); }

Expected<uint64_t> fileHash(StringRef path) {
  std::vector<llvm::support::ulittle64_t> blocks;
  if (Error error =
          readInBlocks(path, [&](StringRef block) { blocks.emplace_back(contentHash(block)); }))
    return error;
  if (blocks.size() == 1)
    return uint64_t{blocks.front()};
  return contentHash({reinterpret_cast<const char *>(blocks.data()), blocks.size() * 8});
}

bool isTaken(const std::string &path) {
  fs::file_status status;
  return !fs::status(path, status, /*follow=*/false);
}

std::optional<uint64_t> hashOnDisk(const std::string &path, ArrayRef<uint64_t> expected) {
  fs::file_status status;
  if (fs::status(path, status, /*follow=*/false))
    return std::nullopt;
  if (fs::is_symlink_file(status))
    return linkHash(readLink(path).value_or(""));
  if (!fs::is_regular_file(status))
    return NoContent;
  if (status.getSize() > BlockBytes) {
    const uint64_t hash = llvm::expectedToOptional(fileHash(path)).value_or(NoContent);
    if (llvm::is_contained(expected, hash))
      return hash;
  }
  // A translation is hashed whole, however long it is. Older manifests hash data that way too.
  const std::optional<std::string> bytes = llvm::expectedToOptional(readFile(path));
  return bytes ? contentHash(*bytes) : NoContent;
}

Expected<Manifest> readManifest(StringRef path) {
  Manifest manifest;
  if (!llvm::sys::fs::exists(path))
    return manifest;
  Expected<std::string> text = readFile(path);
  if (!text)
    return failure(path + ": " + toString(text.takeError()));
  auto [heading, rest] = StringRef(*text).split('\n');
  if (!text->empty() && heading.rtrim() != Heading)
    return failure(path + ": it does not start with '" + Heading +
                   "'; a newer hipshift may have "
                   "written it");
  // A line that a crash cut short has no line end, and is skipped.
  for (unsigned number = 2; rest.contains('\n'); ++number) {
    const auto [digits, escaped] = rest.split('\n').first.rtrim('\r').split(' ');
    rest = rest.split('\n').second;
    const std::string place = joinPath("", unescaped(escaped));
    uint64_t hash = 0;
    if (digits.getAsInteger(16, hash) || place.empty() || place.front() == '/' ||
        isWithin(place, ".."))
      return failure(path + ":" + Twine(number) + ": expected a hash and a path inside the tree");
    manifest[place].push_back(hash);
  }
  return manifest;
}

std::string manifestLine(StringRef place, uint64_t hash) {
  std::string line = llvm::utohexstr(hash, /*LowerCase=*/true, 16) + " ";
  line.reserve(line.size() + place.size() + 1);
  for (const char c : place)
    if (c == '%' || c == '\n' || c == '\r')
      line += "%" + llvm::toHex(StringRef(&c, 1));
    else
      line += c;
  return line += '\n';
}

std::string manifestText(const Manifest &manifest) {
  std::string text = Heading.str() + "\n";
  for (const auto &[place, hashes] : manifest)
    for (const uint64_t hash : hashes)
      text += manifestLine(place, hash);
  return text;
}

} // namespace hipshift
