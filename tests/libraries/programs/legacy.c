/* cuBLAS's first API, from C. */
#include <cublas.h>

float normOfProduct(int n, const float *hostA, const float *hostB) {
  float *a, *b, *c, norm;
  cublasStatus status;
  cublasInit();
  cublasAlloc(3 * n * n, sizeof(float), (void **)&a);
  b = a + n * n;
  c = b + n * n;
  cublasSetMatrix(n, n, sizeof(float), hostA, n, a, n);
  cublasSetMatrix(n, n, sizeof(float), hostB, n, b, n);
  cublasSgemm('n', 'T', n, n, n, 1.0f, a, n, b, n, 0.0f, c, n);
  cublasStrsm('L', 'U', 'N', 'N', n, n, 1.0f, a, n, c, n);
  norm = cublasSnrm2(n * n, c, 1);
  status = cublasGetError();
  cublasFree(a);
  cublasShutdown();
  return status == CUBLAS_STATUS_SUCCESS ? norm : -1.0f;
}
