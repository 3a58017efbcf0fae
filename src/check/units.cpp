#include "check/units.h"

#include <llvm/Support/FileSystem.h>

namespace hipshift {

std::string anchorOf(const Tree &tree) {
  StringRef common = tree.paths.front();
  for (const std::string &path : tree.paths)
    common = commonFolder(common, path);
  std::string here = realPath(".");
  if (here != "/" && isWithin(common, here))
    return here;
  return (llvm::sys::fs::is_directory(common) ? common : folderOf(common)).str();
}

std::vector<FileId> allUnits(const TranslatedTree &translated, const UnitFlags &unitFlags) {
  const Project &project = *translated.project;
  const Index &index = *project.index;
  const std::set<StringRef> named(translated.tree.paths.begin(), translated.tree.paths.end());
  std::vector<FileId> units;
  for (FileId id = 0; id < translated.tree.files.size(); ++id) {
    const IndexedFile &file = index.files[id];
    const bool isBuilt =
        unitFlags ? !unitFlags(file.path).empty() : isUnit(file.type) && file.includers.empty();
    if (project.isSource(id) && (isBuilt || named.contains(file.path)))
      units.push_back(id);
  }
  if (unitFlags)
    return units;
  // A source that is included only under `#if 0`, or by a header that nothing uses, is a unit too.
  FileSet compiled = index.closure(units);
  for (FileId id = 0; id < translated.tree.files.size(); ++id)
    if (project.isSource(id) && isUnit(index.files[id].type) && !compiled.contains(id)) {
      units.push_back(id);
      compiled.set_union(index.closure(id));
    }
  return units;
}

std::vector<FileId> sourcesIncludedUnderIf(const TranslatedTree &translated,
                                           ArrayRef<FileId> units) {
  const Index &index = *translated.project->index;
  FileSet certain(units.begin(), units.end());
  for (size_t n = 0; n < certain.size(); ++n)
    for (const Include &include : index.files[certain[n]].facts.includes)
      if (include.certain && include.target != NoFile)
        certain.insert(include.target);
  std::vector<FileId> sources;
  for (FileId id = 0; id < translated.tree.files.size(); ++id)
    if (translated.project->isSource(id) && isUnit(index.files[id].type) && !certain.contains(id))
      sources.push_back(id);
  return sources;
}

} // namespace hipshift
