#include "check/selection.h"

#include "core/parallel.h"

#include <llvm/Support/xxhash.h>

namespace hipshift {
namespace {

class Selector {
public:
  Selector(const UnitCommands &commands, const Changes &changes, const Hipcc &hipcc,
           Compiler &compiler)
      : commands(commands), translated(commands.translated), index(*translated.project->index),
        changes(changes), hipcc(hipcc), compiler(compiler) {}

  Selection select() {
    Selection selection{.all = allUnits(translated, commands.unitFlags)};
    const std::vector<FileId> leftOut = sourcesLeftOut(selection.all);
    llvm::append_range(selection.all, leftOut);

    std::vector<FileId> own;
    llvm::copy_if(selection.all, std::back_inserter(own), [&](FileId id) { return isInShard(id); });
    std::vector<char> isReached(own.size());
    parallelFor(translated.options->jobs, own.size(), [&](size_t n) {
      // The change may be what made the includer leave it out.
      const bool isNewUnit = llvm::is_contained(leftOut, own[n]) && !changes.isEmpty();
      isReached[n] = isNewUnit || reaches(own[n]) ? 1 : 0;
    });
    for (const auto [id, reached] : llvm::zip(own, isReached)) {
      if (!reached)
        selection.unaffected.push_back(id);
      else if (translated.files[id].isTranslated)
        selection.units.push_back(id);
    }
    divideFiles(selection);
    return selection;
  }

private:
  /// A unit's name picks its shard, so it stays with that shard's cache as other units come and go.
  bool isInShard(FileId id) const {
    const uint64_t hash = llvm::xxh3_64bits(relativePath(anchor, translated.input(id).path));
    return hash % hipcc.settings.shard.count + 1 == hipcc.settings.shard.index;
  }

  /// An error, such as Ctrl-C, counts as a failure here. It comes again when a unit is compiled.
  Compiled list(const Unit &unit) {
    return llvm::expectedToOptional(compiler.list(unit))
        .value_or(Compiled{Compiled::Status::Failed});
  }

  bool reaches(FileId id) {
    if (changes.reaches(id) || changes.isEmpty())
      return changes.reaches(id);
    return llvm::any_of(commands.unitsOf(id), [&](const Unit &unit) {
      const Compiled listed = list(unit);
      // A compiler that is not Clang gives no list. The index's answer then has to do.
      return listed.status != Compiled::Status::Succeeded ||
             (listed.lookups &&
              changes.reaches(commands.ofOriginals(*listed.lookups), hipcc.systemFolders));
    });
  }

  /// Gives the sources that a unit includes under an #if that the compiler does not take.
  std::vector<FileId> sourcesLeftOut(ArrayRef<FileId> units) {
    if (commands.unitFlags)
      return {};
    const std::vector<FileId> doubtful = sourcesIncludedUnderIf(translated, units);
    FileSet read;
    for (const FileId id : units) {
      if (llvm::none_of(doubtful, [&](FileId source) { return index.includes(id, source); }))
        continue;
      const Compiled listed = list(commands.unitsOf(id).front());
      const bool isSure = listed.status == Compiled::Status::Succeeded && listed.lookups;
      std::set<std::string> files;
      if (isSure)
        for (const std::string &file : listed.lookups->files)
          files.insert(joinPath("", file));
      for (const FileId source : doubtful)
        if (isSure ? files.contains(commands.pathOf(source)) : index.includes(id, source))
          read.insert(source);
    }
    std::vector<FileId> sources;
    for (const FileId source : doubtful)
      if (!read.contains(source))
        sources.push_back(source);
    return sources;
  }

  void divideFiles(Selection &selection) const {
    llvm::append_range(selection.unchecked, index.closure(selection.unaffected));
    const FileSet ours = index.closure(selection.units), compiled = index.closure(selection.all);
    for (FileId id = 0; id < translated.files.size(); ++id) {
      // The first shard answers for the files that no unit includes, and for those not translated.
      const bool isStray = !compiled.contains(id) || !translated.files[id].isTranslated;
      const bool isOurs =
          ours.contains(id) || (isStray && changes.reaches(id) && hipcc.settings.shard.index == 1);
      if (!isOurs)
        selection.others.push_back(id);
      if (isStray && !changes.reaches(id))
        selection.unchecked.push_back(id);
    }
  }

  const UnitCommands &commands;
  const TranslatedTree &translated;
  const Index &index;
  const Changes &changes;
  const Hipcc &hipcc;
  Compiler &compiler;
  const std::string anchor = anchorOf(translated.tree);
};

} // namespace

Selection selectUnits(const UnitCommands &commands, const Changes &changes, const Hipcc &hipcc,
                      Compiler &compiler) {
  return Selector(commands, changes, hipcc, compiler).select();
}

} // namespace hipshift
