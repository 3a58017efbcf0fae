#include "engine/paste_survey.h"

#include "mappings/choice.h"

namespace hipshift {
namespace {

struct Uses {
  bool cudas = false;
  bool others = false;
};

/// Adds what one file builds with the macros of `definer`, by the offset of the paste.
void addUses(const Project &project, FileId definer, FileId user, std::map<uint32_t, Uses> &uses) {
  std::optional<std::unique_ptr<LexedFile>> file = llvm::expectedToOptional(project.open(user));
  if (!file)
    return;
  const Tokens &tokens = (*file)->syntax.tokens;
  for (TokenId id = 0; id < tokens.all.size(); ++id) {
    if (!tokens.is(id + 1, '(') || !project.index->isPasteMacro(tokens.text(id)))
      continue;
    const std::optional<Macro> around = macroAround(tokens, id);
    const auto arguments = callArguments(tokens, id);
    if (!arguments || (around && around->name == id))
      continue;
    for (const Symbol &symbol : project.index->symbols(definer, tokens.text(id)))
      for (const Paste &paste : symbol.pastes) {
        const std::optional<std::string> name = paste.build(tokens, *arguments);
        if (!name || (around && forwarded(paste, tokens, *around, *arguments)))
          continue;
        (project.table.name(*name).empty() ? uses[paste.offset].others : uses[paste.offset].cudas) =
            true;
      }
  }
  project.lexed.keep(user, std::move(*file));
}

bool startsSomeName(StringRef prefix, const Table &table) {
  return llvm::any_of(table.rows(),
                      [&](const Row &row) { return (*row.name).starts_with(prefix); });
}

} // namespace

void surveyPastes(Project &project) {
  Index &index = *project.index;
  for (auto [id, file] : llvm::enumerate(index.files)) {
    SmallVector<Paste *> pastes;
    for (Symbol &symbol : file.facts.symbols)
      for (Paste &paste : symbol.pastes)
        if (paste.startsWithText() && !withHipPrefix(paste.parts.front().text).empty() &&
            startsSomeName(paste.parts.front().text, project.table))
          pastes.push_back(&paste);
    if (pastes.empty())
      continue;
    std::map<uint32_t, Uses> uses;
    for (const FileId user : index.closure(index.ancestors(id).getArrayRef()))
      addUses(project, id, user, uses);
    for (Paste *paste : pastes) {
      const Uses found = uses[paste->offset];
      paste->rewritten = !found.others && (found.cudas || paste->parts.front().text.size() > 3);
      // Its users hold CUDA names, though none is written out.
      for (const FileId user : paste->rewritten ? index.ancestors(id) : FileSet())
        index.files[user].reach |= ReachCuda | ReachUnported;
    }
  }
}

} // namespace hipshift
