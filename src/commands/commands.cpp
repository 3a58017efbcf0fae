#include "commands/commands.h"

#include "commands/listing.h"
#include "dual/dual.h"
#include "output/recall.h"
#include "output/write_tree.h"
#include "report/diff.h"
#include "rewrite/line_diff.h"
#include "tree/build_files.h"

namespace hipshift {
namespace {

Expected<TranslatedTree> listAndTranslate(const Job &job, const TreeOptions &options) {
  Expected<Tree> tree = listTree(job);
  return tree ? translateTree(std::move(*tree), options) : tree.takeError();
}

/// Tells whether an output at `root` would put a file on an input, or among the inputs.
bool wouldLandOnInput(const Tree &tree, const std::string &root) {
  const auto landsOnInput = [&](const Input &input) {
    const std::string path = joinPath(root, input.place);
    return path == input.path || llvm::any_of(tree.paths, [&](StringRef given) {
             return isWithin(path, given) && !isWithin(root, given);
           });
  };
  return llvm::is_contained(tree.paths, root) || llvm::any_of(tree.files, landsOnInput);
}

void printDiff(const TranslatedTree &translated, llvm::raw_ostream &out) {
  for (const auto &[id, translation] : translated.translations)
    out << unifiedDiff(translated.input(id).place, translated.files[id].place,
                       translation.source.text(), translation.rendered);
  const auto onDisk = [&](StringRef place) {
    return llvm::expectedToOptional(readFile(joinPath(translated.tree.root, place)));
  };
  for (const auto &[place, text] : translated.support) {
    const std::optional<std::string> old = onDisk(place);
    if (!old)
      out << newFileDiff(place, text);
    else if (translated.options->dual && *old != text && isSupportFile(place, *old))
      out << unifiedDiff(place, place, *old, render(*old, changesBetween(*old, text)));
  }
  for (const std::string &place : translated.obsolete)
    out << deletedFileDiff(place, onDisk(place).value_or(""));
}

} // namespace

Expected<Outcome> translateToFolder(const Job &job, StringRef shown) {
  const std::string root = realPath(shown);
  Expected<Tree> tree = listTree(job, root);
  if (!tree)
    return tree.takeError();
  if (wouldLandOnInput(*tree, root))
    return failure(shown + ": the output would land on the input. Name another folder, or use "
                           "--in-place");
  Expected<TranslatedTree> translated = translateTree(std::move(*tree), treeOptionsOf(job));
  if (!translated)
    return translated.takeError();
  Expected<std::unique_ptr<OutputFolder>> folder = OutputFolder::open(shown);
  if (!folder)
    return folder.takeError();
  Written written{root, shown.str(), writeTree(*translated, **folder, Copies::AllFiles)};
  return finish(job, Outcome::Command::Translate, std::move(*translated), std::move(written));
}

Expected<Outcome> translateInPlace(const Job &job) {
  Expected<Tree> tree = listTree(job);
  if (!tree)
    return tree.takeError();
  const std::string root = tree->root;
  Expected<FolderLock> lock = FolderLock::take(root);
  if (!lock)
    return lock.takeError();
  Expected<TranslatedTree> translated = translateOriginals(std::move(*tree), treeOptionsOf(job));
  if (!translated)
    return translated.takeError();
  Expected<WrittenInPlace> written = writeTreeInPlace(*translated);
  if (!written)
    return written.takeError();
  Expected<Outcome> outcome = finish(job, Outcome::Command::Translate, std::move(*translated),
                                     {.root = root, .findings = written->findings});
  if (outcome && written->hasChanged)
    outcome->undoRoot = root;
  return outcome;
}

Expected<Outcome> translateToStream(const Job &job, bool asDiff, llvm::raw_ostream &out) {
  TreeOptions options = treeOptionsOf(job);
  options.config.options.inlineSupport = !asDiff;
  options.keepTranslations = true;
  Expected<TranslatedTree> translated = listAndTranslate(job, options);
  if (!translated)
    return translated.takeError();
  if (asDiff)
    printDiff(*translated, out);
  else if (!translated->isIncomplete)
    out << llvm::expectedToOptional(translated->bytesOf(0)).value_or("");
  if (!job.hipcc)
    return finish(job, Outcome::Command::Translate, std::move(*translated));

  // Nothing is on disk for the compiler to read, so `check` writes a translation of its own.
  Expected<Outcome> outcome = check(job);
  if (outcome) {
    std::erase_if(outcome->findings,
                  [](const Finding &each) { return each.id == dual::OutOfDate.id; });
    outcome->command = Outcome::Command::Translate;
    outcome->sources = translated->sources;
    outcome->changed = translated->changedSources;
  }
  return outcome;
}

Expected<Outcome> scan(const Job &job) {
  Expected<TranslatedTree> translated = listAndTranslate(job, treeOptionsOf(job));
  if (!translated)
    return translated.takeError();
  return finish(job, Outcome::Command::Scan, std::move(*translated));
}

} // namespace hipshift
