// Writes that leave a file either as it was or whole. Errors name the path and the cause.
#pragma once

#include "core/llvm.h"

namespace hipshift {

/// A file that is being written has this ending, and is never taken for input.
constexpr StringRef TemporarySuffix = ".hipshift-new";

enum class Durability : uint8_t { Lazy, OnDisk };

/// Puts a file's content into a stream. After an error, the file stays as it was.
using Content = llvm::function_ref<Error(llvm::raw_ostream &)>;

/// Replaces what is at `path`, a link too, and never writes through it. Without a `mode`, the file
/// gets the permissions that the umask gives a new file. It keeps the owner of the file that it
/// replaces, where we are allowed to give it away.
Error writeAtomically(StringRef path, Content content, std::optional<unsigned> mode,
                      Durability durability = Durability::Lazy);
Error writeAtomically(StringRef path, StringRef bytes, std::optional<unsigned> mode,
                      Durability durability = Durability::Lazy);
Error linkAtomically(StringRef path, StringRef target);

/// Writes a file that the user named, such as a report. It follows a link, keeps the file's
/// permissions, and streams to what is no plain file, such as /dev/stdout.
Error writeNamedFile(StringRef path, Content content);
Error writeNamedFile(StringRef path, StringRef bytes);

/// A data file is read in blocks of this size, so that it need not fit in memory.
constexpr size_t BlockBytes = size_t{4} << 20;
/// Calls `use` for each block of a file. All but the last have BlockBytes bytes, and none is empty.
Error readInBlocks(StringRef path, llvm::function_ref<void(StringRef)> use);

/// Makes `root/place` and the folders above it. Fails at a link, which could lead out of `root`.
Error makeFolders(StringRef root, StringRef place);

/// Gives a link's target, or nothing if `path` is no link.
std::optional<std::string> readLink(StringRef path);

bool isReadable(StringRef path);

/// Gives a file's permission bits, or those of an ordinary file if it does not exist.
unsigned modeOf(StringRef path);

/// Gives `path` the owner and the group of `model`, where we are allowed to. Neither is followed if
/// it is a link.
void copyOwner(StringRef model, StringRef path);

/// Makes `path` another name for the file at `existing`.
Error hardLinkAtomically(StringRef path, StringRef existing);

/// Keeps other runs out of a folder while it lives; they wait.
class FolderLock {
public:
  static Expected<FolderLock> take(StringRef folder);
  FolderLock(FolderLock &&other) noexcept : descriptor(std::exchange(other.descriptor, -1)) {}
  ~FolderLock();

private:
  explicit FolderLock(int descriptor) : descriptor(descriptor) {}
  int descriptor;
};

} // namespace hipshift
