// PTX's scalar video instructions with selectors, its comparisons of halves, and cvt.pack.
#include "notes.h"

#define WITH(name, text)                                                                           \
  asm(text : "=r"(d) : "r"(a), "r"(b), "r"(c));                                                    \
  note(name, "", d, round)

// Half of the words have edge values in their parts, and some halves are NaN.
__device__ unsigned word(unsigned seed) {
  const unsigned edges[] = {0, 1, 0x7f, 0x80, 0xff, 0x7fff, 0x8000, 0xffff, 0x3c00, 0x7e00, 0x7f80};
  const unsigned long long bits = pick(seed);
  return bits & 1 ? bits >> 8 : edges[(bits >> 8) % 11] << 16 | edges[(bits >> 32) % 11];
}

__global__ void work() {
  for (unsigned round = 0; round < 16; ++round) {
    const unsigned a = word(3 * round), b = word(3 * round + 1), c = word(3 * round + 2);
    unsigned d;
    WITH("vadd", "vadd.s32.u32.s32 %0, %1.b1, %2.h1;");
    WITH("vadd.sat", "vadd.u32.s32.s32.sat %0, %1, %2;");
    WITH("vsub.sat", "vsub.s32.u32.s32.sat %0, %1, %2.b3;");
    WITH("vsub.add", "vsub.s32.s32.s32.add %0, %1.h0, %2.h1, %3;");
    WITH("vabsdiff.add", "vabsdiff.u32.u32.u32.add %0, %1.b0, %2.b2, %3;");
    WITH("vabsdiff", "vabsdiff.s32.s32.s32 %0, %1, %2;");
    WITH("vmin.max", "vmin.s32.s32.s32.max %0, %1, %2, %3;");
    WITH("vmax.min", "vmax.u32.u32.u32.min %0, %1, %2.h1, %3;");
    WITH("vmax.max", "vmax.s32.s32.s32.max %0, %1.h1, %2, %3;");
    WITH("vadd.sat to a byte", "vadd.u32.u32.u32.sat %0.b2, %1.b1, %2.b0, %3;");
    WITH("vshl.clamp", "vshl.u32.u32.u32.clamp %0, %1.h0, %2.b0;");
    WITH("vshr.wrap", "vshr.s32.s32.u32.wrap %0, %1, %2;");
    WITH("vshr.clamp.add", "vshr.u32.u32.u32.clamp.add %0, %1, %2.b1, %3;");
    WITH("vmad", "vmad.s32.s32.u32 %0, %1.h1, %2.b2, %3;");
    WITH("vmad.po", "vmad.u32.u32.u32.po %0, %1.b3, %2, %3;");
    WITH("vset", "vset.s32.u32.lt %0, %1, %2.h0;");
    WITH("vset.add", "vset.u32.u32.ge.add %0, %1.b0, %2.b1, %3;");
    WITH("set.gtu.u32.f16x2", "set.gtu.u32.f16x2 %0, %1, %2;");
    WITH("set.le.f16x2.f16x2", "set.le.f16x2.f16x2 %0, %1, %2;");
    WITH("set.ne.bf16x2.bf16x2", "set.ne.bf16x2.bf16x2 %0, %1, %2;");
    WITH("set.eq.s32.bf16x2", "set.eq.s32.bf16x2 %0, %1, %2;");
    WITH("setp.lt.f16x2", "{.reg .pred p, q; .reg .u32 t; setp.lt.f16x2 p|q, %1, %2;"
                          "selp.u32 t, 1, 2, p; selp.u32 %0, t, 7, q;}");
    WITH("set.ge.f16.f32", "{.reg .b16 h; set.ge.f16.f32 h, %1, %2; cvt.u32.u16 %0, h;}");
    WITH("cvt.pack s16", "cvt.pack.sat.s16.s32 %0, %1, %2;");
    WITH("cvt.pack u16", "cvt.pack.sat.u16.s32 %0, %1, %2;");
    WITH("cvt.pack s8", "cvt.pack.sat.s8.s32.b32 %0, %1, %2, %3;");
    WITH("cvt.pack u4", "cvt.pack.sat.u4.s32.b32 %0, %1, %2, %3;");
    WITH("cvt.pack s2", "cvt.pack.sat.s2.s32.b32 %0, %1, %2, %3;");
  }
}

int main() {
  work<<<1, 128>>>();
  printNotes();
}
