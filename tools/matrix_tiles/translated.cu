// The inner loops of two products of half matrices, from shared memory, as CUDA kernels have them.
#include <cuda_fp16.h>
#include <mma.h>

using namespace nvcuda;

constexpr int Stride = 72;

__device__ void stage(half *to, const half *from, int count) {
  for (int i = threadIdx.x; i < count; i += blockDim.x)
    to[i] = from[i];
  __syncthreads();
}

// A warp has a tile of 32 by 32, which is 4 operations for each step.
extern "C" __global__ void __launch_bounds__(128) by_wmma(const half *in, float *out, int depth) {
  __shared__ __align__(32) half lines[128][Stride];
  stage(lines[0], in, 128 * Stride);
  const int warp = threadIdx.x / 32;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums[4];
  for (auto &tile : sums)
    wmma::fill_fragment(tile, 0.f);
#pragma unroll 1
  for (int k = 0; k < depth; k += 16) {
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a[2];
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> b[2];
#pragma unroll
    for (int i = 0; i < 2; ++i) {
      wmma::load_matrix_sync(a[i], &lines[warp % 2 * 32 + 16 * i][k], Stride);
      wmma::load_matrix_sync(b[i], &lines[64 + warp / 2 * 32 + 16 * i][k], Stride);
    }
#pragma unroll
    for (int n = 0; n < 4; ++n)
      wmma::mma_sync(sums[n], a[n / 2], b[n % 2], sums[n]);
  }
#pragma unroll
  for (int n = 0; n < 4; ++n)
    wmma::store_matrix_sync(out + (4 * warp + n) * 256, sums[n], 16, wmma::mem_row_major);
}

__device__ void load(unsigned (&to)[4], const half *row) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
               : "r"(unsigned(__cvta_generic_to_shared(row))));
}

__device__ void multiply(float (&c)[4], const unsigned (&a)[4], const unsigned *b) {
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, "
               "{%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
               : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
               : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}

// A warp has a tile of 64 by 32, which is 16 operations for each step.
extern "C" __global__ void __launch_bounds__(128)
    by_mma_sync(const half *in, float *out, int depth) {
  __shared__ __align__(16) half lines[192][Stride];
  stage(lines[0], in, 192 * Stride);
  const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  float sums[16][4] = {};
#pragma unroll 1
  for (int k = 0; k < depth; k += 16) {
    unsigned a[4][4], b[2][4];
#pragma unroll
    for (int i = 0; i < 4; ++i)
      load(a[i], &lines[warp % 2 * 64 + 16 * i + lane % 16][k + lane / 16 * 8]);
#pragma unroll
    for (int i = 0; i < 2; ++i)
      load(b[i], &lines[128 + warp / 2 * 32 + 16 * i + lane / 16 * 8 + lane % 8][k + (lane & 8)]);
#pragma unroll
    for (int n = 0; n < 16; ++n)
      multiply(sums[n], a[n / 4], b[n / 2 % 2] + n % 2 * 2);
  }
#pragma unroll
  for (int i = 0; i < 64; ++i)
    out[64 * threadIdx.x + i] = sums[i / 4][i % 4];
}
