// Right kernels whose results are not the same bits on another GPU, or in another run.
#include "managed.h"

#include <chrono>
#include <curand_kernel.h>

constexpr int Count = 512;

__device__ int threadNumber() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void compact(int *kept, int *count) {
  if (threadNumber() % 3 == 0)
    kept[atomicAdd(count, 1)] = threadNumber();
}

__global__ void total(const float *x, float *sum) { atomicAdd(sum, x[threadNumber()]); }

__global__ void approximate(const float *x, float *y) {
  const float value = x[threadNumber()];
  y[threadNumber()] = __sinf(value) * __expf(value) + logf(value - 1);
}

// What is left is nothing but rounding error.
__global__ void residue(const float *x, float *left) {
  const float value = x[threadNumber()];
  left[threadNumber()] = logf(expf(value)) - value;
}

// The logistic map doubles an error in each step.
__global__ void chaos(const float *x, int *levels) {
  float value = 0.5F + 0.4F * __cosf(x[threadNumber()]);
  for (int step = 0; step < 60; ++step)
    value = 3.99F * value * (1 - value);
  levels[threadNumber()] = int(value * 1e6F);
}

__global__ void stamp(long long *times) { times[threadIdx.x] = clock64(); }

__global__ void seeded(unsigned seed, unsigned *numbers) {
  numbers[threadIdx.x] = seed * 2654435761U + threadIdx.x;
}

__global__ void draw(float *numbers) {
  curandState state;
  curand_init(1, threadIdx.x, 0, &state);
  numbers[threadIdx.x] = curand_uniform(&state);
}

__global__ void sample(cudaTextureObject_t texture, float *y) {
  y[threadIdx.x] = tex1Dfetch<float>(texture, threadIdx.x);
}

// `end` may be the start of the next allocation too.
__global__ void fill(int *begin, int *end) {
  for (int *at = begin + threadNumber(); at < end; at += gridDim.x * blockDim.x)
    *at = int(at - begin);
}

__global__ void allocate(int **lists) {
  lists[threadIdx.x] = static_cast<int *>(malloc(sizeof(int)));
  *lists[threadIdx.x] = 1;
}

__global__ void follow(int **lists, int *values) { values[threadIdx.x] = *lists[threadIdx.x]; }

__global__ void repeated(int *counter) { ++*counter; }

int main() {
  float *x = filled<float>(Count, [](int i) { return 0.0123F * i; });
  compact<<<8, 64>>>(zeros<int>(Count), zeros<int>(1));
  total<<<8, 64>>>(x, zeros<float>(1));
  approximate<<<8, 64>>>(x, zeros<float>(Count));
  residue<<<8, 64>>>(x, zeros<float>(Count));
  chaos<<<8, 64>>>(x, zeros<int>(Count));
  stamp<<<1, 4>>>(zeros<long long>(4));
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  seeded<<<1, 4>>>(unsigned(now.count()), zeros<unsigned>(4));
  draw<<<1, 4>>>(zeros<float>(4));

  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear = {x, cudaCreateChannelDesc<float>(), Count * sizeof(float)};
  const cudaTextureDesc description{};
  cudaTextureObject_t texture{};
  cudaCreateTextureObject(&texture, &resource, &description, nullptr);
  sample<<<1, 4>>>(texture, zeros<float>(4));

  int processors = 0;
  cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0);
  int *first = zeros<int>(Count), *counter = zeros<int>(1);
  fill<<<processors, 32>>>(first, first + Count);

  int **lists = zeros<int *>(4);
  allocate<<<1, 4>>>(lists);
  follow<<<1, 4>>>(lists, zeros<int>(4));
  for (int round = 0; round < 10; ++round)
    repeated<<<1, 1>>>(counter);
  return finish();
}
