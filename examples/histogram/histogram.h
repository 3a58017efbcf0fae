#pragma once

#include <cuda_runtime.h>

constexpr int Bins = 256;

struct Summary {
  unsigned counts[Bins];
  unsigned long long sum;
};

/// Adds the bytes to `summary`. Both pointers are to device memory.
cudaError_t summarize(const unsigned char *bytes, int size, Summary *summary);
