#include "index/index.h"

#include "index/dialect_facts.h"

namespace hipshift {
namespace {

bool isFollowed(const Include &include) {
  return include.target != NoFile && include.region != Region::Nvidia;
}

bool isAlwaysRead(const Include &include) {
  return include.certain && include.region == Region::Live;
}

/// Whether an #include names one of CUDA's headers that ROCm has under another name, or lacks.
bool namesCudaHeader(const Include &include, const Table &table) {
  if (include.target != NoFile || isLeftAlone(include.region))
    return false;
  const ArrayRef<Row> rows = table.header(include.path);
  return !rows.empty() && *rows[0].hip != "<" + (*rows[0].name).str() + ">";
}

/// Nearly every file may mention a name such as cudaStream_t. The files that do are kept under this
/// key, so that a look-up of the name's declarations need not visit them.
std::string mentionsOf(StringRef name) { return ("mentions of " + name).str(); }

/// Gives the Reach bits that a unit passes on to all that it includes.
uint8_t reachOfUnit(const IndexedFile &file) {
  const bool isNvcc = file.type == FileType::Cuda || file.type == FileType::CudaHeader ||
                      (file.facts.hasKernels && file.type != FileType::C);
  const bool isPorted =
      (file.includesHip || file.type == FileType::Hip) && !file.facts.hasCudaNames;
  return (file.type == FileType::C ? ReachC : ReachCxx) | (isNvcc ? ReachNvcc : 0) |
         (isNvcc || file.usesCuda ? ReachCuda : 0) | (isPorted ? 0 : ReachUnported);
}

} // namespace

Index::Index(std::vector<IndexedFile> all, const Table &table) : files(std::move(all)) {
  linkIncludes(table);
  summarizeSymbols();
  findReach();
  findVisibleFiles();
  spreadDialectFacts(files);
  plainHeaders = findPlainHeaders(*this);
  for (const auto [id, file] : llvm::enumerate(files))
    countsOnFragmentOrder |= file.facts.fragmentOrderAt && isNearWmma(id);
}

bool Index::isNearWmma(FileId id) const {
  const auto namesWmma = [](const Include &include) {
    return include.target == NoFile && oneOf(include.path, {"mma.h", "crt/mma.h"});
  };
  return llvm::any_of(nearby[id].list(), [&](FileId near) {
    return llvm::any_of(files[near].facts.includes, namesWmma);
  });
}

void Index::linkIncludes(const Table &table) {
  for (auto [id, file] : llvm::enumerate(files)) {
    for (const Include &include : file.facts.includes) {
      const bool isHip = include.target == NoFile && StringRef(include.path).starts_with("hip/");
      file.includesHip |= isHip && isAlwaysRead(include);
      file.servesBoth |= isHip && include.region == Region::Rocm;
      if (include.target != NoFile)
        files[include.target].includers.push_back(id);
      if (namesCudaHeader(include, table))
        file.includesCuda = file.facts.hasCudaNames = true;
    }
    file.usesCuda = file.facts.hasCudaNames || file.facts.hasKernels;
  }
  for (const auto flag : {&IndexedFile::usesCuda, &IndexedFile::includesCuda,
                          &IndexedFile::includesHip, &IndexedFile::servesBoth})
    spreadUp(flag);
}

void Index::summarizeSymbols() {
  for (const auto [id, file] : llvm::enumerate(files)) {
    for (const Symbol &symbol : file.facts.symbols) {
      Summary &summary = summaries[symbol.name];
      summary.traits |= symbol.traits;
      summary.defined |= symbol.form == Form::Function && symbol.scope.empty();
      summary.pastes |= !symbol.pastes.empty();
      const bool isMention = symbol.traits == TraitMention;
      (isMention ? summaries[mentionsOf(symbol.name)] : summary).files.insert(id);
      symbolNames.add(symbol.name);
      if (summary.pastes)
        pasteMacros.add(symbol.name);
    }
    for (const StringRef name : file.hipClashes)
      clashes[name].insert(id);
    if (!file.facts.usedNamespaces.empty())
      namespaceUsers.insert(id);
    if (!file.facts.rocmWidths.empty())
      widthSetters.insert(id);
    calls.add(id, file.facts.functions);
    for (const BlockSizes::Launch &launch : file.facts.blocks.launches)
      launches[launch.kernel].emplace_back(id, &launch);
  }
}

void Index::findReach() {
  for (auto [id, file] : llvm::enumerate(files))
    if (file.isRoot())
      spreadDown(id, reachOfUnit(file));
  // Headers that only include each other have no root.
  for (auto [id, file] : llvm::enumerate(files))
    if (!file.reach)
      spreadDown(id, reachOfUnit(file));
  for (IndexedFile &file : files) {
    if (file.type == FileType::CudaHeader || (file.facts.hasKernels && file.reach & ReachCxx))
      file.reach |= ReachCxx | ReachNvcc | ReachCuda;
    if (file.includesHip && !file.facts.hasCudaNames)
      file.reach &= ~ReachUnported;
  }
  // The users of a macro such as `cuda##name` hold CUDA names, though none is written out.
  for (auto [id, file] : llvm::enumerate(files))
    if (file.buildsCudaNames)
      for (const FileId user : ancestors(id))
        files[user].reach |= ReachCuda | ReachUnported;
}

/// Hands each unit's closure down its #include lines. A header sees the files that all those sets
/// hold, and is near the files that any of them holds.
void Index::findVisibleFiles() {
  IncludeEdges edges(files.size());
  for (const auto [id, file] : llvm::enumerate(files))
    for (const Include &include : file.facts.includes)
      if (isFollowed(include))
        edges[id].push_back(include.target);
  closures = closuresOf(edges);
  nearby = closures;
  visible.resize(files.size());
  for (const auto [id, file] : llvm::enumerate(files))
    if (file.isRoot())
      visible[id] = closures[id];

  const auto handDown = [&](FileId from, FileId to) {
    if (visible[from].empty() || files[to].isRoot())
      return false;
    return visible[to].empty() ? visible[to].add(visible[from])
                               : visible[to].keepOnly(visible[from]);
  };
  const std::vector<FileId> order = includedFirst(edges);
  for (bool changed = true; std::exchange(changed, false);)
    for (const FileId id : llvm::reverse(order))
      for (const FileId included : edges[id]) {
        changed |= handDown(id, included);
        changed |= nearby[included].add(nearby[id]);
      }
  for (FileId id = 0; id < files.size(); ++id)
    if (visible[id].empty())
      visible[id] = closures[id];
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
      const bool passes = flag != &IndexedFile::includesHip ||
                          llvm::any_of(files[includer].facts.includes, [&](const Include &include) {
                            return include.target == id && isAlwaysRead(include);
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

const Index::Summary *Index::summaryOf(StringRef name) const {
  const auto found = symbolNames.mayHold(name) ? summaries.find(name) : summaries.end();
  return found == summaries.end() ? nullptr : &found->second;
}

std::optional<uint16_t> Index::traitsAnywhere(StringRef name) const {
  const Summary *summary = summaryOf(name);
  return summary ? std::optional(summary->traits) : std::nullopt;
}

bool Index::isDefinedFunction(StringRef name) const {
  const Summary *summary = summaryOf(name);
  return summary && summary->defined;
}

int64_t Index::largestBlockOf(StringRef kernel) const {
  int64_t largest = 0;
  for (const auto &[id, launch] : launches.lookup(kernel)) {
    int64_t threads = launch->threads;
    for (const FileId seen : threads ? std::vector<FileId>() : closures[id].list()) {
      const auto &constants = files[seen].facts.blocks.constants;
      if (const auto found = constants.find(launch->constant); found != constants.end())
        threads = std::max(threads, found->second);
    }
    largest = std::max<int64_t>(largest, threads ? threads : BlockThreads);
  }
  return largest ? largest : BlockThreads;
}

std::vector<StringRef> Index::hipClashesNear(FileId id) const {
  std::vector<StringRef> names;
  for (const auto &[name, users] : clashes)
    if (users.intersects(nearby[id]))
      names.push_back(name);
  return names;
}

Visibility::Visibility(const Index &index, FileId id)
    : index(index), id(id), visible(index.visible[id].list()) {}

std::vector<FileId> Visibility::filesUsingNamespaces() const {
  std::vector<FileId> found;
  index.namespaceUsers.forEachShared(index.visible[id],
                                     [&](FileId file) { found.push_back(file); });
  return found;
}

std::vector<const RocmWidth *> Visibility::rocmWidths() const {
  std::vector<const RocmWidth *> found;
  index.widthSetters.forEachShared(index.visible[id], [&](FileId file) {
    llvm::append_range(found, llvm::make_pointer_range(index.files[file].facts.rocmWidths));
  });
  return found;
}

SmallVector<const Symbol *> Visibility::symbols(StringRef name) const {
  SmallVector<const Symbol *> found;
  const Index::Summary *summary = index.summaryOf(name);
  if (!summary)
    return found;
  const auto addFrom = [&](FileId file) {
    llvm::append_range(found, llvm::make_pointer_range(index.symbols(file, name)));
  };
  addFrom(id);
  summary->files.forEachShared(index.visible[id], [&](FileId file) {
    if (file != id)
      addFrom(file);
  });
  // One symbol stands for all the mentions.
  static const Symbol mention{.traits = TraitMention};
  if (summary->traits & TraitMention) {
    const auto mentions = index.summaries.find(mentionsOf(name));
    if (mentions != index.summaries.end() && mentions->second.files.intersects(index.visible[id]))
      found.push_back(&mention);
  }
  return found;
}

uint16_t Visibility::traits(StringRef name) const {
  uint16_t traits = 0;
  for (const Symbol *symbol : symbols(name))
    traits |= symbol->traits;
  return traits;
}

bool Visibility::isMentionedNearby(StringRef name) const {
  const Index::Summary *summary = index.summaryOf(name);
  if (!summary || !(summary->traits & TraitMention))
    return false;
  const auto mentions = index.summaries.find(mentionsOf(name));
  return summary->files.intersects(index.nearby[id]) ||
         (mentions != index.summaries.end() && mentions->second.files.intersects(index.nearby[id]));
}

} // namespace hipshift
