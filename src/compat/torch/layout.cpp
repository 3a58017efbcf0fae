#include "compat/torch/layout.h"

#include "buildfiles/build_file.h"
#include "compat/torch/files.h"
#include "compat/torch/paths.h"
#include "core/words.h"
#include "rules/headers.h"
#include "rules/torch_names.h"

namespace hipshift::compat {
namespace {

/// The files that get a translation, and the absolute path of each as if it lay in the project.
using Moves = std::map<FileId, std::string>;

StringRef outputOf(const Replaced &part, const Translation &translation) {
  return translation.text().slice(part.output.begin, part.output.end);
}

/// The engine gives every .cu file the runtime's header. That alone is no change to plain C++.
bool hasRealChange(const Translation &translation, const IndexedFile &file) {
  if (file.type != FileType::Cuda || file.facts.hasKernels)
    return translation.changed();
  return llvm::any_of(translation.rendered.replaced, [&](const Replaced &part) {
    return !part.source.empty() ||
           outputOf(part, translation).trim() != "#include <hip/hip_runtime.h>";
  });
}

bool isChangedByCustomMap(const Translation &translation, const Input &input) {
  const SourceText &source = translation.source;
  return llvm::expectedToOptional(readFile(input.path)) != source.encode(source.text().str());
}

Moves findMoves(const TranslatedTree &translated, bool isExtension) {
  const Index &index = *translated.project->index;
  std::map<FileId, std::vector<FileId>> includers;
  std::vector<FileId> pending;
  for (const auto &[id, translation] : translated.translations) {
    for (const Include &include : index.files[id].facts.includes)
      includers[include.target].push_back(id);
    const Input &input = translated.input(id);
    const bool changesFolder =
        folderOf(hipPlace(input.place, isExtension)) != folderOf(input.place);
    if (changesFolder || hasRealChange(translation, index.files[id]) ||
        isChangedByCustomMap(translation, input))
      pending.push_back(id);
  }
  Moves moves;
  while (!pending.empty()) {
    const FileId id = pending.back();
    pending.pop_back();
    const Input &input = translated.input(id);
    const std::string path = joinPath(translated.tree.root, hipPlace(input.place, isExtension));
    if (moves.try_emplace(id, path).second && path != input.path && isExtension)
      llvm::append_range(pending, includers[id]);
  }
  return moves;
}

/// Gives how a file that moves from `from` to `to` now spells an include that led to `target`,
/// which moves to `moved`.
std::string respell(StringRef spelled, bool isQuoted, StringRef from, StringRef to,
                    StringRef target, StringRef moved) {
  if (isQuoted && joinPath(folderOf(from), spelled) == target)
    return joinPath(folderOf(to), spelled) == moved ? spelled.str()
                                                    : relativePath(folderOf(to), moved);
  if (target == moved)
    return spelled.str();
  // It was found through an include folder, which the build still names.
  for (StringRef folder = folderOf(target); !folder.empty(); folder = folderOf(folder))
    if (joinPath(folder, spelled) == target)
      return isQuoted && folderOf(to) == folderOf(moved) && folder == folderOf(target)
                 ? relativePath(folderOf(to), moved)
                 : relativePath(folder, moved);
  return joinPath(folderOf(spelled), relativePath(folderOf(target), moved));
}

/// Gives the edits that make a file's includes follow the files that move.
std::vector<Change> followMoves(const TranslatedTree &translated, FileId id, const Moves &moves,
                                bool isExtension) {
  const StringRef source = translated.translations.at(id).source.text();
  std::vector<Change> changes;
  for (const Include &include : translated.project->index->files[id].facts.includes) {
    if (include.target == NoFile)
      continue;
    // The name may come from a macro, as in `#include HEADER`.
    if (source[include.offset] != (include.angled ? '<' : '"'))
      continue;
    const std::string &target = translated.input(include.target).path;
    // PyTorch's own build chooses by its include folders between a header and its translation.
    const bool isBeside =
        !include.angled && joinPath(folderOf(translated.input(id).path), include.path) == target;
    if (!isExtension && !isBeside)
      continue;
    const auto move = moves.find(include.target);
    const std::string spelled =
        respell(include.path, !include.angled, translated.input(id).path, moves.at(id), target,
                move == moves.end() ? target : move->second);
    const uint32_t begin = include.offset + 1;
    const Range range{begin, static_cast<uint32_t>(begin + include.path.size())};
    if (spelled != include.path)
      changes.push_back({Edit{range, {spelled}}});
  }
  return changes;
}

/// A CMakeLists.txt that is copied into a hip folder lists the translations, and uses the
/// variables that PyTorch has for ROCm: `set(C10_CUDA_FILES CUDATest.cu)` becomes
/// `set(C10_HIP_FILES HIPTest.hip)`.
std::vector<Change> followCopy(StringRef text) {
  const auto isInWord = [](char c) { return isNameCharacter(c) || StringRef("./-").contains(c); };
  std::vector<Change> changes;
  for (StringRef rest = text; !(rest = rest.drop_until(isInWord)).empty();) {
    const StringRef word = rest.take_while(isInWord);
    rest = rest.drop_front(word.size());
    const bool isName = fileTypeOf(word) != FileType::Other || !word.contains("cuda");
    const std::string fresh = rules::renamed(rules::withHipWords(word));
    const uint32_t begin = word.begin() - text.begin();
    if (isName && fresh != word)
      changes.push_back({Edit{{begin, static_cast<uint32_t>(begin + word.size())}, {fresh}}});
  }
  return changes;
}

/// Renders a file again, with the layout's edits added to the rules'. Where the two meet, the rules
/// have renamed one of PyTorch's own headers, and their edit wins.
Translation withEdits(Translation translation, ArrayRef<Change> layoutEdits, bool needsMarker) {
  const StringRef source = translation.source.text();
  std::vector<Change> changes;
  if (needsMarker) {
    changes.push_back({Edit{{0, 0}, {(TorchMarker + translation.source.newline()).str()}}});
    // The marker must come first, so a file that has it is plain UTF-8 with no byte-order mark.
    if (source.starts_with(ByteOrderMark))
      changes.push_back({Edit{{0, static_cast<uint32_t>(ByteOrderMark.size())}, {}}});
  }
  for (const Replaced &part : translation.rendered.replaced)
    changes.push_back({Edit{part.source, {outputOf(part, translation)}}});
  llvm::append_range(changes, layoutEdits);
  translation.rendered = render(source, changes);
  if (needsMarker)
    translation.source.useUtf8();
  return translation;
}

} // namespace

TranslatedTree withTorchLayout(TranslatedTree translated, bool isExtension) {
  const Moves moves = findMoves(translated, isExtension);
  for (auto &[id, translation] : translated.translations) {
    const Input &input = translated.input(id);
    TranslatedFile &file = translated.files[id];
    const auto move = moves.find(id);
    file.isChanged = move != moves.end();
    if (file.isChanged) {
      const bool isCxx = fileTypeOf(input.path) != FileType::Other ||
                         !translated.project->index->files[id].includers.empty();
      const bool needsMarker = move->second != input.path && isCxx;
      const std::vector<Change> edits = buildFileTypeOf(input.path) == BuildFileType::CMake
                                            ? followCopy(translation.source.text())
                                            : followMoves(translated, id, moves, isExtension);
      translation = withEdits(std::move(translation), edits, needsMarker);
      file.place = hipPlace(input.place, isExtension);
    } else {
      translation.rendered = {};
    }
    // No copy of the project holds a file from outside it.
    if (file.place.starts_with("../"))
      file.place = joinPath(translated.tree.root, file.place);
  }
  translated.changedSources = moves.size();
  translated.keepsOriginals = true;
  return translated;
}

} // namespace hipshift::compat
