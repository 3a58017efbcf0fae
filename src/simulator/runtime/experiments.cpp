// What a kernel that was compiled to be watched tells the runtime, and asks of it.
#include "simulator/runtime/running.h"

#include <algorithm>
#include <cmath>

namespace hipshift::simulator {
namespace {

/// A small integer, or a number with few digits such as 0.75, has most likely not been rounded.
bool looksExact(double value, int precision) {
  int exponent = 0;
  const double leading = std::ldexp(std::frexp(value, &exponent), precision / 3);
  return leading == std::trunc(leading) || (value == std::trunc(value) && exponent < precision - 3);
}

/// A number from -1 to 1 that only depends on the two arguments.
double scatter(u64 seed, u64 count) {
  u64 bits = seed * 0x9e3779b97f4a7c15 + count;
  for (int round = 0; round < 3; ++round)
    bits = (bits ^ bits >> 31) * 0xd6e8feb86659fd93;
  return double(int64_t(bits)) * 0x1p-63;
}

} // namespace

extern "C" {

void wave_note_store(const char *address, u64 size, int site) {
  for (StoreLog &log : Block::running().grid->launch.experiment->stores)
    if (const size_t offset = uintptr_t(address) - uintptr_t(log.start); offset < log.sites.size())
      std::fill_n(&log.sites[offset], std::min(size, log.sites.size() - offset), site);
}

/// Changes a number with `precision` bits by a few units in its last place.
double wave_add_noise(double value, int precision, double leastMagnitude) {
  Experiment &experiment = *Block::running().grid->launch.experiment;
  if (++experiment.operands > experiment.noisyOperands || !std::isfinite(value) ||
      looksExact(value, precision))
    return value;
  const double magnitude = std::max(std::abs(value), leastMagnitude);
  return value +
         std::ldexp(magnitude * scatter(experiment.noiseSeed, experiment.operands), 3 - precision);
}
}

} // namespace hipshift::simulator
