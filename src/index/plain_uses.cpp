#include "index/plain_uses.h"

#include "index/index.h"
#include "mappings/choice.h"
#include "mappings/plain_names.h"
#include "syntax/expressions.h"
#include "syntax/name_lookup.h"

namespace hipshift {
namespace {

/// Gives the row by which a support header stands in for a name that HIP has too; or null. Our
/// classes convert to HIP's, so only the stand-ins that C has too count.
const Row *standInFor(StringRef name, const Table &table) {
  for (const Row &row : looksLikeCuda(name) ? table.name(name) : ArrayRef<Row>())
    if ((*row.hip).starts_with("hipshift") && isIdentifier(*row.hip) && !(*row.needs).empty())
      return plainRow(name, table, {}) ? &row : nullptr;
  return nullptr;
}

class Gatherer {
public:
  Gatherer(const Syntax &syntax, const Regions &regions, const Table &table)
      : tokens(syntax.tokens), regions(regions), table(table), lookup(syntax) {}

  PlainUses gather() {
    for (TokenId id = 0; id < tokens.all.size(); ++id) {
      if (!tokens.isName(id))
        continue;
      const StringRef name = tokens.text(id);
      if (const Row *row = standInFor(name, table))
        visitStandIn(id, *row);
      else if (tokens.is(id - 1, "define") && isForRocm(id))
        visitRocmMacro(id);
      else if (name.starts_with("hip") && tokens.is(id + 1, '(') && isForRocm(id))
        visitHipCall(inside(tokens, id + 1));
    }
    for (auto *pairs : {&uses.ifDefined, &uses.ifPassed}) {
      llvm::sort(*pairs);
      pairs->erase(llvm::unique(*pairs), pairs->end());
    }
    return std::move(uses);
  }

private:
  bool isForRocm(TokenId id) const {
    const Region region = regions.at(tokens[id].offset);
    return region == Region::Rocm || region == Region::MaybeRocm;
  }

  void visitStandIn(TokenId id, const Row &row) {
    const std::string header = (*row.needs).str();
    // There it is renamed, and the rest of the code must have the same type.
    if (row.kind == RowKind::Type && isForRocm(id) && !tokens.directiveOf(id))
      uses.headers.push_back(header);
    if (regions.at(tokens[id].offset) != Region::Live)
      return;
    uses.ifDefined.emplace_back(*plainRow(tokens.text(id), table, {})->hip, header);
    if (tokens.is(id + 1, '(') && tokens[id + 1].match) {
      // A macro that adds an argument follows the last one, with no comma between.
      const TokenId close = tokens[id + 1].match;
      if (tokens.isName(close - 1) && (tokens.isName(close - 2) || tokens.isAny(close - 2, ")]")))
        uses.ifDefined.emplace_back(tokens.text(close - 1), header);
      for (TokenId inner = id + 1; inner < close; ++inner)
        if (isForRocm(inner))
          uses.headers.push_back(header);
    }
    for (TokenId name = id + 1; name <= id + 2 && row.kind == RowKind::Type; ++name)
      if (const Declared *declared = tokens.isName(name) ? lookup.find(name) : nullptr;
          declared && declared->name == name && !declared->isLocal)
        uses.ifPassed.emplace_back(tokens.text(name), header);
  }

  void visitRocmMacro(TokenId name) {
    const std::optional<Macro> macro = macroAround(tokens, name);
    if (macro && (tokens.text(name).starts_with("hip") || tokens.is(macro->body.begin, ',')))
      uses.rocmMacros.emplace_back(tokens.text(name));
  }

  /// A name that is cast, or that is part of a sum, suits HIP whatever its type.
  void visitHipCall(Span arguments) {
    for (const Span argument : splitList(tokens, arguments)) {
      const TokenId name = argument.end - 1;
      const TokenId first = tokens.is(argument.begin, '&') ? argument.begin + 1 : argument.begin;
      const bool isMember = first + 2 == name && tokens.isMemberAccess(name - 1);
      if (argument.empty() || !tokens.isName(name) || (first != name && !isMember))
        continue;
      const Declared *declared = isMember ? nullptr : lookup.find(name);
      if (!declared)
        uses.passedNames.emplace_back(tokens.text(name));
      else if (const Row *row = standInFor(tokens.text(declared->type), table);
               row && regions.at(tokens[declared->name].offset) == Region::Live)
        uses.headers.emplace_back(*row->needs);
    }
  }

  const Tokens &tokens;
  const Regions &regions;
  const Table &table;
  NameLookup lookup;
  PlainUses uses;
};

} // namespace

PlainUses gatherPlainUses(const Syntax &syntax, const Regions &regions, const Table &table) {
  return Gatherer(syntax, regions, table).gather();
}

llvm::StringSet<> findPlainHeaders(const Index &index) {
  llvm::StringSet<> headers;
  for (const auto [id, file] : llvm::enumerate(index.files)) {
    const PlainUses &own = file.facts.plainUses;
    headers.insert(own.headers.begin(), own.headers.end());
    if (own.rocmMacros.empty() && own.passedNames.empty())
      continue;
    for (const FileId near : index.filesNear(id).list()) {
      const PlainUses &other = index.files[near].facts.plainUses;
      for (const auto &[name, header] : other.ifDefined)
        if (llvm::is_contained(own.rocmMacros, name))
          headers.insert(header);
      for (const auto &[name, header] : other.ifPassed)
        if (llvm::is_contained(own.passedNames, name))
          headers.insert(header);
    }
  }
  return headers;
}

} // namespace hipshift
