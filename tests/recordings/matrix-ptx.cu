// mma.sync in each shape, and the instructions that move its operands. Three warps run, so the last
// wave is half empty, and they take different numbers of rounds, so the first two part ways.
// also simulate: gfx90a 5.7
#include "notes.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#define A1 "{%4}"
#define A2 "{%4, %5}"
#define A4 "{%4, %5, %6, %7}"
#define B1 "{%8}"
#define B2 "{%8, %9}"
#define C2 "{%0, %1}"
#define C4 "{%0, %1, %2, %3}"
// `sum` and `word` are the constraints of the accumulator and of the operands.
#define MMA(shape, C, A, B, sum, word)                                                             \
  asm volatile("mma.sync.aligned." shape " " C ", " A ", " B ", " C ";"                            \
               : sum(c[0]), sum(c[1]), sum(c[2]), sum(c[3])                                        \
               : word(a[0]), word(a[1]), word(a[2]), word(a[3]), word(b[0]), word(b[1]))

__device__ float small(unsigned seed) { return int(pick(seed) % 9) - 4; }
__device__ float inexact(unsigned seed) { return pick(seed) % 20001 / 7919.f - 1.25f; }

template <class Pair> __device__ unsigned wordOf(Pair pair) {
  unsigned word;
  memcpy(&word, &pair, sizeof word);
  return word;
}

enum Input { Half, Bfloat16, Tf32, Integers, E4m3, E5m2 };

__device__ unsigned operand(Input input, bool isExact, unsigned seed) {
  const float x = isExact ? small(seed) : inexact(seed);
  const float y = isExact ? small(seed + 500) : inexact(seed + 500);
  const unsigned bits = pick(seed);
  switch (input) {
  case Half:
    return wordOf(__floats2half2_rn(x, y));
  case Bfloat16:
    return wordOf(__floats2bfloat162_rn(x, y));
  case Tf32:
    return __float_as_uint(x);
  case E4m3: // From 1 to 3.5 in steps of a half or a quarter, with either sign.
    return (bits & 0x86868686) | (bits & 0x08080808 ? 0x38383838 : 0x40404040);
  case E5m2:
    return (bits & 0x83838383) | 0x3c3c3c3c;
  default:
    return bits;
  }
}

// An inexact sum is not defined to the last bit, so two means of such sums are printed, to fewer
// digits than can differ.
__device__ float sums[16][2];

template <class Sum, class Multiply>
__device__ void run(const char *name, Input input, int slot, Multiply multiply) {
  for (int isExact = slot < 0; isExact < 2; ++isExact) {
    Sum c[4];
    for (int i = 0; i < 4; ++i)
      c[i] = Sum(small(i));
    const unsigned rounds = 1 + threadIdx.x / 32;
    for (unsigned round = 0; round < rounds; ++round) {
      unsigned a[4], b[2];
      for (int i = 0; i < 4; ++i)
        a[i] = operand(input, isExact, 10 * round + i + 10);
      for (int i = 0; i < 2; ++i)
        b[i] = operand(input, isExact, 10 * round + i + 15);
      multiply(c, a, b);
    }
    for (int i = 0; i < 4 && isExact; ++i)
      note("mma", name, c[i] + Sum(0), i);
    for (int i = 0; i < 4 && !isExact; ++i) {
      atomicAdd(&sums[slot][0], float(c[i]) * (pick(i + 90) % 3) / 384);
      atomicAdd(&sums[slot][1], fabsf(float(c[i])) / 384);
    }
  }
}

#define REAL(slot, input, shape, A, B)                                                             \
  run<float>(shape, input, slot,                                                                   \
             [](float *c, unsigned *a, unsigned *b) { MMA(shape, C4, A, B, "+f", "r"); })
#define WHOLE(shape, C, A, B)                                                                      \
  run<int>(shape, Integers, -1,                                                                    \
           [](int *c, unsigned *a, unsigned *b) { MMA(shape, C, A, B, "+r", "r"); })

__global__ void multiply() {
  REAL(0, Half, "m16n8k16.row.col.f32.f16.f16.f32", A4, B2);
  REAL(1, Half, "m16n8k8.row.col.f32.f16.f16.f32", A2, B1);
  REAL(2, Bfloat16, "m16n8k16.row.col.f32.bf16.bf16.f32", A4, B2);
  REAL(3, Bfloat16, "m16n8k8.row.col.f32.bf16.bf16.f32", A2, B1);
  REAL(4, Tf32, "m16n8k8.row.col.f32.tf32.tf32.f32", A4, B2);
  REAL(5, Tf32, "m16n8k4.row.col.f32.tf32.tf32.f32", A2, B1);
  REAL(-1, E4m3, "m16n8k32.row.col.f32.e4m3.e4m3.f32", A4, B2);
  REAL(-1, E5m2, "m16n8k32.row.col.f32.e5m2.e5m2.f32", A4, B2);
  WHOLE("m16n8k32.row.col.s32.s8.s8.s32", C4, A4, B2);
  WHOLE("m16n8k16.row.col.s32.u8.s8.s32", C4, A2, B1);
  WHOLE("m8n8k16.row.col.s32.s8.u8.s32", C2, A1, B1);
  WHOLE("m16n8k64.row.col.s32.s4.u4.s32", C4, A4, B2);
  WHOLE("m8n8k32.row.col.s32.u4.s4.s32", C2, A1, B1);
}

__global__ void otherSums() {
  unsigned a[4], b[2];
  for (int i = 0; i < 4; ++i)
    b[i % 2] = operand(Half, true, i + 7), a[i] = operand(Half, true, i);
  {
    unsigned c[4] = {a[3], a[2], 0, 0};
    MMA("m16n8k16.row.col.f16.f16.f16.f16", C2, A4, B2, "+r", "r");
    MMA("m16n8k8.row.col.f16.f16.f16.f16", C2, A2, B1, "+r", "r");
    // A product may be -0 or 0.
    for (int i = 0; i < 4; ++i)
      note("mma", "f16 sums", __half2float(__ushort_as_half(c[i / 2] >> i % 2 * 16)) + 0.f, i);
  }
  {
    int c[4] = {0x7fffff00, -0x7fffff00, 0x7fffff00, -0x7fffff00};
    MMA("m16n8k32.row.col.satfinite.s32.s8.s8.s32", C4, A4, B2, "+r", "r");
    for (int i = 0; i < 4; ++i)
      note("mma", "satfinite", c[i], i);
  }
}

__global__ void doubles() {
  double a[4], b[2], c[4];
  for (int i = 0; i < 4; ++i)
    a[i] = small(i) / 8, b[i % 2] = small(i + 4) + 1 / 1024., c[i] = small(i + 8);
  MMA("m8n8k4.row.col.f64.f64.f64.f64", C2, A1, B1, "+d", "d");
  MMA("m16n8k4.row.col.f64.f64.f64.f64", C4, A2, B1, "+d", "d");
  MMA("m16n8k8.row.col.f64.f64.f64.f64", C4, A4, B2, "+d", "d");
  for (int i = 0; i < 4; ++i)
    note("mma", "f64", c[i] + 0., i);
  a[0] /= 3;
  MMA("m8n8k4.row.col.f64.f64.f64.f64", C2, A1, B1, "+d", "d");
  atomicAdd(&sums[6][1], float(fabs(c[0])) / 96);
}

__global__ void move() {
  __shared__ __align__(16) unsigned rows[96][4];
  const unsigned at = __cvta_generic_to_shared(rows[threadIdx.x / 32 * 32 + threadIdx.x * 5 % 32]);
  unsigned r[4];
  for (int i = 0; i < 4; ++i)
    r[i] = pick(i);
  asm volatile("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1, %2, %3, %4};" ::"r"(at),
               "r"(r[0]), "r"(r[1]), "r"(r[2]), "r"(r[3])
               : "memory");
  __syncwarp();
  note("stmatrix", "x4", *reinterpret_cast<uint4 *>(rows[threadIdx.x]));
  __syncwarp();
  asm volatile("stmatrix.sync.aligned.m8n8.x2.trans.shared.b16 [%0], {%1, %2};" ::"r"(at),
               "r"(r[3]), "r"(r[1])
               : "memory");
  __syncwarp();
  note("stmatrix", "x2.trans", *reinterpret_cast<uint4 *>(rows[threadIdx.x]));
  asm volatile("ldmatrix.sync.aligned.x4.trans.m8n8.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
               : "r"(at)
               : "memory");
  note("ldmatrix", "x4.trans", r);
  asm volatile("ldmatrix.sync.aligned.m8n8.x1.b16 {%0}, [%1];"
               : "=r"(r[0])
               : "l"(rows[threadIdx.x ^ 3])
               : "memory");
  note("ldmatrix", "x1, generic address", r[0]);
  asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(r[0]) : "r"(r[1]));
  note("movmatrix", "", r[0]);
}

int main() {
  multiply<<<1, 96>>>();
  otherSums<<<1, 96>>>();
  doubles<<<1, 96>>>();
  move<<<1, 96>>>();
  printNotes();
  float host[16][2];
  cudaMemcpyFromSymbol(host, sums, sizeof host);
  for (int slot = 0; slot < 7; ++slot)
    printf("inexact %d: %.4f %.4f\n", slot, host[slot][0], host[slot][1]);
}
