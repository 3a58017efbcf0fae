#include "core/release.h"

namespace hipshift {
namespace {

std::optional<Release> parseRelease(StringRef text) {
  Release release;
  if (text.consumeInteger(10, release.major) || !text.consume_front(".") ||
      text.consumeInteger(10, release.minor))
    return std::nullopt;
  unsigned patch = 0;
  if (!text.empty() && (!text.consume_front(".") || text.getAsInteger(10, patch)))
    return std::nullopt;
  return release;
}

} // namespace

std::string Release::str() const { return std::to_string(major) + "." + std::to_string(minor); }

std::string ReleaseRange::str() const {
  if (from == to)
    return from.str();
  return from.str() + ".." + (to == OpenEnd ? "" : to.str());
}

std::optional<ReleaseRange> parseReleaseRange(StringRef text) {
  const auto [first, last] = text.split("..");
  const std::optional<Release> from = parseRelease(first);
  std::optional<Release> to = from;
  if (text.contains(".."))
    to = last.empty() ? OpenEnd : parseRelease(last);
  if (!from || !to || *to < *from)
    return std::nullopt;
  return ReleaseRange{*from, *to};
}

} // namespace hipshift
