#include "runner/bases.h"

#include "runner/disk.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/raw_ostream.h>

namespace hipshift {
namespace {

constexpr StringRef Heading = "hipshift-bases 1\n";

} // namespace

Bases::Bases(std::string path) : path(std::move(path)) {
  if (auto read = llvm::MemoryBuffer::getFile(this->path, false, /*RequiresNullTerminator=*/false))
    buffer = std::move(*read);
  StringRef rest = buffer ? buffer->getBuffer() : "";
  if (!rest.consume_front(Heading))
    return;
  uint64_t hash = 0, size = 0;
  while (!rest.consumeInteger(16, hash) && rest.consume_front(" ") &&
         !rest.consumeInteger(10, size) && rest.consume_front("\n") && size <= rest.size()) {
    stored[hash] = rest.take_front(size);
    rest = rest.drop_front(size);
  }
}

std::optional<StringRef> Bases::find(uint64_t hash) const {
  const auto found = stored.find(hash);
  return found != stored.end() && contentHash(found->second) == hash ? std::optional(found->second)
                                                                     : std::nullopt;
}

Error Bases::save(const Manifest &manifest) const {
  std::map<uint64_t, StringRef> kept;
  for (const auto &hashes : llvm::make_second_range(manifest))
    for (const uint64_t hash : hashes) {
      if (const auto text = added.find(hash); text != added.end())
        kept[hash] = text->second;
      else if (has(hash))
        kept[hash] = stored.at(hash);
    }
  if (llvm::equal(llvm::make_first_range(kept), llvm::make_first_range(stored)))
    return Error::success();
  const std::string temporary = path + TemporarySuffix.str();
  std::ignore = llvm::sys::fs::remove(temporary);
  std::error_code error;
  llvm::raw_fd_ostream out(temporary, error, llvm::sys::fs::CD_CreateNew);
  if (!error) {
    out.SetBufferSize(size_t{1} << 18);
    out << Heading;
    for (const auto &[hash, text] : kept)
      out.write_hex(hash) << ' ' << text.size() << '\n' << text;
    out.close();
    error = out.error();
    out.clear_error();
  }
  if (!error)
    error = llvm::sys::fs::rename(temporary, path);
  if (!error)
    return Error::success();
  std::ignore = llvm::sys::fs::remove(temporary);
  return failure(path + ": " + error.message());
}

} // namespace hipshift
