#include "output/write_tree.h"

#include "core/parallel.h"
#include "mappings/support_headers.h"
#include "output/in_place.h"
#include "rules/headers.h"
#include "tree/build_files.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Path.h>

namespace hipshift {
namespace {

/// Gives the support files that may be written. One whose place holds a file of the project's own
/// is reported instead.
std::map<StringRef, StringRef> writableSupport(const TranslatedTree &translated,
                                               std::vector<Finding> &findings) {
  std::map<StringRef, StringRef> files;
  for (const auto &[place, text] : translated.support) {
    const std::string path = joinPath(translated.tree.root, place);
    const std::optional<std::string> existing = llvm::expectedToOptional(readFile(path));
    if (!existing || isSupportFile(path, *existing))
      files[place] = text;
    else
      findings.push_back(OutputConflict.about(
          path, "a support header is to go here, but this file is the project's"));
  }
  return files;
}

/// Gives the texts that may name a data file which the compiler looks for, though no #include does.
std::vector<StringRef> textsThatNameData(const TranslatedTree &translated) {
  std::vector<StringRef> texts;
  for (const Translation &translation : llvm::make_second_range(translated.translations))
    if (const StringRef text = translation.text();
        text.contains("__has_include") || text.contains("#embed") || text.contains(".incbin"))
      texts.push_back(text);
  return texts;
}

bool isCopied(const TranslatedTree &translated, FileId id, Copies copies,
              ArrayRef<StringRef> namingData) {
  const TranslatedFile &file = translated.files[id];
  const bool hasMoved = file.place != translated.input(id).place;
  if (file.isTranslated && !(hasMoved && translated.keepsOriginals))
    return false;
  if (copies == Copies::AllFiles)
    return id < translated.tree.files.size();
  const IndexedFile &indexed = translated.project->index->files[id];
  const StringRef name = llvm::sys::path::filename(indexed.path);
  return indexed.type != FileType::Other || !indexed.includers.empty() ||
         llvm::any_of(namingData, [&](StringRef text) { return text.contains(name); });
}

/// With --rename, a link to a .cu file follows that file, and takes the name that builds now use.
Link afterRenaming(const Link &link, const TranslatedTree &translated) {
  if (!translated.options->rename)
    return link;
  const std::string real = realPath(joinPath(translated.tree.root, link.place));
  const auto &inputs = translated.project->inputs;
  const auto input = llvm::find_if(inputs, [&](const Input &each) { return each.path == real; });
  if (input == inputs.end())
    return link;
  const TranslatedFile &file = translated.files[input - inputs.begin()];
  if (!file.isTranslated)
    return link;
  const bool hasMoved = file.place != input->place;
  return {rules::renamed(link.place),
          hasMoved ? relativePath(folderOf(link.place), file.place) : link.target};
}

Error writeTranslation(const TranslatedTree &translated, FileId id, OutputFolder &folder) {
  Expected<std::string> bytes = translated.bytesOf(id);
  if (bytes)
    folder.write(translated.files[id].place, *bytes, modeOf(translated.input(id).path));
  return bytes.takeError();
}

} // namespace

std::vector<Finding> writeTree(const TranslatedTree &translated, OutputFolder &folder,
                               Copies copies) {
  const Tree &tree = translated.tree;
  const unsigned jobs = translated.options->jobs;
  parallelFor(jobs, tree.folders.size(), [&](size_t n) {
    folder.makeFolder(tree.folders[n], joinPath(tree.root, tree.folders[n]));
  });

  // Where two things have one place, a support file comes before a translation, that before a link,
  // and that before a copy. The tree may hold older support files and older translations.
  std::vector<Finding> findings;
  llvm::StringSet<> taken;
  for (const auto &[place, text] : writableSupport(translated, findings)) {
    taken.insert(place);
    folder.write(place, text, supportMode(text));
  }
  std::vector<FileId> translations, originals;
  for (const auto &[id, file] : llvm::enumerate(translated.files))
    if (file.isTranslated && !file.place.starts_with("/") && taken.insert(file.place).second)
      translations.push_back(id);
  std::vector<Link> links;
  for (const Link &link : tree.links)
    if (Link renamed = afterRenaming(link, translated); taken.insert(renamed.place).second)
      links.push_back(std::move(renamed));
  const std::vector<StringRef> namingData = textsThatNameData(translated);
  for (FileId id = 0; id < translated.files.size(); ++id)
    if (isCopied(translated, id, copies, namingData) && !taken.contains(translated.input(id).place))
      originals.push_back(id);

  std::mutex mutex;
  const auto reportUnread = [&](FileId id, Error error) {
    if (!error)
      return;
    const Input &input = translated.input(id);
    const std::string cause = toString(std::move(error));
    const std::scoped_lock lock(mutex);
    const bool isExcluded = id < tree.files.size() && tree.files[id].contextOnly;
    findings.push_back(isExcluded ? excludedAndUnreadable(input.shown, cause)
                                  : InvalidInput.about(input.shown, cause));
  };
  parallelFor(jobs, translations.size(), [&](size_t n) {
    reportUnread(translations[n], writeTranslation(translated, translations[n], folder));
  });
  parallelFor(jobs, originals.size(), [&](size_t n) {
    const Input &input = translated.input(originals[n]);
    reportUnread(originals[n], folder.copy(input.place, input.path));
  });
  for (const Link &link : links)
    folder.link(link.place, link.target);
  llvm::append_range(findings,
                     folder.finish(tree, !translated.isIncomplete && !hasError(findings)));
  return findings;
}

Expected<WrittenInPlace> writeTreeInPlace(const TranslatedTree &translated) {
  const std::string &root = translated.tree.root;
  WrittenInPlace written;
  std::vector<Replacement> replacements;
  for (const auto &[place, text] : writableSupport(translated, written.findings))
    if (llvm::expectedToOptional(readFile(joinPath(root, place))) != text)
      replacements.push_back(
          {.place = place.str(), .bytes = text.str(), .mode = supportMode(text)});

  for (const auto &[id, file] : llvm::enumerate(translated.files)) {
    const Input &input = translated.input(id);
    // An earlier run may have renamed the file already.
    const std::string &current = isTaken(input.path) ? input.place : file.place;
    const bool hasMoved = file.place != current;
    // An input that has bytes of its own is the original of a file that was translated before.
    const bool isRecalled = input.bytes && file.isTranslated;
    if (!file.isChanged && !hasMoved && !isRecalled)
      continue;
    if (readLink(input.path)) {
      written.findings.push_back(
          WriteFailed.about(input.shown, "it is a link to a file that was not named"));
      continue;
    }
    Expected<std::string> bytes = translated.bytesOf(id);
    if (!bytes)
      return failure(input.shown + ": " + toString(bytes.takeError()));
    if (isRecalled && !hasMoved &&
        llvm::expectedToOptional(readFile(joinPath(root, current))) == *bytes)
      continue;
    replacements.push_back({.place = file.place,
                            .bytes = std::move(*bytes),
                            .mode = modeOf(joinPath(root, current)),
                            .predecessor = current,
                            .source = input.bytes});
    if (hasMoved)
      replacements.push_back({.place = input.place});
  }
  for (const std::string &place : translated.obsolete)
    replacements.push_back({.place = place});
  for (const Link &link : translated.tree.links) {
    const Link renamed = afterRenaming(link, translated);
    if (renamed.place == link.place && renamed.target == link.target)
      continue;
    replacements.push_back({.place = renamed.place,
                            .bytes = renamed.target,
                            .isLink = true,
                            .predecessor = link.place});
    if (renamed.place != link.place)
      replacements.push_back({.place = link.place});
  }
  if (Error error = replaceInPlace(root, replacements, translated.options->jobs))
    return error;
  written.hasChanged = !replacements.empty();
  return written;
}

} // namespace hipshift
