#include "output/recall.h"

#include "buildfiles/build_file.h"
#include "output/in_place.h"
#include "output/manifest.h"
#include "output/merge.h"
#include "rules/headers.h"

namespace hipshift {
namespace {

struct Edited {
  FileId id;
  std::string original, now;
  uint64_t translationHash;
};

void readAs(std::string bytes, Input &input) {
  input.bytes = std::move(bytes);
  input.findsIncludes = true;
  // It was translated as a source before, whatever its ending.
  input.isAlwaysSource |= fileTypeOf(input.path) == FileType::Other &&
                          buildFileTypeOf(input.path) == BuildFileType::None;
}

/// The originals include each other by their old names, so either all get those back or none is
/// used.
bool canRestoreNames(const Tree &tree, const std::map<std::string, EarlierRun> &earlier,
                     bool renames) {
  const auto wasRenamed = [&](const std::string &place) {
    const auto run = earlier.find(place);
    return run != earlier.end() && run->second.wasRenamed;
  };
  const auto cannotGoBack = [&](const Input &file) {
    return wasRenamed(file.place) && (!renames || isTaken(rules::nameBeforeRename(file.path)));
  };
  return llvm::none_of(tree.files, cannotGoBack) &&
         llvm::none_of(tree.links, [&](const Link &link) { return wasRenamed(link.place); });
}

void restoreName(Input &input) {
  for (std::string *name : {&input.path, &input.shown, &input.place})
    *name = rules::nameBeforeRename(*name);
}

} // namespace

Expected<TranslatedTree> translateOriginals(Tree tree, const TreeOptions &options) {
  // Those sources keep CUDA's side, so nothing has to be recalled.
  if (options.config.options.dual)
    return translateTree(std::move(tree), options);
  Expected<std::map<std::string, EarlierRun>> earlier = earlierRuns(tree.root);
  if (!earlier)
    return earlier.takeError();
  if (!canRestoreNames(tree, *earlier, options.config.options.rename))
    earlier->clear();
  std::vector<Edited> edited;
  Tree unedited = tree;
  for (auto [id, input] : llvm::enumerate(tree.files)) {
    const auto run = earlier->find(input.place);
    if (run == earlier->end() || input.contextOnly)
      continue;
    std::optional<std::string> original =
        llvm::expectedToOptional(readFile(run->second.sourcePath));
    std::optional<std::string> now = llvm::expectedToOptional(readFile(input.path));
    if (!original || !now || (original == now && !run->second.wasRenamed))
      continue;
    if (run->second.wasRenamed) {
      restoreName(input);
      readAs(*now, input);
    }
    readAs(*original, unedited.files[id] = input);
    if (contentHash(*now) == run->second.hash)
      readAs(std::move(*original), input);
    else
      edited.push_back(
          {static_cast<FileId>(id), std::move(*original), std::move(*now), run->second.hash});
  }
  if (edited.empty())
    return translateTree(std::move(tree), options);

  // The edits were made to the translation, which is not kept. It is made again, and the edits are
  // merged back into the original. If it comes out otherwise this time, the file is read as it is.
  Expected<TranslatedTree> first = translateTree(std::move(unedited), options);
  if (!first)
    return first;
  for (const Edited &file : edited) {
    const std::optional<std::string> translation =
        llvm::expectedToOptional(first->bytesOf(file.id));
    if (translation && contentHash(*translation) == file.translationHash &&
        !StringRef(*translation).contains('\0'))
      readAs(mergeLines(*translation, file.now, file.original).favouringEdits, tree.files[file.id]);
  }
  return translateTree(std::move(tree), options);
}

} // namespace hipshift
