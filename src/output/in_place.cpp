#include "output/in_place.h"

#include "core/disk.h"
#include "core/parallel.h"
#include "mappings/support_headers.h"
#include "output/manifest.h"
#include "rules/headers.h"
#include "tree/tree.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace hipshift {

namespace fs = llvm::sys::fs;

namespace {

std::string runPlace(unsigned number) {
  return joinPath(StateFolder, "originals/" + std::to_string(number));
}

/// The ending keeps a build that globs for sources from finding it. A name that has no room for the
/// ending is replaced by its hash.
std::string keptPlace(unsigned run, StringRef kind, StringRef place) {
  constexpr size_t LongestName = 250;
  const StringRef name = llvm::sys::path::filename(place);
  const std::string shortened = name.size() > LongestName
                                    ? joinPath(folderOf(place), llvm::utohexstr(contentHash(name)))
                                    : place.str();
  return joinPath(runPlace(run), (kind + "/" + shortened + ".orig").str());
}

std::string backupPlace(unsigned run, StringRef place) { return keptPlace(run, "files", place); }
std::string sourcePlace(unsigned run, StringRef place) { return keptPlace(run, "sources", place); }

/// The originals are for this checkout alone.
std::string ignorePlace() { return joinPath(StateFolder, "originals/.gitignore"); }

std::string manifestPlace(unsigned run) { return joinPath(runPlace(run), "manifest"); }

/// 0 if there was none. A run that was cut short before its manifest changed nothing.
unsigned lastRun(StringRef root) {
  unsigned last = 0;
  std::error_code error;
  for (fs::directory_iterator entry(folderOf(joinPath(root, runPlace(0))), error);
       !error && entry != fs::directory_iterator(); entry.increment(error))
    if (unsigned number = 0; !llvm::sys::path::filename(entry->path()).getAsInteger(10, number) &&
                             fs::exists(joinPath(root, manifestPlace(number))))
      last = std::max(last, number);
  return last;
}

/// New folders get the owner of the one above, so that a run as root leaves the tree its user's.
Error makeOwnedFolders(StringRef root, StringRef place) {
  if (place.empty() || isTaken(joinPath(root, place)))
    return makeFolders(root, place);
  if (Error error = makeOwnedFolders(root, folderOf(place)))
    return error;
  Error error = makeFolders(root, place);
  copyOwner(joinPath(root, folderOf(place)), joinPath(root, place));
  return error;
}

/// The file gets the owner of its predecessor, or else of the file that it replaces or its folder.
Error writeDurably(StringRef root, const Replacement &file) {
  if (Error error = makeOwnedFolders(root, folderOf(file.place)))
    return error;
  const std::string path = joinPath(root, file.place), bytes = file.bytes.value_or("");
  const bool isNew = !isTaken(path);
  if (Error error = file.isLink ? linkAtomically(path, bytes)
                                : writeAtomically(path, bytes, file.mode, Durability::OnDisk))
    return error;
  if (!file.predecessor.empty())
    copyOwner(joinPath(root, file.predecessor), path);
  else if (isNew)
    copyOwner(folderOf(path), path);
  return Error::success();
}

Error copyDurably(StringRef root, StringRef from, StringRef to) {
  const std::string path = joinPath(root, from);
  const std::optional<std::string> target = readLink(path);
  Expected<std::string> bytes = target ? Expected<std::string>(*target) : readFile(path);
  if (!bytes)
    return failure(path + ": " + toString(bytes.takeError()));
  return writeDurably(root, {.place = to.str(),
                             .bytes = std::move(*bytes),
                             .mode = modeOf(path),
                             .isLink = target.has_value(),
                             .predecessor = from.str()});
}

/// Folders for generated files go with their last file.
Error removeFile(StringRef root, StringRef place) {
  const std::string path = joinPath(root, place);
  if (const std::error_code error = fs::remove(path))
    return failure(path + ": " + error.message());
  for (StringRef folder = folderOf(place); isWithin(folder, SupportFolder);
       folder = folderOf(folder))
    if (!fs::is_symlink_file(joinPath(root, folder)))
      std::ignore = fs::remove(joinPath(root, folder));
  return Error::success();
}

uint64_t hashOf(const std::string &path) { return hashOnDisk(path, {}).value_or(NoContent); }

/// Replacing a file parts it from its other names. This joins those in the tree again. A name
/// outside the tree, as in a snapshot made by `cp -al`, rightly keeps the old text.
class HardLinks {
public:
  /// `path` is about to take over from the file at `earlier`.
  void note(const std::string &earlier, std::string path) {
    fs::file_status status;
    if (!fs::status(earlier, status, /*follow=*/false) && status.getLinkCount() > 1)
      names[status.getUniqueID()].push_back(std::move(path));
  }

  Error join() const {
    for (const std::vector<std::string> &paths : llvm::make_second_range(names))
      for (const std::string &path : llvm::drop_begin(paths))
        if (hashOf(path) == hashOf(paths.front()))
          if (Error error = hardLinkAtomically(path, paths.front()))
            return error;
    return Error::success();
  }

private:
  std::map<fs::UniqueID, std::vector<std::string>> names;
};

uint64_t hashOf(const Replacement &file) {
  if (!file.bytes)
    return NoContent;
  return file.isLink ? linkHash(*file.bytes) : contentHash(*file.bytes);
}

/// Keeps what `undo` and later runs need of a file.
Error keepOriginal(StringRef root, unsigned run, const Replacement &file) {
  if (file.source)
    if (Error error = writeDurably(
            root, {.place = sourcePlace(run, file.place), .bytes = file.source, .mode = file.mode}))
      return error;
  return isTaken(joinPath(root, file.place))
             ? copyDurably(root, file.place, backupPlace(run, file.place))
             : Error::success();
}

/// Gives the first error, if any.
Error forEach(ArrayRef<Replacement> replacements, unsigned jobs,
              llvm::function_ref<Error(const Replacement &)> work) {
  std::vector<std::string> errors(replacements.size());
  parallelFor(jobs, replacements.size(),
              [&](size_t n) { errors[n] = toString(work(replacements[n])); });
  const auto first = llvm::find_if(errors, [](StringRef error) { return !error.empty(); });
  return first == errors.end() ? Error::success() : failure(*first);
}

} // namespace

Error replaceInPlace(StringRef root, ArrayRef<Replacement> replacements, unsigned jobs) {
  if (replacements.empty())
    return Error::success();
  const unsigned run = lastRun(root) + 1;
  std::ignore = fs::remove_directories(joinPath(root, runPlace(run)));
  Manifest manifest;
  HardLinks links;
  for (const Replacement &each : replacements) {
    manifest[each.place] = {hashOf(each)};
    if (!each.predecessor.empty())
      links.note(joinPath(root, each.predecessor), joinPath(root, each.place));
  }
  if (Error error = writeDurably(root, {.place = ignorePlace(), .bytes = "*\n", .mode = 0644}))
    return error;
  if (Error error = forEach(replacements, jobs,
                            [&](const Replacement &each) { return keepOriginal(root, run, each); }))
    return error;
  if (Error error = writeDurably(
          root, {.place = manifestPlace(run), .bytes = manifestText(manifest), .mode = 0644}))
    return error;
  // A renamed file goes only when its successor is there.
  if (Error error = forEach(replacements, jobs, [&](const Replacement &each) {
        return each.bytes ? writeDurably(root, each) : Error::success();
      }))
    return failure(toString(std::move(error)) + ". `hipshift undo` takes back what was written");
  if (Error error = links.join())
    return error;
  return forEach(replacements, jobs, [&](const Replacement &each) {
    return each.bytes ? Error::success() : removeFile(root, each.place);
  });
}

Expected<std::map<std::string, EarlierRun>> earlierRuns(StringRef root) {
  std::map<std::string, EarlierRun> files;
  for (unsigned run = lastRun(root); run > 0; --run) {
    Expected<Manifest> manifest = readManifest(joinPath(root, manifestPlace(run)));
    if (!manifest)
      return manifest.takeError();
    for (const auto &[place, hashes] : *manifest) {
      const std::string before = rules::nameBeforeRename(place);
      const bool wasRenamed = before != place && manifest->contains(before);
      if (const auto later = files.find(place); later != files.end())
        later->second.wasRenamed |= wasRenamed;
      const std::string source = joinPath(root, sourcePlace(run, place));
      const std::string backup = joinPath(root, backupPlace(run, wasRenamed ? before : place));
      if (!isWithin(place, SupportFolder) && (isTaken(source) || isTaken(backup)))
        files.try_emplace(place, isTaken(source) ? source : backup, hashes.front(), wasRenamed);
    }
  }
  return files;
}

Expected<unsigned> undoInPlace(StringRef root) {
  Expected<FolderLock> lock = FolderLock::take(root);
  if (!lock)
    return lock.takeError();
  const unsigned run = lastRun(root);
  if (!run)
    return failure(root + ": no in-place translation is on record here");
  Expected<Manifest> manifest = readManifest(joinPath(root, manifestPlace(run)));
  if (!manifest)
    return manifest.takeError();
  for (const auto &[place, hashes] : *manifest) {
    const std::string backup = joinPath(root, backupPlace(run, place));
    const uint64_t now = hashOf(joinPath(root, place));
    if (now != NoContent && now != hashes.front() && now != hashOf(backup))
      return failure(joinPath(root, place) + ": it was edited after the translation, so nothing "
                                             "was undone. Move it away, and run undo again");
  }
  HardLinks links;
  for (const std::string &place : llvm::make_first_range(*manifest))
    if (isTaken(joinPath(root, backupPlace(run, place))))
      links.note(joinPath(root, place), joinPath(root, place));
  for (const std::string &place : llvm::make_first_range(*manifest)) {
    const std::string path = joinPath(root, place), backup = backupPlace(run, place);
    // The run may have stopped before this file, at a folder that can't be written.
    if (hashOf(path) == hashOf(joinPath(root, backup)))
      continue;
    if (Error error = isTaken(joinPath(root, backup)) ? copyDurably(root, backup, place)
                                                      : removeFile(root, place))
      return error;
  }
  if (Error error = links.join())
    return error;
  if (Error error = removeFile(root, manifestPlace(run)))
    return error;
  std::ignore = fs::remove_directories(joinPath(root, runPlace(run)));
  if (run == 1)
    std::ignore = fs::remove(joinPath(root, ignorePlace()));
  // These go only if they are empty.
  for (const std::string &folder : {folderOf(runPlace(0)).str(), StateFolder.str()})
    std::ignore = fs::remove(joinPath(root, folder));
  return manifest->size();
}

} // namespace hipshift
