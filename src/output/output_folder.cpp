#include "output/output_folder.h"

#include "tree/tree.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace hipshift {

namespace fs = llvm::sys::fs;

const FindingKind OutputEdited{
    .id = "output-edited",
    .severity = Severity::Note,
    .summary = "a file in the output was edited by hand, and the edits were kept",
    .advice = "To get the translation back, delete the file and translate again.",
    .why = "The file is no longer just the translation of its source, so a translation into a new "
           "folder would lack the edits.",
    .before = "echo '// tuned for gfx942' >> out/a.cu\nhipshift translate app -o out",
    .after = "rm out/a.cu\nhipshift translate app -o out"};

const FindingKind OutputStale{
    .id = "output-stale",
    .severity = Severity::Note,
    .summary = "an earlier run wrote a file that this one did not, and it was left in place; a "
               "warning if it was left only because it has edits by hand",
    .advice = "Delete it if you no longer need it.",
    .why = "A build that globs for sources still compiles the file, and an old header can hide a "
           "new one of the same name. A file with no edits is removed once its source is gone.",
    .before = "echo '// tuned' >> out/old.cu\nrm app/old.cu\nhipshift translate app -o out",
    .after = "rm out/old.cu\nhipshift translate app -o out"};

const FindingKind WriteFailed{
    .id = "write-failed",
    .severity = Severity::Error,
    .summary = "a file could not be written; what was there is unchanged",
    .advice = "Fix the cause and run the same command again.",
    .why = "The output lacks this file or has an older one, so the run exits with 2.",
    .before = "chmod a-w out/src\nhipshift translate app -o out",
    .after = "chmod u+w out/src\nhipshift translate app -o out"};

namespace {

const std::string ManifestPlace = joinPath(StateFolder, "manifest");
const std::string BasesPlace = joinPath(StateFolder, "bases");
const std::string HistoryPlace = joinPath(StateFolder, "history");
const std::string AttributesPlace = joinPath(StateFolder, ".gitattributes");

/// A long text that is no source is data, which nobody edits and which would be slow to keep twice.
bool isMergeable(StringRef place, StringRef bytes) {
  constexpr size_t LongestOther = size_t{64} << 10;
  return (bytes.size() <= LongestOther || fileTypeOf(place) != FileType::Other) &&
         !bytes.contains('\0');
}

Error setMode(const std::string &path, unsigned mode) {
  if (modeOf(path) == mode)
    return Error::success();
  const std::error_code error = fs::setPermissions(path, static_cast<fs::perms>(mode));
  return error ? failure(path + ": " + error.message()) : Error::success();
}

} // namespace

Expected<std::unique_ptr<OutputFolder>> OutputFolder::open(StringRef shown) {
  const bool isNew = !fs::exists(shown);
  if (const std::error_code error = fs::create_directories(shown, true, fs::all_all))
    return failure(shown + ": " + error.message());
  Expected<FolderLock> lock = FolderLock::take(shown);
  if (!lock)
    return lock.takeError();
  if (Error error = makeFolders(shown, StateFolder))
    return error;
  Expected<Manifest> manifest = readManifest(joinPath(shown, ManifestPlace));
  if (!manifest)
    return manifest.takeError();
  return std::unique_ptr<OutputFolder>(
      new OutputFolder(shown, std::move(*lock), std::move(*manifest), isNew));
}

OutputFolder::OutputFolder(StringRef shown, FolderLock lock, Manifest manifest, bool isNew)
    : root(realPath(shown)), shown(shown), manifestPath(joinPath(root, ManifestPlace)),
      lock(std::move(lock)), before(std::move(manifest)), isNew(isNew),
      bases(joinPath(root, BasesPlace)), history(joinPath(root, HistoryPlace)) {}

void OutputFolder::report(const FindingKind &kind, StringRef place, const Twine &message,
                          const Twine &advice, std::optional<Severity> severity) {
  Finding finding = kind.about(joinPath(shown, place), message);
  if (!advice.isTriviallyEmpty())
    finding.advice = advice.str();
  finding.severity = severity.value_or(finding.severity);
  const std::scoped_lock guard(mutex);
  findings.push_back(std::move(finding));
}

Error OutputFolder::ensureFolder(StringRef place) {
  if (const std::scoped_lock guard(mutex); place.empty() || folders.contains(place))
    return Error::success();
  if (Error error = ensureFolder(folderOf(place)))
    return error;
  if (Error error = makeFolders(joinPath(root, folderOf(place)), llvm::sys::path::filename(place)))
    return error;
  const std::scoped_lock guard(mutex);
  folders.insert(place);
  return Error::success();
}

void OutputFolder::makeFolder(StringRef place, StringRef source) {
  Error error = ensureFolder(place);
  // An output folder that was there before is the user's own.
  if (!error && (isNew || !place.empty()))
    error = setMode(joinPath(root, place), modeOf(source) | fs::owner_all);
  if (error)
    report(WriteFailed, place, toString(std::move(error)));
}

/// Records a file before it is written, so that a run that is killed still knows it for its own.
Error OutputFolder::prepare(StringRef place, uint64_t hash) {
  const std::string &path = manifestPath, line = manifestLine(place, hash);
  const std::scoped_lock guard(mutex);
  std::error_code error;
  if (!journal) {
    if (Error failed = writeAtomically(path, manifestText(before), 0644))
      return failed;
    journal = std::make_unique<llvm::raw_fd_ostream>(path, error, fs::OF_Append);
    journal->SetUnbuffered();
  }
  if (!error) {
    *journal << line;
    error = journal->error();
    journal->clear_error();
  }
  if (error)
    journal.reset();
  return error ? failure(path + ": " + error.message()) : Error::success();
}

void OutputFolder::put(StringRef place, uint64_t hash, std::optional<StringRef> text, unsigned mode,
                       llvm::function_ref<Error(StringRef)> writer) {
  const std::string path = joinPath(root, place);
  const auto recorded = before.find(place.str());
  const ArrayRef<uint64_t> written =
      recorded == before.end() ? ArrayRef<uint64_t>() : recorded->second;
  bool isAsGiven = false;
  // Gives the hash to record, if the file is hipshift's.
  const auto update = [&]() -> Expected<std::optional<uint64_t>> {
    if (Error error = ensureFolder(folderOf(place)))
      return error;
    SmallVector<uint64_t> expected(written);
    expected.push_back(hash);
    const std::optional<uint64_t> existing = hashOnDisk(path, expected);
    isAsGiven = existing == hash;
    if (isAsGiven) {
      if (Error error = mode ? setMode(path, mode) : Error::success())
        return error;
      return hash;
    }
    if (existing && written.empty()) {
      report(OutputConflict, place, "hipshift did not write this file");
      return std::nullopt;
    }
    if (existing && !llvm::is_contained(written, *existing)) {
      const uint64_t base = history.baseOf(place, *existing).value_or(written.front());
      if (base != *existing)
        return keepEdits(place, base, hash, text);
    }
    if (Error error = prepare(place, hash))
      return error;
    if (Error error = writer(path))
      return error;
    isAsGiven = true;
    return hash;
  };
  std::optional<uint64_t> settled;
  if (Error error = update().moveInto(settled))
    report(WriteFailed, place, toString(std::move(error)));
  if (text)
    bases.add(hash, *text, isAsGiven ? StringRef(path) : "");
  if (settled && !written.empty() && written.front() != *settled)
    history.add(place, written.front(), written.front());
  const std::scoped_lock guard(mutex);
  if (settled)
    after[place.str()] = {*settled};
  else if (recorded != before.end())
    after.insert(*recorded);
}

void OutputFolder::write(StringRef place, StringRef bytes, unsigned mode) {
  put(place, contentHash(bytes), isMergeable(place, bytes) ? std::optional(bytes) : std::nullopt,
      mode, [&](StringRef path) { return writeAtomically(path, bytes, mode); });
}

Error OutputFolder::copy(StringRef place, StringRef source) {
  const unsigned mode = modeOf(source);
  if (uint64_t size = 0; fs::file_size(source, size) || size <= BlockBytes) {
    Expected<std::string> bytes = readFile(source);
    if (bytes)
      write(place, *bytes, mode);
    return bytes.takeError();
  }
  Expected<uint64_t> hash = fileHash(source);
  if (!hash)
    return hash.takeError();
  const auto content = [&](llvm::raw_ostream &out) {
    return readInBlocks(source, [&](StringRef block) { out << block; });
  };
  put(place, *hash, std::nullopt, mode,
      [&](StringRef path) { return writeAtomically(path, content, mode); });
  return Error::success();
}

void OutputFolder::link(StringRef place, StringRef target) {
  put(place, linkHash(target), std::nullopt, /*mode=*/0,
      [&](StringRef path) { return linkAtomically(path, target); });
}

void OutputFolder::saveRecords() {
  const auto save = [&](StringRef place, Error error) {
    if (error)
      report(WriteFailed, place, toString(std::move(error)));
  };
  // The records may be kept in git, which must not change their line ends.
  if (const std::string path = joinPath(root, AttributesPlace); !isTaken(path))
    save(AttributesPlace, writeAtomically(path, "* -text\n", 0644));
  save(HistoryPlace, history.save(after));
  std::set<uint64_t> wanted = history.basesOfEdits();
  for (const auto &hashes : llvm::make_second_range(after))
    wanted.insert(hashes.begin(), hashes.end());
  save(BasesPlace, bases.save(wanted));
  const bool journaled = journal != nullptr;
  journal.reset();
  if (journaled || after != before)
    save(ManifestPlace, writeAtomically(manifestPath, manifestText(after), 0644));
}

std::vector<Finding> OutputFolder::finish(const Tree &tree, bool isWhole) {
  removeStaleFiles(tree, isWhole);
  saveRecords();
  before = std::move(after);
  return std::move(findings);
}

} // namespace hipshift
