// Keeps files' tokens from indexing until they are translated, as far as a budget of memory goes.
#pragma once

#include "core/source_text.h"
#include "index/facts.h"

#include <llvm/ADT/DenseMap.h>

#include <mutex>

namespace hipshift {

struct LexedFile {
  explicit LexedFile(SourceText text);

  SourceText source;
  const Syntax syntax;
};

/// Safe for several threads.
class LexedFiles {
public:
  /// Null if it is not kept.
  std::unique_ptr<LexedFile> take(FileId id);
  /// Drops it if there is no room.
  void keep(FileId id, std::unique_ptr<LexedFile> file);

private:
  std::mutex mutex;
  llvm::DenseMap<FileId, std::unique_ptr<LexedFile>> files;
  size_t room = size_t{128} << 20;
};

} // namespace hipshift
