#include "index/fragment_order.h"

#include "index/thread_values.h"
#include "syntax/expressions.h"

#include <set>

namespace hipshift {
namespace {

class Finder {
public:
  explicit Finder(KnownValues &values) : tokens(values.tokens), values(values), threads(values) {}

  TokenId find() {
    for (TokenId id = 0; id < tokens.all.size(); ++id)
      if (tokens.is(id, "for") && isElementWise(id))
        id = statementEnd(tokens, id) - 1;
      else if (isElement(id) || showsStorage(id))
        return id;
    return NoToken;
  }

private:
  /// Matches the `x` of `c.x[i]`.
  bool isElement(TokenId id) const {
    return tokens.is(id, "x") && tokens.isMemberAccess(id - 1) && tokens.is(id + 1, '[');
  }

  /// Gives `accumulator`, `matrix_a` or `matrix_b` for a variable that is declared as such a
  /// fragment, or through an alias in this file. It is empty if that is not known.
  StringRef useOf(TokenId variable) {
    const Declared *declared = tokens.isName(variable) ? values.variableAt(variable) : nullptr;
    TokenId type = declared ? declared->type : NoToken;
    if (const Declared *alias = type ? aliases.find(type) : nullptr;
        alias && alias->form == Form::Type)
      type = alias->type;
    if (!tokens.is(type, "fragment") || !tokens.is(type + 1, '<'))
      return "";
    TokenId use = type + 2;
    while (tokens.is(use + 1, "::"))
      use += 2;
    return tokens.text(use);
  }

  /// Matches `c.x` as a pointer, `(unsigned *)&c` and `reinterpret_cast<Words &>(c)`.
  bool showsStorage(TokenId id) {
    if (tokens.is(id, "x") && tokens.is(id - 1, '.'))
      return !useOf(beforeSubscripts(tokens, id - 2).first).empty();
    TokenId before = id - 1;
    while (tokens.isName(id) && tokens.isAny(before, "(&"))
      --before;
    const bool isCast = tokens.isAny(before, ")>") && tokens.isAny(before - 1, "*&");
    return isCast && !useOf(id).empty();
  }

  /// Whether a name in a loop's body can tell one element, or one lane, from another.
  bool tellsApart(TokenId name, StringRef counter, Span body) {
    if (tokens.isMemberAccess(name - 1))
      return false;
    if (tokens.is(name, counter))
      return !isElement(name - 2) || !tokens.is(name + 1, ']');
    if (tokens.is(name, "threadIdx"))
      return true;
    const Declared *declared = values.variableAt(name);
    Span whole{name, name + 1};
    while (tokens.is(whole.end, '[') && tokens[whole.end].match)
      whole.end = tokens[whole.end].match + 1;
    if (!declared || body.contains(declared->name) || isElement(whole.end + 1))
      return false;
    return isWritten(tokens, whole) || threads.variationOf({name, name + 1}).run < WarpLanes;
  }

  bool isElementWise(TokenId keyword) {
    const std::optional<Loop> loop = loopAt(tokens, keyword);
    if (!loop || !tokens.is(loop->condition.begin + 1, '<') ||
        !oneOf(tokens.text(loop->condition.end - 1), {"num_elements", "num_storage_elements"}))
      return false;
    const TokenId close = tokens[keyword + 1].match;
    const Span condition = loop->condition, body{close + 1, statementEnd(tokens, keyword)};
    const StringRef counter = tokens.text(condition.begin);
    const bool takesAll = tokens.is(condition.begin - 2, "0") && close == condition.end + 3 &&
                          tokens.holds({condition.end, close}, "++");
    std::set<StringRef> variables, uses;
    for (TokenId id = body.begin; takesAll && id < body.end; ++id) {
      if (tokens.isName(id) && tellsApart(id, counter, body))
        return false;
      if (!isElement(id))
        continue;
      if (!tokens.is(id + 2, counter))
        return false;
      const TokenId variable = beforeSubscripts(tokens, id - 2).first;
      variables.insert(tokens.text(variable));
      uses.insert(useOf(variable));
    }
    // An accumulator's elements fit an operand's only in NVIDIA's order.
    return takesAll && (variables.size() <= 1 || (uses.size() == 1 && !uses.contains("")));
  }

  const Tokens &tokens;
  KnownValues &values;
  ThreadValues threads;
  NameLookup aliases{values.syntax};
};

} // namespace

TokenId firstUseOfFragmentOrder(KnownValues &values) { return Finder(values).find(); }

} // namespace hipshift
