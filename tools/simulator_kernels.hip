// The kernels of benchmark_simulator.py. For each, this prints its name and three times in
// milliseconds: its first launch, and of the later ones the best by the clock and in CPU time.
#include <hip/hip_runtime.h>

#include <algorithm>
#include <cstdio>
#include <ctime>

constexpr int Count = 1 << 20, Side = 256, Tile = 16, Rounds = 5;

__global__ void axpy(const float *x, float *y) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  y[i] += 2 * x[i];
}

__global__ void product(const float *a, const float *b, float *c) {
  const int row = blockIdx.y * Tile + threadIdx.y, column = blockIdx.x * Tile + threadIdx.x;
  float sum = 0;
  for (int k = 0; k < Side; ++k)
    sum += a[row * Side + k] * b[k * Side + column];
  c[row * Side + column] = sum;
}

__global__ void tiledProduct(const float *a, const float *b, float *c) {
  __shared__ float left[Tile][Tile], right[Tile][Tile];
  const int y = threadIdx.y, x = threadIdx.x;
  const int row = blockIdx.y * Tile + y, column = blockIdx.x * Tile + x;
  float sum = 0;
  for (int start = 0; start < Side; start += Tile) {
    left[y][x] = a[row * Side + start + x];
    right[y][x] = b[(start + y) * Side + column];
    __syncthreads();
    for (int k = 0; k < Tile; ++k)
      sum += left[y][k] * right[k][x];
    __syncthreads();
  }
  c[row * Side + column] = sum;
}

__global__ void shuffleSum(const float *x, float *sums) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = x[i];
  for (int distance = 16; distance > 0; distance /= 2)
    sum += __shfl_down(sum, distance, 32);
  if (i % 32 == 0)
    sums[i / 32] = sum;
}

static double milliseconds(clockid_t clock) {
  timespec now;
  clock_gettime(clock, &now);
  return now.tv_sec * 1e3 + now.tv_nsec * 1e-6;
}

// A launch must leave `expected` in the first `count` elements of `result`.
template <class Launch>
bool measure(const char *name, float *result, int count, float expected, Launch launch) {
  double first = 0, wall = 1e9, cpu = 1e9;
  for (int round = 0; round <= Rounds; ++round) {
    std::fill_n(result, count, 0.F);
    const double wallStart = milliseconds(CLOCK_MONOTONIC);
    const double cpuStart = milliseconds(CLOCK_PROCESS_CPUTIME_ID);
    launch();
    if (hipDeviceSynchronize() != hipSuccess)
      return false;
    cpu = std::min(cpu, milliseconds(CLOCK_PROCESS_CPUTIME_ID) - cpuStart);
    wall = std::min(wall, milliseconds(CLOCK_MONOTONIC) - wallStart);
    first = round == 0 ? wall : first;
    if (std::count(result, result + count, expected) != count)
      return false;
  }
  printf("%s %f %f %f\n", name, first, wall, cpu);
  return true;
}

int main() {
  float *x = nullptr, *y = nullptr;
  if (hipMallocManaged(&x, Count * sizeof(float)) || hipMallocManaged(&y, Count * sizeof(float)))
    return 1;
  std::fill_n(x, Count, 1.F);
  const dim3 tiles(Side / Tile, Side / Tile), tile(Tile, Tile);
  return !(
      measure("axpy", y, Count, 2, [&] { axpy<<<Count / 256, 256>>>(x, y); }) &&
      measure("product", y, Side * Side, Side, [&] { product<<<tiles, tile>>>(x, x, y); }) &&
      measure("tiled", y, Side * Side, Side, [&] { tiledProduct<<<tiles, tile>>>(x, x, y); }) &&
      measure("shuffle", y, Count / 32, 32, [&] { shuffleSum<<<Count / 256, 256>>>(x, y); }));
}
