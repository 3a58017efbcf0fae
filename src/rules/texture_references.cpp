// The texture and surface references of CUDA 11 and earlier: `texture<float, 2> image;`. Their
// types become those of texture_references.h. No table row can do that, since programs also use
// these two words as names of their own.
#include "rules/common/qualified_names.h"
#include "rules/rules.h"

namespace hipshift::rules {
namespace {

constexpr StringRef Header = "\"hipshift/texture_references.h\"";

/// Whether `using namespace` opens a scope, such as `mine::`, in the file or in what it sees.
bool isOpened(StringRef scope, const File &file) {
  return llvm::any_of(file.visible.files(), [&](FileId id) {
    return llvm::any_of(file.index.files[id].facts.usedNamespaces,
                        [&](const std::string &used) { return scope.ends_with(used + "::"); });
  });
}

/// Whether the name is that of a variable or a class of the project's.
bool isOwnName(TokenId name, const File &file) {
  if (file.semantics.declarationOf(name))
    return true;
  const std::string here = scopePath(file.syntax, file.syntax.scopeOf(name));
  return llvm::any_of(file.visible.symbols(file.tokens.text(name)), [&](const Symbol *symbol) {
    return (symbol->traits & (TraitClass | TraitAlias)) != 0 &&
           (StringRef(here).starts_with(symbol->scope) || isOpened(symbol->scope, file));
  });
}

/// The `>` of `texture<float, 2>`, if the name starts CUDA's type; else NoToken.
TokenId endOfReferenceType(TokenId name, const File &file) {
  const Tokens &tokens = file.tokens;
  if (!tokens.is(name + 1, '<') || tokens.isMemberAccess(name - 1))
    return NoToken;
  const bool followsScope = tokens.is(name - 1, "::") && tokens.touchesNext(name - 2) &&
                            (tokens.isName(name - 2) || tokens.is(name - 2, '>'));
  const TokenId close = closingAngle(tokens, name + 1);
  return followsScope || !close || tokens.is(close + 1, '(') || isOwnName(name, file) ? NoToken
                                                                                      : close;
}

/// What stands before a type in its declaration, such as `static const`.
Span specifiersBefore(const Tokens &tokens, TokenId type) {
  TokenId first = type;
  while (tokens.isName(first - 1))
    --first;
  return {first, type};
}

/// Whether a declaration with this type can define a reference, which is a global variable.
bool canDefineReference(TokenId type, const Syntax &syntax) {
  const Tokens &tokens = syntax.tokens;
  const Span specifiers = specifiersBefore(tokens, type);
  if (tokens.holds(specifiers, "typedef") || tokens.holds(specifiers, "extern") ||
      tokens.is(specifiers.begin - 1, TokenKind::String) ||
      tokens.isAny(specifiers.begin - 1, "(,=<"))
    return false;
  return tokens.directiveOf(type) || syntax.scopeOf(type).kind <= ScopeKind::Namespace;
}

bool treeSharesReferences(const File &file) {
  return llvm::any_of(file.index.files, [](const IndexedFile &other) {
    return other.facts.dialect.sharesReferences;
  });
}

/// The names that `a, b(0, cudaFilterModeLinear), c##N` declares from `first` on, and the token
/// after the last declarator. There are no names if anything else follows, such as a function.
std::pair<SmallVector<Span>, TokenId> declaredNames(const Tokens &tokens, TokenId first) {
  SmallVector<Span> names;
  for (TokenId id = first; tokens.isName(id); ++id) {
    Span name{id, id + 1};
    while (tokens.is(name.end, "##"))
      name.end += 2;
    if (!tokens.isAny(name.end, "({=,;") && !tokens.isEnd(name.end))
      break;
    names.push_back(name);
    id = expressionEnd(tokens, name.end);
    if (tokens.is(name.end, '(') && id != tokens[name.end].match + 1)
      break;
    if (tokens.is(id, ';') || tokens.isEnd(id))
      return {names, id};
    if (!tokens.is(id, ','))
      break;
  }
  return {};
}

/// nvcc gives each unit its own copy of a reference, so headers define them, and two files use one
/// name. `texture<int> a;` thus becomes `static hipshift::texture<int> a;`, followed by
/// `HIPSHIFT_STATIC_REFERENCE(a);`. This gives the `static ` that the declaration lacks, if any.
StringRef makeFileLocal(Span type, const File &file, RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  if (!canDefineReference(type.begin, file.syntax))
    return "";
  const auto [names, end] = declaredNames(tokens, type.end);
  const bool isLocal = tokens.holds(specifiersBefore(tokens, type.begin), "static") ||
                       isInUnnamedNamespace(type.begin, file.syntax);
  // A macro that ends with no `;` may stand for a parameter.
  if (names.empty() || (!isLocal && (!tokens.is(end, ';') || treeSharesReferences(file))))
    return "";
  std::string text;
  for (const Span name : names)
    text += "; HIPSHIFT_STATIC_REFERENCE(" + tokens.text(tokens.range(name)).str() + ")";
  out.replace(Range{tokens[end - 1].end(), tokens[end - 1].end()}, {text}, Header);
  return isLocal ? "" : "static ";
}

/// The new name in `typedef texture<int> Name;` or `using Name = texture<int>;`; else NoToken.
TokenId aliasFor(Span type, const Tokens &tokens) {
  if (tokens.holds(specifiersBefore(tokens, type.begin), "typedef"))
    return tokens.is(type.end + 1, ';') ? type.end : NoToken;
  const bool isUsing = tokens.is(type.begin - 3, "using") && tokens.is(type.end, ';');
  return isUsing ? type.begin - 2 : NoToken;
}

void run(TokenId name, const File &file, RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  if (!file.isNvcc() && !(file.isCxx() && file.indexed.includesCuda))
    return;
  const TokenId close = endOfReferenceType(name, file);
  if (!close)
    return;
  // In `struct texture<int>` and `::texture<int>`, the type starts one token earlier.
  const bool hasPrefix = tokens.is(name - 1, "struct") || tokens.is(name - 1, "::");
  const Span type{hasPrefix ? name - 1 : name, close + 1};
  const StringRef storage = makeFileLocal(type, file, out);
  out.replace(tokens.range(Span{type.begin, name + 1}),
              {(storage + "hipshift::" + tokens.text(name)).str()}, Header);
  const TokenId alias = aliasFor(type, tokens);
  for (TokenId use = type.end + 1; alias && use < tokens.code.end; ++use)
    if (tokens.is(use, tokens.text(alias)) && !tokens.is(use - 1, "::") &&
        !makeFileLocal({use, use + 1}, file, out).empty())
      out.replace(use, {"static " + tokens.text(use).str()});
}

} // namespace

const Rule TextureReferences{.on = {"texture", "surface"}, .run = run};

} // namespace hipshift::rules
