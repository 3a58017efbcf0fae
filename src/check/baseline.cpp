#include "check/baseline.h"

#include "check/baseline_file.h"
#include "check/build_log.h"
#include "check/run_kinds.h"
#include "core/paths.h"
#include "core/text_file.h"
#include "report/encoding.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/xxhash.h>

namespace hipshift {

namespace fs = llvm::sys::fs;

const FindingKind NewFailure{
    .id = "new-failure",
    .severity = Severity::Error,
    .summary = "a unit that the baseline does not list as failing now fails, for a known cause",
    .advice = "It may have begun to include a header that ROCm can't compile. To accept that, run "
              "with --update-baseline.",
    .why = "The baseline accepts the error itself, so without this finding a unit that compiled "
           "could break unnoticed.",
    .before = "#include \"egl_interop.h\" // has an error that the baseline lists",
    .after = "#ifndef __HIP_PLATFORM_AMD__\n#include \"egl_interop.h\"\n#endif"};

namespace {

using Entry = BaselineEntry;

std::string collapsed(StringRef code) {
  SmallVector<StringRef> words;
  llvm::SplitString(code, words);
  return llvm::join(words, " ");
}

/// Gives BaselineEntry::near for the findings of a run. It reads each file once.
class Neighbours {
public:
  std::string of(const Finding &finding) {
    if (finding.excerpt.empty())
      return "";
    const auto [file, isNew] = files.try_emplace(finding.file);
    if (isNew) {
      const std::string text = llvm::expectedToOptional(readText(finding.file)).value_or("");
      for (const StringRef line : llvm::split(text, '\n'))
        file->second.push_back(collapsed(line));
    }
    const ArrayRef<std::string> lines = file->second;
    return hashOfFirst(llvm::reverse(lines.take_front(finding.line - 1))) + " " +
           hashOfFirst(lines.drop_front(std::min<size_t>(finding.line, lines.size())));
  }

private:
  /// Lines that hold only brackets are everywhere, and so tell nothing.
  template <class Lines> static std::string hashOfFirst(const Lines &lines) {
    const auto found =
        llvm::find_if(lines, [](StringRef line) { return llvm::any_of(line, llvm::isAlnum); });
    return llvm::utohexstr(llvm::xxh3_64bits(found == lines.end() ? "" : *found) & 0xffffff, true);
  }

  llvm::StringMap<std::vector<std::string>> files;
};

/// Whether two entries of one message can be one line before and after an edit: one of its
/// neighbours is the same, and so is half of its text.
bool isEditOf(const Entry &before, const Entry &after) {
  if (before.near.empty() || after.near.empty())
    return true;
  const auto [above, below] = StringRef(before.near).split(' ');
  const auto [aboveNow, belowNow] = StringRef(after.near).split(' ');
  const unsigned most = std::max(before.code.size(), after.code.size()) / 2;
  return (above == aboveNow || below == belowNow) &&
         StringRef(before.code).edit_distance(after.code, true, most) <= most;
}

/// A baseline that accepted a warning has not accepted the error that it has become.
bool hasBecomeError(const Entry &before, const Entry &after) {
  return after.severity == "error" && !oneOf(before.severity, {"", "error"});
}

class Comparer {
public:
  Comparer(StringRef path, Outcome &outcome)
      : folder(folderOf(inRealFolder(path))), outcome(outcome),
        hidden(outcome.hidden.value_or(std::vector<Finding>())) {
    for (const auto &[shown, file] : outcome.files)
      checked[placeOf(shown)] = file.isChecked;
    // What came to no verdict can't be accepted, since the next run may find anything there.
    llvm::copy_if(outcome.findings, std::back_inserter(undecided), isWithoutVerdict);
    std::erase_if(outcome.findings, isWithoutVerdict);
    std::set<std::string> undecidedUnits;
    for (const Finding &finding : undecided)
      undecidedUnits.insert(outcome.blockedBy(finding).begin(), outcome.blockedBy(finding).end());

    Neighbours neighbours;
    const auto add = [&](const Finding &finding, bool isHidden) {
      now.push_back({placeOf(finding.file), finding.id, stableMessage(finding),
                     utf8(collapsed(finding.excerpt)), severityName(finding.severity).str(),
                     neighbours.of(finding), isHidden});
    };
    for (const Finding &finding : outcome.findings)
      add(finding, false);
    for (const Finding &finding : hidden)
      add(finding, true);
    for (const auto &[shown, status] : outcome.units)
      if (isFailure(status) && !undecidedUnits.contains(shown)) {
        now.push_back({placeOf(shown), NewFailure.id.str()});
        failing.push_back(shown);
      }
    isKnown.resize(now.size());
  }

  /// The surest matches are made first, so that of two like findings it is the added one that is
  /// left over.
  void match(std::vector<Entry> entries) {
    old = std::move(entries);
    matchBy([](const Entry &entry, bool) {
      return Entry{entry.file, entry.id, entry.message, entry.code, "", entry.near};
    });
    // The line was moved.
    matchBy([](const Entry &entry, bool) {
      return Entry{entry.file, entry.id, entry.message, entry.code};
    });
    // The line was edited, but the fault stayed.
    matchBy([](const Entry &entry, bool) { return Entry{entry.file, entry.id, entry.message}; },
            isEditOf);
    // The file was moved or renamed.
    matchBy([&](const Entry &entry, bool isOld) -> std::optional<Entry> {
      if (entry.id == NewFailure.id || (isOld && exists(entry)))
        return std::nullopt;
      return Entry{"", entry.id, entry.message, entry.code};
    });
    matchBy([&](const Entry &entry, bool isOld) -> std::optional<Entry> {
      if (entry.id != NewFailure.id || (isOld && exists(entry)))
        return std::nullopt;
      const bool wasRenamed = isOld && renamed.contains(entry.file);
      return Entry{llvm::sys::path::filename(wasRenamed ? renamed[entry.file] : entry.file).str()};
    });
  }

  std::vector<Entry> updated() const {
    std::vector<Entry> entries = now;
    llvm::copy_if(old, std::back_inserter(entries), [&](auto &entry) { return !isGone(entry); });
    return entries;
  }

  void record(bool acceptAll, bool comparesHidden) {
    Comparison &comparison = outcome.baseline.emplace(Comparison{.updated = acceptAll});
    const std::vector<Finding> all = std::exchange(outcome.findings, {});
    for (size_t n = 0; n < all.size(); ++n)
      (acceptAll || isKnown[n] ? comparison.known : outcome.findings).push_back(all[n]);
    llvm::append_range(outcome.findings, undecided);
    if (comparesHidden && !acceptAll)
      revealNewErrors(ArrayRef(isKnown).slice(all.size(), hidden.size()));

    std::set<std::string> explained;
    for (const Finding &finding : outcome.findings)
      if (finding.severity == Severity::Error)
        explained.insert(outcome.blockedBy(finding).begin(), outcome.blockedBy(finding).end());
    for (const auto &[n, unit] : llvm::enumerate(failing))
      if (!acceptAll && !isKnown[all.size() + hidden.size() + n] && !explained.contains(unit))
        reportNewFailure(unit, all);
    sortFindings(outcome.findings);

    const std::string here = realPath(".");
    for (const Entry &entry : old)
      if (entry.id != NewFailure.id && !entry.isHidden && outcome.shard.count == 1 && isGone(entry))
        comparison.fixed.push_back({.id = entry.id,
                                    .file = relativePath(here, joinPath(folder, entry.file)),
                                    .message = entry.message});
  }

private:
  std::string placeOf(StringRef shown) const {
    return utf8(relativePath(folder, inRealFolder(shown)));
  }

  /// A message may name a line, or a file as the command line spelled it.
  static std::string stableMessage(const Finding &finding) {
    static const llvm::Regex line("(\\.[a-z+]+)(:[0-9]+)+"), folders(" in [^ ()]*/");
    std::string message = utf8(finding.message);
    while (line.match(message))
      message = line.sub("\\1", message);
    while (folders.match(message))
      message = folders.sub(" in ", message);
    return message;
  }

  bool exists(const Entry &entry) const {
    return checked.contains(entry.file) || fs::exists(joinPath(folder, entry.file));
  }

  /// Tells whether this run would have found it, had it still been there.
  bool isGone(const Entry &entry) const {
    if (entry.isHidden && !outcome.hidden)
      return !exists(entry);
    // Only `verify` runs the program, and it looks for nothing else.
    const bool needsRun = llvm::any_of(RunKinds, [&](auto *kind) { return kind->id == entry.id; });
    if (needsRun || outcome.launches)
      return needsRun && outcome.launches &&
             outcome.launches->same + outcome.launches->differing > 0;
    const bool needsCompiler = oneOf(entry.id, {CompileError.id, MissingHeader.id, NewFailure.id,
                                                TimeLimit.id, OutOfMemory.id, CompilerWarning.id});
    // A build shows that an error of its own is gone only by passing, since one error may hide
    // others.
    if (outcome.build && (needsCompiler || oneOf(entry.id, {LinkError.id, BuildError.id})))
      return outcome.build->passed;
    if (entry.id == BuildError.id)
      return !exists(entry);
    if (entry.id == LinkError.id ? outcome.depth != Depth::Link : needsCompiler && !outcome.checked)
      return !exists(entry);
    const auto found = checked.find(entry.file);
    return found == checked.end() ? !exists(entry) : found->second;
  }

  void matchBy(llvm::function_ref<std::optional<Entry>(const Entry &, bool isOld)> keyOf,
               bool (*fits)(const Entry &before, const Entry &after) = nullptr) {
    std::multimap<Entry, Entry> waiting;
    for (Entry &entry : std::exchange(old, {})) {
      if (const std::optional<Entry> key = keyOf(entry, true))
        waiting.emplace(*key, std::move(entry));
      else
        old.push_back(std::move(entry));
    }
    for (size_t n = 0; n < now.size(); ++n) {
      const std::optional<Entry> key = isKnown[n] ? std::nullopt : keyOf(now[n], false);
      if (!key)
        continue;
      const auto [first, end] = waiting.equal_range(*key);
      const auto found = std::find_if(
          first, end, [&](const auto &each) { return !fits || fits(each.second, now[n]); });
      if (found == end)
        continue;
      isKnown[n] = !hasBecomeError(found->second, now[n]);
      renamed[found->second.file] = now[n].file;
      waiting.erase(found);
    }
    llvm::append_range(old, llvm::make_second_range(waiting));
    llvm::sort(old);
  }

  /// Shows each hidden error that is new, unless its file has another new error to explain it.
  void revealNewErrors(ArrayRef<bool> areKnown) {
    std::set<std::string> explained;
    for (const Finding &finding : outcome.findings)
      if (finding.severity == Severity::Error)
        explained.insert(finding.file);
    for (const auto [finding, known] : llvm::zip(hidden, areKnown))
      if (!known && !explained.contains(finding.file))
        outcome.findings.push_back(finding);
  }

  void reportNewFailure(const std::string &unit, ArrayRef<Finding> all) {
    const Finding *cause =
        llvm::find_if(all, [&](const Finding &f) { return outcome.blockedBy(f).contains(unit); });
    Finding finding = NewFailure.about(unit, "this unit did not fail before");
    if (cause != all.end())
      finding.message += ", and now meets " + cause->file + ":" + std::to_string(cause->line) +
                         ": " + cause->message;
    outcome.blocked[keyOf(finding)].insert(unit);
    outcome.findings.push_back(std::move(finding));
  }

  const std::string folder;
  Outcome &outcome;
  const std::vector<Finding> hidden;
  std::vector<Finding> undecided;
  std::map<std::string, bool> checked;
  /// The outcome's findings, then the hidden ones, then the units of `failing`.
  std::vector<Entry> now;
  SmallVector<bool> isKnown;
  std::vector<std::string> failing;
  std::vector<Entry> old; ///< Those not matched yet.
  std::map<std::string, std::string> renamed;
};

} // namespace

Error applyBaseline(StringRef path, bool update, Outcome &outcome) {
  if (update && outcome.incomplete)
    return failure(path + ": not updated, since some input could not be read or output written");
  Baseline baseline;
  if (!update || fs::exists(path))
    if (Error error = readBaseline(path).moveInto(baseline))
      return error;
  // Shards that had a baseline each saw a part. The whole is judged afresh.
  if (outcome.baseline) {
    std::erase_if(outcome.findings, [](const Finding &f) { return f.id == NewFailure.id; });
    if (outcome.hidden) {
      std::set<FindingKey> hidden;
      for (const Finding &finding : *outcome.hidden)
        hidden.insert(keyOf(finding));
      std::erase_if(outcome.findings, [&](const Finding &f) { return hidden.contains(keyOf(f)); });
    }
    llvm::append_range(outcome.findings, outcome.baseline->known);
    sortFindings(outcome.findings);
  }
  Comparer comparer(path, outcome);
  comparer.match(std::move(baseline.entries));
  if (update)
    if (Error error =
            writeBaseline(path, {comparer.updated(), baseline.listsHidden || outcome.hidden}))
      return error;
  comparer.record(update, baseline.listsHidden);
  return Error::success();
}

} // namespace hipshift
