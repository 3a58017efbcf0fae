/* hipshift support header (MIT licence): cuBLAS's first API (cublas.h), which has no handles, takes
   scalars by value and options as letters, and keeps its status for cublasGetError.
   hipshiftLegacyX has the arguments of that API's cublasX. Valid C and C++11. */
#ifndef HIPSHIFT_V1_BLAS_LEGACY_H
#define HIPSHIFT_V1_BLAS_LEGACY_H

#include "blas_triangular.h"

#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif
/* Weak, so that the whole program shares one of each. */
/* NOLINTBEGIN(misc-definitions-in-headers) */
__attribute__((weak)) hipblasHandle_t hipshiftDetailLegacyHandle;
__attribute__((weak)) hipblasStatus_t hipshiftDetailLegacyStatus;
/* NOLINTEND(misc-definitions-in-headers) */
#ifdef __cplusplus
}
#endif

static inline hipblasStatus_t hipshiftLegacyInit(void) {
  return hipshiftDetailLegacyHandle ? HIPBLAS_STATUS_SUCCESS
                                    : hipblasCreate(&hipshiftDetailLegacyHandle);
}

static inline hipblasStatus_t hipshiftLegacyShutdown(void) {
  hipblasHandle_t handle = hipshiftDetailLegacyHandle;
  memset((void *)&hipshiftDetailLegacyHandle, 0, sizeof handle);
  return handle ? hipblasDestroy(handle) : HIPBLAS_STATUS_SUCCESS;
}

static inline hipblasStatus_t hipshiftLegacyGetError(void) {
  const hipblasStatus_t status = hipshiftDetailLegacyStatus;
  hipshiftDetailLegacyStatus = HIPBLAS_STATUS_SUCCESS;
  return status;
}

static inline hipblasStatus_t hipshiftLegacyGetVersion(int *version) {
  return hipshiftBlasGetVersion(hipshiftDetailLegacyHandle, version);
}

static inline hipblasStatus_t hipshiftLegacyAlloc(int n, int elementBytes, void **memory) {
  if (n <= 0 || elementBytes <= 0)
    return HIPBLAS_STATUS_INVALID_VALUE;
  return hipMalloc(memory, (size_t)n * elementBytes) == hipSuccess ? HIPBLAS_STATUS_SUCCESS
                                                                   : HIPBLAS_STATUS_ALLOC_FAILED;
}

static inline hipblasStatus_t hipshiftLegacyFree(void *memory) {
  return hipFree(memory) == hipSuccess ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_INTERNAL_ERROR;
}

static inline hipblasStatus_t hipshiftLegacySetKernelStream(hipStream_t stream) {
  const hipblasStatus_t status = hipshiftLegacyInit();
  return status == HIPBLAS_STATUS_SUCCESS ? hipblasSetStream(hipshiftDetailLegacyHandle, stream)
                                          : status;
}

/* The place of a letter, in either case, among upper-case letters. If it is not there, a number
   that makes the option one which hipBLAS refuses. */
static inline int hipshiftDetailLetter(char letter, const char *letters) {
  int place;
  for (place = 0; letters[place]; ++place)
    if (letters[place] == (letter & ~0x20))
      return place;
  return -1;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parameter lists. */
#define HIPSHIFT_OP(x) (hipblasOperation_t)(HIPBLAS_OP_N + hipshiftDetailLetter(x, "NTC"))
#define HIPSHIFT_FILL                                                                              \
  (hipblasFillMode_t)(HIPBLAS_FILL_MODE_UPPER + hipshiftDetailLetter(fill, "UL"))
#define HIPSHIFT_SIDE (hipblasSideMode_t)(HIPBLAS_SIDE_LEFT + hipshiftDetailLetter(side, "LR"))
#define HIPSHIFT_DIAG (hipblasDiagType_t)(HIPBLAS_DIAG_NON_UNIT + hipshiftDetailLetter(diag, "NU"))

#define HIPSHIFT_RUN(function, ...)                                                                \
  hipblasStatus_t status = hipshiftLegacyInit();                                                   \
  if (status == HIPBLAS_STATUS_SUCCESS)                                                            \
    status = function(hipshiftDetailLegacyHandle, __VA_ARGS__);                                    \
  if (status != HIPBLAS_STATUS_SUCCESS)                                                            \
    hipshiftDetailLegacyStatus = status;

/* Each defines hipshiftLegacyNAME(parameters), which calls the hipBLAS function of that name. */
#define HIPSHIFT_CALL(name, parameters, ...)                                                       \
  static inline void hipshiftLegacy##name parameters { HIPSHIFT_RUN(hipblas##name, __VA_ARGS__) }
#define HIPSHIFT_WRAPPED(name, parameters, ...)                                                    \
  static inline void hipshiftLegacy##name parameters {                                             \
    HIPSHIFT_RUN(hipshiftBlas##name, __VA_ARGS__)                                                  \
  }
#define HIPSHIFT_VALUE(Result, name, parameters, ...)                                              \
  static inline Result hipshiftLegacy##name parameters {                                           \
    Result result;                                                                                 \
    memset((void *)&result, 0, sizeof result);                                                     \
    {                                                                                              \
      HIPSHIFT_RUN(hipblas##name, __VA_ARGS__, &result)                                            \
    }                                                                                              \
    return result;                                                                                 \
  }

/* P and p are the letter of the type T; R is its real type. */
/* clang-format off */
#define HIPSHIFT_EVERY_TYPE(P, p, T)                                                               \
  HIPSHIFT_VALUE(int, I##p##amax, (int n, const T *x, int incx), n, x, incx)                       \
  HIPSHIFT_VALUE(int, I##p##amin, (int n, const T *x, int incx), n, x, incx)                       \
  HIPSHIFT_CALL(P##scal, (int n, T alpha, T *x, int incx), n, &alpha, x, incx)                     \
  HIPSHIFT_CALL(P##axpy, (int n, T alpha, const T *x, int incx, T *y, int incy),                   \
    n, &alpha, x, incx, y, incy)                                                                   \
  HIPSHIFT_CALL(P##copy, (int n, const T *x, int incx, T *y, int incy), n, x, incx, y, incy)       \
  HIPSHIFT_CALL(P##swap, (int n, T *x, int incx, T *y, int incy), n, x, incx, y, incy)             \
  HIPSHIFT_CALL(P##gemv, (char op, int m, int n, T alpha, const T *a, int lda, const T *x,         \
                          int incx, T beta, T *y, int incy),                                       \
    HIPSHIFT_OP(op), m, n, &alpha, a, lda, x, incx, &beta, y, incy)                                \
  HIPSHIFT_CALL(P##gbmv, (char op, int m, int n, int kl, int ku, T alpha, const T *a, int lda,     \
                          const T *x, int incx, T beta, T *y, int incy),                           \
    HIPSHIFT_OP(op), m, n, kl, ku, &alpha, a, lda, x, incx, &beta, y, incy)                        \
  HIPSHIFT_TRIANGLE_AND_VECTOR(P##trmv, P##tbmv, P##tpmv, T)                                       \
  HIPSHIFT_TRIANGLE_AND_VECTOR(P##trsv, P##tbsv, P##tpsv, T)                                       \
  HIPSHIFT_CALL(P##gemm, (char opA, char opB, int m, int n, int k, T alpha, const T *a, int lda,   \
                          const T *b, int ldb, T beta, T *c, int ldc),                             \
    HIPSHIFT_OP(opA), HIPSHIFT_OP(opB), m, n, k, &alpha, a, lda, b, ldb, &beta, c, ldc)            \
  HIPSHIFT_SYMMETRIC_MATRICES(P##symm, P##syrk, P##syr2k, T, T)                                    \
  HIPSHIFT_WRAPPED(P##trsm, (char side, char fill, char op, char diag, int m, int n, T alpha,      \
                             const T *a, int lda, T *b, int ldb),                                  \
    HIPSHIFT_SIDE, HIPSHIFT_FILL, HIPSHIFT_OP(op), HIPSHIFT_DIAG, m, n, &alpha, a, lda, b, ldb)    \
  HIPSHIFT_WRAPPED(P##trmm, (char side, char fill, char op, char diag, int m, int n, T alpha,      \
                             const T *a, int lda, T *b, int ldb),                                  \
    HIPSHIFT_SIDE, HIPSHIFT_FILL, HIPSHIFT_OP(op), HIPSHIFT_DIAG, m, n, &alpha, a, lda, b, ldb,    \
    b, ldb)

#define HIPSHIFT_TRIANGLE_AND_VECTOR(full, banded, packed, T)                                      \
  HIPSHIFT_CALL(full, (char fill, char op, char diag, int n, const T *a, int lda, T *x, int incx), \
    HIPSHIFT_FILL, HIPSHIFT_OP(op), HIPSHIFT_DIAG, n, a, lda, x, incx)                             \
  HIPSHIFT_CALL(banded, (char fill, char op, char diag, int n, int k, const T *a, int lda, T *x,   \
                         int incx),                                                                \
    HIPSHIFT_FILL, HIPSHIFT_OP(op), HIPSHIFT_DIAG, n, k, a, lda, x, incx)                          \
  HIPSHIFT_CALL(packed, (char fill, char op, char diag, int n, const T *a, T *x, int incx),        \
    HIPSHIFT_FILL, HIPSHIFT_OP(op), HIPSHIFT_DIAG, n, a, x, incx)

#define HIPSHIFT_SYMMETRIC_MATRICES(product, rankK, rank2K, T, R)                                  \
  HIPSHIFT_CALL(product, (char side, char fill, int m, int n, T alpha, const T *a, int lda,        \
                          const T *b, int ldb, T beta, T *c, int ldc),                             \
    HIPSHIFT_SIDE, HIPSHIFT_FILL, m, n, &alpha, a, lda, b, ldb, &beta, c, ldc)                     \
  HIPSHIFT_CALL(rankK, (char fill, char op, int n, int k, R alpha, const T *a, int lda, R beta,    \
                        T *c, int ldc),                                                            \
    HIPSHIFT_FILL, HIPSHIFT_OP(op), n, k, &alpha, a, lda, &beta, c, ldc)                           \
  HIPSHIFT_CALL(rank2K, (char fill, char op, int n, int k, T alpha, const T *a, int lda,           \
                         const T *b, int ldb, R beta, T *c, int ldc),                              \
    HIPSHIFT_FILL, HIPSHIFT_OP(op), n, k, &alpha, a, lda, b, ldb, &beta, c, ldc)

/* Symmetric (sy, sb, sp) or Hermitian (he, hb, hp) matrices and vectors. */
#define HIPSHIFT_SYMMETRIC_AND_VECTOR(full, banded, packed, T, R)                                  \
  HIPSHIFT_CALL(full##mv, (char fill, int n, T alpha, const T *a, int lda, const T *x, int incx,   \
                           T beta, T *y, int incy),                                                \
    HIPSHIFT_FILL, n, &alpha, a, lda, x, incx, &beta, y, incy)                                     \
  HIPSHIFT_CALL(banded##mv, (char fill, int n, int k, T alpha, const T *a, int lda, const T *x,    \
                             int incx, T beta, T *y, int incy),                                    \
    HIPSHIFT_FILL, n, k, &alpha, a, lda, x, incx, &beta, y, incy)                                  \
  HIPSHIFT_CALL(packed##mv, (char fill, int n, T alpha, const T *a, const T *x, int incx, T beta,  \
                             T *y, int incy),                                                      \
    HIPSHIFT_FILL, n, &alpha, a, x, incx, &beta, y, incy)                                          \
  HIPSHIFT_CALL(full##r, (char fill, int n, R alpha, const T *x, int incx, T *a, int lda),         \
    HIPSHIFT_FILL, n, &alpha, x, incx, a, lda)                                                     \
  HIPSHIFT_CALL(packed##r, (char fill, int n, R alpha, const T *x, int incx, T *a),                \
    HIPSHIFT_FILL, n, &alpha, x, incx, a)                                                          \
  HIPSHIFT_CALL(full##r2, (char fill, int n, T alpha, const T *x, int incx, const T *y, int incy,  \
                           T *a, int lda),                                                         \
    HIPSHIFT_FILL, n, &alpha, x, incx, y, incy, a, lda)                                            \
  HIPSHIFT_CALL(packed##r2, (char fill, int n, T alpha, const T *x, int incx, const T *y,          \
                             int incy, T *a),                                                      \
    HIPSHIFT_FILL, n, &alpha, x, incx, y, incy, a)

#define HIPSHIFT_PRODUCTS(inner, outer, T)                                                         \
  HIPSHIFT_VALUE(T, inner, (int n, const T *x, int incx, const T *y, int incy),                    \
    n, x, incx, y, incy)                                                                           \
  HIPSHIFT_CALL(outer, (int m, int n, T alpha, const T *x, int incx, const T *y, int incy, T *a,   \
                        int lda),                                                                  \
    m, n, &alpha, x, incx, y, incy, a, lda)

#define HIPSHIFT_NORMS(P, T, R)                                                                    \
  HIPSHIFT_VALUE(R, P##nrm2, (int n, const T *x, int incx), n, x, incx)                            \
  HIPSHIFT_VALUE(R, P##asum, (int n, const T *x, int incx), n, x, incx)

#define HIPSHIFT_ROTATION(name, T, Cosine, Sine)                                                   \
  HIPSHIFT_CALL(name, (int n, T *x, int incx, T *y, int incy, Cosine c, Sine s),                   \
    n, x, incx, y, incy, &c, &s)

#define HIPSHIFT_REAL(P, p, T)                                                                     \
  HIPSHIFT_EVERY_TYPE(P, p, T)                                                                     \
  HIPSHIFT_NORMS(P, T, T)                                                                          \
  HIPSHIFT_PRODUCTS(P##dot, P##ger, T)                                                             \
  HIPSHIFT_SYMMETRIC_AND_VECTOR(P##sy, P##sb, P##sp, T, T)                                         \
  HIPSHIFT_ROTATION(P##rot, T, T, T)                                                               \
  HIPSHIFT_CALL(P##rotg, (T *a, T *b, T *c, T *s), a, b, c, s)                                     \
  HIPSHIFT_CALL(P##rotm, (int n, T *x, int incx, T *y, int incy, const T *h),                      \
    n, x, incx, y, incy, h)                                                                        \
  HIPSHIFT_CALL(P##rotmg, (T *d1, T *d2, T *x, const T *y, T *h), d1, d2, x, y, h)

/* Q and q are the letter of R. */
#define HIPSHIFT_COMPLEX(P, p, T, Q, q, R)                                                         \
  HIPSHIFT_EVERY_TYPE(P, p, T)                                                                     \
  HIPSHIFT_NORMS(Q##p, T, R)                                                                       \
  HIPSHIFT_PRODUCTS(P##dotu, P##geru, T)                                                           \
  HIPSHIFT_PRODUCTS(P##dotc, P##gerc, T)                                                           \
  HIPSHIFT_SYMMETRIC_AND_VECTOR(P##he, P##hb, P##hp, T, R)                                         \
  HIPSHIFT_SYMMETRIC_MATRICES(P##hemm, P##herk, P##her2k, T, R)                                    \
  HIPSHIFT_ROTATION(P##rot, T, R, T)                                                               \
  HIPSHIFT_ROTATION(P##q##rot, T, R, R)                                                            \
  HIPSHIFT_CALL(P##rotg, (T *a, T b, R *c, T *s), a, &b, c, s)                                     \
  HIPSHIFT_CALL(P##q##scal, (int n, R alpha, T *x, int incx), n, &alpha, x, incx)
/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses) */

HIPSHIFT_REAL(S, s, float)
HIPSHIFT_REAL(D, d, double)
HIPSHIFT_COMPLEX(C, c, hipComplex, S, s, float)
HIPSHIFT_COMPLEX(Z, z, hipDoubleComplex, D, d, double)

#undef HIPSHIFT_OP
#undef HIPSHIFT_FILL
#undef HIPSHIFT_SIDE
#undef HIPSHIFT_DIAG
#undef HIPSHIFT_RUN
#undef HIPSHIFT_CALL
#undef HIPSHIFT_WRAPPED
#undef HIPSHIFT_VALUE
#undef HIPSHIFT_EVERY_TYPE
#undef HIPSHIFT_TRIANGLE_AND_VECTOR
#undef HIPSHIFT_SYMMETRIC_MATRICES
#undef HIPSHIFT_SYMMETRIC_AND_VECTOR
#undef HIPSHIFT_PRODUCTS
#undef HIPSHIFT_NORMS
#undef HIPSHIFT_ROTATION
#undef HIPSHIFT_REAL
#undef HIPSHIFT_COMPLEX

#endif
