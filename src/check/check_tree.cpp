#include "check/check_tree.h"

#include "check/hidden_errors.h"
#include "check/origins.h"
#include "check/programs.h"
#include "check/scratch.h"
#include "check/selection.h"
#include "core/parallel.h"

#include <llvm/ADT/StringExtras.h>

namespace hipshift {
namespace {

class Checker {
public:
  Checker(const UnitCommands &commands, const CheckOptions &options, const Hipcc &hipcc,
          Compiler &compiler, StringRef scratch, CheckResult &result)
      : commands(commands), translated(commands.translated), project(*translated.project),
        options(options), hipcc(hipcc), compiler(compiler), scratch(scratch), result(result),
        written(translated, options.root, options.shownRoot), origins(written.origins) {}

  Error check(std::vector<FileId> ids) {
    // The long units go first, so that no core waits for one at the end.
    llvm::sort(ids, [&](FileId a, FileId b) {
      return translated.translations.at(a).text().size() >
             translated.translations.at(b).text().size();
    });
    std::vector<Unit> units;
    for (const FileId id : ids)
      llvm::append_range(units, commands.unitsOf(id));
    compiler.expect(units);
    if (Error error = forEach("compiling", ids.size(), [&](size_t n) { return compile(ids[n]); }))
      return error;
    return hipcc.settings.depth == Depth::Link ? linkAll(ids) : Error::success();
  }

private:
  /// Stops at the first error.
  Error forEach(StringRef step, size_t count, llvm::function_ref<Error(size_t)> work) {
    std::atomic<bool> failed = false;
    std::string problem;
    size_t finished = 0;
    parallelFor(project.options.jobs, count, [&](size_t n) {
      if (failed)
        return;
      Error error = work(n);
      const std::scoped_lock lock(mutex);
      if (error) {
        problem = toString(std::move(error));
        failed = true;
      }
      if (options.progress)
        options.progress(step, ++finished, count);
    });
    return failed ? failure(problem) : Error::success();
  }

  /// The compiler stops at the first GPU that fails, and does not say which. Each is tried alone,
  /// and an error that is not common to all is marked.
  Expected<std::vector<Finding>> findingsByGpu(const Unit &unit) {
    std::map<FindingKey, std::pair<Finding, std::vector<std::string>>> seen;
    for (const std::string &gpu : hipcc.architectures) {
      Expected<Compiled> compiled = compiler.compile(unit, gpu);
      if (!compiled)
        return compiled.takeError();
      std::vector<Finding> findings = findingsOf(*compiled, unit.path);
      sortFindings(findings);
      for (const Finding &finding : findings) {
        seen[keyOf(finding)].first = finding;
        seen[keyOf(finding)].second.push_back(gpu);
      }
    }
    std::vector<Finding> findings;
    for (auto &[finding, gpus] : llvm::make_second_range(seen)) {
      if (gpus.size() < hipcc.architectures.size())
        finding.message += " (for " + llvm::join(gpus, ", ") + ")";
      findings.push_back(std::move(finding));
    }
    return findings;
  }

  std::vector<Finding> findingsOf(const Compiled &compiled, const std::string &unit) const {
    const std::string &shown = origins.at(unit).shown;
    if (compiled.status == Compiled::Status::TimedOut)
      return {TimeLimit.about(shown, "hipcc did not finish within the time limit")};
    if (compiled.status == Compiled::Status::OutOfMemory)
      return {OutOfMemory.about(shown, "hipcc was killed for memory, and again when run alone")};
    if (unit.find('\n') != std::string::npos &&
        StringRef(compiled.log).contains("no input files")) {
      Finding finding = NotChecked.about(shown, "hipcc can't take a path that holds a line end");
      finding.advice = "Rename the file.";
      return {finding};
    }
    if (compiled.status == Compiled::Status::Failed)
      return findingsFromLog(compiled.log, unit, origins);
    return {};
  }

  /// Tells whether all that a unit lacks is device functions that the tree defines, as nvcc's -dc
  /// allows.
  bool callsOtherUnits(StringRef log) const {
    SmallVector<StringRef> parts;
    log.split(parts, "error: undefined hidden symbol: ");
    const Index &index = *project.index;
    if (parts.size() < 2)
      return false;
    return llvm::all_of(llvm::drop_begin(parts), [&](StringRef symbol) {
      symbol = symbol.substr(0, symbol.find_first_of("(<\n"));
      const StringRef name = symbol.substr(symbol.find_last_of(": ") + 1);
      for (FileId file = 0; file < index.files.size(); ++file)
        for (const Symbol &declared : index.symbols(file, name))
          if (declared.form == Form::Function)
            return true;
      return false;
    });
  }

  /// Compiles a unit by one of its commands. Gives the object's path, at the depth that links.
  Expected<std::string> compileBy(Unit unit, std::vector<Finding> &errors) {
    Expected<Compiled> compiled = compiler.compile(unit, hipcc.architectures);
    if (compiled && callsOtherUnits(compiled->log)) {
      unit.flags.emplace_back("-fgpu-rdc");
      compiled = compiler.compile(unit, hipcc.architectures);
    }
    if (!compiled)
      return compiled.takeError();
    std::vector<Finding> findings;
    if (compiled->status == Compiled::Status::Failed && hipcc.architectures.size() > 1)
      if (Error error = findingsByGpu(unit).moveInto(findings))
        return error;
    if (findings.empty())
      findings = findingsOf(*compiled, unit.path);
    llvm::append_range(errors, findings);

    std::vector<Finding> hidden;
    if (hipcc.settings.findsHiddenErrors)
      if (Error error =
              errorsBehindMissingHeaders(unit, compiled->log, hipcc, compiler, scratch, origins)
                  .moveInto(hidden))
        return error;
    const std::vector<Finding> warnings = warningsFromLog(compiled->log, origins);
    const std::scoped_lock lock(mutex);
    llvm::append_range(result.hidden, hidden);
    llvm::append_range(result.findings, warnings);
    return compiled->object;
  }

  Error compile(FileId id) {
    std::vector<Finding> errors;
    std::string firstObject;
    for (const Unit &unit : commands.unitsOf(id)) {
      Expected<std::string> object = compileBy(unit, errors);
      if (!object)
        return object.takeError();
      if (firstObject.empty())
        firstObject = *object;
    }
    const std::scoped_lock lock(mutex);
    if (errors.empty())
      objects[id] = firstObject;
    record(id, std::move(errors));
    return Error::success();
  }

  void record(FileId id, std::vector<Finding> findings) {
    const std::string &shown = project.inputs[id].shown;
    const auto isA = [](const FindingKind &kind) {
      return [&kind](const Finding &finding) { return finding.id == kind.id; };
    };
    UnitStatus &status = result.units[shown] = UnitStatus::Failed;
    if (findings.empty()) {
      status = UnitStatus::Passed;
    } else if (llvm::all_of(findings, isA(MissingHeader))) {
      status = UnitStatus::MissingHeader;
    } else if (llvm::any_of(findings, isA(TimeLimit)) || llvm::any_of(findings, isA(OutOfMemory))) {
      status = UnitStatus::Stopped;
      for (const FileId member : project.index->closure(id))
        result.uncheckedFiles.insert(project.inputs[member].shown);
    }
    for (Finding &finding : findings) {
      result.blocked[keyOf(finding)].insert(shown);
      // The translator has said what is wrong with the line, and said it better.
      if (written.isReportedAlready(finding)) {
        status = UnitStatus::Failed;
        result.hidden.push_back(std::move(finding));
        continue;
      }
      result.findings.push_back(std::move(finding));
    }
  }

  Error linkAll(ArrayRef<FileId> units) {
    std::vector<Linkable> linkables;
    std::vector<FileId> ids;
    std::vector<std::string> broken;
    for (const auto &[id, object] : objects) {
      linkables.push_back({commands.pathOf(id), object});
      ids.push_back(id);
    }
    for (const FileId id : units)
      if (!objects.contains(id))
        broken.push_back(commands.pathOf(id));
    const bool sharesDeviceCode = llvm::is_contained(hipcc.flags, "-fgpu-rdc");
    Expected<std::vector<Program>> programs = findPrograms(linkables, sharesDeviceCode);
    if (!programs)
      return programs.takeError();

    return forEach("linking", programs->size(), [&](size_t n) -> Error {
      const Program &program = (*programs)[n];
      std::vector<std::string> inputs;
      std::vector<std::pair<std::string, std::string>> sources;
      for (const size_t member : program.members) {
        inputs.push_back(linkables[member].object);
        sources.emplace_back(linkables[member].object, linkables[member].source);
      }
      llvm::append_range(inputs, program.flags);
      const FileId first = ids[program.members.front()];
      if (!sharesDeviceCode &&
          llvm::is_contained(commands.unitsOf(first).front().flags, "-fgpu-rdc"))
        inputs.emplace_back("-fgpu-rdc");
      Expected<Compiled> linked = compiler.link(inputs);
      if (!linked)
        return linked.takeError();
      const std::scoped_lock lock(mutex);
      record(first, linked->status == Compiled::Status::Failed
                        ? findingsFromLinkLog(linked->log, sources, broken, origins)
                        : findingsOf(*linked, commands.pathOf(first)));
      return Error::success();
    });
  }

  const UnitCommands &commands;
  const TranslatedTree &translated;
  const Project &project;
  const CheckOptions &options;
  const Hipcc &hipcc;
  Compiler &compiler;
  StringRef scratch;
  CheckResult &result;
  const WrittenFiles written;
  const Origins &origins;

  std::mutex mutex;
  std::map<FileId, std::string> objects;
};

} // namespace

Expected<CheckResult> checkTree(const TranslatedTree &translated, const CheckOptions &options) {
  Expected<Changes> changes =
      Changes::find(translated, options.treeOptions, options.unitFlags, options.hipcc.settings);
  if (!changes)
    return changes.takeError();
  const DeferSignals deferring;
  Expected<Scratch> scratch = Scratch::take();
  if (!scratch)
    return scratch.takeError();
  const UnitCommands commands{translated, options.unitFlags, options.root};
  Hipcc hipcc = options.hipcc;
  hipcc.flags = commands.redirected(hipcc.flags);
  const std::string anchor = anchorOf(translated.tree);
  Compiler compiler(hipcc, scratch->path, {commands.inOutput(anchor), options.root, anchor});

  const Selection selection = selectUnits(commands, *changes, hipcc, compiler);
  CheckResult result{.hasUnits = !selection.all.empty(),
                     .unaffectedUnits = static_cast<unsigned>(selection.unaffected.size()),
                     .fingerprint = commands.fingerprint(hipcc, selection.all)};
  for (const FileId id : selection.unchecked)
    result.uncheckedFiles.insert(translated.input(id).shown);
  for (const FileId id : selection.others)
    result.otherFiles.insert(translated.input(id).shown);
  if (Error error =
          Checker(commands, options, hipcc, compiler, scratch->path, result).check(selection.units))
    return error;
  return result;
}

} // namespace hipshift
