// The second stage of every command: from a listed tree to its translation. It writes nothing.
#pragma once

#include "report/outcome.h"
#include "tree/config.h"
#include "tree/text_store.h"

#include <functional>

namespace hipshift {

/// Any thread may call it, with what is being done, how much of that is done, and how much there
/// is.
using Progress = std::function<void(StringRef step, size_t done, size_t total)>;

struct TreeOptions {
  Config config;
  /// CMake files and Makefiles are translated too.
  bool buildFiles = false;
  /// Translated build files build for these GPUs. With none, they take the machine's.
  std::vector<std::string> architectures;
  /// The headers that the tree includes from elsewhere are translated too.
  bool adoptIncludes = false;
  /// Each file's whole Translation is kept, for a stage that needs more than its bytes.
  bool keepTranslations = false;
  /// If set, this is called once it is known who includes whom, and before any rule runs. It may
  /// choose which files are translated, and how.
  std::function<void(std::vector<Input> &, const Index &, Options &)> select;
  Progress progress;
};

/// What becomes of one input.
struct TranslatedFile {
  /// Where it goes in the output. If this is absolute, the file stays outside any output folder.
  std::string place;
  /// It was read as a source or as a build file, whether or not anything in it changed.
  bool isTranslated = false;
  /// Its new bytes differ from the input's. TranslatedTree::bytesOf gives them.
  bool isChanged = false;
  TextStore::Entry stored;
};

struct TranslatedTree {
  Tree tree;
  /// `project` refers to these two.
  std::unique_ptr<Options> options;
  std::unique_ptr<Table> table;
  /// Its inputs are the tree's files, followed by the files that those include from elsewhere.
  std::unique_ptr<Project> project;

  /// There is one for each of the project's inputs.
  std::vector<TranslatedFile> files;
  /// It is filled only if TreeOptions::keepTranslations is set.
  std::map<FileId, Translation> translations;
  std::unique_ptr<TextStore> texts;
  /// The texts of the support headers in use, and of the toolchain files, by their places.
  std::map<std::string, std::string> support;
  /// The places of files that an earlier run with --dual generated, and that are no longer needed.
  std::vector<std::string> obsolete;
  /// A file whose translation has another place is also copied, as it is, to its own.
  bool keepsOriginals = false;

  /// They have their kinds' severities, not yet the user's.
  std::vector<Finding> findings;
  bool isIncomplete = false; ///< Some input could not be read.
  unsigned sources = 0;
  unsigned changedSources = 0;
  std::map<std::string, LibraryUse> libraries;
  Release oldestRocm = OldestRelease;
  std::set<std::string> stubbed; ///< The names, as --stub gave them, that matched a function.

  const Input &input(FileId id) const { return project->inputs[id]; }
  /// Gives the bytes that the output is to have for a file. The error gives the cause alone.
  Expected<std::string> bytesOf(FileId id) const;
};

/// A file that can't be read or translated is a finding. An error means that a map is bad.
Expected<TranslatedTree> translateTree(Tree tree, const TreeOptions &options);

/// Gives the built-in rows that the options ask for, with the project's own maps before them.
Expected<Table> tableFor(const Config &config);

} // namespace hipshift
