#include "index/index.h"

namespace hipshift {
namespace {

bool isFollowed(const Include &include) {
  return include.target != NoFile && include.region != Region::Nvidia;
}

} // namespace

Index::Index(std::vector<IndexedFile> all, const Table &table) : files(std::move(all)) {
  for (auto [id, file] : llvm::enumerate(files)) {
    for (const Include &include : file.facts.includes) {
      const bool isHip = include.target == NoFile && StringRef(include.path).starts_with("hip/");
      file.includesHip |= isHip && include.certain && include.region == Region::Live;
      file.servesBoth |= isHip && include.region == Region::Rocm;
      if (include.target != NoFile) {
        files[include.target].includers.push_back(id);
      } else if (const ArrayRef<Row> rows = table.header(include.path);
                 !rows.empty() && !isLeftAlone(include.region) &&
                 *rows[0].hip != "<" + (*rows[0].name).str() + ">") {
        file.includesCuda = file.facts.hasCudaNames = true;
      }
    }
    file.usesCuda = file.facts.hasCudaNames || file.facts.hasKernels;
    for (const Symbol &symbol : file.facts.symbols) {
      Summary &summary = summaries[symbol.name];
      summary.traits |= symbol.traits;
      summary.defined |= symbol.form == Form::Function && symbol.scope.empty();
      summary.pastes |= !symbol.pastes.empty();
      symbolNames.add(symbol.name);
      if (summary.pastes)
        pasteMacros.add(symbol.name);
    }
  }
  for (const auto flag : {&IndexedFile::usesCuda, &IndexedFile::includesCuda,
                          &IndexedFile::includesHip, &IndexedFile::servesBoth})
    spreadUp(flag);

  // Headers that only include each other have no root, and so are reached by the second round.
  for (const bool rootsOnly : {true, false})
    for (auto [id, file] : llvm::enumerate(files)) {
      if (rootsOnly ? !file.isRoot() : file.reach != 0)
        continue;
      const bool isNvcc = file.type == FileType::Cuda || file.type == FileType::CudaHeader ||
                          (file.facts.hasKernels && file.type != FileType::C);
      const bool isPorted =
          (file.includesHip || file.type == FileType::Hip) && !file.facts.hasCudaNames;
      spreadDown(id, (file.type == FileType::C ? ReachC : ReachCxx) | (isNvcc ? ReachNvcc : 0) |
                         (isNvcc || file.usesCuda ? ReachCuda : 0) |
                         (isPorted ? 0 : ReachUnported));
    }
  for (IndexedFile &file : files) {
    if (file.type == FileType::CudaHeader || (file.facts.hasKernels && file.reach & ReachCxx))
      file.reach |= ReachCxx | ReachNvcc | ReachCuda;
    if (file.includesHip && !file.facts.hasCudaNames)
      file.reach &= ~ReachUnported;
  }
}

void Index::spreadUp(bool IndexedFile::*flag) {
  std::vector<FileId> pending;
  for (auto [id, file] : llvm::enumerate(files))
    if (file.*flag)
      pending.push_back(id);
  while (!pending.empty()) {
    const FileId id = pending.back();
    pending.pop_back();
    for (const FileId includer : files[id].includers) {
      // A HIP header that is included under a condition does not make its includer HIP.
      const bool passes =
          flag != &IndexedFile::includesHip ||
          llvm::any_of(files[includer].facts.includes, [&](const Include &include) {
            return include.target == id && include.certain && include.region == Region::Live;
          });
      if (passes && !std::exchange(files[includer].*flag, true))
        pending.push_back(includer);
    }
  }
}

void Index::spreadDown(FileId root, uint8_t reach) {
  for (SmallVector<std::pair<FileId, uint8_t>> pending{{root, reach}}; !pending.empty();) {
    const auto [id, bits] = pending.pop_back_val();
    if ((files[id].reach & bits) == bits)
      continue;
    files[id].reach |= bits;
    for (const Include &include : files[id].facts.includes)
      if (include.target != NoFile)
        pending.emplace_back(include.target,
                             isLeftAlone(include.region) ? bits & ~ReachUnported : bits);
  }
}

FileSet Index::closure(ArrayRef<FileId> ids) const {
  FileSet reached(ids.begin(), ids.end());
  for (size_t n = 0; n < reached.size(); ++n)
    for (const Include &include : files[reached[n]].facts.includes)
      if (isFollowed(include))
        reached.insert(include.target);
  return reached;
}

FileSet Index::ancestors(FileId id) const {
  FileSet reached;
  reached.insert(id);
  for (size_t n = 0; n < reached.size(); ++n)
    reached.insert(files[reached[n]].includers.begin(), files[reached[n]].includers.end());
  return reached;
}

std::vector<std::string> Index::includeFolders(FileId id) const {
  std::vector<std::string> folders;
  for (const FileId member : closure(id))
    for (const Include &include : files[member].facts.includes) {
      if (!isFollowed(include))
        continue;
      const StringRef target = files[include.target].path;
      const auto leadsThere = [&](StringRef folder) {
        return joinPath(folder, include.path) == target;
      };
      if (!include.angled && leadsThere(folderOf(files[member].path)))
        continue;
      for (const StringRef start : {target, StringRef(files[member].path)})
        for (StringRef folder = folderOf(start); !folder.empty(); folder = folderOf(folder))
          if (leadsThere(folder) && llvm::none_of(folders, leadsThere))
            folders.push_back(folder.str());
    }
  return folders;
}

ArrayRef<Symbol> Index::symbols(FileId id, StringRef name) const {
  const ArrayRef<Symbol> all = files[id].facts.symbols;
  const Symbol *first =
      llvm::partition_point(all, [&](auto &s) { return StringRef(s.name) < name; });
  return ArrayRef(first, all.end()).take_while([&](auto &s) { return s.name == name; });
}

std::optional<uint16_t> Index::traitsAnywhere(StringRef name) const {
  const auto found = symbolNames.mayHold(name) ? summaries.find(name) : summaries.end();
  return found == summaries.end() ? std::nullopt : std::optional(found->second.traits);
}

ArrayRef<FileId> Visibility::files() const {
  if (index.files[id].isRoot())
    return closure();
  if (!visible) {
    for (const FileId ancestor : index.ancestors(id)) {
      if (!index.files[ancestor].isRoot())
        continue;
      FileSet seen = index.closure(ancestor);
      if (!seen.contains(id))
        continue;
      if (visible)
        visible->remove_if([&](FileId file) { return !seen.contains(file); });
      else
        visible = std::move(seen);
      if (visible->size() == included.size())
        break;
    }
    if (!visible)
      visible = included;
  }
  return visible->getArrayRef();
}

SmallVector<const Symbol *> Visibility::symbols(StringRef name) const {
  SmallVector<const Symbol *> found;
  if (index.traitsAnywhere(name))
    for (const FileId file : files())
      for (const Symbol &symbol : index.symbols(file, name))
        found.push_back(&symbol);
  return found;
}

uint16_t Visibility::traits(StringRef name) const {
  uint16_t traits = 0;
  for (const Symbol *symbol : symbols(name))
    traits |= symbol->traits;
  return traits;
}

bool Visibility::isMentionedNearby(StringRef name) const {
  if (!(index.traitsAnywhere(name).value_or(0) & TraitMention))
    return false;
  if (!nearby)
    nearby = index.closure(index.ancestors(id).getArrayRef());
  return llvm::any_of(*nearby, [&](FileId file) { return !index.symbols(file, name).empty(); });
}

} // namespace hipshift
