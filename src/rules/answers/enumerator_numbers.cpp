// HIP gives many enumerators other numbers than CUDA does, so `(cudaDeviceAttr)10` asks for
// something else. The row of such an enum has a note that says so.
#include "rules/answers/answers.h"

namespace hipshift::rules {
namespace {

constexpr FindingKind EnumeratorNumber{
    .id = "enumerator-number",
    .severity = Severity::Warning,
    .summary = "a number is cast to an enum whose enumerators have other numbers in HIP",
    .advice = "Write the enumerator's name where the number comes from, so that it is translated.",
    .why = "The cast compiles, and picks another enumerator, or none.",
    .before = "cudaDeviceGetAttribute(&lanes, (cudaDeviceAttr)10, 0);",
    .after = "cudaDeviceGetAttribute(&lanes, cudaDevAttrWarpSize, 0);"};

struct Renumbering {
  int64_t first;    ///< Lower numbers mean the same.
  StringRef prefix; ///< What the enumerators' names start with.
};

/// Reads `From 1 on, HIP has other numbers for cudaDevAttr*.`
std::optional<Renumbering> renumberingOf(const Row &row) {
  StringRef note = *row.note;
  Renumbering found{};
  if (!note.consume_front("From ") || note.consumeInteger(10, found.first) ||
      !note.consume_front(" on, HIP has other numbers for "))
    return std::nullopt;
  found.prefix = note.split('*').first;
  return found;
}

/// A file that names the enumerators may well keep them in integers, and cast them back.
bool namesEnumerator(const Renumbering &enumeration, StringRef type, const File &file) {
  const Tokens &tokens = file.tokens;
  for (TokenId id = 0; id < tokens.all.size(); ++id) {
    const StringRef word = tokens.text(id);
    if (word != type && word.starts_with(enumeration.prefix) && !file.table.name(word).empty() &&
        file.table.name(word).front().kind == RowKind::Constant)
      return true;
  }
  return false;
}

void run(const File &file, RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  for (TokenId id = 0; file.indexed.facts.hasCudaNames && id < tokens.all.size(); ++id) {
    const StringRef type = tokens.text(id);
    const bool mayBeCast = tokens.isName(id) && tokens.isAny(id + 1, "()>");
    const ArrayRef<Row> rows = mayBeCast ? file.table.name(type) : ArrayRef<Row>();
    const std::optional<Renumbering> enumeration =
        rows.empty() ? std::nullopt : renumberingOf(rows.back());
    const std::optional<Cast> cast =
        enumeration ? castTo(tokens, {id - tokens.is(id - 1, "enum"), id + 1}) : std::nullopt;
    if (!cast)
      continue;
    const std::optional<int64_t> number = file.semantics.values().integer(cast->value);
    if (number ? *number >= enumeration->first : !namesEnumerator(*enumeration, type, file))
      out.report(EnumeratorNumber, id,
                 number ? "HIP's counterpart of '" + type + "' may have another meaning for " +
                              Twine(*number)
                        : "if this is one of CUDA's numbers for '" + type +
                              "', it has another meaning in HIP");
  }
}

} // namespace

const Rule EnumeratorNumbers{
    .findings = {&EnumeratorNumber}, .runOnFile = run, .aim = Aim::SameAnswers};

} // namespace hipshift::rules
