// The runtime's calls. The program prints the GPU's name, and whether an error outlives a success.
#include "check.h"

__global__ void __launch_bounds__(128) bounded(int *out) {
  __shared__ volatile int tile[10];
  tile[threadIdx.x % 10] = 7;
  *out = tile[0];
}

int main() {
  hipDeviceProp_t properties;
  CHECK(hipGetDeviceProperties(&properties, 0) == hipSuccess);
  printf("%s %d.%d\n", properties.gcnArchName, properties.major, properties.minor);

  bounded<<<1, 2048>>>(nullptr);
  CHECK(hipPeekAtLastError() == hipErrorInvalidConfiguration);
  CHECK(hipDeviceSynchronize() == hipSuccess);
  puts(hipGetErrorName(hipGetLastError()));

  hipFuncAttributes attributes;
  CHECK(hipFuncGetAttributes(&attributes, reinterpret_cast<const void *>(bounded)) == hipSuccess);
  CHECK(attributes.maxThreadsPerBlock == 128 && attributes.sharedSizeBytes == 40);
  bounded<<<1, 256>>>(nullptr);
  CHECK(hipGetLastError() == hipErrorLaunchFailure);

  hipStream_t stream;
  int *rows, copy[2] = {};
  size_t pitch;
  CHECK(hipStreamCreateWithPriority(&stream, 0, 0) == hipSuccess);
  CHECK(hipGetStreamDeviceId(stream) == 0);
  int canAccess = 1;
  CHECK(hipDeviceCanAccessPeer(&canAccess, 0, 0) == hipSuccess && canAccess == 0);
  CHECK(hipMallocPitch(reinterpret_cast<void **>(&rows), &pitch, 4, 2) == hipSuccess);
  CHECK(hipMemset2D(rows, pitch, 1, 4, 2) == hipSuccess);
  bounded<<<1, 1, 0, stream>>>(rows);
  CHECK(hipMemcpy2DAsync(copy, 4, rows, pitch, 4, 2, hipMemcpyDefault, stream) == hipSuccess);
  const hipHostFn_t addOne = [](void *number) { ++*static_cast<int *>(number); };
  CHECK(hipLaunchHostFunc(stream, addOne, copy) == hipSuccess);
  CHECK(copy[0] == 8 && copy[1] == 0x01010101);
  CHECK(hipMemsetD32Async(rows, 7, 2, stream) == hipSuccess);
  CHECK(hipMemcpyDtoH(copy, rows, sizeof copy) == hipSuccess && copy[1] == 7);
  hipPointerAttribute_t pointer;
  CHECK(hipPointerGetAttributes(&pointer, rows + 1) == hipSuccess && !pointer.hostPointer);
  CHECK(hipMemset(rows + 1, 0, 2 * pitch) == hipErrorInvalidValue);
  CHECK(hipGetLastError() == hipErrorInvalidValue);
  finish();
}
