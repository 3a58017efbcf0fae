#include "engine/project.h"

#include "core/parallel.h"
#include "engine/paste_survey.h"
#include "engine/translator.h"
#include "frontend/parse_pool.h"
#include "index/include_resolver.h"
#include "mappings/support_headers.h"

#include <llvm/Support/FileSystem.h>

#include <mutex>

namespace hipshift {

const FindingKind ParseFailed{
    .id = "parse-failed",
    .severity = Severity::Warning,
    .summary = "Clang crashed or hung on a file, which was translated from its tokens alone",
    .advice = "What the tokens can't tell has a finding of its own."};

namespace {

Facts factsOf(const Project &project, FileId id) {
  std::optional<std::unique_ptr<LexedFile>> file = llvm::expectedToOptional(project.open(id));
  if (!file)
    return {}; // Translating it reads it again, and reports the cause.
  const Syntax &syntax = (*file)->syntax;
  Facts facts = gatherFacts(syntax, Regions(syntax, project.table), project.table);
  if (isSupportHeader(project.inputs[id].path, syntax.tokens.source))
    facts = {.includes = std::move(facts.includes), .isSupport = true};
  project.lexed.keep(id, std::move(*file));
  return facts;
}

} // namespace

Expected<SourceText> Input::load() const {
  Expected<std::string> read =
      bytes ? Expected<std::string>(*bytes) : readFile(path, MaxSourceBytes);
  return read ? SourceText::decode(std::move(*read)) : read.takeError();
}

Expected<std::unique_ptr<LexedFile>> Project::open(FileId id) const {
  if (std::unique_ptr<LexedFile> kept = lexed.take(id))
    return kept;
  Expected<SourceText> source = inputs[id].load();
  if (!source)
    return source.takeError();
  auto file = std::make_unique<LexedFile>(std::move(*source));
  if (file->syntax.tooDeep)
    return failure("its brackets or #ifs nest more than " + Twine(DeepestNesting) + " deep");
  return file;
}

Project::Project(std::vector<Input> inputs, const Options &options, const Table &table,
                 bool adoptIncludes)
    : options(options), table(table), inputs(std::move(inputs)) {
  index.emplace(readFacts(adoptIncludes), table);
  surveyPastes(*this);
  survey();
}

/// Starts from the files whose names say that they are source, and goes on to all they include.
std::vector<IndexedFile> Project::readFacts(bool adoptIncludes) {
  IncludeResolver resolver(table, options.includeFolders);
  std::vector<IndexedFile> files;
  std::vector<FileId> pending;
  const auto add = [&](const std::string &path) {
    resolver.add(path, files.size());
    files.push_back({.path = path, .type = fileTypeOf(path)});
    indexed.push_back(false);
  };
  const auto schedule = [&](FileId id) {
    if (id != NoFile && !std::exchange(indexed[id], true))
      pending.push_back(id);
  };
  const auto resolve = [&](FileId includer, const Include &include) -> FileId {
    for (const std::string &path : resolver.places(files[includer].path, include)) {
      if (const FileId known = resolver.find(path); known != NoFile)
        return known;
      if (inputs[includer].bytes || probes.contains(path))
        continue;
      llvm::sys::fs::file_status status;
      probes[path] = !llvm::sys::fs::status(path, status);
      if (!llvm::sys::fs::is_regular_file(status))
        continue;
      const std::string shown = joinPath(folderOf(inputs[includer].shown),
                                         relativePath(folderOf(files[includer].path), path));
      inputs.push_back({path, shown, path.substr(1), !adoptIncludes});
      add(path);
      return files.size() - 1;
    }
    return resolver.guess(files[includer].path, include);
  };

  for (const auto &[id, input] : llvm::enumerate(inputs)) {
    add(input.path);
    if (!input.contextOnly && (files[id].type != FileType::Other || inputs.size() == 1))
      schedule(id);
  }
  while (!pending.empty()) {
    const std::vector<FileId> batch = std::exchange(pending, {});
    parallelFor(options.jobs, batch.size(),
                [&](size_t n) { files[batch[n]].facts = factsOf(*this, batch[n]); });
    for (const FileId id : batch)
      for (size_t n = 0; n < files[id].facts.includes.size(); ++n) {
        const FileId target = resolve(id, Include(files[id].facts.includes[n]));
        schedule(files[id].facts.includes[n].target = target);
      }
  }
  return files;
}

/// Runs the rules ahead on the few files whose outcome other files depend on.
void Project::survey() {
  std::vector<FileId> nested, surveyed;
  for (const IndexedFile &file : index->files)
    for (const Include &include : file.facts.includes)
      if (include.nested && include.target != NoFile)
        nested.push_back(include.target);
  for (const FileId id : index->closure(nested))
    hoisted[id];
  for (const auto &[id, file] : llvm::enumerate(index->files))
    if (isSource(id) && (file.facts.testsLevels || hoisted.contains(id)))
      surveyed.push_back(id);

  std::vector<Survey> results(surveyed.size());
  parallelFor(options.jobs, surveyed.size(),
              [&](size_t n) { results[n] = surveyFile(*this, surveyed[n]); });
  for (auto [id, result] : llvm::zip(surveyed, results)) {
    index->files[id].levels = result.levels;
    if (hoisted.contains(id))
      hoisted[id] = std::move(result.needs);
  }
}

const std::set<std::string> *Project::hoistedNeeds(FileId id) const {
  const auto found = hoisted.find(id);
  return found == hoisted.end() ? nullptr : &found->second;
}

void Project::translate(llvm::function_ref<void(FileId, Expected<Translation>)> done,
                        llvm::function_ref<void()> meanwhile) const {
  std::mutex mutex;
  std::map<FileId, std::vector<Question>> asked;
  const Answers none;
  parallelFor(options.jobs, inputs.size(), [&](size_t id) {
    if (!isSource(id))
      return;
    std::vector<Question> questions;
    Expected<Translation> translation =
        translateFile(*this, id, options.parse == Parse::Never ? &none : nullptr, questions);
    if (!translation || questions.empty())
      return done(id, std::move(translation));
    const std::scoped_lock lock(mutex);
    asked[id] = std::move(questions);
  });

  struct Deferred {
    FileId id;
    Answers answers;
    std::string problem;
  };
  std::vector<Deferred> deferred;
  deferred.reserve(asked.size());
  for (const auto &entry : asked)
    deferred.push_back({.id = entry.first});
  parseInChildren(
      options.jobs, deferred.size(),
      [&](size_t n) {
        const FileId id = deferred[n].id;
        ParseJob job{.path = inputs[id].path, .questions = asked[id]};
        job.text = llvm::expectedToOptional(inputs[id].load()).value_or(SourceText()).text();
        for (const std::string &folder : options.includeFolders)
          job.flags.push_back("-I" + folder);
        for (const std::string &folder : index->includeFolders(id))
          job.flags.push_back("-I" + folder);
        for (const std::string &define : options.defines)
          job.flags.push_back("-D" + define);
        return job;
      },
      [&](size_t n, Expected<ParseResult> result) {
        if (!result) {
          deferred[n].problem = toString(result.takeError());
          return;
        }
        for (const auto &[question, answer] : llvm::zip(asked[deferred[n].id], result->answers))
          deferred[n].answers[question] = answer;
        probes.merge(result->probes);
      },
      meanwhile);
  parallelFor(options.jobs, deferred.size(), [&](size_t n) {
    const auto &[id, answers, problem] = deferred[n];
    std::vector<Question> unused;
    Expected<Translation> translation = translateFile(*this, id, &answers, unused);
    if (translation && !problem.empty())
      translation->findings.push_back(ParseFailed.about(inputs[id].shown, problem));
    done(id, std::move(translation));
  });
}

} // namespace hipshift
