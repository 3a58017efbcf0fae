#include "tree/translate_tree.h"

#include "core/disk.h"
#include "core/parallel.h"
#include "mappings/profile_tables.h"
#include "mappings/support_headers.h"
#include "rules/headers.h"
#include "tree/build_files.h"
#include "tree/dual_tree.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace hipshift {
namespace {

bool isBuildFile(const Input &input) {
  return !input.contextOnly && !input.isAlwaysSource &&
         buildFileTypeOf(input.path) != BuildFileType::None;
}

/// Matches a file such as `config.h.in` or `solver.cpp.cuda`, from which the build makes a source.
/// Copies that editors and other tools leave beside a source do not count.
bool isSourceTemplate(StringRef path) {
  const auto [source, ending] = path.rsplit('.');
  if (fileTypeOf(path) != FileType::Other || fileTypeOf(source) == FileType::Other ||
      ending.contains('/') || ending.ends_with("~") ||
      oneOf(ending.lower(), {"bak", "orig", "old", "rej", "swp", "prehip", "diff", "patch", "md",
                             "rst", "txt", "html", "gcov", "py", "sh", "o", "obj", "d", "ii"}))
    return false;
  const std::string text = llvm::expectedToOptional(readFile(path, MaxSourceBytes)).value_or("");
  return text.starts_with("#include") || StringRef(text).contains("\n#include");
}

void adoptIgnoredHeaders(std::vector<Input> &inputs, const Index &index) {
  if (llvm::none_of(inputs, [](const Input &input) { return input.isIgnored; }))
    return;
  std::vector<FileId> translated;
  for (const auto [id, input] : llvm::enumerate(inputs))
    if (!input.contextOnly)
      translated.push_back(id);
  for (const FileId id : index.closure(translated))
    inputs[id].contextOnly &= !inputs[id].isIgnored;
}

std::vector<Input> inputsOf(const Tree &tree) {
  llvm::StringMap<std::vector<std::string>> linkPlaces;
  for (const Link &link : tree.links)
    linkPlaces[realPath(joinPath(tree.root, link.place))].push_back(link.place);
  std::vector<Input> inputs = tree.files;
  for (Input &input : inputs) {
    input.linkPlaces = linkPlaces.lookup(input.path);
    input.isAlwaysSource |= !input.contextOnly && !input.bytes && isSourceTemplate(input.path);
    // The engine would take a build file that is named alone for a source.
    input.contextOnly |= isBuildFile(input);
  }
  return inputs;
}

/// Translates the files of an indexed tree, from several threads, and gathers the results in it.
class Gatherer {
public:
  Gatherer(TranslatedTree &result, const TreeOptions &options) : result(result), options(options) {}

  void translateSources() {
    size_t total = 0;
    for (FileId id = 0; id < result.files.size(); ++id)
      total += result.project->isSource(id) ? 1 : 0;
    result.project->translate([&](FileId id, Expected<Translation> translation) {
      const std::scoped_lock lock(mutex);
      if (translation)
        addSource(id, std::move(*translation));
      else
        addFailure(result.input(id), toString(translation.takeError()));
      if (options.progress)
        options.progress("translating", result.sources, total);
    });
  }

  /// They come after the sources, since they are told whether those use CUDA.
  void translateBuildFiles() {
    const bool usesThrust = hostUnitsUseThrust(*result.project->index);
    const VariableRoles roles = variableRolesIn(result.tree);
    llvm::StringSet<> plainSources;
    for (const IndexedFile &file : result.project->index->files)
      if (isUnit(file.type) && !file.usesCuda)
        plainSources.insert(file.path);
    parallelFor(result.options->jobs, result.tree.files.size(), [&](size_t id) {
      const Input &input = result.tree.files[id];
      if (!isBuildFile(input))
        return;
      const auto isPlainSource = [&](StringRef path) {
        return plainSources.contains(joinPath(folderOf(input.path), path));
      };
      std::optional<Translation> translation =
          translateBuildFile(input, options,
                             {.sourcesUseCuda = cudaFolders.contains(folderOf(input.path)),
                              .hostUnitsUseThrust = usesThrust,
                              .isTopmost = isTopmost(input),
                              .isPlainSource = isPlainSource,
                              .roles = &roles});
      if (!translation || isToolchainFile(translation->text()))
        return;
      const std::scoped_lock lock(mutex);
      addFile(id, std::move(*translation));
    });
  }

private:
  bool isTopmost(const Input &input) const {
    constexpr StringRef Name = "CMakeLists.txt";
    if (llvm::sys::path::filename(input.place) != Name)
      return false;
    for (StringRef folder = folderOf(input.place); !folder.empty();) {
      folder = folderOf(folder);
      if (llvm::sys::fs::exists(joinPath(joinPath(result.tree.root, folder), Name)))
        return false;
    }
    return true;
  }

  void addFile(FileId id, Translation translation) {
    result.files[id].isTranslated = true;
    result.files[id].isChanged = translation.changed();
    llvm::move(std::exchange(translation.findings, {}), std::back_inserter(result.findings));
    for (const std::string &name : translation.support)
      if (!result.support.contains(supportPlace(name)))
        result.support[supportPlace(name)] = toolchainText(name, options.architectures);
    if (options.keepTranslations || result.options->dual)
      result.translations.emplace(id, std::move(translation));
    else if (translation.changed())
      result.files[id].stored = result.texts->add(translation.bytes());
  }

  void addSource(FileId id, Translation translation) {
    ++result.sources;
    result.changedSources += translation.changed() ? 1 : 0;
    // For both vendors, the generated headers include the support headers that are needed.
    if (result.options->dual)
      translation.support.clear();
    result.stubbed.merge(translation.stubbed);
    countRows(translation.used);
    if (result.options->rename)
      rename(id);
    if (!translation.used.empty())
      noteCuda(folderOf(result.input(id).path));
    addFile(id, std::move(translation));
  }

  void addFailure(const Input &input, const std::string &cause) {
    const bool isRead = input.bytes || isReadable(input.path);
    result.findings.push_back((isRead ? SkippedFile : InvalidInput).about(input.shown, cause));
    result.isIncomplete |= !isRead;
  }

  void countRows(ArrayRef<const Row *> rows) {
    for (const Row *row : rows) {
      LibraryUse &library = result.libraries[(*row->library).str()];
      ++library.uses;
      if (row->hasCounterpart())
        result.oldestRocm = std::max(result.oldestRocm, row->releases.from);
      else
        ++library.unsupported;
    }
  }

  void rename(FileId id) {
    const Input &input = result.input(id);
    const std::string place = rules::renamed(input.place);
    // An input that is not on disk is the original of the very file that has the new name.
    if (place != input.place && llvm::sys::fs::exists(input.path) &&
        llvm::sys::fs::exists(joinPath(result.tree.root, place)))
      result.findings.push_back(OutputConflict.about(
          input.shown, "it keeps its name, since '" + rules::renamed(input.shown) + "' exists"));
    else
      result.files[id].place = place;
  }

  void noteCuda(StringRef folder) {
    while (!folder.empty() && cudaFolders.insert(folder).second)
      folder = folderOf(folder);
  }

  TranslatedTree &result;
  const TreeOptions &options;
  std::mutex mutex;
  /// These folders hold a source that uses CUDA, at any depth.
  llvm::DenseSet<StringRef> cudaFolders;
};

} // namespace

Expected<std::string> TranslatedTree::bytesOf(FileId id) const {
  if (const auto kept = translations.find(id); kept != translations.end())
    return kept->second.bytes();
  if (files[id].isChanged)
    return texts->read(files[id].stored);
  if (const std::optional<std::string> &given = input(id).bytes)
    return *given;
  return readFile(input(id).path);
}

Expected<Table> tableFor(const Config &config) {
  const Table &builtin = config.options.hipify.usesRocLibraries ? rocTable() : Table::builtin();
  return builtin.extended(config.maps);
}

Expected<TranslatedTree> translateTree(Tree tree, const TreeOptions &options) {
  Expected<Table> table = tableFor(options.config);
  if (!table)
    return table.takeError();
  const bool isDual = options.config.options.dual;
  const std::vector<std::string> generated =
      isDual ? setGeneratedAside(tree) : std::vector<std::string>();
  TranslatedTree result{.tree = std::move(tree),
                        .options = std::make_unique<Options>(options.config.options),
                        .table = std::make_unique<Table>(std::move(*table)),
                        .texts = std::make_unique<TextStore>()};
  result.findings = result.tree.findings;
  result.isIncomplete = hasError(result.findings);

  const auto select = [&](std::vector<Input> &inputs, const Index &index) {
    adoptIgnoredHeaders(inputs, index);
    if (options.select)
      options.select(inputs, index, *result.options);
  };
  result.project = std::make_unique<Project>(inputsOf(result.tree), *result.options, *result.table,
                                             options.adoptIncludes, select);
  result.files.reserve(result.project->inputs.size());
  for (const Input &input : result.project->inputs)
    result.files.push_back({.place = input.place});

  Gatherer gatherer(result, options);
  gatherer.translateSources();
  if (options.buildFiles)
    gatherer.translateBuildFiles();
  if (isDual)
    finishForBothVendors(generated, result);
  return result;
}

} // namespace hipshift
