#include "rules/common/qualified_names.h"

namespace hipshift::rules {
namespace {

/// Tries `outer::a`, `outer::a::b` and so on for the tokens `a::b` at `first`. A row of the name's
/// own beats a prefix row, and a prefix row beats the row of a namespace that holds it.
std::optional<CudaName> longestUnder(std::string outer, TokenId first, const File &file,
                                     TokenId end = UINT32_MAX) {
  const Tokens &tokens = file.tokens;
  std::optional<CudaName> best;
  for (TokenId id = first; id < end && tokens.isName(id); id += 2) {
    outer += tokens.text(id);
    const ArrayRef<Row> rows = file.table.name(outer);
    if (!rows.empty() && (!best || (best->rows.data() != rows.data() &&
                                    (*rows[0].key).size() > (*best->rows[0].key).size())))
      best = CudaName{{first, id + 1}, outer, rows};
    if (!tokens.is(id + 1, "::"))
      break;
    outer += "::";
  }
  return best;
}

/// Looks up a name that is reached through `space`, whose own mention is translated elsewhere.
std::optional<CudaName> through(StringRef space, TokenId start, TokenId first, const File &file) {
  std::optional<CudaName> name = longestUnder((space + "::").str(), first, file);
  if (!name)
    return std::nullopt;
  name->tokens.begin = start;
  name->viaAlias = true;
  name->implied = name->spelling;
  for (StringRef outer = space; !outer.empty();
       outer = outer.contains("::") ? outer.rsplit("::").first : "") {
    const Choice mapped = file.choose(file.table.name(outer), start, [](auto &) { return true; });
    if (mapped.row) {
      name->implied = mapped.row->replacement(outer) + name->spelling.substr(outer.size());
      break;
    }
  }
  return name;
}

/// Whether a span is a use of a macro that may expand to nothing, so that a `::` after it may stand
/// for the global namespace.
bool mayExpandToNothing(Span span, const File &file) {
  return file.regions.isMacroOfTree(file.tokens.text(span.begin)) &&
         llvm::any_of(file.regions.expansions(span),
                      [](const PpTokens &expansion) { return expansion.empty(); });
}

/// Whether a class or a namespace stands before the name: `a::name`, `a<T>::name`,
/// `decltype(a)::name`, or a macro that gives one. `return ::name` has none.
bool isQualified(TokenId id, const File &file) {
  const Tokens &tokens = file.tokens;
  const TokenId colons = id - 1, last = id - 2;
  if (!tokens.is(colons, "::"))
    return false;
  if (tokens.is(last, '>'))
    return tokens.isName(openingAngle(tokens, last) - 1) && tokens.touchesNext(last);
  const TokenId first = tokens.is(last, ')') ? tokens[last].match - 1 : last;
  if (!tokens.isName(first) || isExpressionKeyword(tokens.text(first)))
    return false;
  if (tokens.is(first, "decltype"))
    return true;
  if (first != last && !file.regions.isMacroOfTree(tokens.text(first)))
    return false;
  // `Type ::name` declares something, while `a::b` and `a :: b` qualify.
  const bool isSpacedAlike = tokens.touchesNext(last) || !tokens.touchesNext(colons);
  return isSpacedAlike && !mayExpandToNothing({first, colons}, file);
}

/// Matches `cudaMemcpyKind::cudaMemcpyHostToDevice`, also with an alias or a `decltype` for the
/// enum. The qualifier is dropped, because the counterpart may not be in the counterpart's enum.
std::optional<CudaName> qualifiedEnumerator(TokenId id, const File &file) {
  const Tokens &tokens = file.tokens;
  const StringRef name = tokens.text(id);
  const ArrayRef<Row> rows = file.table.name(name);
  if (rows.empty() || rows.front().kind != RowKind::Constant || rows.front().keepsName())
    return std::nullopt;
  TokenId first = postfixStart(tokens, id);
  const ArrayRef<Row> qualifier = file.table.name(tokens.text(id - 2));
  const bool followsCudaType = !qualifier.empty() && qualifier.front().kind != RowKind::Namespace &&
                               !(file.visible.traits(tokens.text(id - 2)) & TraitShadows);
  const bool mayBeProjects = file.index.traitsAnywhere(name).value_or(0) & TraitShadows;
  if (!followsCudaType && (mayBeProjects || !looksLikeCuda(name) || rows.front().isWildcard()))
    return std::nullopt;
  if (tokens.is(first, "::"))
    ++first;
  if (tokens.is(first - 1, "using")) // A using-declaration needs its qualifier.
    first = id;
  return CudaName{
      .tokens = {first, id + 1}, .spelling = name.str(), .rows = rows, .viaAlias = true};
}

/// Gives what a namespace alias of the project's stands for, if one of this name is in scope.
StringRef aliasTarget(TokenId id, const File &file) {
  const StringRef word = file.tokens.text(id);
  const bool isGlobal = file.tokens.is(id - 1, "::");
  for (const Symbol *symbol : file.visible.symbols(word)) {
    const bool isAlias = symbol->form == Form::Namespace && !symbol->target.empty();
    if (isAlias && symbol->target != word && (!isGlobal || symbol->scope.empty()))
      return symbol->target;
  }
  return "";
}

/// Matches the `name` of `x.template name` and `T::template name`.
bool followsTemplateKeyword(const Tokens &tokens, TokenId id) {
  return tokens.is(id - 1, "template") && !tokens.isAny(id - 2, ";{}") && !tokens.isEnd(id - 2);
}

} // namespace

std::optional<CudaName> cudaNameAt(TokenId id, const File &file) {
  const Tokens &tokens = file.tokens;
  if (!mayStartCudaName(id, file) || tokens.isMemberAccess(id - 1) ||
      followsTemplateKeyword(tokens, id))
    return std::nullopt;
  const bool qualifies = tokens.is(id + 1, "::");
  if (!qualifies && tokens.is(id - 1, "::") && file.table.name(tokens.text(id)).empty())
    return std::nullopt;
  if (isQualified(id, file))
    return qualifiedEnumerator(id, file);

  if (const StringRef target = qualifies ? aliasTarget(id, file) : ""; !target.empty())
    return through(target, id, id + 2, file);
  std::optional<CudaName> global = longestUnder("", id, file);
  if (tokens.is(id - 1, "::") || (global && (qualifies || file.usedNamespaces.empty())))
    return global;
  for (const std::string &space : file.usedNamespaces) {
    std::optional<CudaName> name = through(space, id, id, file);
    // A row for all of the namespace would take in every name of the program.
    if (name && *name->rows[0].key != space + "::*" && (*name->rows[0].key).size() > space.size() &&
        !file.semantics.declarationOf(id))
      return name;
  }
  return global;
}

std::optional<CudaName> outerName(const CudaName &name, const File &file) {
  return longestUnder("", name.tokens.begin, file, name.tokens.end - 1);
}

std::vector<std::string> usedNamespaces(const Index &index, const Visibility &visible,
                                        const Table &table) {
  std::vector<std::string> spaces;
  for (const FileId id : visible.filesUsingNamespaces())
    for (std::string space : index.files[id].facts.usedNamespaces) {
      for (const Symbol *alias : visible.symbols(space))
        if (alias->form == Form::Namespace && !alias->target.empty())
          space = alias->target;
      // The tables have rows for what is inside these two, but none for the namespace itself.
      const bool holdsRows = oneOf(StringRef(space).split("::").first, {"thrust", "nvcuda"});
      const bool isKnown =
          holdsRows || !table.name(space).empty() || !table.name(space + "::*").empty();
      if (isKnown && !llvm::is_contained(spaces, space))
        spaces.push_back(std::move(space));
    }
  return spaces;
}

bool isInUnnamedNamespace(TokenId id, const Syntax &syntax) {
  for (const Scope *at = &syntax.scopeOf(id); at->kind != ScopeKind::File; at = &syntax.parent(*at))
    if (at->kind == ScopeKind::Namespace && syntax.tokens.is(at->head.end - 1, "namespace"))
      return true;
  return false;
}

} // namespace hipshift::rules
