#include "compat/torch/files.h"

#include "compat/torch/paths.h"
#include "core/disk.h"
#include "frontend/lexer.h"
#include "rules/torch_names.h"
#include "semantics/semantics.h"

#include <llvm/Support/FileSystem.h>

#include <fnmatch.h>

namespace hipshift::compat {
namespace {

/// A path that names a file's copy in the output stands for the file itself.
std::string placeOf(StringRef path, const TorchJob &job) {
  const std::string whole = joinPath(job.project, path);
  const bool isCopy = isWithin(whole, job.output) && !isWithin(job.project, job.output);
  return relativePath(isCopy ? job.output : job.project, whole);
}

/// As in Python's fnmatch, `*` matches `/` too.
bool matches(ArrayRef<std::string> patterns, StringRef place, const TorchJob &job) {
  const std::string spellings[] = {place.str(), joinPath(job.project, place),
                                   joinPath(job.output, place)};
  return llvm::any_of(patterns, [&](StringRef given) {
    const std::string pattern = joinPath("", given);
    return llvm::any_of(spellings, [&](const std::string &path) {
      return fnmatch(pattern.c_str(), path.c_str(), FNM_NOESCAPE) == 0;
    });
  });
}

bool hasEnding(StringRef place, ArrayRef<std::string> endings) {
  return llvm::any_of(endings, [&](StringRef ending) { return place.ends_with(ending); });
}

bool isHeaderOfHeaderFolder(StringRef place, const TorchJob &job) {
  return hasEnding(place, job.headerEndings) &&
         llvm::any_of(job.headerFolders, [&](StringRef folder) {
           const std::string inner = placeOf(folder, job);
           return !inner.empty() && inner != "." &&
                  isWithin(joinPath(job.project, place), joinPath(job.project, inner));
         });
}

/// An included file is a source whatever its ending, such as `.inl`.
bool isSourceOfProject(StringRef place, bool isIncluded, const TorchJob &job) {
  if (place.starts_with("../") || isWithin(place, "build"))
    return false;
  if (isWithin(place, "third_party") && !isWithin(place, "third_party/nvfuser"))
    return false;
  return (isIncluded && !job.isPlain()) || hasEnding(place, job.endings) ||
         llvm::any_of(job.includes, [&](StringRef given) { return placeOf(given, job) == place; });
}

bool isWanted(StringRef place, const TorchJob &job, bool isIncluded = false) {
  if (!isHeaderOfHeaderFolder(place, job) && !isSourceOfProject(place, isIncluded, job))
    return false;
  if (!matches(job.includes, place, job) || matches(job.ignores, place, job))
    return false;
  if (job.isExtension)
    return true;
  const bool isWrittenOver = hipPlace(place, /*isExtension=*/false) == place;
  return (job.isV2.value_or(false) || isGpuFileOfPytorch(place)) &&
         !(job.outOfPlaceOnly && isWrittenOver);
}

/// Gives the places of the files to start from.
Expected<std::set<std::string>> namedPlaces(const TorchJob &job, const Tree &tree) {
  std::set<std::string> places;
  for (const std::string &file : job.extraFiles) {
    const std::string place = placeOf(file, job);
    if (Error error = readFile(joinPath(job.project, place)).takeError())
      return failure("could not open " + file + ": " + toString(std::move(error)));
    places.insert(place);
  }
  if (job.extraFilesOnly)
    return places;
  for (const Input &file : tree.files)
    if (isWanted(file.place, job))
      places.insert(file.place);
  for (const Link &link : tree.links)
    if (isWanted(link.place, job) &&
        llvm::sys::fs::is_regular_file(joinPath(job.project, link.place)))
      places.insert(link.place);
  return places;
}

bool hasWarpsInRocmBranch(const Facts &facts, const Index &index) {
  return facts.rocmBranchUsesWarps || llvm::any_of(facts.rocmWidths, [&](const RocmWidth &width) {
           return isUsedAsWidth(width, index);
         });
}

/// Gives those of the files that ask for the hardware's warp size. A name such as WARP_SHFL does
/// not count if one of them defines it.
std::vector<FileId> filesAskingForWaves(const std::map<FileId, std::string> &texts,
                                        const Index &index) {
  const auto isPytorchs = [&](const std::string &name) {
    return llvm::all_of(llvm::make_first_range(texts), [&](FileId id) {
      return llvm::none_of(index.symbols(id, name), [](const Symbol &symbol) {
        return symbol.traits & (TraitDefinition | TraitSpaces);
      });
    });
  };
  std::vector<FileId> asking;
  for (const auto &[id, text] : texts) {
    const bool mayName = StringRef(text).contains_insensitive("warp_");
    if (hasWarpsInRocmBranch(index.files[id].facts, index) ||
        (mayName && llvm::any_of(rules::torchWarpNamesIn(lex(text)), isPytorchs)))
      asking.push_back(id);
  }
  return asking;
}

} // namespace

Expected<Tree> listTorchTree(const TorchJob &job, const CustomMap &map) {
  Tree tree;
  if (!job.extraFilesOnly || job.output != job.project)
    if (Error error = listTree({job.project}, realPath(job.output), {}).moveInto(tree))
      return error;
  // Callers look their files up by the project's path as they spelled it, links and all.
  tree.root = job.project;
  tree.paths = {job.project};
  Expected<std::set<std::string>> named = namedPlaces(job, tree);
  if (!named)
    return named.takeError();

  std::set<std::string> unlisted = *named;
  for (const Input &file : tree.files)
    unlisted.erase(file.place);
  for (const std::string &place : unlisted)
    tree.files.push_back({.place = place});
  const std::string here = realPath(".");
  for (Input &file : tree.files) {
    file.path = joinPath(job.project, file.place);
    file.shown = relativePath(here, file.path);
    file.isAlwaysSource = named->contains(file.place);
    file.contextOnly = !file.isAlwaysSource;
    file.prefilter = [&map](StringRef text) { return map.apply(text); };
  }
  return tree;
}

TorchSelection selectTorchFiles(const TorchJob &job, std::vector<Input> &inputs,
                                const Index &index) {
  TorchSelection selection;
  FileSet reached;
  std::map<FileId, std::string> texts;
  for (const auto &[id, input] : llvm::enumerate(inputs))
    if (!input.contextOnly)
      reached.insert(id);
  for (size_t n = 0; n < reached.size(); ++n) {
    Input &input = inputs[reached[n]];
    input.place = placeOf(input.path, job);
    if (input.contextOnly && !isWanted(input.place, job, /*isIncluded=*/true)) {
      selection.ignored.push_back(input.place);
      continue;
    }
    const Facts &facts = index.files[reached[n]].facts;
    for (const Include &include : facts.includes)
      if (include.target != NoFile)
        reached.insert(include.target);

    std::string text = llvm::expectedToOptional(readFile(input.path)).value_or("");
    input.contextOnly = text.starts_with(TorchMarker);
    if (input.contextOnly)
      selection.generated.push_back(input.place);
    else
      texts[reached[n]] = std::move(text);
  }
  selection.askingForWaves = filesAskingForWaves(texts, index);
  return selection;
}

} // namespace hipshift::compat
