// What compile.sh puts into an object in place of its GPU code.
#pragma once

#include "core/llvm.h"

#include <cstdio>
#include <cstring>

namespace hipshift::simulator {

struct Unit {
  StringRef whole;
  StringRef ir;
  StringRef gpuCode; ///< It is only there if the unit was built for a real GPU too.
  bool isRelocatable;

  /// Gives nothing for GPU code of another kind, such as a library's.
  static std::optional<Unit> at(const char *start) {
    // For example "hipshift-unit-1 48012 0 0", with spaces up to this length.
    constexpr size_t HeadingBytes = 64;
    constexpr StringRef Magic = "hipshift-unit-1 ";
    if (strncmp(start, Magic.data(), Magic.size()) != 0)
      return std::nullopt;
    StringRef heading = StringRef(start, HeadingBytes).drop_front(Magic.size());
    size_t numbers[3] = {};
    for (size_t &number : numbers)
      if ((heading = heading.ltrim()).consumeInteger(10, number))
        return std::nullopt;
    const StringRef whole(start, HeadingBytes + numbers[0] + numbers[1]);
    return Unit{whole, whole.substr(HeadingBytes, numbers[0]), whole.take_back(numbers[1]),
                numbers[2] != 0};
  }
};

} // namespace hipshift::simulator
