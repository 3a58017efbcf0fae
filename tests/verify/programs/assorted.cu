// Kernels of many kinds. The tests plant a fault in the translation of each.
#include "managed.h"

#include <cuda_fp16.h>

constexpr int Count = 128;

struct Particle {
  char kind;
  double mass;
  float3 speed;
};

struct Grid {
  int width;
  float **rows;
};

__constant__ float weights[3];
static __device__ unsigned visits;

__global__ void scale(float factor, const float *x, float *y, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    y[i] = factor * x[i] + y[i];
}

__global__ void warpSums(const int *values, int *sums) {
  int sum = values[threadIdx.x];
  for (int distance = 16; distance > 0; distance /= 2)
    sum += __shfl_xor_sync(~0U, sum, distance);
  sums[threadIdx.x] = sum;
}

__global__ void reverse(int *values) {
  __shared__ int tile[Count];
  tile[threadIdx.x] = values[threadIdx.x];
  __syncthreads();
  values[threadIdx.x] = tile[Count - 1 - threadIdx.x];
}

__global__ void histogram(const int *values, unsigned *bins) {
  atomicAdd(&bins[values[threadIdx.x] % 8], 1U);
}

__global__ void blur(const float *in, float *blurred) {
  const int i = threadIdx.x + 1;
  blurred[i] = weights[0] * in[i - 1] + weights[1] * in[i] + weights[2] * in[i + 1];
}

__global__ void accelerate(Particle *particles) {
  Particle &particle = particles[threadIdx.x];
  particle.speed.y += 9.81F / float(particle.mass);
}

__global__ void addRows(Grid grid) {
  for (int column = 0; column < grid.width; ++column)
    grid.rows[threadIdx.x][column] += float(threadIdx.x + 1);
}

__global__ void square(__half2 *pairs) {
  pairs[threadIdx.x] = __hmul2(pairs[threadIdx.x], pairs[threadIdx.x]);
}

template <class T> __global__ void halve(T *numbers) { numbers[threadIdx.x] >>= 1; }

static __global__ void visit() { atomicAdd(&visits, 2U); }

__global__ void roots(double *numbers) { numbers[threadIdx.x] = sqrt(numbers[threadIdx.x]); }

int main() {
  float *x = filled<float>(Count, [](int i) { return 0.1F * i; });
  float *y = filled<float>(Count, [](int i) { return 1.F / (i + 1); });
  int *values = filled<int>(Count, [](int i) { return i * 37 % 101; });
  auto *particles = filled<Particle>(8, [](int i) { return Particle{'a', 1.5 + i, {1, 2, 3}}; });
  float **rows = filled<float *>(4, [](int) { return zeros<float>(5); });
  auto *pairs = filled<__half2>(8, [](int i) { return __floats2half2_rn(i, 0.3F * i); });
  short *shorts = filled<short>(8, [](int i) { return short(1000 - 300 * i); });
  auto *longs = filled<unsigned long>(8, [](int i) { return ~0UL / (i + 1); });
  double *doubles = filled<double>(8, [](int i) { return i - 1.0; });
  const float hostWeights[] = {0.2F, 0.5F, 0.3F};
  cudaMemcpyToSymbol(weights, hostWeights, sizeof hostWeights);

  scale<<<2, 64>>>(2.5F, x, y, 100);
  warpSums<<<1, Count>>>(values, zeros<int>(Count));
  reverse<<<1, Count>>>(values);
  histogram<<<1, Count>>>(values, zeros<unsigned>(8));
  blur<<<1, Count - 2>>>(y, zeros<float>(Count));
  accelerate<<<1, 8>>>(particles);
  addRows<<<1, 4>>>({5, rows});
  square<<<1, 8>>>(pairs);
  halve<<<1, 8>>>(longs);
  halve<<<1, 8>>>(shorts);
  visit<<<1, 3>>>();
  roots<<<1, 8>>>(doubles);
  return finish();
}
