#include "compat/draft.h"

#include "frontend/lexer.h"
#include "rewrite/render.h"

namespace hipshift::compat {

const FindingKind RocmBranchName{
    .id = "rocm-branch-name",
    .severity = Severity::Warning,
    .summary = "a branch for ROCm uses a CUDA name that no plain rename carries over",
    .advice = "Write the branch in HIP. `hipshift explain NAME` shows what the name becomes."};

Draft::Draft(StringRef shown, StringRef text, const Table &table)
    : table(table), syntax(lex(text)), shown(shown), comments(readComments(text)) {}

void Draft::forEachName(llvm::function_ref<void(TokenId)> visit) const {
  for (TokenId id = 0; id < tokens.all.size(); ++id) {
    const uint32_t offset = tokens[id].offset;
    if ((tokens.isName(id) || (tokens.is(id, TokenKind::Header) && tokens[id].length > 2)) &&
        regions.at(offset) != Region::Nvidia &&
        llvm::none_of(comments.off, [&](Range range) { return range.contains(offset); }))
      visit(id);
  }
}

StringRef Draft::nameAt(TokenId id) const {
  return tokens.isName(id) ? tokens.text(id) : tokens.text(id).drop_front().drop_back();
}

void Draft::rename(TokenId id, StringRef name) {
  Range range = tokens.range(id);
  if (!tokens.isName(id))
    range = {range.begin + 1, range.end - 1};
  if (name != nameAt(id) && edits.try_emplace(range.begin, Edit{range, {name}}).second)
    ++renames[{nameAt(id).str(), name.str()}];
}

void Draft::report(const FindingKind &kind, TokenId id, const Twine &message) {
  if (comments.ignores(kind.id, tokens[id].offset))
    return;
  if (!lines)
    lines.emplace(tokens.source);
  const Position position = lines->position(tokens[id].offset);
  Finding &finding = findings.emplace_back(kind.about(shown, message));
  finding.line = position.line;
  finding.column = position.column;
  finding.excerpt = lines->excerpt(position.line);
}

std::optional<std::string> Draft::text() const {
  if (edits.empty())
    return std::nullopt;
  std::vector<Change> changes;
  for (const Edit &edit : llvm::make_second_range(edits))
    changes.push_back({edit});
  return render(tokens.source, changes).text;
}

namespace {

/// The name, or the first header's, that a row gives with no help from a support header.
StringRef plainName(const Row &row) {
  const StringRef hip = *row.hip;
  if (row.kind == RowKind::Header)
    return hip.starts_with("<") ? hip.drop_front().split('>').first : "";
  return isIdentifier(hip) && (*row.needs).empty() && row.kind != RowKind::Call ? hip : "";
}

} // namespace

void renameInRocmBranches(Draft &draft) {
  const Tokens &tokens = draft.tokens;
  draft.forEachName([&](TokenId id) {
    const StringRef name = draft.nameAt(id);
    if (!isLeftAlone(draft.regions.at(tokens[id].offset)) || !looksLikeCuda(name))
      return;
    const bool isHeader = !tokens.isName(id);
    const Directive *directive = tokens.directiveOf(id);
    if (!isHeader && (tokens.isMemberAccess(id - 1) || declarationAt(draft.syntax, id) ||
                      (directive && directive->kind != DirectiveKind::Define)))
      return;
    const ArrayRef<Row> rows = isHeader ? draft.table.header(name) : draft.table.name(name);
    if (rows.empty() || rows.front().keepsName() ||
        (rows.front().kind == RowKind::Namespace && !tokens.is(id + 1, "::")))
      return;
    const Choice choice = chooseRow(rows, WhenCxx | WhenNvcc, {},
                                    [](const Row &row) { return !plainName(row).empty(); });
    if (choice.row)
      draft.rename(id, plainName(*choice.row));
    else
      draft.report(RocmBranchName, id, "'" + name + "' is left as it is in a branch for ROCm");
  });
}

} // namespace hipshift::compat
