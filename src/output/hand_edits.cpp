// The part of OutputFolder that merges a file's edits by hand with its new translation.
#include "output/output_folder.h"

#include "output/merge.h"
#include "tree/tree.h"

#include <llvm/Support/FileSystem.h>

namespace hipshift {

/// The manifest has, for a conflict's file, the translation that the conflict was with. Once that
/// file is gone, the conflict is settled, and this brings `edited` and `base` up to that
/// translation.
Error OutputFolder::settleConflict(StringRef place, std::string &edited, uint64_t &base) {
  const std::string path = joinPath(root, place);
  const auto conflict = before.find((place + MergeSuffix).str());
  if (conflict == before.end() || isTaken(joinPath(root, conflict->first)))
    return Error::success();
  // If the file is as it was, the user chose its side. The source's other changes still have to
  // come.
  const bool isUntouched = history.baseOf(place, contentHash(edited)) == base;
  const std::optional<std::string> earlier = bases.find(base);
  const std::optional<std::string> later = bases.find(conflict->second.front());
  base = conflict->second.front();
  if (!isUntouched || !earlier || !later)
    return Error::success();
  edited = mergeLines(*earlier, edited, *later).favouringEdits;
  return writeAtomically(path, edited, modeOf(path));
}

Error OutputFolder::reportConflict(StringRef place, const Merged &merged, uint64_t hash) {
  const std::string mergePlace = (place + MergeSuffix).str(), path = joinPath(root, mergePlace);
  // One that is there may hold work of the user's.
  const bool hasMergeFile = isTaken(path);
  if (!hasMergeFile)
    if (Error error = writeAtomically(path, merged.text, modeOf(joinPath(root, place))))
      return error;
  report(OutputConflict, place, "it was edited by hand in lines whose source has changed too",
         "Both sides are marked in " + joinPath(shown, mergePlace) +
             ". Settle them there and move it over this file, or delete it to keep your side.");
  const std::scoped_lock guard(mutex);
  if (!hasMergeFile)
    after[mergePlace] = {hash};
  else if (const auto conflict = before.find(mergePlace); conflict != before.end())
    after.insert(*conflict);
  return Error::success();
}

Expected<uint64_t> OutputFolder::keepEdits(StringRef place, uint64_t base, uint64_t hash,
                                           std::optional<StringRef> text) {
  const std::string path = joinPath(root, place);
  std::optional<std::string> edited;
  if (text && llvm::sys::fs::is_regular_file(path) && !readLink(path))
    edited = llvm::expectedToOptional(readFile(path));
  if (edited) {
    if (Error error = settleConflict(place, *edited, base))
      return error;
    history.add(place, contentHash(*edited), base);
  }
  if (edited && hasConflictMarkers(*edited) && !hasConflictMarkers(*text)) {
    report(OutputConflict, place, "it still has the markers of a conflict",
           "Keep one side of each, and take out the lines with <<<<<<<, |||||||, ======= and "
           ">>>>>>>.");
    return base;
  }
  const auto reportEdits = [&](StringRef now, StringRef message) {
    if (!text || withoutCarriageReturns(now) != withoutCarriageReturns(*text))
      report(OutputEdited, place, message);
  };
  if (base == hash) {
    reportEdits(edited.value_or(""), "it was edited by hand, and is kept");
    return hash;
  }
  const std::optional<std::string> baseText = bases.find(base);
  if (!text || !baseText || !edited) {
    report(OutputConflict, place, "it was edited by hand, and its source has changed too");
    return base;
  }
  const Merged merged = mergeLines(*baseText, *edited, *text);
  if (merged.conflicts) {
    if (Error error = reportConflict(place, merged, hash))
      return error;
    return base;
  }
  if (Error error = writeAtomically(path, merged.text, modeOf(path)))
    return error;
  history.add(place, contentHash(merged.text), hash);
  reportEdits(merged.text, "its edits by hand were merged with the new translation");
  return hash;
}

} // namespace hipshift
