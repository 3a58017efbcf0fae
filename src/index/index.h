// The facts of a whole tree: who includes whom, and what the tree itself declares.
#pragma once

#include "core/paths.h"
#include "index/facts.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringMap.h>

namespace hipshift {

using FileSet = llvm::SetVector<FileId>;

/// How a file is compiled, judged from the units that reach it.
enum Reach : uint8_t {
  ReachC = 1,
  ReachCxx = 2,
  ReachNvcc = 4,
  /// Some unit that reaches it uses CUDA.
  ReachCuda = 8,
  /// Some unit that reaches it is not HIP already.
  ReachUnported = 16
};

struct IndexedFile {
  std::string path; ///< Absolute.
  FileType type = FileType::Other;
  Facts facts;
  std::vector<FileId> includers;
  uint8_t reach = 0;
  // Each of these holds of the file itself, or of one that it includes.
  bool usesCuda = false;
  bool includesCuda = false;
  bool includesHip = false; ///< Under no condition.
  bool servesBoth = false;  ///< It includes HIP in a ROCm branch.
  Levels levels;            ///< The highest at which its own guarded code can be carried over.

  bool isRoot() const { return includers.empty() || isUnit(type); }
  bool isHipAlready() const {
    return facts.isSupport || (!(reach & ReachUnported) && !facts.hasCudaNames);
  }
};

class Index {
public:
  /// The includes' targets are resolved.
  Index(std::vector<IndexedFile> files, const Table &table);

  /// The file, and all that it includes under hipcc, at any depth.
  FileSet closure(FileId id) const { return closure(ArrayRef(id)); }
  FileSet closure(ArrayRef<FileId> ids) const;
  /// The file, and all that include it, at any depth.
  FileSet ancestors(FileId id) const;
  /// The -I folders through which a file reaches its closure.
  std::vector<std::string> includeFolders(FileId id) const;

  ArrayRef<Symbol> symbols(FileId id, StringRef name) const;
  /// The traits of all the tree's symbols of this name, or nothing if it has none.
  std::optional<uint16_t> traitsAnywhere(StringRef name) const;
  bool isDefinedFunction(StringRef name) const { return summaries.lookup(name).defined; }
  bool isPasteMacro(StringRef name) const {
    return pasteMacros.mayHold(name) && summaries.lookup(name).pastes;
  }

  std::vector<IndexedFile> files;

private:
  struct Summary {
    uint16_t traits = 0;
    bool defined = false;
    bool pastes = false;
  };

  void spreadUp(bool IndexedFile::*flag);
  void spreadDown(FileId root, uint8_t reach);

  llvm::StringMap<Summary> summaries;
  WordFilter<16> symbolNames;
  WordFilter<13> pasteMacros;
};

/// What one file can see of the tree. A header has one translation, so it sees what it includes,
/// and what every unit that includes it does.
class Visibility {
public:
  Visibility(const Index &index, FileId id) : index(index), id(id), included(index.closure(id)) {}

  SmallVector<const Symbol *> symbols(StringRef name) const;
  uint16_t traits(StringRef name) const;
  /// Whether a unit that includes the file names this CUDA struct or function anywhere.
  bool isMentionedNearby(StringRef name) const;
  ArrayRef<FileId> closure() const { return included.getArrayRef(); }
  ArrayRef<FileId> files() const;

private:
  const Index &index;
  FileId id;
  FileSet included;
  mutable std::optional<FileSet> visible, nearby;
};

} // namespace hipshift
