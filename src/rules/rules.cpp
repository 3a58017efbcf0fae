#include "rules/rules.h"

#include "rules/answers/answers.h"
#include "rules/common/qualified_names.h"
#include "rules/common/rows.h"
#include "rules/dialect/dialect.h"
#include "rules/names.h"

#include <llvm/ADT/StringMap.h>

#include <array>

namespace hipshift::rules {
namespace {

constexpr const Rule *GeneralRules[] = {
    &Launches,         &Guards,
    &HasInclude,       &Pastes,
    &InlinePtx,        &Members,
    &BareProperties,   &FunctionTables,
    &WarpWidths,       &MemberNew,
    &DeviceQueries,    &LastError,
    &OwnOverloads,     &OwnWarpCalls,
    &MergedOverloads,  &ExecutionSpaces,
    &RegisterKeyword,  &LiteralSuffixes,
    &BuiltinIndices,   &TemplateKeyword,
    &VariableArrays,   &VectorInitializers,
    &HandleArithmetic, &TextureReferences,
    &Narrowing,        &RuntimeSource,
    &SymbolNames,      &UsingLibcudacxx,
    &NamedBarriers,    &FragmentOrder,
};

/// In the order in which they run on one token.
ArrayRef<const Rule *> allRules() {
  static const std::vector<const Rule *> rules = [] {
    std::vector<const Rule *> list{&Stubs};
    llvm::append_range(list, dialectRules());
    llvm::append_range(list, answerRules());
    llvm::append_range(list, GeneralRules);
    return list;
  }();
  return rules;
}

class Triggers {
public:
  Triggers() {
    for (const Rule *rule : allRules())
      for (const StringRef word : rule->on) {
        (word.size() == 1 ? bySymbol[word.front()] : rules[word]).push_back(rule);
        words.add(word);
      }
  }

  ArrayRef<const Rule *> of(char symbol) const { return bySymbol[symbol & 127]; }
  ArrayRef<const Rule *> of(StringRef word) const {
    if (!words.mayHold(word))
      return {};
    const auto found = rules.find(word);
    return found == rules.end() ? ArrayRef<const Rule *>() : found->second;
  }

private:
  llvm::StringMap<SmallVector<const Rule *, 2>> rules;
  std::array<SmallVector<const Rule *, 2>, 128> bySymbol;
  WordFilter<13> words;
};

} // namespace

void runAll(const File &file, RuleOutput &out) {
  static const Triggers triggers;
  for (const Rule *rule : allRules())
    if (rule->runOnFile) {
      out.aim = rule->aim;
      rule->runOnFile(file, out);
    }
  out.aim = Aim::Other;
  const Tokens &tokens = file.tokens;
  const auto visit = [&](Span span) {
    for (TokenId id = span.begin; id < span.end; ++id) {
      const Token &token = tokens.all[id];
      if (token.kind == TokenKind::Number)
        continue;
      for (const Rule *rule :
           token.symbol ? triggers.of(token.symbol) : triggers.of(tokens.text(id)))
        if (!out.isClaimed(id)) {
          out.aim = rule->aim;
          rule->run(id, file, out);
          out.aim = Aim::Other;
        }
      if (token.kind == TokenKind::Identifier && mayStartCudaName(id, file) && !out.isClaimed(id))
        translateName(id, file, out);
    }
  };
  visit(tokens.code);
  for (const Directive &directive : tokens.directives)
    if (directive.kind == DirectiveKind::Define || directive.kind == DirectiveKind::If ||
        directive.kind == DirectiveKind::Elif || tokens.is(directive.keyword(), "undef"))
      visit({directive.operand(), directive.tokens.end});
}

std::vector<const FindingKind *> findingKinds() {
  std::vector<const FindingKind *> kinds{&Unsupported, &NeedsNewerRocm, &BehavesDifferently,
                                         &MixedWidths, &UnsupportedOnGpu};
  llvm::append_range(kinds, NameFindings);
  for (const Rule *rule : allRules())
    llvm::append_range(kinds, rule->findings);
  return kinds;
}

} // namespace hipshift::rules
