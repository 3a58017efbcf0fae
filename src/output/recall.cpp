#include "output/recall.h"

#include "buildfiles/build_file.h"
#include "output/in_place.h"
#include "output/manifest.h"
#include "output/merge.h"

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

} // namespace

Expected<TranslatedTree> translateOriginals(Tree tree, const TreeOptions &options) {
  Expected<std::map<std::string, EarlierRun>> earlier = earlierRuns(tree.root);
  if (!earlier)
    return earlier.takeError();
  std::vector<Edited> edited;
  Tree unedited = tree;
  for (auto [id, input] : llvm::enumerate(tree.files)) {
    const auto run = earlier->find(input.place);
    if (run == earlier->end() || input.contextOnly)
      continue;
    std::optional<std::string> original =
        llvm::expectedToOptional(readFile(run->second.sourcePath));
    std::optional<std::string> now = llvm::expectedToOptional(readFile(input.path));
    if (!original || !now || original == now)
      continue;
    readAs(*original, unedited.files[id]);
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
