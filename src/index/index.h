// The facts of a whole tree: who includes whom, and what the tree itself declares.
#pragma once

#include "core/paths.h"
#include "index/call_graph.h"
#include "index/facts.h"
#include "index/file_bits.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringSet.h>

namespace hipshift {

using FileSet = llvm::SetVector<FileId>;

/// How a file is compiled, as bits. A header has the bits of every unit that includes it.
enum Reach : uint8_t {
  ReachC = 1,    ///< A C unit includes it.
  ReachCxx = 2,  ///< A C++ or CUDA unit includes it.
  ReachNvcc = 4, ///< A unit that nvcc compiles includes it.
  /// A unit that uses CUDA includes it.
  ReachCuda = 8,
  /// A unit that is not HIP already includes it.
  ReachUnported = 16
};

struct IndexedFile {
  std::string path; ///< Absolute.
  FileType type = FileType::Other;
  Facts facts;
  /// The names that it uses for itself, and that ROCm's headers define too. See hip_clashes.h.
  std::vector<StringRef> hipClashes;
  /// It lies outside the inputs and so is not translated, though it or an outside header that it
  /// includes holds CUDA code. This is the path of the one that does.
  std::string untranslatedCuda;
  /// The macros that it defines with a name that ROCm lacks, and that no file uses.
  std::vector<std::string> unusedMacros;
  /// It has a macro, such as `cuda##name`, that builds CUDA's names.
  bool buildsCudaNames = false;
  /// The header of macros by which a unit that holds it builds on ROCm already. See own_ports.h.
  FileId ownPort = NoFile;

  // The index fills in the rest.
  std::vector<FileId> includers;
  uint8_t reach = 0;
  // Each of these holds of the file itself, or of one that it includes.
  bool usesCuda = false;
  bool includesCuda = false;
  bool includesHip = false; ///< It includes HIP under no condition.
  bool servesBoth = false;  ///< It includes HIP in a ROCm branch.

  bool isRoot() const { return includers.empty() || isUnit(type); }
  bool isHipAlready() const {
    return facts.isSupport || (!(reach & ReachUnported) && !facts.hasCudaNames);
  }
};

/// It is not changed once it is built, so any number of threads may read it.
class Index {
public:
  /// The targets of the files' includes must be resolved.
  Index(std::vector<IndexedFile> files, const Table &table);

  /// Gives the file, and all that it includes under hipcc, at any depth, the nearest first.
  FileSet closure(FileId id) const { return closure(ArrayRef(id)); }
  FileSet closure(ArrayRef<FileId> ids) const;
  /// Whether `included` is in the closure of `id`.
  bool includes(FileId id, FileId included) const { return closures[id].contains(included); }
  /// Gives the file, and all that include it, at any depth.
  FileSet ancestors(FileId id) const;
  /// Gives the files of every unit that includes this file.
  const FileBits &filesNear(FileId id) const { return nearby[id]; }
  /// Gives the -I folders through which a file reaches its closure.
  std::vector<std::string> includeFolders(FileId id) const;

  /// Whether a unit that holds the file includes CUDA's <mma.h>.
  bool isNearWmma(FileId id) const;

  ArrayRef<Symbol> symbols(FileId id, StringRef name) const;
  /// Gives the traits of all the tree's symbols of this name, or nothing if it has none.
  std::optional<uint16_t> traitsAnywhere(StringRef name) const;
  bool isDefinedFunction(StringRef name) const;
  bool isPasteMacro(StringRef name) const {
    const Summary *summary = pasteMacros.mayHold(name) ? summaryOf(name) : nullptr;
    return summary && summary->pastes;
  }
  /// Gives the most threads that a block of the kernel is launched with; 1024 if that is not known.
  int64_t largestBlockOf(StringRef kernel) const;
  /// Gives the hipClashes of all the files near this one, sorted.
  std::vector<StringRef> hipClashesNear(FileId id) const;

  std::vector<IndexedFile> files;
  CallGraph calls;
  /// The support headers that are not used, as rows name them, since the tree's ROCm branches count
  /// on HIP's own names in their place. See plain_uses.h.
  llvm::StringSet<> plainHeaders;
  /// Fragments pass from file to file, so all of them have one order. See fragment_order.h.
  bool countsOnFragmentOrder = false;

private:
  friend class Visibility;

  /// Sums up all the symbols of one name.
  struct Summary {
    uint16_t traits = 0;
    bool defined = false;
    bool pastes = false;
    FileBits files;
  };

  void linkIncludes(const Table &table);
  void summarizeSymbols();
  void findReach();
  void findVisibleFiles();
  void spreadUp(bool IndexedFile::*flag);
  void spreadDown(FileId root, uint8_t reach);
  const Summary *summaryOf(StringRef name) const;

  llvm::StringMap<Summary> summaries;
  llvm::StringMap<SmallVector<std::pair<FileId, const BlockSizes::Launch *>, 1>> launches;
  WordFilter<16> symbolNames;
  WordFilter<13> pasteMacros;
  std::map<StringRef, FileBits> clashes;
  FileBits namespaceUsers, widthSetters;
  /// Each of these has a set for each file.
  std::vector<FileBits> closures, visible, nearby;
};

/// What one file can see of the tree. A header has one translation, so it sees what it includes,
/// and what every unit that includes it does.
class Visibility {
public:
  Visibility(const Index &index, FileId id);

  /// Gives the file's own symbols of this name, and then those of the files that it sees.
  SmallVector<const Symbol *> symbols(StringRef name) const;
  uint16_t traits(StringRef name) const;
  /// Whether a unit that includes the file names this CUDA struct or function anywhere.
  bool isMentionedNearby(StringRef name) const;
  FileId file() const { return id; }
  /// Gives the files that it sees, itself among them.
  ArrayRef<FileId> files() const { return visible; }
  /// Gives those of them that have a `using namespace`.
  std::vector<FileId> filesUsingNamespaces() const;
  /// Gives the constants that a ROCm branch of those files sets to a wave's width.
  std::vector<const RocmWidth *> rocmWidths() const;

private:
  const Index &index;
  FileId id;
  std::vector<FileId> visible;
};

} // namespace hipshift
