// PTX's barriers for a part of a block become counters in shared memory, which holds garbage when a
// block starts. So each kernel that may reach one starts by clearing them.
#include "rules/rules.h"

namespace hipshift::rules {
namespace {

void prepareAt(TokenId brace, const File &file, RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  if (tokens.is(brace + 5, "prepare_barriers"))
    return;
  const uint32_t start = tokens[brace].end();
  out.replace(Range{start, start}, {" hipshift::ptx::prepare_barriers();"},
              "\"hipshift/ptx_barriers.h\"");
}

void run(const File &file, RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  const CallGraph &calls = file.index.calls;
  const FileBits &near = file.index.filesNear(file.visible.file());
  if (!calls.anyHas(EffectNamedBarrier, near))
    return;
  const bool mayAnyReach = calls.anyUncalledHas(EffectNamedBarrier, near);
  const auto mayReach = [&](TokenId name) {
    return mayAnyReach || calls.effectsOf(tokens.text(name), near) & EffectNamedBarrier;
  };
  for (const Scope &scope : file.syntax.scopes)
    if (scope.kind == ScopeKind::Function && scope.name &&
        file.spacesIn(scope.head) & TraitGlobal && mayReach(scope.name))
      prepareAt(scope.head.end, file, out);

  // A macro may define kernels too.
  for (const Directive &directive : tokens.directives) {
    const std::optional<Macro> macro = macroAround(tokens, directive.keyword());
    if (!macro || !tokens.holds(macro->body, "__global__") || !mayReach(macro->name))
      continue;
    bool isInHead = false;
    for (TokenId id = macro->body.begin; id < macro->body.end; ++id) {
      if (isInHead && tokens.is(id, '{'))
        prepareAt(id, file, out);
      isInHead = tokens.is(id, "__global__") || (isInHead && !tokens.isAny(id, "{;"));
    }
  }
}

} // namespace

const Rule NamedBarriers{.runOnFile = run};

} // namespace hipshift::rules
