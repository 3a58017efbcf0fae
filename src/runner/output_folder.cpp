#include "runner/output_folder.h"

#include "runner/tree.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

namespace hipshift {

namespace fs = llvm::sys::fs;

const FindingKind OutputConflict{
    .id = "output-conflict",
    .severity = Severity::Error,
    .summary = "a file in the output is not hipshift's, or was edited, so it was not overwritten",
    .advice = "Move it away, or carry its edits over to the CUDA source, and translate again."};

const FindingKind OutputEdited{
    .id = "output-edited",
    .severity = Severity::Warning,
    .summary = "a file in the output was edited and its translation is unchanged, so it was kept",
    .advice = "To get the translation back, delete the file and translate again."};

const FindingKind OutputStale{
    .id = "output-stale",
    .severity = Severity::Note,
    .summary = "an earlier run wrote a file that this one did not; it was left in place",
    .advice = "Delete it if its source is gone."};

const FindingKind WriteFailed{.id = "write-failed",
                              .severity = Severity::Error,
                              .summary = "a file could not be written; what was there is unchanged",
                              .advice = "Mend the cause and run the same command again."};

namespace {

const std::string ManifestPlace = joinPath(StateFolder, "manifest");

uint64_t linkHash(StringRef target) { return ~contentHash(target); }

/// Nothing if the path is free. What can't be read gets a hash that no manifest has.
std::optional<uint64_t> hashOnDisk(const std::string &path) {
  fs::file_status status;
  if (fs::status(path, status, /*follow=*/false))
    return std::nullopt;
  if (fs::is_symlink_file(status))
    return linkHash(readLink(path).value_or(""));
  if (!fs::is_regular_file(status))
    return NoContent;
  const auto buffer = llvm::MemoryBuffer::getFile(path, false, /*RequiresNullTerminator=*/false);
  return buffer ? contentHash((*buffer)->getBuffer()) : NoContent;
}

} // namespace

Expected<std::unique_ptr<OutputFolder>> OutputFolder::open(StringRef shown) {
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
      new OutputFolder(shown, std::move(*lock), std::move(*manifest)));
}

OutputFolder::OutputFolder(StringRef shown, FolderLock lock, Manifest manifest)
    : root(realPath(shown)), shown(shown), lock(std::move(lock)), before(std::move(manifest)) {}

void OutputFolder::report(const FindingKind &kind, StringRef place, const Twine &message) {
  const std::scoped_lock guard(mutex);
  findings.push_back(kind.about(joinPath(shown, place), message));
}

Error OutputFolder::ensureFolder(StringRef place) {
  const std::scoped_lock guard(mutex);
  if (folders.contains(place))
    return Error::success();
  if (Error error = makeFolders(root, place))
    return error;
  folders.emplace(place);
  return Error::success();
}

void OutputFolder::makeFolder(StringRef place) {
  if (Error error = ensureFolder(place))
    report(WriteFailed, place, toString(std::move(error)));
}

/// Records a file before it is written, so that a run that is killed still knows it for its own.
Error OutputFolder::prepare(StringRef place, uint64_t hash) {
  const std::scoped_lock guard(mutex);
  const std::string path = joinPath(root, ManifestPlace);
  std::error_code error;
  if (!journal) {
    if (Error failed = writeAtomically(path, manifestText(before), 0644))
      return failed;
    journal = std::make_unique<llvm::raw_fd_ostream>(path, error, fs::OF_Append);
    journal->SetUnbuffered();
  }
  if (!error) {
    *journal << manifestLine(place, hash);
    error = journal->error();
    journal->clear_error();
  }
  if (error)
    journal.reset();
  return error ? failure(path + ": " + error.message()) : Error::success();
}

void OutputFolder::put(StringRef place, uint64_t hash,
                       llvm::function_ref<Error(StringRef)> writer) {
  const std::string path = joinPath(root, place);
  const auto recorded = before.find(place.str());
  const auto wasWritten = [&](uint64_t content) {
    return recorded != before.end() && llvm::is_contained(recorded->second, content);
  };
  bool isOurs = false;
  Error error = ensureFolder(folderOf(place));
  if (!error) {
    const std::optional<uint64_t> existing = hashOnDisk(path);
    isOurs = !existing || existing == hash || wasWritten(*existing);
    if (!isOurs && wasWritten(hash))
      report(OutputEdited, place, "it was edited by hand, and is kept");
    else if (!isOurs)
      report(OutputConflict, place,
             recorded == before.end() ? "hipshift did not write this file"
                                      : "it was edited by hand, and its source has changed too");
    else if (existing != hash && !(error = prepare(place, hash)))
      error = writer(path);
  }
  if (error) {
    isOurs = false;
    report(WriteFailed, place, toString(std::move(error)));
  }
  const std::scoped_lock guard(mutex);
  if (isOurs)
    after[place.str()] = {hash};
  else if (recorded != before.end())
    after.insert(*recorded);
}

void OutputFolder::write(StringRef place, StringRef bytes, unsigned mode) {
  put(place, contentHash(bytes),
      [&](StringRef path) { return writeAtomically(path, bytes, mode); });
}

void OutputFolder::link(StringRef place, StringRef target) {
  put(place, linkHash(target), [&](StringRef path) { return linkAtomically(path, target); });
}

std::vector<Finding> OutputFolder::finish() {
  for (const auto &entry : before)
    if (!after.contains(entry.first) && hashOnDisk(joinPath(root, entry.first))) {
      report(OutputStale, entry.first, "this run has no source for it");
      after.insert(entry);
    }
  const bool journaled = journal != nullptr;
  journal.reset();
  if (journaled || after != before)
    if (Error error = writeAtomically(joinPath(root, ManifestPlace), manifestText(after), 0644))
      report(WriteFailed, ManifestPlace, toString(std::move(error)));
  return std::move(findings);
}

} // namespace hipshift
