#include "index/warp_widths.h"

#include "syntax/declarations.h"
#include "syntax/expressions.h"

namespace hipshift {
namespace {

/// The loop that counts a shuffle's steps is sought no further back than this many tokens.
constexpr uint32_t LongestLoop = 256;

bool isHardwareWidth(StringRef word) {
  return oneOf(word, {"warpSize", "__AMDGCN_WAVEFRONT_SIZE", "__AMDGCN_WAVEFRONT_SIZE__",
                      "__builtin_amdgcn_wavefrontsize"});
}

/// The one operand of a value such as `64u`, `(warpSize)` or `((int)64)`; or NoToken.
TokenId onlyOperand(const Tokens &tokens, Span value) {
  TokenId operand = NoToken;
  for (TokenId id = value.begin; id < value.end; ++id) {
    if (tokens.isAny(id, "(){}") || isBuiltinType(tokens.text(id)))
      continue;
    if (std::exchange(operand, id))
      return NoToken;
  }
  return operand;
}

/// The position of a shuffle's lane argument, after which only its width comes; 0 for other names.
size_t laneArgumentOf(StringRef function) {
  if (!function.ltrim('_').starts_with("shfl"))
    return 0;
  return function.ends_with("_sync") ? 2 : 1;
}

} // namespace

std::vector<RocmWidth> rocmWidthsIn(const Syntax &syntax, const Regions &regions) {
  const Tokens &tokens = syntax.tokens;
  std::vector<RocmWidth> widths;
  const auto consider = [&](TokenId name, Span value) {
    const Region region = regions.at(tokens[name].offset);
    if (region != Region::Rocm && region != Region::MaybeRocm)
      return;
    const StringRef operand = tokens.text(onlyOperand(tokens, value));
    if (isHardwareWidth(operand) || oneOf(operand.rtrim("uUlL"), {"64", "0x40"}))
      widths.push_back({tokens.text(name).str(), isHardwareWidth(operand), region == Region::Rocm});
  };

  for (const Directive &directive : tokens.directives)
    if (const std::optional<Macro> macro = macroAround(tokens, directive.keyword()))
      consider(macro->name, macro->body);
  for (const auto [number, branch] : llvm::enumerate(syntax.branches)) {
    const auto isRocm = [&](uint32_t at) {
      return regions.of(at) == Region::Rocm || regions.of(at) == Region::MaybeRocm;
    };
    if (!isRocm(number) || isRocm(branch.parent))
      continue;
    const Span code{tokens.codeFrom(branch.range.begin), tokens.codeFrom(branch.range.end)};
    for (TokenId id = code.begin; id < code.end; ++id) {
      if (!tokens.isName(id) || !tokens.isAny(id + 1, "={") ||
          syntax.enclosing(syntax.scopeOf(id), ScopeKind::Function))
        continue;
      if (const auto declared = declarationAt(syntax, id);
          declared && declared->form == Form::Variable)
        consider(id, {tokens.is(id + 1, '=') ? id + 2 : id + 1, expressionEnd(tokens, id + 1)});
    }
  }
  return widths;
}

Span shortValueOf(const Tokens &tokens, TokenId name) {
  const bool isMacro = tokens.is(name - 2, '#') && tokens.is(name - 1, "define");
  if (!isMacro && !tokens.is(name + 1, '='))
    return {};
  TokenId first = isMacro ? name + 1 : name + 2;
  if (tokens.is(first, '('))
    ++first;
  TokenId end = first + 1;
  if (tokens.is(end, '>') && tokens.is(end + 1, '>') && tokens.is(end + 2, TokenKind::Number))
    end += 3;
  else if (tokens.isAny(end, "/-") && tokens.is(end + 1, TokenKind::Number))
    end += 2;
  const bool isWhole = tokens.isAny(end, ";,)>") || tokens.isEnd(end);
  return tokens.isName(first) && isWhole ? Span{first, end} : Span{};
}

SmallVector<TokenId> LaneCounts::usedWith(TokenId operation) {
  SmallVector<TokenId> names;
  const Span body = bodyAround(operation);
  if (!body.empty() && searchedBodies.insert(body.begin).second)
    addThreadDivisors(body, names);

  for (const int side : {-1, 1})
    if (oneOf(tokens.text(operation + side), {"==", "!="}) && tokens.is(operation, "warpSize"))
      addNames({operation + (2 * side), operation + (2 * side) + 1}, names);

  const size_t lane = laneArgumentOf(tokens.text(operation));
  const auto arguments = lane ? callArguments(tokens, operation) : std::nullopt;
  if (arguments && arguments->size() > lane) {
    const Span lanes{(*arguments)[lane].begin, arguments->back().end};
    addNames(lanes, names);
    const TokenId from = operation - std::min(operation - body.begin, LongestLoop);
    for (TokenId id = lanes.begin; id < lanes.end; ++id)
      if (tokens.isName(id))
        addLoopBounds(id, {from, operation}, names);
  }
  return names;
}

void LaneCounts::addNames(Span expression, SmallVector<TokenId> &names) const {
  for (TokenId id = expression.begin; id < expression.end; ++id)
    if (tokens.isName(id) && !isBuiltinType(tokens.text(id)))
      names.push_back(id);
}

/// Adds the names in the head of the nearest `for (…)` that has the counter.
void LaneCounts::addLoopBounds(TokenId counter, Span body, SmallVector<TokenId> &names) const {
  for (TokenId id = body.end; id-- > body.begin;)
    if (tokens.is(id, "for") && tokens.holds(inside(tokens, id + 1), tokens.text(counter)))
      return addNames(inside(tokens, id + 1), names);
}

/// Adds `W` for `threadIdx.x % W`, `threadIdx.x / W` and `threadIdx.x & (W - 1)`. A variable that
/// was set to the index, as in `int tid = threadIdx.x;`, may stand in its place.
void LaneCounts::addThreadDivisors(Span body, SmallVector<TokenId> &names) const {
  SmallVector<StringRef> indices;
  for (TokenId id = body.begin; id < body.end; ++id) {
    const bool isIndex = tokens.is(id, "threadIdx");
    if (isIndex && tokens.is(id - 1, '=') && !tokens.isAny(id + 3, "%/&") &&
        !llvm::is_contained(indices, tokens.text(id - 2)))
      indices.push_back(tokens.text(id - 2));
    const TokenId operation = isIndex ? id + 3 : id + 1;
    if (!tokens.isAny(operation, "%/&") ||
        !(isIndex || llvm::is_contained(indices, tokens.text(id))))
      continue;
    TokenId divisor = tokens.is(operation + 1, '(') ? operation + 2 : operation + 1;
    while (tokens.is(divisor + 1, "::"))
      divisor += 2;
    addNames({divisor, divisor + 1}, names);
  }
}

Span LaneCounts::bodyAround(TokenId id) const {
  if (const std::optional<Macro> macro = macroAround(tokens, id))
    return macro->body;
  const Scope *function = syntax.enclosing(syntax.scopeOf(id), ScopeKind::Function);
  return function && tokens.code.contains(id) ? inside(tokens, function->head.end) : Span{id, id};
}

} // namespace hipshift
