/* hipshift support header (MIT licence): hipBLAS with cuBLAS's number types, on every release.
   Include it before <hipblas/hipblas.h>, whose complex and half types it chooses.
   Valid C and C++11. */
#ifndef HIPSHIFT_V1_BLAS_H
#define HIPSHIFT_V1_BLAS_H

#include "base.h"
#include "library_versions.h"

#include <hip/hip_complex.h>
#include <hip/hip_runtime_api.h>
#include <hip/library_types.h>
#include <hipblas/hipblas-version.h>
#ifdef __cplusplus
#include <hip/hip_fp16.h>
#endif

/* hipBLAS's own version: 0.54 is ROCm 5.5, 1.0 is 5.6, 2.0 is 6.0 and 3.0 is 7.0. */
#define HIPSHIFT_HIPBLAS_AT_LEAST(major, minor)                                                    \
  (hipblasVersionMajor * 100 + hipblasVersionMinor >= (major) * 100 + (minor))

#ifndef HIPBLAS_H
#if hipblasVersionMajor < 3 && !defined(ROCM_MATHLIBS_API_USE_HIP_COMPLEX)
#define ROCM_MATHLIBS_API_USE_HIP_COMPLEX
#endif
#if hipblasVersionMajor == 2 && !defined(HIPBLAS_V2)
#define HIPBLAS_V2
#endif
#ifndef HIPBLAS_USE_HIP_HALF
#define HIPBLAS_USE_HIP_HALF
#endif
#endif
#include <hipblas/hipblas.h>

#if !HIPSHIFT_HIPBLAS_AT_LEAST(2, 0)
typedef enum {
  HIPBLAS_COMPUTE_16F,
  HIPBLAS_COMPUTE_16F_PEDANTIC,
  HIPBLAS_COMPUTE_32F,
  HIPBLAS_COMPUTE_32F_PEDANTIC,
  HIPBLAS_COMPUTE_32F_FAST_16F,
  HIPBLAS_COMPUTE_32F_FAST_16BF,
  HIPBLAS_COMPUTE_32F_FAST_TF32,
  HIPBLAS_COMPUTE_64F,
  HIPBLAS_COMPUTE_64F_PEDANTIC,
  HIPBLAS_COMPUTE_32I,
  HIPBLAS_COMPUTE_32I_PEDANTIC
} hipblasComputeType_t;
#endif

#if !HIPSHIFT_HIPBLAS_AT_LEAST(2, 1)
typedef enum {
  HIPBLAS_DEFAULT_MATH,
  HIPBLAS_XF32_XDL_MATH,
  HIPBLAS_PEDANTIC_MATH,
  HIPBLAS_TF32_TENSOR_OP_MATH,
  HIPBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION,
  HIPBLAS_TENSOR_OP_MATH
} hipblasMath_t;
#endif

/* rocBLAS has none of cuBLAS's modes. They only allow or forbid shortcuts in precision, so the
   default mode, which takes none, meets each of them. */
static inline hipblasStatus_t hipshiftBlasSetMathMode(hipblasHandle_t handle, hipblasMath_t mode) {
#if HIPSHIFT_NVIDIA && HIPSHIFT_HIPBLAS_AT_LEAST(2, 1)
  return hipblasSetMathMode(handle, mode);
#else
  (void)mode;
  return handle ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_NOT_INITIALIZED;
#endif
}

static inline hipblasStatus_t hipshiftBlasGetMathMode(hipblasHandle_t handle, hipblasMath_t *mode) {
#if HIPSHIFT_HIPBLAS_AT_LEAST(2, 1)
  return hipblasGetMathMode(handle, mode);
#else
  *mode = HIPBLAS_DEFAULT_MATH;
  return handle ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_NOT_INITIALIZED;
#endif
}

/* Before ROCm 7 hipBLAS always allocates its workspace itself. */
static inline hipblasStatus_t hipshiftBlasSetWorkspace(hipblasHandle_t handle, void *workspace,
                                                       size_t bytes) {
#if HIPSHIFT_HIPBLAS_AT_LEAST(3, 0)
  return hipblasSetWorkspace(handle, workspace, bytes);
#else
  (void)workspace, (void)bytes;
  return handle ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_NOT_INITIALIZED;
#endif
}

static inline hipblasStatus_t hipshiftBlasGetVersion(hipblasHandle_t handle, int *version) {
  (void)handle;
  if (!version)
    return HIPBLAS_STATUS_INVALID_VALUE;
  *version = HIPSHIFT_CUBLAS_VERSION;
  return HIPBLAS_STATUS_SUCCESS;
}

/* Where hipblasHalf is an integer type, overloads take __half. */
#if defined(__cplusplus) && !(defined(HIPBLAS_USE_HIP_HALF) && HIPSHIFT_HIPBLAS_AT_LEAST(0, 54))
extern "C++" {
inline hipblasStatus_t hipblasHgemm(hipblasHandle_t handle, hipblasOperation_t opA,
                                    hipblasOperation_t opB, int m, int n, int k,
                                    const __half *alpha, const __half *a, int lda, const __half *b,
                                    int ldb, const __half *beta, __half *c, int ldc) {
  typedef const hipblasHalf *In;
  return hipblasHgemm(handle, opA, opB, m, n, k, (In)alpha, (In)a, lda, (In)b, ldb, (In)beta,
                      (hipblasHalf *)c, ldc);
}

inline hipblasStatus_t hipblasHgemmBatched(hipblasHandle_t handle, hipblasOperation_t opA,
                                           hipblasOperation_t opB, int m, int n, int k,
                                           const __half *alpha, const __half *const a[], int lda,
                                           const __half *const b[], int ldb, const __half *beta,
                                           __half *const c[], int ldc, int count) {
  typedef const hipblasHalf *In;
  return hipblasHgemmBatched(handle, opA, opB, m, n, k, (In)alpha, (const In *)a, lda,
                             (const In *)b, ldb, (In)beta, (hipblasHalf *const *)c, ldc, count);
}

inline hipblasStatus_t hipblasHgemmStridedBatched(hipblasHandle_t handle, hipblasOperation_t opA,
                                                  hipblasOperation_t opB, int m, int n, int k,
                                                  const __half *alpha, const __half *a, int lda,
                                                  long long strideA, const __half *b, int ldb,
                                                  long long strideB, const __half *beta, __half *c,
                                                  int ldc, long long strideC, int count) {
  typedef const hipblasHalf *In;
  return hipblasHgemmStridedBatched(handle, opA, opB, m, n, k, (In)alpha, (In)a, lda, strideA,
                                    (In)b, ldb, strideB, (In)beta, (hipblasHalf *)c, ldc, strideC,
                                    count);
}
}
#endif

#endif
