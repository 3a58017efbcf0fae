// Buffers that both the host and the GPU can use.
#pragma once

#include <cstdio>

// Element i is value(i).
template <class T, class Value> T *filled(int count, Value value) {
  T *data = nullptr;
  cudaMallocManaged(&data, count * sizeof(T));
  for (int i = 0; i < count; ++i)
    data[i] = value(i);
  return data;
}

template <class T> T *zeros(int count) {
  T *data = nullptr;
  cudaMalloc(&data, count * sizeof(T));
  cudaMemset(data, 0, count * sizeof(T));
  return data;
}

inline int finish() {
  const cudaError_t status = cudaDeviceSynchronize();
  puts(status == cudaSuccess ? "done" : "failed");
  return status != cudaSuccess;
}
