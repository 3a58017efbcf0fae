#include "check/changes.h"

#include "core/disk.h"
#include "frontend/lexer.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace hipshift {
namespace {

namespace fs = llvm::sys::fs;

/// Matches `#include NAME`, which may lead anywhere.
bool includesByMacro(StringRef text) {
  const Tokens tokens = lex(text);
  return llvm::any_of(tokens.directives, [&](const Directive &directive) {
    return directive.kind == DirectiveKind::Include && tokens.isName(directive.operand());
  });
}

/// A build can take flags from any file, but it does not read prose or pictures.
bool mayChangeFlags(StringRef path) {
  const StringRef ending = llvm::sys::path::extension(path);
  return fileTypeOf(path) == FileType::Other &&
         !oneOf(ending, {".md", ".rst", ".html", ".pdf", ".png", ".jpg", ".svg"});
}

/// Whether a change bears on every unit. A compile database shows only today's flags, so it is not
/// known which units a changed build file gives other ones.
bool reachesEveryUnit(const Difference &difference, bool hasDatabase,
                      const CheckSettings &settings) {
  const auto isCommon = [&](const std::string &path) {
    return llvm::sys::path::filename(path) == "hipshift.toml" ||
           (hasDatabase && mayChangeFlags(path)) ||
           llvm::any_of(settings.commonInputs,
                        [&](StringRef input) { return isWithin(realPath(input), path); });
  };
  return difference.hasChangedLink ||
         llvm::any_of(llvm::make_first_range(difference.paths), isCommon);
}

/// Gives the tree as it was, with the earlier bytes of each file that changed.
Expected<Tree> earlierTree(const TranslatedTree &translated, const Difference &difference) {
  Tree tree = translated.tree;
  std::erase_if(tree.files,
                [&](const Input &file) { return difference.paths.contains(file.path); });
  llvm::StringMap<FileId> ids;
  for (const auto [id, file] : llvm::enumerate(translated.tree.files))
    ids[file.path] = id;
  for (const auto &[path, content] : difference.paths) {
    if (content.empty() || !tree.holds(path))
      continue;
    const auto now = ids.find(path);
    const bool isRead = now != ids.end() && translated.files[now->second].isTranslated;
    Input file = now == ids.end() ? Input{path, path, relativePath(tree.root, path)}
                                  : translated.tree.files[now->second];
    if (!isRead && fileTypeOf(path) == FileType::Other)
      continue;
    if (Error error = difference.earlierBytes(path).moveInto(file.bytes))
      return error;
    file.findsIncludes = true;
    tree.files.push_back(std::move(file));
  }
  return tree;
}

/// Gives, by path, all that a check takes from each file's translation.
std::map<std::string, std::string> outcomesOf(const TranslatedTree &translated,
                                              const UnitFlags &unitFlags) {
  llvm::StringMap<std::string> findings;
  for (const Finding &finding : translated.findings)
    findings[finding.file] += finding.message;
  std::map<std::string, std::string> outcomes;
  for (const auto &[id, translation] : translated.translations)
    outcomes[translated.input(id).path] =
        translation.text().str() + findings.lookup(translated.input(id).shown);
  for (const FileId id : allUnits(translated, unitFlags))
    for (std::string &outcome = outcomes[translated.input(id).path] += "\nunit";
         const std::string &folder : translated.project->index->includeFolders(id))
      outcome += "\n" + folder;
  return outcomes;
}

} // namespace

Expected<Changes> Changes::find(const TranslatedTree &translated, const TreeOptions &options,
                                const UnitFlags &unitFlags, const CheckSettings &settings) {
  Changes changes;
  if (settings.changedSince.empty())
    return changes;
  const StringRef first = translated.tree.paths.front();
  if (Error error =
          differenceSince(fs::is_directory(first) ? first : folderOf(first), settings.changedSince)
              .moveInto(changes.difference))
    return error;
  changes.reachesAll = reachesEveryUnit(changes.difference, unitFlags != nullptr, settings);
  if (changes.reachesAll || changes.difference.paths.empty())
    return changes;
  for (const std::string &path : llvm::make_first_range(changes.difference.paths))
    changes.paths.insert(path);

  // A file's translation depends on others too: a header's on its includers, a kernel's on its
  // launches. So the earlier tree is translated as well, and the two are compared.
  Expected<Tree> tree = earlierTree(translated, changes.difference);
  Expected<TranslatedTree> earlier =
      tree ? translateTree(std::move(*tree), options) : tree.takeError();
  if (!earlier)
    return earlier.takeError();
  std::map<std::string, std::string> before = outcomesOf(*earlier, unitFlags);
  for (const auto &[path, outcome] : outcomesOf(translated, unitFlags))
    if (before[path] != outcome)
      changes.paths.insert(path);
  changes.spread(translated);
  return changes;
}

bool Changes::hasChanged(StringRef path) const {
  return paths.contains(joinPath("", path)) || paths.contains(realPath(path));
}

/// A file in a submodule counts, since git tracks the submodule.
bool Changes::isTracked(StringRef path) const {
  const std::string real = realPath(path);
  for (StringRef rest = real; !rest.empty(); rest = folderOf(rest))
    if (difference.tracked.contains(rest.str()))
      return true;
  return false;
}

/// Marks the files that changed, and all that the index knows to include them.
void Changes::spread(const TranslatedTree &translated) {
  const Index &index = *translated.project->index;
  llvm::StringSet<> deleted;
  for (const std::string &path : paths)
    if (!fs::exists(path))
      deleted.insert(llvm::sys::path::filename(path));
  for (const auto &[id, file] : llvm::enumerate(index.files)) {
    const bool lostHeader = llvm::any_of(file.facts.includes, [&](const Include &include) {
      return deleted.contains(llvm::sys::path::filename(include.path));
    });
    const auto kept = translated.translations.find(id);
    const bool mayIncludeAnything = translated.project->isSource(id) &&
                                    kept != translated.translations.end() &&
                                    includesByMacro(kept->second.text());
    if (lostHeader || hasChanged(file.path) || mayIncludeAnything)
      reached.insert(id);
  }
  for (size_t n = 0; n < reached.size(); ++n)
    reached.insert(index.files[reached[n]].includers.begin(),
                   index.files[reached[n]].includers.end());
}

bool Changes::reaches(const Lookups &lookups, ArrayRef<std::string> systemFolders) const {
  const std::set<std::string> system(systemFolders.begin(), systemFolders.end());
  const auto mayHaveChanged = [&](const std::string &file) {
    // git can't tell whether a generated header is as it was.
    const bool isSystems = !namesIn(file, system).empty() && !isWithin(file, difference.top);
    return hasChanged(file) || (!isSystems && !isTracked(file));
  };
  if (lookups.isPartial || llvm::any_of(lookups.files, mayHaveChanged))
    return true;
  llvm::StringSet<> names;
  for (const std::string &path : paths)
    names.insert(llvm::sys::path::filename(path));
  return lookups.anyPlace([&](StringRef path) {
    return names.contains(llvm::sys::path::filename(path)) && hasChanged(path);
  });
}

} // namespace hipshift
