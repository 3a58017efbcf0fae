// Dense solves by LU and Cholesky, with cuBLAS's options passed to cuSOLVER.
#include <cusolverDn.h>

cusolverStatus_t solveByLu(cusolverDnHandle_t handle, int n, double *a, double *b, int *pivots,
                           int *info) {
  cusolver_int_t workCount = 0;
  double *work = nullptr;
  cusolverDnDgetrf_bufferSize(handle, n, n, a, n, &workCount);
  cudaMalloc(&work, sizeof(double) * workCount);
  cusolverDnDgetrf(handle, n, n, a, n, work, pivots, info);
  cudaFree(work);
  const double *factors = a;
  return cusolverDnDgetrs(handle, CUBLAS_OP_N, n, 1, factors, n, pivots, b, n, info);
}

cusolverStatus_t solveByCholesky(cusolverDnHandle_t handle, cublasFillMode_t fill, int n,
                                 cuComplex *a, cuComplex *b, cuComplex *work, int workCount,
                                 int *info) {
  cusolverDnCpotrf(handle, fill, n, a, n, work, workCount, info);
  return cusolverDnCpotrs(handle, fill, n, 1, a, n, b, n, info);
}

cusolverStatus_t eigenvalues(cusolverDnHandle_t handle, int n, float *a, float *values, float *work,
                             int workCount, int *info) {
  syevjInfo_t options;
  cusolverDnCreateSyevjInfo(&options);
  cusolverDnSsyevj(handle, CUSOLVER_EIG_MODE_VECTOR, CUBLAS_FILL_MODE_LOWER, n, a, n, values, work,
                   workCount, info, options);
  return cusolverDnDestroySyevjInfo(options);
}
