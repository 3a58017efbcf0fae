// The part of OutputFolder that deals with the files which an earlier run wrote and this one did
// not.
#include "output/output_folder.h"

#include "mappings/support_headers.h"
#include "output/merge.h"
#include "output/source_roots.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace hipshift {
namespace {

namespace fs = llvm::sys::fs;

/// A new file counts as an old one under another name if they share this much of their lines.
constexpr double LeastSimilarity = 0.5;

/// A folder on the way may have become a link, which could lead out of the output.
bool liesInside(StringRef root, StringRef place) {
  const std::string folder = joinPath(root, folderOf(place));
  return realPath(folder) == folder;
}

} // namespace

bool OutputFolder::isUnedited(const std::string &place) {
  const std::string path = joinPath(root, place);
  const ArrayRef<uint64_t> written = before.at(place);
  const uint64_t hash = hashOnDisk(path, written).value_or(NoContent);
  if (llvm::is_contained(written, hash) || history.baseOf(place, hash) == hash)
    return true;
  const std::optional<std::string> base = bases.find(written.front());
  const std::optional<std::string> text =
      base && fs::is_regular_file(path) ? llvm::expectedToOptional(readFile(path)) : std::nullopt;
  return base && text && withoutCarriageReturns(*text) == withoutCarriageReturns(*base);
}

/// Carries a file's edits to the one of `newPlaces` that its source has become. Tells whether there
/// is one, and it now has them.
bool OutputFolder::moveEdits(const std::string &place, std::set<std::string> &newPlaces) {
  const std::string path = joinPath(root, place);
  const uint64_t baseHash = before.at(place).front();
  const std::optional<std::string> base = bases.find(baseHash);
  const std::optional<std::string> edited =
      fs::is_regular_file(path) ? llvm::expectedToOptional(readFile(path)) : std::nullopt;
  if (!base || !edited)
    return false;

  // Of two that are as alike, the one with the same name wins. If that leaves two, neither does.
  std::multimap<std::pair<double, bool>, std::string, std::greater<>> ranked;
  for (const std::string &other : newPlaces)
    if (const std::optional<std::string> text = bases.textOf(after.at(other).front()))
      ranked.emplace(std::pair(similarity(*base, *text),
                               llvm::sys::path::stem(other) == llvm::sys::path::stem(place)),
                     other);
  if (ranked.empty() || ranked.begin()->first.first < LeastSimilarity ||
      ranked.count(ranked.begin()->first) > 1)
    return false;

  const std::string &successor = ranked.begin()->second;
  const std::string successorPath = joinPath(root, successor);
  const uint64_t hash = after.at(successor).front();
  const std::string text = bases.textOf(hash).value_or("");
  newPlaces.erase(successor);
  // The edited file takes the new one's place, and is then merged as if it had always been there.
  Error error = writeAtomically(successorPath, *edited, modeOf(successorPath));
  Expected<uint64_t> settled =
      error ? std::move(error) : keepEdits(successor, baseHash, hash, text);
  if (!settled) {
    report(WriteFailed, successor, toString(settled.takeError()));
    return false;
  }
  after[successor] = {*settled};
  report(OutputEdited, successor,
         "it has the edits of " + joinPath(shown, place) + ", whose source was renamed");
  return true;
}

/// Also removes the folders that are then empty, unless the tree has them.
void OutputFolder::remove(StringRef place) {
  if (const std::error_code error = fs::remove(joinPath(root, place))) {
    report(WriteFailed, place, "cannot remove it: " + error.message());
    after.insert(*before.find(place.str()));
    return;
  }
  StringRef folder = folderOf(place);
  while (!folder.empty() && !folders.contains(folder) && !fs::remove(joinPath(root, folder)))
    folder = folderOf(folder);
}

void OutputFolder::removeStaleFiles(const Tree &tree, bool isWhole) {
  const SourceRoots sources(tree, root);
  std::vector<std::string> stale;
  for (const std::string &place : llvm::make_first_range(before))
    if (!after.contains(place) && isTaken(joinPath(root, place)) && liesInside(root, place))
      stale.push_back(place);
  std::set<std::string> newPlaces;
  for (const std::string &place : llvm::make_first_range(after))
    if (!before.contains(place) && !place.ends_with(MergeSuffix) && !isWithin(place, SupportFolder))
      newPlaces.insert(place);

  // The support files come last, since they stay as long as a file stays that may use them.
  llvm::sort(stale, [](StringRef a, StringRef b) {
    return std::pair(isWithin(a, SupportFolder), a) < std::pair(isWithin(b, SupportFolder), b);
  });
  bool hasKeptAny = false;
  for (const std::string &place : stale) {
    const bool isSupport = isWithin(place, SupportFolder);
    const bool mayGo = isWhole && !(isSupport && hasKeptAny) && !sources.hasOtherSource(place);
    // A conflict's file may hold work of the user's, whatever its hash.
    const bool isConflict = place.ends_with(MergeSuffix);
    if (mayGo && !isConflict && (isUnedited(place) || moveEdits(place, newPlaces))) {
      remove(place);
      continue;
    }
    if (mayGo && !isConflict)
      report(OutputStale, place, "its source is gone, but it has edits by hand",
             "Carry the edits over to the file that replaces it, if any, and delete it.",
             Severity::Warning);
    else if (!isSupport)
      report(OutputStale, place, "this run has no source for it");
    hasKeptAny |= !isSupport;
    after.insert(*before.find(place));
  }
  if (Error error = sources.save())
    report(WriteFailed, StateFolder, toString(std::move(error)));
}

} // namespace hipshift
