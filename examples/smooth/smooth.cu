// Replaces each sample by the mean of itself and its two neighbours, and checks the result.
#include <cstdio>
#include <vector>

constexpr int Samples = 4096;
constexpr int BlockSize = 128;

__global__ void smooth(const float *in, float *out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = (in[max(i - 1, 0)] + in[i] + in[min(i + 1, Samples - 1)]) / 3;
}

int main() {
  std::vector<float> samples(Samples);
  for (int i = 0; i < Samples; ++i)
    samples[i] = 3 * i;

  const size_t bytes = Samples * sizeof(float);
  cudaDeviceSetLimit(cudaLimitMaxL2FetchGranularity, 128);
  float *in, *out;
  cudaMalloc(&in, bytes);
  cudaMalloc(&out, bytes);
  cudaMemcpy(in, samples.data(), bytes, cudaMemcpyHostToDevice);
  smooth<<<Samples / BlockSize, BlockSize>>>(in, out);
  cudaMemcpy(samples.data(), out, bytes, cudaMemcpyDeviceToHost);

  const bool isRight = samples[0] == 1 && samples[100] == 300;
  std::puts(isRight ? "right" : "WRONG");
  return isRight ? 0 : 1;
}
