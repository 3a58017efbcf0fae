// The warp matrix functions that run on matrix cores, with whole waves, with warps that part ways,
// and with a wave that is half empty. No line counts on the order of a fragment's elements.
// also simulate: gfx90a 5.7
// also simulate: gfx1201 7.2
#include "notes.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>

using namespace nvcuda;

// An inexact sum is not defined to the last bit, so a mean is printed to fewer digits.
__device__ float mean;

template <int M, int N, class In, class Sum, class LayoutA, class LayoutB>
__global__ void multiply(bool isExact, int shape) {
  __shared__ __align__(32) In operands[3][2][1024];
  __shared__ __align__(32) Sum sums[3][1024];
  const int warp = threadIdx.x / 32;
  for (int i = threadIdx.x % 32; i < 1024; i += 32) {
    for (int side = 0; side < 2; ++side) {
      const unsigned number = scramble(i + 1024 * (2 * warp + side)) % 20000;
      operands[warp][side][i] = In(isExact ? number % 5 : number / 7919.f - 1);
    }
    sums[warp][i] = Sum(float(i % 7));
  }
  __syncthreads();
  wmma::fragment<wmma::matrix_a, M, N, 16, In, LayoutA> a;
  wmma::fragment<wmma::matrix_b, M, N, 16, In, LayoutB> b;
  wmma::fragment<wmma::accumulator, M, N, 16, Sum> c, d;
  wmma::load_matrix_sync(a, operands[warp][0], 32);
  wmma::load_matrix_sync(b, operands[warp][1], 32);
  wmma::load_matrix_sync(c, sums[warp], 32, wmma::mem_col_major);
  for (int i = 0; i < b.num_elements; ++i)
    b.x[i] = -b.x[i];
  wmma::fill_fragment(d, Sum(1.f));
  for (int turn = 0; turn <= warp; ++turn)
    wmma::mma_sync(d, a, b, d);
  for (int i = 0; i < d.num_elements; ++i)
    d.x[i] = d.x[i] + c.x[i];
  wmma::store_matrix_sync(sums[warp], d, 32, wmma::mem_row_major);
  __syncthreads();
  for (int i = threadIdx.x % 32; i < 1024; i += 32)
    if (isExact)
      note("products",
           shape == 0   ? "16x16"
           : shape == 1 ? "32x8"
                        : "8x32",
           float(sums[warp][i]) + 0.f, i);
    else
      atomicAdd(&mean, (float(sums[warp][i]) - i % 7) * (i % 3 + 1) / 3072);
}

template <int M, int N, class In, class Sum, class LayoutA, class LayoutB> void run() {
  const int shape = M == N ? 0 : M > N ? 1 : 2;
  multiply<M, N, In, Sum, LayoutA, LayoutB><<<1, 96>>>(true, shape);
  if (sizeof(Sum) < sizeof(float))
    return;
  float value = 0;
  cudaMemcpyToSymbol(mean, &value, sizeof value);
  multiply<M, N, In, Sum, LayoutA, LayoutB><<<1, 96>>>(false, shape);
  cudaMemcpyFromSymbol(&value, mean, sizeof value);
  printf("inexact %dx%d: %.3f\n", M, N, value);
}

int main() {
  using Rows = wmma::row_major;
  using Columns = wmma::col_major;
  run<16, 16, half, float, Rows, Columns>();
  run<16, 16, half, half, Columns, Rows>();
  run<16, 16, __nv_bfloat16, float, Rows, Rows>();
  run<32, 8, half, float, Columns, Columns>();
  run<32, 8, __nv_bfloat16, float, Rows, Rows>();
  run<8, 32, half, float, Rows, Columns>();
  run<8, 32, half, half, Columns, Rows>();
  printNotes();
}
