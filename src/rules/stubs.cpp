// --stub: a function that the user names loses its body, or goes altogether.
#include "rules/stubs.h"

#include "rules/rules.h"
#include "syntax/expressions.h"

namespace hipshift::rules {
namespace {

constexpr FindingKind Unstubbable{
    .id = "stub-failed",
    .severity = Severity::Error,
    .summary = "a function that --stub names was left as it is, since an #if crosses its ends",
    .advice = "Give it one head and one body in each branch.",
    .why = "The body has no single start and end to replace, so the function keeps the code that "
           "the stub was to remove.",
    .before = "#ifdef FAST\n"
              "void solve(int n) {\n"
              "#else\n"
              "void solve(long n) {\n"
              "#endif\n"
              "  run(n);\n"
              "}",
    .after = "#ifdef FAST\n"
             "void solve(int n) { run(n); }\n"
             "#else\n"
             "void solve(long n) { run(n); }\n"
             "#endif"};

/// Whether `given`, such as `f` or `b::f`, names the function `a::b::f`.
bool isNamed(StringRef whole, StringRef given) {
  if (given.consume_front("::"))
    return whole == given;
  return whole.consume_back(given) && (whole.empty() || whole.ends_with("::"));
}

bool returnsValue(const Function &function, StringRef whole, const Tokens &tokens) {
  const StringRef name = tokens.text(function.name);
  if (tokens.is(function.name - 1, '~') || isNamed(whole, (name + "::" + name).str()))
    return false;
  const TokenId close = tokens[function.open].match;
  bool isVoid =
      tokens.is(close + 1, "->") && tokens.is(close + 2, "void") && !tokens.is(close + 3, '*');
  for (TokenId id = function.head; id < function.name; ++id) {
    isVoid = tokens.is(id, "void") || (isVoid && !tokens.is(id, '*'));
    if (tokens.isAny(id, "(<"))
      id = std::max(id, tokens.is(id, '(') ? tokens[id].match : closingAngle(tokens, id));
  }
  return !isVoid;
}

/// Gives what the function does now, for the finding.
StringRef writeBody(Stub stub, const Function &function, StringRef whole, Range body,
                    const File &file, RuleOutput &out) {
  const std::string message = "\"" + whole.str() + " is not available on ROCm\"";
  if (stub == Stub::Empty) {
    const bool gives = returnsValue(function, whole, file.tokens);
    out.replace(body, {!gives ? "{}" : file.isCxx() ? "{ return {}; }" : "{ return 0; }"});
    return gives ? "does nothing, and returns zero or an empty value" : "does nothing";
  }
  const bool canThrow =
      !(file.indexed.reach & ReachC) &&
      !(file.spacesIn({function.head, function.name}) & (TraitDevice | TraitGlobal));
  if (stub == Stub::Throw && canThrow) {
    out.replace(body, {"{ throw std::runtime_error(" + message + "); }"}, "<stdexcept>");
    return "throws";
  }
  // The trap holds under NDEBUG too.
  out.replace(body, {"{ assert(!" + message + "); __builtin_trap(); }"}, "<assert.h>");
  return stub == Stub::Throw ? "fails an assertion, since it can't throw" : "fails an assertion";
}

void stubOut(const Function &function, StringRef whole, StringRef given, Stub stub,
             const File &file, RuleOutput &out) {
  const Syntax &syntax = file.syntax;
  const Tokens &tokens = file.tokens;
  Span gone{function.head, tokens[function.open].match};
  if (function.defined) {
    const auto body = llvm::find_if(syntax.scopes, [&](const Scope &scope) {
      return scope.kind == ScopeKind::Function && scope.name == function.name;
    });
    const TokenId brace = body == syntax.scopes.end() ? NoToken : body->head.end;
    gone = {stub == Stub::Remove ? function.head : brace, tokens[brace].match + 1};
  } else {
    while (!tokens.isEnd(gone.end) && !tokens.is(gone.end - 1, ';'))
      ++gone.end;
  }
  while (tokens.is(gone.begin + 1, ':') && tokens.isName(gone.begin)) // `public:`
    gone.begin += 2;
  const Range range = tokens.range(gone);
  if (gone.empty() || !gone.begin || syntax.branchAt(range.begin) != syntax.branchAt(range.end - 1))
    return out.report(Unstubbable, function.name, "'" + given + "' can't be stubbed here");

  StringRef effect = "is removed";
  if (stub == Stub::Remove)
    out.replace(range, {});
  else
    effect = writeBody(stub, function, whole, range, file, out);
  out.report(Stubbed, function.name, "'" + given + "' " + effect);
  if (out.isEditable(range.begin))
    out.stubbed.insert(given.str());
  // What is gone needs no translation, and gets no findings.
  for (TokenId id = 0; id < tokens.all.size(); ++id)
    if (range.contains(tokens[id].offset))
      out.claim(id);
}

void run(const File &file, RuleOutput &out) {
  if (file.options.stubs.empty())
    return;
  for (const Function &function : file.syntax.functions) {
    const std::string whole =
        functionPath(file.syntax, function) + file.tokens.text(function.name).str();
    const auto named = llvm::find_if(
        file.options.stubs, [&](const auto &entry) { return isNamed(whole, entry.first); });
    if (named != file.options.stubs.end() && (function.defined || named->second == Stub::Remove))
      stubOut(function, whole, named->first, named->second, file, out);
  }
}

} // namespace

const Rule Stubs{
    .findings = {&Stubbed, &Unstubbable, &StubUnused}, .runOnFile = run, .aim = Aim::Wish};

} // namespace hipshift::rules
