// CUDA aligns its 32-byte vectors to 16 bytes, and HIP to 32.
#include "rules/rules.h"

namespace hipshift::rules {
namespace {

constexpr FindingKind Layout{
    .id = "vector-layout",
    .severity = Severity::Warning,
    .summary = "a 32-byte vector is aligned to 32 bytes in HIP and to 16 in CUDA, so offsets and "
               "sizes can differ",
    .advice = "This matters if the layout is stored, sent or counted by hand. Put such members "
              "first, and pad the struct to a multiple of 32 bytes."};

void run(TokenId id, const File &file, Changes &out) {
  const Tokens &tokens = file.tokens;
  const bool isMember = tokens.code.contains(id) && tokens.isName(id + 1) &&
                        tokens.isAny(id + 2, ";,[={") && !file.syntax.functionAt(id) &&
                        file.syntax.scopeOf(id).kind == ScopeKind::Class;
  if (isMember || oneOf(tokens.text(id - 2), {"alignof", "__alignof__", "__alignof"}))
    out.report(Layout, id, "'" + tokens.text(id) + "' is aligned to 32 bytes in HIP, not 16");
}

} // namespace

const Rule VectorLayout{.on = {"double4", "long4", "ulong4", "longlong4", "ulonglong4"},
                        .findings = {&Layout},
                        .run = run};

} // namespace hipshift::rules
