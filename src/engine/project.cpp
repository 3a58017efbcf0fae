#include "engine/project.h"

#include "core/parallel.h"
#include "engine/own_ports.h"
#include "engine/paste_survey.h"
#include "engine/reader.h"
#include "engine/translator.h"
#include "index/preprocessor.h"
#include "rules/guards.h"

namespace hipshift {
namespace {

Levels lowerOf(Levels a, Levels b) {
  return {std::min(a.arch, b.arch), std::min(a.version, b.version)};
}

} // namespace

Expected<SourceText> Input::load() const {
  Expected<std::string> read =
      bytes ? Expected<std::string>(*bytes) : readFile(path, MaxSourceBytes);
  if (read && prefilter)
    *read = prefilter(*read);
  return read ? SourceText::decode(std::move(*read)) : read.takeError();
}

Project::Project(std::vector<Input> inputs, const Options &options, const Table &table,
                 bool adoptIncludes,
                 llvm::function_ref<void(std::vector<Input> &, const Index &)> select)
    : options(options), table(table), inputs(std::move(inputs)) {
  std::vector<IndexedFile> files = Reader(*this, adoptIncludes).read();
  surveyPastes(*this, files);
  surveyOwnPorts(*this, files);
  index.emplace(std::move(files), table);
  if (select)
    select(this->inputs, *index);
  if (!options.plain)
    applyLevels(surveyFiles());
}

Expected<std::shared_ptr<const LexedFile>> Project::lexedFile(FileId id) const {
  if (kept[id])
    return kept[id];
  Expected<SourceText> source = inputs[id].load();
  if (!source)
    return source.takeError();
  auto file = std::make_shared<const LexedFile>(std::move(*source));
  if (file->syntax.tooDeep)
    return failure("its brackets or #ifs nest more than " + Twine(DeepestNesting) + " deep");
  return file;
}

Regions Project::regionsOf(FileId id, const Syntax &syntax) const { return {syntax, branches, id}; }

const std::set<std::string> *Project::hoistedNeeds(FileId id) const {
  const auto found = hoisted.find(id);
  return found == hoisted.end() ? nullptr : &found->second;
}

/// Runs the rules ahead on the few files whose outcome other files depend on: those that are
/// included inside braces, and those with code that lower levels would leave out. It gives the
/// highest levels at which each file's own code can be carried over.
std::vector<Levels> Project::surveyFiles() {
  std::vector<FileId> nested;
  for (const IndexedFile &file : index->files)
    for (const Include &include : file.facts.includes)
      if (include.nested && include.target != NoFile)
        nested.push_back(include.target);
  for (const FileId id : index->closure(nested))
    hoisted[id];

  const auto mayBeLowered = [&](FileId id) {
    if (!index->files[id].facts.testsLevels)
      return false;
    const auto file = llvm::expectedToOptional(lexedFile(id));
    return file && rules::hasFallback((*file)->syntax, regionsOf(id, (*file)->syntax));
  };
  std::vector<Survey> surveys(inputs.size());
  parallelFor(options.jobs, inputs.size(), [&](size_t id) {
    if (isSource(id) && (hoisted.contains(id) || mayBeLowered(id)))
      surveys[id] = surveyFile(*this, id);
  });
  for (auto &[id, needs] : hoisted)
    needs = std::move(surveys[id].needs);
  std::vector<Levels> levels = branches->levels;
  for (auto [own, survey] : llvm::zip(levels, surveys))
    own = lowerOf(own, survey.levels);
  return levels;
}

/// A file tests the same levels as the headers that it includes, unless that would break it. One
/// that asks for the compute capability hears that of the files which it sees.
void Project::applyLevels(ArrayRef<Levels> ownLevels) {
  std::vector<FileId> lowered;
  for (const auto [id, own] : llvm::enumerate(ownLevels))
    if (own != Levels())
      lowered.push_back(id);
  if (lowered.empty())
    return;

  std::vector<Levels> levels = ownLevels.vec();
  parallelFor(options.jobs, inputs.size(), [&](size_t id) {
    const Facts &facts = index->files[id].facts;
    if (!isSource(id) || (!facts.testsLevels && !facts.readsCapability))
      return;
    Levels lowest = ownLevels[id];
    for (const FileId other : lowered)
      if (index->includes(id, other))
        lowest = lowerOf(lowest, ownLevels[other]);
    if (facts.readsCapability)
      for (const Visibility visible(*index, id); const FileId other : visible.files())
        lowest.arch = std::min(lowest.arch, ownLevels[other].arch);
    if (lowest == ownLevels[id])
      return;
    const auto file = llvm::expectedToOptional(lexedFile(id));
    if (file && rules::isHarmless((*file)->syntax, regionsOf(id, (*file)->syntax), lowest))
      levels[id] = lowest;
  });
  branches = decideBranches(branches->tree, std::move(levels));
}

} // namespace hipshift
