#include "commands/job.h"

#include "buildfiles/toolchain_files.h"
#include "check/diagnostics.h"
#include "mappings/support_headers.h"
#include "report/diff.h"
#include "rules/stubs.h"
#include "tree/dual_tree.h"

#include <llvm/Support/FileSystem.h>

namespace hipshift {
namespace {

void addCheck(const Hipcc &hipcc, CheckResult result, Outcome &outcome) {
  std::erase_if(outcome.findings, [&](const Finding &finding) {
    return finding.id != InvalidInput.id && result.otherFiles.contains(finding.file);
  });
  llvm::move(result.findings, std::back_inserter(outcome.findings));
  for (const std::string &file : result.uncheckedFiles)
    outcome.files[file].isChecked = false;
  if (hipcc.settings.findsHiddenErrors) {
    sortFindings(result.hidden);
    outcome.hidden = std::move(result.hidden);
  }
  outcome.fingerprint = std::move(result.fingerprint);
  outcome.checked = true;
  outcome.architectures = hipcc.architectures;
  outcome.depth = hipcc.settings.depth;
  outcome.shard = hipcc.settings.shard;
  outcome.unaffected = result.unaffectedUnits;
  outcome.units = std::move(result.units);
  outcome.blocked = std::move(result.blocked);
}

/// Reports what a check could not compile, so that it does not pass for that very reason.
void addUnchecked(const Job &job, const TranslatedTree &translated, bool hasUnits,
                  Outcome &outcome) {
  const Tree &tree = translated.tree;
  for (Finding &finding : outcome.findings)
    if (finding.id == SkippedFile.id && isUnit(fileTypeOf(finding.file)))
      finding.severity = std::max(finding.severity, Severity::Error);
  if (!hasUnits)
    outcome.findings.push_back(NotChecked.about(job.paths.front(), "there is no unit to compile"));

  // A file in a build folder may be one that the build has yet to make.
  const auto isInBuildFolder = [&](StringRef path) {
    StringRef folder = folderOf(path);
    while (!llvm::sys::fs::exists(folder))
      folder = folderOf(folder);
    return !llvm::is_contained(tree.folders, relativePath(tree.root, folder));
  };
  for (const std::string &path : job.builtFiles) {
    if (!tree.holds(path) || llvm::sys::fs::exists(path) || isInBuildFolder(path))
      continue;
    Finding finding =
        NotChecked.about(relativePath(realPath("."), path),
                         "the compile database names this unit, which does not exist");
    finding.advice = "Make the database again: the file may have another name now.";
    outcome.findings.push_back(std::move(finding));
  }
}

void addBuild(const Hipcc &hipcc, BuildResult result, Outcome &outcome) {
  if (result.summary.passed)
    lowerFindingsInCodeNotBuilt(outcome.findings);
  llvm::move(result.findings, std::back_inserter(outcome.findings));
  outcome.build = result.summary;
  outcome.architectures = hipcc.architectures;
}

void addUnusedStubs(const Job &job, const TranslatedTree &translated, Outcome &outcome) {
  for (const std::string &name : llvm::make_first_range(translated.options->stubs))
    if (!translated.stubbed.contains(name))
      outcome.findings.push_back(
          rules::StubUnused.about(job.paths.front(), "'" + name + "' was not stubbed"));
}

/// A file from outside the tree is part of the outcome only if it was translated.
bool isReported(const TranslatedTree &translated, FileId id) {
  return id < translated.tree.files.size() || translated.project->isSource(id);
}

void addFiles(const Job &job, const TranslatedTree &translated, Outcome &outcome) {
  for (FileId id = 0; id < translated.files.size(); ++id) {
    if (!isReported(translated, id))
      continue;
    FileResult &file = outcome.files[translated.input(id).shown];
    file.isSource = translated.project->isSource(id);
    if (job.reportsDiffs && file.isSource && translated.files[id].isChanged) {
      const Translation &translation = translated.translations.at(id);
      file.diff = unifiedDiff("", "", translation.source.text(), translation.rendered);
    }
  }
}

/// The compiler has told which units its errors stop. An error of ours stops every unit that
/// includes the file.
void addBlockedUnits(const TranslatedTree &translated, Outcome &outcome) {
  llvm::StringMap<FileId> ids;
  for (FileId id = 0; id < translated.files.size(); ++id)
    if (isReported(translated, id))
      ids[translated.input(id).shown] = id;
  std::map<FileId, std::set<std::string>> unitsByFile;
  for (const Finding &finding : outcome.findings) {
    const auto id = ids.find(finding.file);
    if (finding.severity != Severity::Error || id == ids.end())
      continue;
    const auto [units, isNew] = unitsByFile.try_emplace(id->second);
    if (isNew)
      for (const FileId ancestor : translated.project->index->ancestors(id->second))
        if (outcome.units.contains(translated.input(ancestor).shown))
          units->second.insert(translated.input(ancestor).shown);
    outcome.blocked.try_emplace(keyOf(finding), units->second);
  }
}

} // namespace

TreeOptions treeOptionsOf(const Job &job) {
  return {.config = job.config,
          .buildFiles = job.buildFiles,
          .architectures = job.architectures,
          .keepTranslations = job.hipcc || job.reportsDiffs,
          .progress = job.progress};
}

Expected<Outcome> finish(const Job &job, Outcome::Command command, TranslatedTree translated,
                         Written written) {
  std::optional<CheckResult> checked;
  std::optional<BuildResult> built;
  if (job.build) {
    if (Error error =
            buildTree(translated, *job.build, written.root, written.shownRoot, job.progress)
                .moveInto(built))
      return error;
  } else if (job.hipcc) {
    const CheckOptions options{.hipcc = *job.hipcc,
                               .unitFlags = job.unitFlags,
                               .treeOptions = written.options.value_or(treeOptionsOf(job)),
                               .root = written.root,
                               .shownRoot = written.shownRoot,
                               .progress = job.progress};
    if (Error error = checkTree(translated, options).moveInto(checked))
      return error;
  }

  Outcome outcome{.command = command,
                  .findings = std::move(translated.findings),
                  .incomplete = translated.isIncomplete || hasError(written.findings),
                  .sources = translated.sources,
                  .changed = translated.changedSources,
                  .buildHasFlags = translated.support.contains(supportPlace(NvccScriptName)),
                  .isDual = translated.options->dual,
                  .libraries = translated.libraries,
                  .oldestRocm = translated.oldestRocm,
                  .paths = job.paths,
                  .output = written.shownRoot};
  llvm::move(written.findings, std::back_inserter(outcome.findings));
  if (checked)
    addUnchecked(job, translated, checked->hasUnits, outcome);
  if (job.hipcc && built)
    addBuild(*job.hipcc, std::move(*built), outcome);
  else if (job.hipcc && checked)
    addCheck(*job.hipcc, std::move(*checked), outcome);
  else
    for (const FileId id : allUnits(translated, job.unitFlags))
      outcome.units[translated.input(id).shown] = UnitStatus::NotCompiled;
  if (command == Outcome::Command::Check && outcome.isDual &&
      servesBothVendors(translated.tree.root))
    llvm::append_range(outcome.findings, findOutOfDate(translated));
  addUnusedStubs(job, translated, outcome);
  translated.options->applySeverities(outcome.findings);
  if (outcome.hidden)
    translated.options->applySeverities(*outcome.hidden);
  sortFindings(outcome.findings);
  addFiles(job, translated, outcome);
  addBlockedUnits(translated, outcome);
  return outcome;
}

} // namespace hipshift
