// The steps that all commands share: list, index, translate, tally, compile.
#pragma once

#include "runner/run.h"
#include "runner/stamp.h"

#include <mutex>

namespace hipshift {

class Pipeline {
public:
  Pipeline(const Job &job, Outcome::Command command) : job(job) { outcome.command = command; }

  /// `output` is left out of the tree.
  Error list(StringRef output = "");
  /// Makes each place the absolute path, less its first `/`.
  void mirrorWholePaths();
  void index(bool adoptIncludes = false);
  /// Calls `use` from several threads, for each source and build file that is text. `meanwhile` is
  /// as for Project.
  void translate(llvm::function_ref<void(FileId, const Translation &)> use,
                 llvm::function_ref<void()> meanwhile = nullptr);
  /// Compiles the translation that lies under `root`, if the job says so.
  Expected<Outcome> finish(StringRef root);

  const Project &project() const { return *indexed; }
  /// Where a file goes in the output.
  std::string placeOf(FileId id) const;
  /// Whether the tree has something of its own where a support header is to go; that is reported.
  bool hasOwnFileAt(StringRef place);
  /// The permissions of an input.
  unsigned modeOf(FileId id) const;
  /// The paths besides the tree's files that the run read or looked for.
  Probes probes() const;
  /// Reports input that can't be read, or output that can't be written. Safe for several threads.
  void fail(Finding finding);

  const Job &job;
  Tree tree;
  /// Of the tree's files, if the command has taken them.
  ArrayRef<Stamp> stamps;
  Outcome outcome;
  std::set<std::string> support;
  /// False if the same files could give another outcome: Clang ran out of time, say.
  bool isRepeatable = true;
  /// If the job compiles: to lead the compiler's errors back to the source.
  std::map<FileId, Translation> kept;

private:
  void tally(FileId id, Translation translation);

  std::optional<Table> table;
  std::optional<Project> indexed;
  std::vector<FileId> buildFiles;
  llvm::DenseSet<StringRef> tracingFolders; ///< Those with a source that uses NVTX, at any depth.
  llvm::StringMap<LibraryUse> libraries;
  std::mutex mutex;
};

} // namespace hipshift
