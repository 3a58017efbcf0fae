/* hipshift support header (MIT licence): cuBLAS's triangular and LU calls, where hipBLAS lacks a
   const or, before ROCm 6, multiplies only in place. hipshiftBlasX has the arguments of cublasX.
   Valid C and C++11. */
#ifndef HIPSHIFT_V1_BLAS_TRIANGULAR_H
#define HIPSHIFT_V1_BLAS_TRIANGULAR_H

#include "blas.h"

#if HIPSHIFT_HIPBLAS_AT_LEAST(2, 0)
#define HIPSHIFT_DETAIL_TRMM(P, T)                                                                 \
  return hipblas##P##trmm(handle, side, fill, op, diagonal, m, n, alpha, a, lda, b, ldb, c, ldc);
#else
/* Copies the m by n matrix b to c, on the handle's stream. */
static inline hipblasStatus_t hipshiftDetailCopyMatrix(hipblasHandle_t handle, int m, int n,
                                                       size_t elementBytes, const void *b, int ldb,
                                                       void *c, int ldc) {
  hipStream_t stream;
  const hipblasStatus_t status = hipblasGetStream(handle, &stream);
  if (status != HIPBLAS_STATUS_SUCCESS)
    return status;
  if (m < 0 || n < 0 || ldb < m || ldc < m)
    return HIPBLAS_STATUS_INVALID_VALUE;
  if (b == c || m == 0 || n == 0)
    return HIPBLAS_STATUS_SUCCESS;
  return hipMemcpy2DAsync(c, ldc * elementBytes, b, ldb * elementBytes, m * elementBytes, n,
                          hipMemcpyDeviceToDevice, stream) == hipSuccess
             ? HIPBLAS_STATUS_SUCCESS
             : HIPBLAS_STATUS_EXECUTION_FAILED;
}
#define HIPSHIFT_DETAIL_TRMM(P, T)                                                                 \
  const hipblasStatus_t status =                                                                   \
      hipshiftDetailCopyMatrix(handle, m, n, sizeof(T), b, ldb, c, ldc);                           \
  if (status != HIPBLAS_STATUS_SUCCESS)                                                            \
    return status;                                                                                 \
  return hipblas##P##trmm(handle, side, fill, op, diagonal, m, n, alpha, a, lda, c, ldc);
#endif

/* NOLINTBEGIN(bugprone-macro-parentheses): T is a type. */
#define HIPSHIFT_DETAIL_TRIANGULAR(P, T)                                                           \
  static inline hipblasStatus_t hipshiftBlas##P##trmm(                                             \
      hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t fill,                      \
      hipblasOperation_t op, hipblasDiagType_t diagonal, int m, int n, const T *alpha, const T *a, \
      int lda, const T *b, int ldb, T *c, int ldc) {                                               \
    HIPSHIFT_DETAIL_TRMM(P, T)                                                                     \
  }                                                                                                \
  static inline hipblasStatus_t hipshiftBlas##P##trsm(                                             \
      hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t fill,                      \
      hipblasOperation_t op, hipblasDiagType_t diagonal, int m, int n, const T *alpha, const T *a, \
      int lda, T *b, int ldb) {                                                                    \
    return hipblas##P##trsm(handle, side, fill, op, diagonal, m, n, alpha, (T *)a, lda, b, ldb);   \
  }                                                                                                \
  static inline hipblasStatus_t hipshiftBlas##P##trsmBatched(                                      \
      hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t fill,                      \
      hipblasOperation_t op, hipblasDiagType_t diagonal, int m, int n, const T *alpha,             \
      const T *const a[], int lda, T *const b[], int ldb, int count) {                             \
    return hipblas##P##trsmBatched(handle, side, fill, op, diagonal, m, n, alpha,                  \
                                   HIPSHIFT_DETAIL_MATRICES(T, a), lda, (T **)b, ldb, count);      \
  }                                                                                                \
  static inline hipblasStatus_t hipshiftBlas##P##getrsBatched(                                     \
      hipblasHandle_t handle, hipblasOperation_t op, int n, int columns, const T *const a[],       \
      int lda, const int *pivots, T *const b[], int ldb, int *info, int count) {                   \
    return hipblas##P##getrsBatched(handle, op, n, columns, (T *const *)a, lda, pivots, b, ldb,    \
                                    info, count);                                                  \
  }                                                                                                \
  static inline hipblasStatus_t hipshiftBlas##P##getriBatched(                                     \
      hipblasHandle_t handle, int n, const T *const a[], int lda, const int *pivots, T *const c[], \
      int ldc, int *info, int count) {                                                             \
    return hipblas##P##getriBatched(handle, n, (T *const *)a, lda, (int *)pivots, c, ldc, info,    \
                                    count);                                                        \
  }

#if HIPSHIFT_HIPBLAS_AT_LEAST(1, 0)
#define HIPSHIFT_DETAIL_MATRICES(T, a) a
#else
#define HIPSHIFT_DETAIL_MATRICES(T, a) (T *const *)a
#endif
/* NOLINTEND(bugprone-macro-parentheses) */

/* ROCm 5.6 and 5.7 call the in-place trmm deprecated, but it is the one that every 5.x has. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
HIPSHIFT_DETAIL_TRIANGULAR(S, float)
HIPSHIFT_DETAIL_TRIANGULAR(D, double)
HIPSHIFT_DETAIL_TRIANGULAR(C, hipComplex)
HIPSHIFT_DETAIL_TRIANGULAR(Z, hipDoubleComplex)
#pragma GCC diagnostic pop

#undef HIPSHIFT_DETAIL_MATRICES
#undef HIPSHIFT_DETAIL_TRIANGULAR
#undef HIPSHIFT_DETAIL_TRMM

#endif
