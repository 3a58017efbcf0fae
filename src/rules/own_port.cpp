#include "rules/own_port.h"

#include "mappings/plain_names.h"

namespace hipshift::rules {

const FindingKind OwnPort{
    .id = "own-port",
    .severity = Severity::Warning,
    .summary = "the project has a ROCm port of its own, so the files that use it get only renames",
    .advice = "Build with the switch that turns this #include on. To have a full translation in "
              "place of the port, remove the branch and translate again.",
    .why = "hipshift does not check that port, and without its switch these files may not compile.",
    .before = "#ifdef APP_USE_HIP\n#include \"cuda_as_hip.h\"\n#endif\n// hipcc -c a.cu",
    .after =
        "#ifdef APP_USE_HIP\n#include \"cuda_as_hip.h\"\n#endif\n// hipcc -DAPP_USE_HIP -c a.cu"};

namespace {

/// Whether the port has the name as nothing but `#define name plain`, if it has it at all.
bool portAgrees(StringRef name, StringRef plain, const File &file) {
  return llvm::all_of(file.visible.symbols(name), [&](const Symbol *symbol) {
    if (symbol->form != Form::Macro)
      return !(symbol->traits & TraitShadows);
    const ArrayRef<Symbol> ports = file.index.symbols(file.indexed.ownPort, name);
    return llvm::all_of(ports, [&](const Symbol &own) {
      return !(own.traits & TraitDefinition) ||
             StringRef(own.target).drop_front(name.size()).trim() == plain;
    });
  });
}

void renameNames(const File &file, RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  for (TokenId id = 0; id < tokens.all.size(); ++id) {
    const StringRef name = tokens.text(id);
    if (!tokens.isName(id) || out.isClaimed(id) || file.table.name(name).empty())
      continue;
    const Directive *directive = tokens.directiveOf(id);
    const bool isTested = directive && directive->kind != DirectiveKind::Define;
    if (isTested || tokens.isMemberAccess(id - 1) || tokens.is(id - 1, "::") ||
        tokens.is(id - 1, "##") || tokens.is(id + 1, "##") || tokens.is(id + 1, "::") ||
        llvm::is_contained(file.indexed.facts.locals, name))
      continue;
    const std::string plain = plainName(name, file.table, file.options.target());
    if (!plain.empty() && portAgrees(name, plain, file))
      out.replace(id, {plain});
  }
}

} // namespace

void renameBesideOwnPort(const File &file, RuleOutput &out) {
  const bool isForRocmAlone = !(file.indexed.reach & ReachUnported);
  for (const Include &include : file.indexed.facts.includes) {
    if (include.target == file.indexed.ownPort && include.region == Region::MaybeRocm)
      out.reports.push_back(
          {&OwnPort, include.offset, "'" + include.path + "' is the project's own port to ROCm"});
    const std::string header =
        include.target == NoFile ? plainHeader(include.path, file.table) : "";
    const uint32_t begin = include.offset + 1, end = begin + include.path.size();
    if (!header.empty() && file.tokens.source.slice(begin, end) == include.path &&
        !file.options.dual)
      out.replace(Range{begin, end}, {header});
  }
  if (!isForRocmAlone && !file.options.dual)
    renameNames(file, out);
}

} // namespace hipshift::rules
