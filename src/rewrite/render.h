// Applies changes to a text.
#pragma once

#include "core/change.h"

namespace hipshift {

/// Leads from a place in the output back to the source.
class OffsetMap {
public:
  /// From `output` on, the text is a copy of the source at `source`, or stands in for what is
  /// there.
  void mark(uint32_t output, uint32_t source, bool copied) {
    marks.push_back({output, source, copied});
  }
  uint32_t toSource(uint32_t output) const;

private:
  struct Mark {
    uint32_t output, source;
    bool copied;
  };
  std::vector<Mark> marks;
};

/// A part of the source, and the part of the output that took its place.
struct Replaced {
  Range source, output;
};

struct Rendered {
  std::string text;
  OffsetMap map;
  std::vector<Replaced> replaced; ///< In order; all between them is unchanged.
  /// Where a change was dropped, whole, because it overlapped an earlier one.
  std::vector<uint32_t> conflicts;
};

/// An edit inside another applies if the outer one keeps that part of the source, and is dropped
/// if it does not. An empty edit inserts before any other edit that starts at its place.
Rendered render(StringRef source, ArrayRef<Change> changes);

} // namespace hipshift
