// cuBLAS's first API: letters become options, results are returned, and an error waits to be read.
#include <cublas.h>

#include <cstdio>

int main() {
  float x[] = {1, 2, 3, 4};
  cublasStrmm('r', 'L', 'c', 'n', 2, 2, 2.0f, x, 2, x, 2);
  std::printf("dot %g\n", cublasSdot(2, x, 1, x + 2, 1));
  std::printf("failed %d\n", cublasGetError() != CUBLAS_STATUS_SUCCESS);
  cublasStrmm('L', 'U', 'x', 'U', 2, 2, 2.0f, x, 2, x, 2);
  cublasSdot(2, x, 1, x, 1);
  std::printf("failed %d\n", cublasGetError() != CUBLAS_STATUS_SUCCESS);
  std::printf("failed %d\n", cublasGetError() != CUBLAS_STATUS_SUCCESS);
}
