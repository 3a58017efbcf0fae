// A low-pass filter by FFT, with a load callback and the program's own complex operators.
#include <cufft.h>
#include <cufftXt.h>

__host__ __device__ inline cufftComplex operator*(cufftComplex a, cufftComplex b) {
  return cuCmulf(a, b);
}

__device__ cufftComplex loadFiltered(void *in, size_t offset, void *filter, void *) {
  return static_cast<cufftComplex *>(in)[offset] * static_cast<cufftComplex *>(filter)[offset];
}
__device__ cufftCallbackLoadC loadPointer = loadFiltered;

cufftResult lowPass(cufftComplex *signal, cufftComplex *filter, int length, cudaStream_t stream) {
  cufftHandle forward = 0, inverse;
  size_t workBytes;
  cufftPlan1d(&forward, length, CUFFT_C2C, 1);
  cufftSetStream(forward, stream);
  cufftExecC2C(forward, signal, signal, CUFFT_FORWARD);
  cufftDestroy(forward);

  cufftCreate(&inverse);
  cufftMakePlanMany(inverse, 1, &length, nullptr, 1, length, nullptr, 1, length, CUFFT_C2C, 1,
                    &workBytes);
  cufftCallbackLoadC load;
  cudaMemcpyFromSymbol(&load, loadPointer, sizeof load);
  cufftXtSetCallback(inverse, (void **)&load, CUFFT_CB_LD_COMPLEX, (void **)&filter);
  const cufftResult result = cufftExecC2C(inverse, signal, signal, CUFFT_INVERSE);
  cufftDestroy(inverse);
  return result;
}

#ifndef _CUFFT_H_
#error "the guard of cufft.h is not seen"
#endif
