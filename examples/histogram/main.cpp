// Counts and sums bytes on the GPU, and compares the result with the CPU's.
#include "histogram.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

static void check(cudaError_t status) {
  if (status != cudaSuccess) {
    std::fprintf(stderr, "error: %s\n", cudaGetErrorString(status));
    std::exit(1);
  }
}

int main() {
  const int size = 1 << 16;
  std::vector<unsigned char> bytes(size);
  Summary expected{};
  for (int i = 0; i < size; ++i) {
    bytes[i] = (i % 251) * (i % 241) % Bins;
    ++expected.counts[bytes[i]];
    expected.sum += bytes[i];
  }

  unsigned char *deviceBytes;
  Summary *deviceSummary;
  check(cudaMalloc(&deviceBytes, size));
  check(cudaMalloc(&deviceSummary, sizeof(Summary)));
  check(cudaMemcpy(deviceBytes, bytes.data(), size, cudaMemcpyHostToDevice));
  check(cudaMemset(deviceSummary, 0, sizeof(Summary)));
  check(summarize(deviceBytes, size, deviceSummary));
  Summary found;
  check(cudaMemcpy(&found, deviceSummary, sizeof(Summary), cudaMemcpyDeviceToHost));
  check(cudaFree(deviceBytes));
  check(cudaFree(deviceSummary));

  const bool same =
      found.sum == expected.sum && std::equal(found.counts, found.counts + Bins, expected.counts);
  std::printf("sum %llu: %s\n", found.sum, same ? "right" : "WRONG");
  return !same;
}
