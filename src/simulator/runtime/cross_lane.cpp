// The GPU's operations that move values between the lanes of a wave.
#include "simulator/runtime/running.h"

#include <algorithm>
#include <cstring>
#include <optional>

using namespace hipshift::simulator;

namespace {

u64 lanesBelow() { return (u64(1) << laneId()) - 1; }

// The lane that a DPP control word reads from, or -1.
int dppSource(int lane, int control) {
  const int row = lane & ~15, column = lane & 15, n = control & 15;
  if (control < 0x100) // quad_perm
    return (lane & ~3) | (control >> 2 * (lane & 3) & 3);
  if (control < 0x110) // row_shl
    return column + n < 16 ? lane + n : -1;
  if (control < 0x120) // row_shr
    return column >= n ? lane - n : -1;
  if (control < 0x130) // row_ror
    return row | ((column - n) & 15);
  if (control == 0x130) // wave_shl:1
    return lane + 1;
  if (control == 0x134) // wave_rol:1
    return (lane + 1) & 63;
  if (control == 0x138) // wave_shr:1
    return lane - 1;
  if (control == 0x13c) // wave_ror:1
    return (lane - 1) & 63;
  if (control == 0x140) // row_mirror
    return lane ^ 15;
  if (control == 0x141) // row_half_mirror
    return lane ^ 7;
  if (control == 0x142) // row_bcast:15
    return row - 1;
  if (control == 0x143) // row_bcast:31
    return lane >= 32 ? 31 : -1;
  if (control >= 0x150 && control < 0x160) // row_share
    return row | n;
  if (control >= 0x160 && control < 0x170) // row_xmask
    return lane ^ n;
  stopAtMeeting("not-simulated", "reaches the DPP control word " + std::to_string(control) +
                                     ", which is not simulated");
}

// Each lane of a row of 16 has four bits of `selectors`, which name a lane of the row `row`.
u32 readInRow(u32 old, u32 value, u32 row, u64 selectors, bool zeroFill) {
  const Meeting &met = exchange(value);
  const int from = int(row | (selectors >> 4 * (laneId() & 15) & 15));
  if (met.has(from))
    return met.offers[from];
  return zeroFill ? 0 : old;
}

// Combines the values of the active lanes, in the order of the lanes.
template <class T, class Combine> T reduceWave(T value, Combine combine) {
  u64 bits = 0;
  memcpy(&bits, &value, sizeof value);
  const Meeting &met = exchange(bits);
  std::optional<T> total;
  for (int lane = 0; lane < 64; ++lane)
    if (met.has(lane)) {
      memcpy(&value, &met.offers[lane], sizeof value);
      total = total ? combine(*total, value) : value;
    }
  return *total;
}

} // namespace

extern "C" {

u64 wave_ballot(u32 vote) { return exchange(vote).votes; }

bool __ockl_wfany_i32(int vote) { return wave_ballot(vote != 0) != 0; }
bool __ockl_wfall_i32(int vote) { return wave_ballot(vote == 0) == 0; }
u32 __ockl_activelane_u32() { return __builtin_popcountll(wave_ballot(1) & lanesBelow()); }

#define REDUCTION(name, T, result)                                                                 \
  T __ockl_wfred_##name(T value) {                                                                 \
    return reduceWave(value, [](T a, T b) -> T { return result; });                                \
  }
#define NUMBER_REDUCTIONS(type, T)                                                                 \
  REDUCTION(add_##type, T, a + b)                                                                  \
  REDUCTION(min_##type, T, std::min(a, b))                                                         \
  REDUCTION(max_##type, T, std::max(a, b))
#define INTEGER_REDUCTIONS(type, T)                                                                \
  NUMBER_REDUCTIONS(type, T)                                                                       \
  REDUCTION(and_##type, T, (a & b))                                                                \
  REDUCTION(or_##type, T, a | b)                                                                   \
  REDUCTION(xor_##type, T, a ^ b)
INTEGER_REDUCTIONS(i32, int32_t)
INTEGER_REDUCTIONS(u32, u32)
INTEGER_REDUCTIONS(i64, int64_t)
INTEGER_REDUCTIONS(u64, u64)
NUMBER_REDUCTIONS(f32, float)
NUMBER_REDUCTIONS(f64, double)

u32 wave_readlane(u32 value, u32 from) { return exchange(value).offers[from % waveSize()]; }

u32 wave_readfirstlane(u32 value) {
  const Meeting &met = exchange(value);
  return met.offers[__builtin_ctzll(met.active)];
}

// Each lane sends its value. Where several send to one lane, the highest wins.
u32 amdgcn_ds_permute(u32 address, u32 value) {
  const Meeting &met = exchange(u64(address / 4 % waveSize()) << 32 | value);
  for (int from = 63; from >= 0; --from)
    if (met.has(from) && met.offers[from] >> 32 == laneId())
      return u32(met.offers[from]);
  return 0;
}

u32 wave_permlane16(u32 old, u32 value, u32 low, u32 high, int, int zeroFill) {
  return readInRow(old, value, laneId() & ~15, u64(high) << 32 | low, zeroFill);
}
u32 wave_permlanex16(u32 old, u32 value, u32 low, u32 high, int, int zeroFill) {
  return readInRow(old, value, (laneId() & ~15) ^ 16, u64(high) << 32 | low, zeroFill);
}

u32 amdgcn_ds_swizzle(u32 value, u32 pattern) {
  const u32 lane = laneId();
  const u32 byMasks = (lane & 32) | ((((lane & pattern) | pattern >> 5) ^ pattern >> 10) & 31);
  const int from = pattern & 0x8000 ? dppSource(int(lane), int(pattern & 255)) : int(byMasks);
  const Meeting &met = exchange(value);
  return met.has(from) ? met.offers[from] : 0;
}

u32 wave_update_dpp(u32 old, u32 value, int control, int rows, int banks, int zeroFill) {
  const Meeting &met = exchange(value);
  const int lane = int(laneId()), from = dppSource(lane, control);
  if (!(rows >> lane / 16 & 1) || !(banks >> lane % 16 / 4 & 1))
    return old;
  if (met.has(from))
    return met.offers[from];
  return zeroFill ? 0 : old;
}

u32 wave_mov_dpp(u32 value, int control, int rows, int banks, int zeroFill) {
  return wave_update_dpp(value, value, control, rows, banks, zeroFill);
}
}
