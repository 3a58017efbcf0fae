#include "check/git.h"

#include "check/process.h"
#include "core/disk.h"
#include "core/paths.h"

#include <llvm/ADT/StringExtras.h>

namespace hipshift {
namespace {

Expected<std::string> gitBytes(StringRef folder, std::initializer_list<std::string> words) {
  Command command{{"git", "--no-optional-locks", "-c", "core.fsmonitor=false", "-C", folder.str()}};
  llvm::append_range(command.words, words);
  Expected<Finished> finished = runProcess(command);
  if (!finished)
    return finished.takeError();
  if (finished->status != 0)
    return failure("--changed-since: git says: " + StringRef(finished->errors).trim());
  return std::move(finished->output);
}

Expected<std::string> git(StringRef folder, std::initializer_list<std::string> words) {
  Expected<std::string> bytes = gitBytes(folder, words);
  if (bytes && bytes->ends_with('\n'))
    bytes->pop_back();
  return bytes;
}

/// Reads `git diff --raw -z`, which has two fields for each path:
/// `:OLD-MODE NEW-MODE OLD-CONTENT NEW-CONTENT STATUS`, and the path.
void addEdits(StringRef raw, Difference &difference) {
  SmallVector<StringRef> fields;
  raw.split(fields, '\0');
  for (size_t n = 0; n + 1 < fields.size(); n += 2) {
    SmallVector<StringRef> words;
    fields[n].drop_front().split(words, ' ');
    words.resize(5);
    difference.paths[joinPath(difference.top, fields[n + 1])] = words[4] == "A" ? "" : words[2];
    for (const StringRef mode : {words[0], words[1]})
      difference.hasChangedLink |= oneOf(mode, {"120000", "160000"});
  }
}

} // namespace

Expected<std::string> Difference::earlierBytes(const std::string &path) const {
  return gitBytes(top, {"cat-file", "blob", paths.at(path)});
}

Expected<Difference> differenceSince(StringRef folder, StringRef revision) {
  // In a hook, git's variables hold paths that count from the current folder.
  std::string top =
      llvm::expectedToOptional(git(".", {"rev-parse", "--show-toplevel"})).value_or("");
  if (top.empty() || !isWithin(folder, realPath(top)))
    if (Error error = git(folder, {"rev-parse", "--show-toplevel"}).moveInto(top))
      return error;
  const std::optional<std::string> commit = llvm::expectedToOptional(
      git(top, {"rev-parse", "--verify", "--end-of-options", revision.str() + "^{commit}"}));
  if (!commit)
    return failure("--changed-since: git knows no commit '" + revision +
                   "'. In a shallow clone, fetch it first");
  // A shallow clone may not reach back to the fork. All that differs is more, and so is safe.
  const std::string base =
      llvm::expectedToOptional(git(top, {"merge-base", *commit, "HEAD"})).value_or(*commit);

  std::string edits, added, tracked;
  if (Error error = git(top, {"diff", "--raw", "--no-abbrev", "--no-renames", "-z", base, "--"})
                        .moveInto(edits))
    return error;
  if (Error error = git(top, {"ls-files", "--others", "--exclude-standard", "-z"}).moveInto(added))
    return error;
  if (Error error = git(top, {"ls-files", "-z"}).moveInto(tracked))
    return error;
  Difference difference{.top = realPath(top)};
  addEdits(edits, difference);
  for (const StringRef name : llvm::split(added, '\0')) {
    if (name.empty())
      continue;
    const std::string path = joinPath(difference.top, name);
    difference.paths.try_emplace(path);
    // A repository inside this one is listed as a folder.
    difference.hasChangedLink |= name.ends_with("/") || readLink(path);
  }
  for (const StringRef name : llvm::split(tracked, '\0'))
    if (!name.empty())
      difference.tracked.insert(joinPath(difference.top, name));
  return difference;
}

std::set<std::string> ignoredUnder(StringRef folder) {
  const std::string names =
      llvm::expectedToOptional(git(folder, {"ls-files", "--others", "--ignored",
                                            "--exclude-standard", "--directory", "-z"}))
          .value_or("");
  std::set<std::string> paths;
  for (const StringRef name : llvm::split(names, '\0'))
    if (!name.empty() && name != "./")
      paths.insert(joinPath(folder, name.rtrim('/')));
  return paths;
}

} // namespace hipshift
