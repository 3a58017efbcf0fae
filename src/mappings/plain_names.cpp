#include "mappings/plain_names.h"

#include "mappings/choice.h"
#include "mappings/profile_tables.h"

namespace hipshift {
namespace {

/// Matches `hipFree`, `roctxMarkA` and `__hip_bfloat16`, but not `hipshift_free` or `void`.
bool isRocms(StringRef name) {
  name = name.ltrim('_');
  const auto startsIt = [&](StringRef prefix) { return name.starts_with_insensitive(prefix); };
  return isIdentifier(name.rtrim('*')) && !startsIt("hipshift") &&
         llvm::any_of(ArrayRef<StringRef>{"hip", "ihip", "roc", "miopen", "make_hip"}, startsIt);
}

bool isPlain(const Row &row) { return row.kind <= RowKind::Alias && isRocms(*row.hip); }

/// Code for ROCm follows the releases, so of two names it has the newer.
ReleaseRange newestOf(ReleaseRange target) { return {target.to, target.to}; }

} // namespace

const Row *plainRow(StringRef name, const Table &table, ReleaseRange target) {
  constexpr uint8_t Anywhere = WhenCxx | WhenNvcc;
  for (const Table *each : {&table, &plainTable()})
    if (const Row *row = chooseRow(each->name(name), Anywhere, newestOf(target), isPlain).row)
      return row;
  return nullptr;
}

std::string plainName(StringRef name, const Table &table, ReleaseRange target) {
  const ArrayRef<Row> rows = table.name(name);
  if (rows.empty() && plainTable().name(name).empty())
    return "";
  // A call keeps its arguments, so it goes to the function of its own name where ROCm has one.
  std::string prefixed = withHipPrefix(name);
  const auto callsPrefixed = [&](const Row &row) {
    return row.kind == RowKind::Call && (*row.hip).split('(').first == prefixed;
  };
  if (llvm::any_of(rows, callsPrefixed) && !isPlain(rows.front()))
    return prefixed;
  if (const Row *row = plainRow(name, table, target))
    return row->replacement(name) == name ? "" : row->replacement(name);
  // These libraries keep CUDA's spelling after their prefix. The driver's and cuDNN's names don't.
  const bool followsPrefix =
      !rows.empty() && !rows.front().isWildcard() && !name.contains("_VERSION") &&
      !name.starts_with("CUDART_") && rows.front().kind != RowKind::Alias &&
      oneOf(*rows.front().library, {"runtime", "blas", "blaslt", "fft", "solver", "sparse"}) &&
      (!rows.front().hasCounterpart() || (*rows.front().hip).contains_insensitive("hip"));
  return followsPrefix ? prefixed : "";
}

std::string plainHeader(StringRef path, const Table &table) {
  for (const Table *each : {&plainTable(), &table})
    for (const Row &row : each->header(path))
      if (const std::string hip = row.replacement(path); hip.starts_with('<')) {
        const StringRef first = StringRef(hip).drop_front().split('>').first;
        return first == path || !first.contains('/') ? "" : first.str();
      }
  return "";
}

} // namespace hipshift
