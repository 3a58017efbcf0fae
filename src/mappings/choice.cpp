#include "mappings/choice.h"

namespace hipshift {
namespace {

Choice choose(ArrayRef<Row> rows, uint8_t when, ReleaseRange target,
              llvm::function_ref<bool(const Row &)> fits) {
  const auto rank = [&](const Row &row) {
    return std::tuple(row.releases.overlaps(target), row.releases.to, -row.releases.from.major,
                      -row.releases.from.minor);
  };
  const Row *nearest = nullptr;
  for (const Row &row : rows) {
    if ((row.when & ~when) || (!(when & WhenCxx) && (*row.hip).contains("::")) || !fits(row))
      continue;
    if (!row.hasCounterpart()) {
      if (nearest)
        break;
      if (row.releases.overlaps(target))
        return {&row};
    } else if (row.releases.covers(target)) {
      return {&row};
    } else if (!nearest || rank(row) > rank(*nearest)) {
      nearest = &row;
    }
  }
  return {nearest, nearest != nullptr};
}

} // namespace

Choice chooseRow(ArrayRef<Row> rows, uint8_t when, ReleaseRange target,
                 llvm::function_ref<bool(const Row &)> fits) {
  if (!(when & WhenC) || !(when & WhenCxx))
    return choose(rows, when, target, fits);
  const Choice forC = choose(rows, when & ~WhenCxx, target, fits);
  return forC.row && forC.row->hasCounterpart() ? forC : choose(rows, when & ~WhenC, target, fits);
}

bool looksLikeCuda(StringRef name) {
  name = name.ltrim('_');
  return name.starts_with_insensitive("cu") || name.starts_with_insensitive("nv") ||
         name.starts_with_insensitive("npp");
}

std::string withHipPrefix(StringRef name) {
  static constexpr std::pair<StringRef, StringRef> Prefixes[] = {
      {"cuda", "hip"},     {"CUDA", "HIP"}, {"nvrtc", "hiprtc"},
      {"NVRTC", "HIPRTC"}, {"cu", "hip"},   {"CU", "HIP"}};
  for (const auto &[cuda, hip] : Prefixes)
    if (name.consume_front(cuda))
      return (hip + name).str();
  return "";
}

} // namespace hipshift
