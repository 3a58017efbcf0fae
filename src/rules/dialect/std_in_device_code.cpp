// nvcc lets device code call printf, malloc, free and clock by their names in namespace std. HIP
// declares its device versions too late for the C++ library to import them, so the global name is
// used, which has both.
#include "rules/dialect/dialect.h"

namespace hipshift::rules {
namespace {

void run(TokenId name, const File &file, RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  const TokenId space = name - 2;
  if (!file.isNvcc() || !tokens.is(name - 1, "::") || !tokens.is(space, "std"))
    return;
  const bool isRooted = tokens.is(space - 1, "::");
  if (isRooted && tokens.isName(space - 2) && !oneOf(tokens.text(space - 2), {"using", "return"}))
    return; // Another namespace std, such as cuda::std.
  // A macro or a using-declaration may serve either side.
  const bool mayRunOnDevice = !tokens.code.contains(name) ||
                              tokens.is(space - 1 - isRooted, "using") ||
                              file.semantics.isInDeviceCode(name);
  if (!mayRunOnDevice)
    return;
  out.replace(tokens.range(Span{space - isRooted, space + 1}), {});
  // The global name may have a row that asks for a header, as `clock` has.
  const auto isFunction = [](const Row &row) { return row.kind == RowKind::Function; };
  if (const Row *row = file.choose(file.table.name(tokens.text(name)), name, isFunction).row)
    out.need(*row->needs, tokens[name].offset);
}

} // namespace

const Rule StdInDeviceCode{.on = {"printf", "malloc", "free", "clock"}, .run = run};

} // namespace hipshift::rules
