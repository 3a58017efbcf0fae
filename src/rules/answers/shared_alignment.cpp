// CUDA starts dynamic shared memory at a multiple of 16 bytes. ROCm gives it only the alignment of
// its declared type, so a program that casts it to a wider type must say so.
#include "rules/answers/answers.h"

namespace hipshift::rules {
namespace {

/// Matches `(double *)storage`, `(T *)(storage + n)` and `reinterpret_cast<T *>(&storage[n])`.
bool isCastAt(const Tokens &tokens, TokenId use) {
  TokenId before = use - 1;
  while (tokens.isAny(before, "(&"))
    --before;
  return tokens.isAny(before, ")>") && tokens.isAny(before - 1, "*&");
}

void run(TokenId keyword, const File &file, RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  TokenId first = keyword, end = keyword;
  while (!startsStatement(tokens, first))
    --first;
  while (!tokens.isEnd(end) && !tokens.isAny(end, ";({"))
    ++end;
  // Brackets would be those of an attribute, which gives the alignment that the program wants.
  const TokenId name = end - 3;
  if (!tokens.holds({first, end}, "extern") || tokens.holds({first, end}, "(") ||
      !tokens.is(end, ';') || !tokens.is(name + 1, '['))
    return;
  const Declared *declared = file.semantics.values().variableAt(name);
  if (!declared || file.semantics.typeNamed(declared->type).kind != TypeKind::Arithmetic)
    return;
  // Bytes are there to be cast, perhaps by a function that they are passed to.
  bool isCast = oneOf(tokens.text(declared->type), {"char", "uint8_t", "int8_t"});
  for (TokenId id = end; !isCast && id < declared->scope.end; ++id)
    isCast = tokens.is(id, tokens.text(name)) && isCastAt(tokens, id);
  if (isCast)
    out.replace(keyword, {"__shared__ __attribute__((aligned(16)))"});
}

} // namespace

const Rule SharedAlignment{.on = {"__shared__"}, .run = run, .aim = Aim::SameAnswers};

} // namespace hipshift::rules
