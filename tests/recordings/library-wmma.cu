// The warp matrix functions in every shape and element type, with two warps to a block.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>

#include <cstdio>
#include <type_traits>

using namespace nvcuda;

constexpr int stride = 32, tile = stride * stride;

// Small integers, so that every sum is exact in every type.
__device__ float pattern(int index, int salt) { return float((index * 7 + index / 5 + salt) % 5); }

template <int M, int N, int K, class In, class Stored, class Sum, class LayoutA, class LayoutB>
__global__ void multiply(Stored *operands, Sum *sums, wmma::layout_t layout, float *out) {
  const int warp = threadIdx.x / 32;
  Stored *a = operands + 2 * warp * tile, *b = a + tile;
  Sum *c = sums + warp * tile;
  for (int i = threadIdx.x % 32; i < tile; i += 32) {
    a[i] = Stored(pattern(i, warp));
    b[i] = Stored(pattern(3 * i, 1));
    c[i] = Sum(pattern(i, 2));
  }
  __syncthreads();

  wmma::fragment<wmma::matrix_a, M, N, K, In, LayoutA> left;
  wmma::fragment<wmma::matrix_b, M, N, K, In, LayoutB> right;
  wmma::fragment<wmma::accumulator, M, N, K, Sum> before, product;
  wmma::load_matrix_sync(left, a, stride);
  wmma::load_matrix_sync(right, b, stride);
  wmma::load_matrix_sync(before, c, stride, layout);
  wmma::fill_fragment(product, Sum(1.0f));
  wmma::mma_sync(product, left, right, product);
  for (int i = 0; i < product.num_elements; ++i)
    product.x[i] = Sum(float(product.x[i]) + 2 * float(before.x[i]));
  wmma::store_matrix_sync(c, product, stride, layout);
  __syncthreads();

  for (int i = threadIdx.x % 32; i < tile; i += 32)
    out[warp * tile + i] = float(c[i]);
}

template <int M, int N, int K, class In, class Sum, class LayoutA, class LayoutB, class Stored = In>
void run(const char *name, wmma::layout_t layout) {
  Stored *operands;
  Sum *sums;
  float *out, result[2 * tile];
  cudaMalloc(&operands, 4 * tile * sizeof(Stored));
  cudaMalloc(&sums, 2 * tile * sizeof(Sum));
  cudaMalloc(&out, sizeof result);
  multiply<M, N, K, In, Stored, Sum, LayoutA, LayoutB><<<1, 64>>>(operands, sums, layout, out);
  cudaMemcpy(result, out, sizeof result, cudaMemcpyDeviceToHost);
  unsigned hash = 0;
  for (float value : result)
    hash = hash * 31 + unsigned(value);
  std::printf("%s %dx%dx%d: %g %g %g, hash %08x\n", name, M, N, K, result[0], result[1],
              result[tile + stride], hash);
}

__global__ void roundToTf32(float *values) {
  values[threadIdx.x] = wmma::__float_to_tf32(values[threadIdx.x]);
}

int main() {
  using Rows = wmma::row_major;
  using Columns = wmma::col_major;
  run<16, 16, 16, half, float, Rows, Columns>("half to float", wmma::mem_row_major);
  run<32, 8, 16, half, half, Columns, Rows>("half", wmma::mem_col_major);
  run<8, 32, 16, __nv_bfloat16, float, Rows, Rows>("bfloat16", wmma::mem_row_major);
  run<16, 16, 16, signed char, int, Columns, Columns>("int8", wmma::mem_col_major);
  run<16, 16, 8, wmma::precision::tf32, float, Rows, Columns, float>("tf32", wmma::mem_row_major);
  run<8, 8, 4, double, double, Rows, Columns>("double", wmma::mem_row_major);

  float values[] = {1 + 0x1p-11f, -1 - 0x1p-11f, 1 + 0x1p-12f, 0.1f}, *onDevice;
  cudaMalloc(&onDevice, sizeof values);
  cudaMemcpy(onDevice, values, sizeof values, cudaMemcpyHostToDevice);
  roundToTf32<<<1, 4>>>(onDevice);
  cudaMemcpy(values, onDevice, sizeof values, cudaMemcpyDeviceToHost);
  std::printf("to tf32: %a %a %a %a\n", values[0], values[1], values[2], values[3]);
}
