// The tiles of translated.cu, written for MFMA. A wave does the work of that file's two warps.
#include <hip/hip_runtime.h>

using halves = _Float16 __attribute__((ext_vector_type(4)));
using floats = float __attribute__((ext_vector_type(4)));

constexpr int Stride = 72;

// The wave has `Rows` by 2 tiles of 16 by 16.
template <int Rows> __device__ void multiply(const _Float16 *in, floats *out, int depth) {
  __shared__ __attribute__((aligned(16))) _Float16 lines[16 * Rows + 64][Stride];
  for (unsigned i = threadIdx.x; i < sizeof lines / 2; i += blockDim.x)
    lines[i / Stride][i % Stride] = in[i];
  __syncthreads();
  const int wave = threadIdx.x / 64, lane = threadIdx.x % 64;
  floats sums[2 * Rows] = {};
#pragma unroll 1
  for (int k = 0; k < depth; k += 16) {
    const auto operand = [&](int first) {
      return *reinterpret_cast<halves *>(&lines[first + lane % 16][k + lane / 16 * 4]);
    };
#pragma unroll
    for (int n = 0; n < 2 * Rows; ++n)
      sums[n] = __builtin_amdgcn_mfma_f32_16x16x16f16(
          operand(n / 2 * 16), operand(16 * Rows + 32 * wave + n % 2 * 16), sums[n], 0, 0, 0);
  }
#pragma unroll
  for (int n = 0; n < 2 * Rows; ++n)
    out[2 * Rows * threadIdx.x + n] = sums[n];
}

extern "C" __global__ void __launch_bounds__(128)
    by_wmma(const _Float16 *in, floats *out, int depth) {
  multiply<4>(in, out, depth);
}
extern "C" __global__ void __launch_bounds__(128)
    by_mma_sync(const _Float16 *in, floats *out, int depth) {
  multiply<8>(in, out, depth);
}
