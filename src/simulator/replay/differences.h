// Compares two contents of one buffer, element by element.
#pragma once

#include "simulator/replay/types.h"

namespace hipshift::simulator {

/// How a buffer's bytes are read.
struct Reading {
  std::vector<View> views; ///< There is one for each pointer into it, and at least one.
  /// For each byte, the site that last stored to it, or -1. It may be empty.
  std::vector<int> stores;

  /// A real number that was stored into memory of another type counts as what it is.
  Field fieldAt(size_t offset, std::string *path = nullptr) const;
};

struct Tolerance {
  /// The difference that two real numbers may have, as a share of the larger. If it is unset, each
  /// type has its own.
  std::optional<double> relative;
  double widening = 1;
};

/// Gives the fields that differ. All NaNs are equal, and so are all bytes of padding.
std::vector<Field> differences(StringRef a, StringRef b, const Reading &reading,
                               Tolerance tolerance);

/// How far apart a field's two values are. It is infinite if just one of them is finite.
long double distance(const Field &field, StringRef a, StringRef b);

/// Tells whether each of these differences is within a few tolerances of a typical element of `a`.
/// That is how a sum comes out whose terms nearly cancel.
bool areSlight(ArrayRef<Field> fields, StringRef a, StringRef b, const Reading &reading,
               Tolerance tolerance);

std::string valueText(const Field &field, StringRef bytes);

} // namespace hipshift::simulator
