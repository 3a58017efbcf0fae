// A tree of sources: indexes it, and translates each file with what the index knows.
#pragma once

#include "core/options.h"
#include "core/source_text.h"
#include "engine/lexed_file.h"
#include "index/index.h"
#include "rewrite/render.h"

#include <functional>
#include <set>

namespace hipshift {

struct Input {
  std::string path;  ///< Absolute.
  std::string shown; ///< The path that findings show to the user.
  std::string place; ///< The path of its translation, relative to the output's root.
  /// It is read for what it declares, if something includes it, but not translated.
  bool contextOnly = false;
  std::optional<std::string> bytes; ///< In place of the file on disk.
  /// The output paths of the symbolic links to this file. When a unit includes the file through a
  /// link, the file's own includes are looked for from the link's folder.
  std::vector<std::string> linkPlaces;
  /// The file is translated whatever its ending, as a file that is given alone is.
  bool isAlwaysSource = false;
  /// The files that it includes are looked for on disk, even though `bytes` is set.
  bool findsIncludes = false;
  /// git ignores it, so it is context unless one of the other files includes it.
  bool isIgnored = false;
  /// If set, this rewrites the bytes as they are read. The files that it includes inherit it.
  std::function<std::string(StringRef)> prefilter;

  Expected<SourceText> load() const;
};

/// A header that a translation includes, with the lines by which it does. Those may put macros
/// aside.
struct SpelledHeader {
  std::string header, text;
  uint32_t offset = 0;
};

/// What a translation is made of, before the includes are placed.
struct Draft {
  std::vector<Change> changes;
  /// For each of CUDA's headers that the file includes, by its name, what it becomes.
  std::map<std::string, std::vector<SpelledHeader>> mapped;
  std::vector<SpelledHeader> needs;
};

struct Translation {
  SourceText source;
  Rendered rendered; ///< Empty if nothing changed.
  std::vector<Finding> findings;
  std::set<std::string> support; ///< The support headers that it includes, at any depth.
  std::vector<const Row *> used;
  std::set<std::string> stubbed; ///< The functions that were stubbed, as --stub named them.
  Draft draft;                   ///< It is filled only with Options::dual.

  bool changed() const { return !rendered.replaced.empty(); }
  StringRef text() const { return changed() ? StringRef(rendered.text) : source.text(); }
  std::string bytes() const { return source.encode(text().str()); }
};

extern const FindingKind ParseFailed;

class Project {
public:
  /// Files that the inputs include, and that are not among them, are added: as context, or, with
  /// `adoptIncludes`, as inputs whose place is their absolute path. `select` is called before any
  /// rule runs. It may change which inputs are context, and their places, now that it is known who
  /// includes whom.
  Project(std::vector<Input> inputs, const Options &options, const Table &table,
          bool adoptIncludes = false,
          llvm::function_ref<void(std::vector<Input> &, const Index &)> select = nullptr);

  /// Whether the file is C, C++ or CUDA that is to be translated.
  bool isSource(FileId id) const { return indexed[id] && !inputs[id].contextOnly; }

  /// Calls `done` once for each source, from several threads at once.
  void translate(llvm::function_ref<void(FileId, Expected<Translation>)> done) const;

  /// Gives the headers that a file needs and can't include itself, since it is included inside a
  /// namespace or a function. Its includers include them for it. This is null for any other file.
  const std::set<std::string> *hoistedNeeds(FileId id) const;

  /// Gives a file with its tokens. Any thread may call this, for any file.
  Expected<std::shared_ptr<const LexedFile>> lexedFile(FileId id) const;

  /// Tells which #if branches of a file hipcc takes, at the CUDA levels that were chosen for it.
  Regions regionsOf(FileId id, const Syntax &syntax) const;

  const Options &options;
  const Table &table;
  std::vector<Input> inputs;
  std::optional<const Index> index;

private:
  class Reader;

  std::vector<Levels> surveyFiles();
  void applyLevels(ArrayRef<Levels> ownLevels);

  /// For each input, whether it is read as C, C++ or CUDA.
  std::vector<bool> indexed;
  /// For each input, its tokens if there was room to keep them. Else they are made again.
  std::vector<std::shared_ptr<const LexedFile>> kept;
  std::shared_ptr<const TreeBranches> branches;
  std::map<FileId, std::set<std::string>> hoisted;
};

} // namespace hipshift
