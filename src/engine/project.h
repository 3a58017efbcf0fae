// A tree of sources: indexes it, and translates each file with what the index knows.
#pragma once

#include "core/options.h"
#include "core/source_text.h"
#include "engine/lexed_files.h"
#include "index/index.h"
#include "rewrite/render.h"

#include <set>

namespace hipshift {

struct Input {
  std::string path;  ///< Absolute.
  std::string shown; ///< As findings name it.
  std::string place; ///< Below the output's root.
  /// It is read for what it declares, if something includes it, but not translated.
  bool contextOnly = false;
  std::optional<std::string> bytes; ///< In place of the file on disk.
  /// Of the links to it. Through one of those, its includes count from the link's folder.
  std::vector<std::string> linkPlaces;

  Expected<SourceText> load() const;
};

struct Translation {
  SourceText source;
  Rendered rendered; ///< Empty if nothing changed.
  std::vector<Finding> findings;
  std::set<std::string> support; ///< The support headers that it includes, at any depth.
  std::vector<const Row *> used;

  bool changed() const { return !rendered.replaced.empty(); }
  StringRef text() const { return changed() ? StringRef(rendered.text) : source.text(); }
  std::string bytes() const { return source.encode(text().str()); }
};

extern const FindingKind ParseFailed;

class Project {
public:
  /// Files that the inputs include, and that are not among them, are added: as context, or, with
  /// `adoptIncludes`, as inputs whose place is their absolute path.
  Project(std::vector<Input> inputs, const Options &options, const Table &table,
          bool adoptIncludes = false);

  /// Whether the file is C, C++ or CUDA that is to be translated.
  bool isSource(FileId id) const { return indexed[id] && !inputs[id].contextOnly; }

  /// Calls `done` once for each source, from several threads at once. `meanwhile` is called once,
  /// for other work to be done while Clang parses.
  void translate(llvm::function_ref<void(FileId, Expected<Translation>)> done,
                 llvm::function_ref<void()> meanwhile = nullptr) const;

  /// The headers that a file needs and can't include itself, since it is included inside a
  /// namespace or a function. Its includers do that for it.
  const std::set<std::string> *hoistedNeeds(FileId id) const;

  /// A file with its tokens. Whoever will not be the last to need them hands them to `lexed`.
  Expected<std::unique_ptr<LexedFile>> open(FileId id) const;

  mutable LexedFiles lexed;
  /// What indexing and Clang looked for on disk.
  mutable Probes probes;
  const Options &options;
  const Table &table;
  std::vector<Input> inputs;
  std::optional<Index> index;

private:
  std::vector<IndexedFile> readFacts(bool adoptIncludes);
  void survey();

  std::vector<char> indexed;
  std::map<FileId, std::set<std::string>> hoisted;
};

} // namespace hipshift
