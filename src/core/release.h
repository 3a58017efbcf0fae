// ROCm releases, and ranges of them.
#pragma once

#include "core/llvm.h"

#include <compare>

namespace hipshift {

struct Release {
  uint8_t major = 0;
  uint8_t minor = 0;

  auto operator<=>(const Release &) const = default;
  std::string str() const;
};

constexpr Release OldestRelease{5, 2};
constexpr Release OpenEnd{255, 255};

/// Both ends count.
struct ReleaseRange {
  Release from = OldestRelease;
  Release to = OpenEnd;

  bool operator==(const ReleaseRange &) const = default;
  bool covers(ReleaseRange other) const { return from <= other.from && other.to <= to; }
  bool overlaps(ReleaseRange other) const { return from <= other.to && other.from <= to; }
  std::string str() const;
};

/// Reads "6.2", "6.2.." or "5.7..6.2". A patch level, as in "6.2.2", is ignored.
std::optional<ReleaseRange> parseReleaseRange(StringRef text);

} // namespace hipshift
