// The folder of `-o`. Only what hipshift wrote there is overwritten or removed, and edits by hand
// are kept.
#pragma once

#include "core/disk.h"
#include "core/finding.h"
#include "output/bases.h"
#include "output/history.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/raw_ostream.h>

#include <mutex>

namespace hipshift {

struct Merged;
struct Tree;

extern const FindingKind OutputEdited, OutputStale, WriteFailed;

/// Several threads may use it at once. A write that fails is a finding, which `finish` gives.
class OutputFolder {
public:
  static Expected<std::unique_ptr<OutputFolder>> open(StringRef shown);

  /// The folder gets the permissions of `source`, and its owner may always write in it.
  void makeFolder(StringRef place, StringRef source);
  void write(StringRef place, StringRef bytes, unsigned mode);
  /// A large file is streamed. An error means that `source` can't be read.
  Error copy(StringRef place, StringRef source);
  void link(StringRef place, StringRef target);
  /// Deals with the files of earlier runs that this one did not write, saves the records, and gives
  /// the findings of the whole run. Nothing is removed unless `isWhole` says that all of the tree
  /// could be read.
  std::vector<Finding> finish(const Tree &tree, bool isWhole);

  const std::string root;

private:
  OutputFolder(StringRef shown, FolderLock lock, Manifest manifest, bool isNew);

  /// `writer` is called if the file is to be written. `text` is for a file that can be merged.
  void put(StringRef place, uint64_t hash, std::optional<StringRef> text, unsigned mode,
           llvm::function_ref<Error(StringRef path)> writer);
  Error prepare(StringRef place, uint64_t hash);
  Error ensureFolder(StringRef place);
  void saveRecords();
  void report(const FindingKind &kind, StringRef place, const Twine &message,
              const Twine &advice = {}, std::optional<Severity> severity = std::nullopt);

  // These are in hand_edits.cpp.
  /// Merges the edits of a file that is not as it was written. `base` is the translation that was
  /// edited. Gives the one that the file now counts as an edit of.
  Expected<uint64_t> keepEdits(StringRef place, uint64_t base, uint64_t hash,
                               std::optional<StringRef> text);
  Error settleConflict(StringRef place, std::string &edited, uint64_t &base);
  Error reportConflict(StringRef place, const Merged &merged, uint64_t hash);

  // These are in stale_files.cpp.
  void removeStaleFiles(const Tree &tree, bool isWhole);
  bool isUnedited(const std::string &place);
  bool moveEdits(const std::string &place, std::set<std::string> &newPlaces);
  void remove(StringRef place);

  std::string shown, manifestPath;
  FolderLock lock;
  Manifest before;
  const bool isNew; ///< This run made the folder.

  std::mutex mutex;
  Manifest after;
  Bases bases;
  History history;
  std::unique_ptr<llvm::raw_fd_ostream> journal;
  llvm::StringSet<> folders;
  std::vector<Finding> findings;
};

/// A conflict is written to the file whose name has this after that of the edited one.
constexpr StringRef MergeSuffix = ".merge";

} // namespace hipshift
