#include "rewrite/line_diff.h"

#include <llvm/ADT/StringExtras.h>

namespace hipshift {
namespace {

/// The search takes the square of this in memory. Past it, the texts count as wholly different.
constexpr int MostEdits = 4000;

} // namespace

std::vector<StringRef> linesOf(StringRef text) {
  std::vector<StringRef> lines;
  for (; !text.empty(); text = text.substr(lines.back().size()))
    lines.push_back(text.take_front(std::min(text.find('\n'), text.size() - 1) + 1));
  return lines;
}

/// This is Myers's algorithm: after `d`
/// edits, `reach[d][i]` is how far into `a` one gets with `i` of them deletions.
std::vector<int> matchLines(ArrayRef<StringRef> a, ArrayRef<StringRef> b) {
  std::vector<int> matches(a.size(), Unmatched);
  const int n = a.size(), m = b.size();
  std::vector<std::vector<int>> reach;
  const auto deletes = [&](int d, int i) {
    return i == d || (i > 0 && reach[d - 1][i - 1] >= reach[d - 1][i]);
  };
  const auto start = [&](int d, int i) {
    return d == 0 ? 0 : deletes(d, i) ? reach[d - 1][i - 1] + 1 : reach[d - 1][i];
  };
  for (int d = 0; d <= MostEdits; ++d) {
    reach.emplace_back();
    for (int i = 0; i <= d; ++i) {
      int x = start(d, i), y = x + d - 2 * i;
      while (x < n && y < m && a[x] == b[y])
        ++x, ++y;
      reach[d].push_back(x);
      if (x < n || y < m)
        continue;
      for (; d >= 0; --d) {
        for (x = start(d, i); x < reach[d][i]; ++x)
          matches[x] = x + d - 2 * i;
        i -= d > 0 && deletes(d, i);
      }
      return matches;
    }
  }
  return matches;
}

std::vector<Change> changesBetween(StringRef before, StringRef after) {
  const std::vector<StringRef> old = linesOf(before), fresh = linesOf(after);
  std::vector<int> matches = matchLines(old, fresh);
  matches.push_back(static_cast<int>(fresh.size()));
  const auto offsetOf = [&](size_t line) {
    return static_cast<uint32_t>(line < old.size() ? old[line].begin() - before.begin()
                                                   : before.size());
  };
  std::vector<Change> changes;
  size_t firstOld = 0, firstFresh = 0;
  for (const auto [line, match] : llvm::enumerate(matches)) {
    if (match == Unmatched)
      continue;
    const ArrayRef<StringRef> added = ArrayRef(fresh).slice(firstFresh, match - firstFresh);
    if (line > firstOld || !added.empty())
      changes.push_back({Edit{{offsetOf(firstOld), offsetOf(line)}, {llvm::join(added, "")}}});
    firstOld = line + 1;
    firstFresh = match + 1;
  }
  return changes;
}

} // namespace hipshift
