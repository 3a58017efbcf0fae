/* hipshift support header (MIT licence): the cuBLAS calls that take data and compute types.
   hipshiftBlasX has the arguments of cublasX. Valid C and C++11. */
#ifndef HIPSHIFT_V1_BLAS_EX_H
#define HIPSHIFT_V1_BLAS_EX_H

#include "blas.h"
#include "data_types.h"

/* A PEDANTIC or FAST compute type as its plain one, which is all that hipBLAS takes on AMD. */
static inline hipblasComputeType_t hipshiftDetailPlainCompute(hipblasComputeType_t compute) {
  switch (compute) {
  case HIPBLAS_COMPUTE_16F_PEDANTIC:
    return HIPBLAS_COMPUTE_16F;
  case HIPBLAS_COMPUTE_32F_PEDANTIC:
  case HIPBLAS_COMPUTE_32F_FAST_16F:
  case HIPBLAS_COMPUTE_32F_FAST_16BF:
  case HIPBLAS_COMPUTE_32F_FAST_TF32:
    return HIPBLAS_COMPUTE_32F;
  case HIPBLAS_COMPUTE_64F_PEDANTIC:
    return HIPBLAS_COMPUTE_64F;
  case HIPBLAS_COMPUTE_32I_PEDANTIC:
    return HIPBLAS_COMPUTE_32I;
  default:
    return compute;
  }
}

#if HIPSHIFT_HIPBLAS_AT_LEAST(3, 0) || (HIPSHIFT_HIPBLAS_AT_LEAST(2, 0) && defined(HIPBLAS_V2))

static inline hipDataType hipshiftDetailBlasType(hipDataType type) { return type; }

static inline hipblasComputeType_t hipshiftDetailBlasCompute(hipblasComputeType_t compute,
                                                             hipDataType result) {
  (void)result;
  return HIPSHIFT_NVIDIA ? compute : hipshiftDetailPlainCompute(compute);
}

#else

/* The older hipBLAS has one enumeration of its own for data and compute types. */
static inline hipblasDatatype_t hipshiftDetailBlasType(hipDataType type) {
  static const hipblasDatatype_t byValue[] = {
      HIPBLAS_R_32F, HIPBLAS_R_64F, HIPBLAS_R_16F, HIPBLAS_R_8I, HIPBLAS_C_32F, HIPBLAS_C_64F,
      HIPBLAS_C_16F, HIPBLAS_C_8I,  HIPBLAS_R_8U,  HIPBLAS_C_8U, HIPBLAS_R_32I, HIPBLAS_C_32I,
      HIPBLAS_R_32U, HIPBLAS_C_32U, HIPBLAS_R_16B, HIPBLAS_C_16B};
  const unsigned value = (unsigned)type;
  /* 255 is no type, and hipBLAS refuses it. */
  return value < sizeof byValue / sizeof *byValue ? byValue[value] : (hipblasDatatype_t)255;
}

static inline hipblasDatatype_t hipshiftDetailBlasCompute(hipblasComputeType_t compute,
                                                          hipDataType result) {
  const int isComplex = result == HIP_C_32F || result == HIP_C_64F;
  switch (hipshiftDetailPlainCompute(compute)) {
  case HIPBLAS_COMPUTE_16F:
    return HIPBLAS_R_16F;
  case HIPBLAS_COMPUTE_32F:
    return isComplex ? HIPBLAS_C_32F : HIPBLAS_R_32F;
  case HIPBLAS_COMPUTE_64F:
    return isComplex ? HIPBLAS_C_64F : HIPBLAS_R_64F;
  case HIPBLAS_COMPUTE_32I:
    return HIPBLAS_R_32I;
  default:
    return (hipblasDatatype_t)255;
  }
}

#endif

#ifdef __cplusplus
extern "C++" {
namespace hipshift {
inline namespace v1 {
namespace detail {
// cuBLAS's GEMMs take a compute type or, as before CUDA 11, a data type in its place.
struct blas_compute {
  hipblasComputeType_t value;
  blas_compute(hipblasComputeType_t compute) : value(compute) {}
  blas_compute(hipDataType type)
      : value(type == HIP_R_16F                        ? HIPBLAS_COMPUTE_16F
              : type == HIP_R_64F || type == HIP_C_64F ? HIPBLAS_COMPUTE_64F
              : type == HIP_R_32I                      ? HIPBLAS_COMPUTE_32I
                                                       : HIPBLAS_COMPUTE_32F) {}
  operator hipblasComputeType_t() const { return value; }
};
} // namespace detail
} // namespace v1
} // namespace hipshift
}
typedef hipshift::detail::blas_compute hipshiftDetailCompute;
#else
typedef hipblasComputeType_t hipshiftDetailCompute;
#endif

/* Level 3. Any algorithm number gives the default one: hipBLAS has no other. */

static inline hipblasStatus_t
hipshiftBlasGemmEx(hipblasHandle_t handle, hipblasOperation_t opA, hipblasOperation_t opB, int m,
                   int n, int k, const void *alpha, const void *a, hipDataType typeA, int lda,
                   const void *b, hipDataType typeB, int ldb, const void *beta, void *c,
                   hipDataType typeC, int ldc, hipshiftDetailCompute compute, int algorithm) {
  (void)algorithm;
  return hipblasGemmEx(handle, opA, opB, m, n, k, alpha, a, hipshiftDetailBlasType(typeA), lda, b,
                       hipshiftDetailBlasType(typeB), ldb, beta, c, hipshiftDetailBlasType(typeC),
                       ldc, hipshiftDetailBlasCompute(compute, typeC), HIPBLAS_GEMM_DEFAULT);
}

static inline hipblasStatus_t
hipshiftBlasGemmBatchedEx(hipblasHandle_t handle, hipblasOperation_t opA, hipblasOperation_t opB,
                          int m, int n, int k, const void *alpha, const void *const a[],
                          hipDataType typeA, int lda, const void *const b[], hipDataType typeB,
                          int ldb, const void *beta, void *const c[], hipDataType typeC, int ldc,
                          int count, hipshiftDetailCompute compute, int algorithm) {
  (void)algorithm;
  return hipblasGemmBatchedEx(handle, opA, opB, m, n, k, alpha, (const void **)a,
                              hipshiftDetailBlasType(typeA), lda, (const void **)b,
                              hipshiftDetailBlasType(typeB), ldb, beta, (void **)c,
                              hipshiftDetailBlasType(typeC), ldc, count,
                              hipshiftDetailBlasCompute(compute, typeC), HIPBLAS_GEMM_DEFAULT);
}

static inline hipblasStatus_t hipshiftBlasGemmStridedBatchedEx(
    hipblasHandle_t handle, hipblasOperation_t opA, hipblasOperation_t opB, int m, int n, int k,
    const void *alpha, const void *a, hipDataType typeA, int lda, long long strideA, const void *b,
    hipDataType typeB, int ldb, long long strideB, const void *beta, void *c, hipDataType typeC,
    int ldc, long long strideC, int count, hipshiftDetailCompute compute, int algorithm) {
  (void)algorithm;
  return hipblasGemmStridedBatchedEx(
      handle, opA, opB, m, n, k, alpha, a, hipshiftDetailBlasType(typeA), lda, strideA, b,
      hipshiftDetailBlasType(typeB), ldb, strideB, beta, c, hipshiftDetailBlasType(typeC), ldc,
      strideC, count, hipshiftDetailBlasCompute(compute, typeC), HIPBLAS_GEMM_DEFAULT);
}

static inline hipblasStatus_t hipshiftBlasSgemmEx(hipblasHandle_t handle, hipblasOperation_t opA,
                                                  hipblasOperation_t opB, int m, int n, int k,
                                                  const float *alpha, const void *a,
                                                  hipDataType typeA, int lda, const void *b,
                                                  hipDataType typeB, int ldb, const float *beta,
                                                  void *c, hipDataType typeC, int ldc) {
  return hipshiftBlasGemmEx(handle, opA, opB, m, n, k, alpha, a, typeA, lda, b, typeB, ldb, beta, c,
                            typeC, ldc, HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT);
}

static inline hipblasStatus_t
hipshiftBlasCgemmEx(hipblasHandle_t handle, hipblasOperation_t opA, hipblasOperation_t opB, int m,
                    int n, int k, const hipComplex *alpha, const void *a, hipDataType typeA,
                    int lda, const void *b, hipDataType typeB, int ldb, const hipComplex *beta,
                    void *c, hipDataType typeC, int ldc) {
  return hipshiftBlasGemmEx(handle, opA, opB, m, n, k, alpha, a, typeA, lda, b, typeB, ldb, beta, c,
                            typeC, ldc, HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT);
}

/* Level 1 */

static inline hipblasStatus_t hipshiftBlasAxpyEx(hipblasHandle_t handle, int n, const void *alpha,
                                                 hipDataType typeAlpha, const void *x,
                                                 hipDataType typeX, int incx, void *y,
                                                 hipDataType typeY, int incy, hipDataType compute) {
  return hipblasAxpyEx(handle, n, alpha, hipshiftDetailBlasType(typeAlpha), x,
                       hipshiftDetailBlasType(typeX), incx, y, hipshiftDetailBlasType(typeY), incy,
                       hipshiftDetailBlasType(compute));
}

static inline hipblasStatus_t hipshiftBlasDotEx(hipblasHandle_t handle, int n, const void *x,
                                                hipDataType typeX, int incx, const void *y,
                                                hipDataType typeY, int incy, void *result,
                                                hipDataType typeResult, hipDataType compute) {
  return hipblasDotEx(handle, n, x, hipshiftDetailBlasType(typeX), incx, y,
                      hipshiftDetailBlasType(typeY), incy, result,
                      hipshiftDetailBlasType(typeResult), hipshiftDetailBlasType(compute));
}

static inline hipblasStatus_t hipshiftBlasDotcEx(hipblasHandle_t handle, int n, const void *x,
                                                 hipDataType typeX, int incx, const void *y,
                                                 hipDataType typeY, int incy, void *result,
                                                 hipDataType typeResult, hipDataType compute) {
  return hipblasDotcEx(handle, n, x, hipshiftDetailBlasType(typeX), incx, y,
                       hipshiftDetailBlasType(typeY), incy, result,
                       hipshiftDetailBlasType(typeResult), hipshiftDetailBlasType(compute));
}

static inline hipblasStatus_t hipshiftBlasNrm2Ex(hipblasHandle_t handle, int n, const void *x,
                                                 hipDataType typeX, int incx, void *result,
                                                 hipDataType typeResult, hipDataType compute) {
  return hipblasNrm2Ex(handle, n, x, hipshiftDetailBlasType(typeX), incx, result,
                       hipshiftDetailBlasType(typeResult), hipshiftDetailBlasType(compute));
}

static inline hipblasStatus_t hipshiftBlasRotEx(hipblasHandle_t handle, int n, void *x,
                                                hipDataType typeX, int incx, void *y,
                                                hipDataType typeY, int incy, const void *cosine,
                                                const void *sine, hipDataType typeAngle,
                                                hipDataType compute) {
  return hipblasRotEx(handle, n, x, hipshiftDetailBlasType(typeX), incx, y,
                      hipshiftDetailBlasType(typeY), incy, cosine, sine,
                      hipshiftDetailBlasType(typeAngle), hipshiftDetailBlasType(compute));
}

static inline hipblasStatus_t hipshiftBlasScalEx(hipblasHandle_t handle, int n, const void *alpha,
                                                 hipDataType typeAlpha, void *x, hipDataType typeX,
                                                 int incx, hipDataType compute) {
  return hipblasScalEx(handle, n, alpha, hipshiftDetailBlasType(typeAlpha), x,
                       hipshiftDetailBlasType(typeX), incx, hipshiftDetailBlasType(compute));
}

#endif
