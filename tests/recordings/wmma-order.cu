// Which element of a matrix each lane holds at each place of a fragment, as compute capability 8.0
// and 9.0 have it, and the products of such fragments.
#include "notes.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>

using namespace nvcuda;

template <class Fragment>
__device__ void noteElements(const char *name, const char *part, int round,
                             const Fragment &fragment) {
  for (int i = 0; i < fragment.num_elements; ++i)
    note(name, part, float(fragment.x[i]), 100 * round + i);
}

// The elements are their own row in round 0, their column in round 1, and then small numbers.
template <int M, int N, int K, class In, class Sum, class LayoutA, class LayoutB, class Stored = In>
__global__ void multiply(const char *name) {
  __shared__ __align__(32) Stored byRows[32][32], byColumns[32][32];
  __shared__ __align__(32) Sum sums[32][32];
  for (int round = 0; round < 3; ++round) {
    __syncthreads();
    for (int i = threadIdx.x; i < 1024; i += blockDim.x) {
      const int row = i / 32, column = i % 32;
      const float value = round == 0 ? row : round == 1 ? column : scramble(i) % 5;
      byRows[row][column] = byColumns[column][row] = Stored(value);
      sums[row][column] = Sum(value);
    }
    __syncthreads();
    wmma::fragment<wmma::matrix_a, M, N, K, In, LayoutA> a;
    wmma::fragment<wmma::matrix_b, M, N, K, In, LayoutB> b;
    wmma::fragment<wmma::accumulator, M, N, K, Sum> c;
    wmma::load_matrix_sync(
        a, std::is_same<LayoutA, wmma::row_major>::value ? byRows[0] : byColumns[0], 32);
    wmma::load_matrix_sync(
        b, std::is_same<LayoutB, wmma::row_major>::value ? byRows[0] : byColumns[0], 32);
    wmma::load_matrix_sync(c, sums[0], 32, wmma::mem_row_major);
    noteElements(name, "a", round, a);
    noteElements(name, "b", round, b);
    noteElements(name, "c", round, c);
    if (round < 2)
      continue;
    for (int turn = 0; turn <= threadIdx.x / 32; ++turn)
      wmma::mma_sync(c, a, b, c);
    noteElements(name, "product", round, c);
    __syncthreads();
    if (threadIdx.x / 32 == 1)
      wmma::store_matrix_sync(sums[0], c, 32, wmma::mem_col_major);
    __syncthreads();
    for (int i = threadIdx.x; i < 1024; i += blockDim.x)
      note(name, "stored", float(sums[i / 32][i % 32]), i);
  }
}

template <int M, int N, int K, class In, class Sum, class LayoutA, class LayoutB, class Stored = In>
void run(const char *name) {
  char *onDevice;
  cudaMalloc(&onDevice, strlen(name) + 1);
  cudaMemcpy(onDevice, name, strlen(name) + 1, cudaMemcpyHostToDevice);
  multiply<M, N, K, In, Sum, LayoutA, LayoutB, Stored><<<1, 96>>>(onDevice);
}

int main() {
  using Rows = wmma::row_major;
  using Columns = wmma::col_major;
  run<16, 16, 16, half, float, Rows, Columns>("half 16x16");
  run<16, 16, 16, half, half, Columns, Rows>("half sums 16x16");
  run<32, 8, 16, half, float, Columns, Columns>("half 32x8");
  run<8, 32, 16, half, float, Rows, Rows>("half 8x32");
  run<8, 32, 16, half, half, Columns, Columns>("half sums 8x32");
  run<16, 16, 16, __nv_bfloat16, float, Columns, Rows>("bfloat16 16x16");
  run<32, 8, 16, __nv_bfloat16, float, Rows, Rows>("bfloat16 32x8");
  run<8, 32, 16, __nv_bfloat16, float, Rows, Columns>("bfloat16 8x32");
  run<16, 16, 16, signed char, int, Rows, Columns>("int8 16x16");
  run<32, 8, 16, unsigned char, int, Columns, Rows>("int8 32x8");
  run<8, 32, 16, signed char, int, Rows, Rows>("int8 8x32");
  run<16, 16, 8, wmma::precision::tf32, float, Rows, Columns, float>("tf32");
  run<8, 8, 4, double, double, Rows, Columns>("double");
  printNotes();
}
