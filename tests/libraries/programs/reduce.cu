// One sum by CUB and one by Thrust, with libcu++'s helpers mixed in as CUDA 13 code does.
#include <cub/device/device_reduce.cuh>
#include <cuda/functional>
#include <cuda/std/functional>
#include <cuda/std/limits>
#include <cuda/std/tuple>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/reduce.h>
#include <thrust/system/cuda/error.h>
#include <thrust/system/cuda/execution_policy.h>
#include <thrust/system_error.h>
#include <thrust/transform_reduce.h>

void sumByCub(const float *in, float *out, int count, cudaStream_t stream) {
  size_t bytes = 0;
  void *scratch = nullptr;
  cub::DeviceReduce::Sum(scratch, bytes, in, out, count, stream);
  cudaMalloc(&scratch, bytes);
  const cudaError_t error = cub::DeviceReduce::Sum(scratch, bytes, in, out, count, stream);
  cudaFree(scratch);
  if (error != cudaSuccess)
    throw thrust::system_error(error, thrust::cuda_category());
}

struct Product {
  template <class Pair> __host__ __device__ float operator()(const Pair &pair) const {
    return cuda::std::get<0>(pair) * cuda::std::get<1>(pair);
  }
};

float largestProduct(const float *a, const float *b, int count, cudaStream_t stream) {
  const auto pairs = thrust::make_zip_iterator(thrust::make_tuple(a, b));
  return thrust::transform_reduce(thrust::cuda::par.on(stream), pairs, pairs + count, Product(),
                                  cuda::std::numeric_limits<float>::lowest(),
                                  cuda::maximum<float>());
}

__global__ void copyFirst(float *in, float *out) {
  *out = *thrust::make_transform_iterator(in, cuda::std::identity());
}
