#include "engine/translator.h"

#include "engine/comments.h"
#include "engine/needs.h"
#include "frontend/lexer.h"
#include "index/compilers.h"
#include "rules/common/qualified_names.h"
#include "rules/common/rows.h"
#include "rules/guards.h"
#include "rules/headers.h"
#include "rules/hipify.h"
#include "rules/own_port.h"
#include "rules/plain_names.h"
#include "rules/rules.h"
#include "syntax/conditions.h"

namespace hipshift {

const FindingKind EditConflict{
    .id = "edit-conflict",
    .severity = Severity::Error,
    .summary = "two of hipshift's rewrites overlap, and the later was left out",
    .advice = "This is a fault in hipshift: please report it, with the line. Translating the "
              "output again may finish the work.",
    .why = "The output lacks one of the two rewrites, so this line may not compile, or may keep a "
           "meaning that differs on ROCm.",
    .before = "// No input is known to cause this.\n"
              "// main.cu:12: error: two rewrites overlap here [edit-conflict]",
    .after = "hipshift translate out -o again"};

namespace {

bool needsRules(const Project &project, const IndexedFile &file) {
  const bool includesRenamed =
      project.options.rename && llvm::any_of(file.facts.includes, [](const Include &include) {
        return fileTypeOf(include.path) == FileType::Cuda;
      });
  return includesRenamed || (!project.options.stubs.empty() && !file.facts.isSupport) ||
         ((file.reach & ReachCuda || file.facts.hasCudaNames) && !file.isHipAlready());
}

/// One run of the rules over a file.
struct Pass {
  Pass(const Project &project, FileId id, const Syntax &syntax, const Answers *answers)
      : syntax(syntax), visible(*project.index, id), comments(readComments(syntax.tokens.source)),
        regions(project.regionsOf(id, syntax)), semantics(syntax, regions, *project.index, visible,
                                                          project.table, project.options, answers),
        file{syntax,
             syntax.tokens,
             regions,
             project.index->files[id],
             visible,
             *project.index,
             project.table,
             project.options,
             rules::usedNamespaces(*project.index, visible, project.table),
             semantics},
        out(file, comments.off) {
    // With --plain, such a file is of another language, and only its strings hold C++.
    const IndexedFile &indexed = file.indexed;
    if (project.options.plain && indexed.type == FileType::Other && indexed.includers.empty())
      return;
    hipify = rules::runHipifyRules(file, out);
    keepsOwnPort = indexed.ownPort != NoFile && !project.options.plain;
    if (keepsOwnPort) {
      rules::renameBesideOwnPort(file, out);
      return;
    }
    if (!needsRules(project, indexed))
      return;
    lines = rules::translateIncludes(file, out);
    rules::runAll(file, out);
  }

  const Syntax &syntax;
  Visibility visible;
  Comments comments;
  Regions regions;
  Semantics semantics;
  File file;
  RuleOutput out;
  rules::HipifyEdits hipify;
  std::vector<IncludeLine> lines;
  bool keepsOwnPort = false;
};

/// Whether an #if leaves the offset out, given only that the macros of -U are undefined.
bool isLeftOutByOptions(uint32_t offset, const File &file) {
  const Syntax &syntax = file.syntax;
  const auto stateOf = [&](const PpToken &name) {
    if (file.options.plain && name.text == "USE_ROCM")
      return MacroState{Answer::Yes, 1};
    // With --plain, nothing stands in for the macros of CUDA's compiler and toolkit.
    const bool isCudas = isLevelMacro(name.text) || tellsCudaCompilersApart(name.text);
    const bool isOff =
        (file.options.plain && isCudas) || (llvm::is_contained(file.options.undefines, name.text) &&
                                            !file.semantics.isMacro(name.text));
    return MacroState{.defined = isOff ? Answer::No : Answer::Unknown};
  };
  const bool hasAny = file.options.plain || !file.options.undefines.empty();
  for (uint32_t branch = hasAny ? syntax.branchAt(offset) : 0; branch;
       branch = syntax.branches[branch].parent)
    for (uint32_t n = syntax.branches[branch].first; n && n <= branch;
         n = syntax.branches[n].next) {
      const PpTokens condition = conditionOf(syntax.tokens, *syntax.branches[n].directive);
      // The branch's own condition fails, or that of an earlier one holds.
      if (truthOf(evaluate(condition, stateOf)) == (n == branch ? Answer::No : Answer::Yes))
        return true;
    }
  return false;
}

std::vector<Finding> findingsOf(const Pass &pass, StringRef shown) {
  std::vector<Finding> findings;
  if (pass.out.reports.empty())
    return findings;
  const Lines lines(pass.syntax.tokens.source);
  for (const RuleFinding &report : pass.out.reports) {
    const Region region = pass.regions.at(report.offset);
    if (region == Region::Dead || pass.comments.ignores(report.kind->id, report.offset))
      continue;
    // Such a tree's build for ROCm sets its switch.
    if (pass.file.options.plain &&
        (region == Region::BesideRocm || isLeftOutByOptions(report.offset, pass.file)))
      continue;
    Finding &finding = findings.emplace_back(report.kind->about(shown, report.message));
    finding.severity = report.severity.value_or(finding.severity);
    if (report.onlyBeforeRocm)
      finding.onlyBeforeRocm = report.onlyBeforeRocm->str();
    if (region == Region::BesideRocm)
      finding.severity = std::min(finding.severity, Severity::Warning);
    if (isLeftOutByOptions(report.offset, pass.file)) {
      finding.severity = Severity::Note;
      finding.message += ", in code that -U leaves out";
    }
    if (!report.advice.empty())
      finding.advice = report.advice;
    const Position position = lines.position(report.offset);
    finding.line = position.line;
    finding.column = position.column;
    finding.excerpt = lines.excerpt(position.line);
  }
  return findings;
}

/// A comment in a part of the source that an edit drops is put after the edit's text.
void keepComments(Edit &edit, StringRef source) {
  const StringRef text = source.slice(edit.range.begin, edit.range.end);
  if (!text.contains("/*") && !text.contains("//"))
    return;
  for (const Range found : lexComments(text.str())) {
    Range comment{edit.range.begin + found.begin, edit.range.begin + found.end};
    if (llvm::any_of(edit.pieces,
                     [&](const Piece &piece) { return piece.source.contains(comment); }))
      continue;
    if (text[found.begin + 1] == '/') // It needs its line end.
      comment.end += text.substr(found.end).starts_with("\r\n") ? 2 : 1;
    if (edit.range.contains(comment))
      edit.pieces.insert(edit.pieces.end(), {" ", comment});
  }
}

Draft draftOf(const Pass &pass, const IncludePlan &plan, IncludeSpeller &speller) {
  Draft draft{.changes = pass.out.changes};
  const auto spelled = [&](const std::string &header, uint32_t offset) {
    return SpelledHeader{header, speller.spell(header, offset), offset};
  };
  const Tokens &tokens = pass.file.tokens;
  for (const IncludeLine &line : plan.lines) {
    const TokenId operand = line.directive->operand();
    const uint32_t offset = tokens[operand].offset;
    const auto include = llvm::find_if(pass.file.indexed.facts.includes,
                                       [&](const Include &each) { return each.offset == offset; });
    if (!line.mapped || include == pass.file.indexed.facts.includes.end())
      continue;
    // No include folder can stand in for "/usr/local/cuda/include/cuda.h".
    StringRef name = include->path;
    if (name.starts_with("/")) {
      name = name.rsplit("/include/").second;
      draft.changes.push_back({Edit{tokens.range(operand), {("<" + name + ">").str()}}});
    }
    std::vector<SpelledHeader> &headers = draft.mapped[name.str()];
    for (const std::string &header : line.headers)
      headers.push_back(spelled(header, offset));
  }
  if (!plan.beforeRuntime.empty())
    draft.needs.push_back(spelled(plan.beforeRuntime, 0));
  if (plan.runtimeFirst)
    draft.needs.push_back(spelled(RuntimeHeader.str(), 0));
  for (const Need &need : plan.needs)
    draft.needs.push_back(spelled(need.header, need.offset));
  return draft;
}

/// Puts plain renames in place of the rules' edits, and gives the includes that those need.
IncludePlan makePlain(Pass &pass) {
  RuleOutput &out = pass.out;
  rules::keepOnlyFindings(pass.file, out);
  llvm::append_range(out.changes, rules::renamePlainly(pass.file, out, pass.hipify.changes));
  out.needs.clear();
  const IndexedFile &indexed = pass.file.indexed;
  if (indexed.type != FileType::Other && !indexed.isHipAlready())
    rules::needRuntime(pass.file, out);
  return {.runtimeFirst = !out.needs.empty()};
}

} // namespace

Expected<Translation> translateFile(const Project &project, FileId id, const Answers *answers,
                                    std::set<Question> &questions) {
  std::shared_ptr<const LexedFile> file;
  if (Error error = project.lexedFile(id).moveInto(file))
    return error;
  const SourceText &source = file->source;
  const IndexedFile &indexed = project.index->files[id];
  const bool needsHipifyRules =
      (project.options.hipify.isOn || project.options.plain) && !indexed.facts.isSupport;
  if (!needsRules(project, indexed) && !needsHipifyRules)
    return Translation{.source = source};

  Pass pass(project, id, file->syntax, answers);
  RuleOutput &out = pass.out;
  Translation result;
  questions = std::move(pass.semantics.questions);
  if (!questions.empty())
    return result;
  IncludeSpeller speller(pass.file, project.inputs[id], source.newline());
  IncludePlan plan = project.options.plain ? makePlain(pass)
                     : pass.keepsOwnPort
                         ? IncludePlan()
                         : planIncludes(project, id, pass.file, out, std::move(pass.lines));
  if (project.options.dual)
    result.draft = draftOf(pass, plan, speller);
  for (Change &change : out.changes)
    for (Edit &edit : change)
      keepComments(edit, source.text());
  llvm::append_range(out.changes, placeIncludes(pass.syntax, source.newline(), std::move(plan),
                                                [&](StringRef header, uint32_t offset) {
                                                  return speller.spell(header, offset);
                                                }));
  result.support = std::move(speller.used);
  llvm::append_range(out.changes, pass.hipify.changes);
  llvm::append_range(out.changes, out.renamesForRocm);
  result.used = std::move(pass.hipify.used);
  if (!out.changes.empty())
    result.rendered = render(source.text(), out.changes);
  for (const uint32_t offset : result.rendered.conflicts)
    out.report({&EditConflict, offset, "two rewrites overlap here", "", std::nullopt});
  llvm::append_range(out.reports, pass.comments.mistakes);
  result.findings = findingsOf(pass, project.inputs[id].shown);
  llvm::append_range(result.used, llvm::make_first_range(out.used));
  result.stubbed = std::move(out.stubbed);
  result.source = source;
  return result;
}

Survey surveyFile(const Project &project, FileId id) {
  if (!needsRules(project, project.index->files[id]))
    return {};
  const auto file = llvm::expectedToOptional(project.lexedFile(id));
  if (!file)
    return {};
  const Answers none;
  const Pass pass(project, id, (*file)->syntax, &none);
  std::vector<uint32_t> problems;
  for (const RuleFinding &report : pass.out.reports) {
    const bool isError = report.severity.value_or(report.kind->severity) == Severity::Error;
    if ((isError && !report.dependsOnGpu) || report.kind == &rules::NeedsNewerRocm)
      problems.push_back(report.offset);
  }
  Survey survey{.levels = rules::chooseLevels(pass.file, problems)};
  for (const Need &need : pass.out.needs)
    survey.needs.insert(need.header);
  return survey;
}

} // namespace hipshift
