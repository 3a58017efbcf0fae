// The GPU's operations that move values between the lanes of a wave.
#include "scheduler.h"

using namespace wavesim;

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
  if (control == 0x142) // row_bcast:15
    return row - 1;
  if (control == 0x143) // row_bcast:31
    return lane >= 32 ? 31 : -1;
  fail("this DPP control word is not modelled");
}

} // namespace

extern "C" {

void wave_meet(int site) { meet(site); }

u64 wave_ballot(u32 vote) {
  const Meeting &met = exchange(vote);
  u64 mask = 0;
  for (int lane = 0; lane < 64; ++lane)
    mask |= u64(met.offers[lane] != 0) << lane;
  return mask & met.active;
}

bool __ockl_wfany_i32(int vote) { return wave_ballot(vote != 0) != 0; }
bool __ockl_wfall_i32(int vote) { return wave_ballot(vote == 0) == 0; }
u32 __ockl_lane_u32() { return laneId(); }
u32 __ockl_activelane_u32() { return __builtin_popcountll(wave_ballot(1) & lanesBelow()); }

u32 amdgcn_wavefrontsize() { return waveSize(); }
void amdgcn_wave_barrier() {} // the meeting before the call is all there is to it
u32 amdgcn_mbcnt_lo(u32 mask, u32 base) { return base + __builtin_popcount(mask & lanesBelow()); }
u32 amdgcn_mbcnt_hi(u32 mask, u32 base) {
  return base + __builtin_popcount(mask & (lanesBelow() >> 32));
}

u32 amdgcn_readlane_i32(u32 value, u32 from) { return exchange(value).offers[from % waveSize()]; }

u32 amdgcn_readfirstlane_i32(u32 value) {
  const Meeting &met = exchange(value);
  return met.offers[__builtin_ctzll(met.active)];
}

u32 amdgcn_ds_bpermute(u32 address, u32 value) {
  const Meeting &met = exchange(value);
  const int from = int(address / 4 % waveSize());
  return met.has(from) ? met.offers[from] : 0;
}

u32 amdgcn_ds_swizzle(u32 value, u32 pattern) {
  const u32 lane = laneId();
  const u32 byMasks = (lane & 32) | ((((lane & pattern) | pattern >> 5) ^ pattern >> 10) & 31);
  const u32 from = pattern & 0x8000 ? dppSource(int(lane), int(pattern & 255)) : byMasks;
  return amdgcn_ds_bpermute(4 * from, value);
}

u32 amdgcn_update_dpp_i32(u32 old, u32 value, int control, int rows, int banks, int zeroFill) {
  const Meeting &met = exchange(value);
  const int lane = int(laneId()), from = dppSource(lane, control);
  if (!(rows >> lane / 16 & 1) || !(banks >> lane % 16 / 4 & 1))
    return old;
  if (met.has(from))
    return met.offers[from];
  return zeroFill & 1 ? 0 : old;
}

u32 amdgcn_mov_dpp_i32(u32 value, int control, int rows, int banks, int zeroFill) {
  return amdgcn_update_dpp_i32(value, value, control, rows, banks, zeroFill);
}
}
