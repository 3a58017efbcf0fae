// The simulated GPU's memory. It is the host's, and the simulator knows which bytes are allocated.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace hipshift::simulator::memory {

/// For each granule of the address space, the table `room` has the number of allocated bytes that
/// lie in a row from its start, up to 65535. Compiled code looks there before each access, and
/// asks `find` only if that does not settle it.
constexpr size_t GranuleBytes = 256, Granules = (size_t{1} << 47) / GranuleBytes;
const uint16_t *room();
/// Both take the start of a granule.
void allow(const char *start, size_t size);
void forbid(const char *start, size_t size);

/// Gives the first granule that leaves a whole one unused after `end`.
constexpr size_t afterGap(size_t end) {
  return (end + 2 * GranuleBytes - 1) / GranuleBytes * GranuleBytes;
}

/// Maps zeroed address space, which takes memory only where it is used. Failure ends the program.
char *reserve(size_t size, int moreFlags = 0);

struct Allocation {
  char *start;
  size_t size;
  int kind;         ///< It is the caller's to choose.
  std::string name; ///< Of a variable.

  bool holds(const void *address, size_t bytes) const {
    const size_t offset = uintptr_t(address) - uintptr_t(start);
    return offset <= size && bytes <= size - offset;
  }
};

/// Gives zeroed memory with wide unused gaps on both sides, or null.
char *allocate(size_t size, int kind);
/// Lets kernels use memory that `allocate` did not give.
void adopt(Allocation allocation);
/// It is false if no allocation starts there.
bool release(const void *start);

/// Gives the allocation that holds the address, or else the nearest.
std::optional<Allocation> find(const void *address);
/// Tells whether an access here can do the simulator no harm, allocated or not.
bool isInArena(const void *address, size_t size);
void forEach(const std::function<void(const Allocation &)> &use);

} // namespace hipshift::simulator::memory
