/* hipshift support header (MIT licence): cuSPARSE's triangular solves. hipSPARSE wants the buffer
   of the analysis again in the solve (SpSV before ROCm 6, SpSM always), so the descriptor keeps it.
   hipshiftSparseX has the arguments of cusparseX. Valid C and C++11. */
#ifndef HIPSHIFT_V1_SPARSE_SOLVE_H
#define HIPSHIFT_V1_SPARSE_SOLVE_H

#include "sparse.h"

#include <stdlib.h>

/* A vector on the right-hand side */

typedef struct hipshiftSparseSpSVDescr {
  hipsparseSpSVDescr_t hip;
  void *buffer;
} *hipshiftSparseSpSVDescr_t;

static inline hipsparseStatus_t hipshiftSparseSpSV_createDescr(hipshiftSparseSpSVDescr_t *solve) {
  *solve = (hipshiftSparseSpSVDescr_t)calloc(1, sizeof(struct hipshiftSparseSpSVDescr));
  return *solve ? hipsparseSpSV_createDescr(&(*solve)->hip) : HIPSPARSE_STATUS_ALLOC_FAILED;
}

static inline hipsparseStatus_t hipshiftSparseSpSV_destroyDescr(hipshiftSparseSpSVDescr_t solve) {
  const hipsparseStatus_t status =
      solve ? hipsparseSpSV_destroyDescr(solve->hip) : HIPSPARSE_STATUS_SUCCESS;
  free(solve);
  return status;
}

static inline hipsparseStatus_t
hipshiftSparseSpSV_bufferSize(hipsparseHandle_t handle, hipsparseOperation_t op, const void *alpha,
                              hipsparseConstSpMatDescr_t a, hipsparseConstDnVecDescr_t x,
                              hipsparseDnVecDescr_t y, hipDataType compute,
                              hipsparseSpSVAlg_t algorithm, hipshiftSparseSpSVDescr_t solve,
                              size_t *bytes) {
  return hipsparseSpSV_bufferSize(handle, op, alpha, a, x, y, compute, algorithm, solve->hip,
                                  bytes);
}

static inline hipsparseStatus_t
hipshiftSparseSpSV_analysis(hipsparseHandle_t handle, hipsparseOperation_t op, const void *alpha,
                            hipsparseConstSpMatDescr_t a, hipsparseConstDnVecDescr_t x,
                            hipsparseDnVecDescr_t y, hipDataType compute,
                            hipsparseSpSVAlg_t algorithm, hipshiftSparseSpSVDescr_t solve,
                            void *buffer) {
  solve->buffer = buffer;
  return hipsparseSpSV_analysis(handle, op, alpha, a, x, y, compute, algorithm, solve->hip, buffer);
}

static inline hipsparseStatus_t
hipshiftSparseSpSV_solve(hipsparseHandle_t handle, hipsparseOperation_t op, const void *alpha,
                         hipsparseConstSpMatDescr_t a, hipsparseConstDnVecDescr_t x,
                         hipsparseDnVecDescr_t y, hipDataType compute, hipsparseSpSVAlg_t algorithm,
                         hipshiftSparseSpSVDescr_t solve) {
#if hipsparseVersionMajor < 3
  return hipsparseSpSV_solve(handle, op, alpha, a, x, y, compute, algorithm, solve->hip,
                             solve->buffer);
#else
  return hipsparseSpSV_solve(handle, op, alpha, a, x, y, compute, algorithm, solve->hip);
#endif
}

/* A matrix on the right-hand side */

typedef struct hipshiftSparseSpSMDescr {
  hipsparseSpSMDescr_t hip;
  void *buffer;
} *hipshiftSparseSpSMDescr_t;

static inline hipsparseStatus_t hipshiftSparseSpSM_createDescr(hipshiftSparseSpSMDescr_t *solve) {
  *solve = (hipshiftSparseSpSMDescr_t)calloc(1, sizeof(struct hipshiftSparseSpSMDescr));
  return *solve ? hipsparseSpSM_createDescr(&(*solve)->hip) : HIPSPARSE_STATUS_ALLOC_FAILED;
}

static inline hipsparseStatus_t hipshiftSparseSpSM_destroyDescr(hipshiftSparseSpSMDescr_t solve) {
  const hipsparseStatus_t status =
      solve ? hipsparseSpSM_destroyDescr(solve->hip) : HIPSPARSE_STATUS_SUCCESS;
  free(solve);
  return status;
}

static inline hipsparseStatus_t hipshiftSparseSpSM_bufferSize(
    hipsparseHandle_t handle, hipsparseOperation_t opA, hipsparseOperation_t opB, const void *alpha,
    hipsparseConstSpMatDescr_t a, hipsparseConstDnMatDescr_t b, hipsparseDnMatDescr_t c,
    hipDataType compute, hipsparseSpSMAlg_t algorithm, hipshiftSparseSpSMDescr_t solve,
    size_t *bytes) {
  return hipsparseSpSM_bufferSize(handle, opA, opB, alpha, a, b, c, compute, algorithm, solve->hip,
                                  bytes);
}

static inline hipsparseStatus_t hipshiftSparseSpSM_analysis(
    hipsparseHandle_t handle, hipsparseOperation_t opA, hipsparseOperation_t opB, const void *alpha,
    hipsparseConstSpMatDescr_t a, hipsparseConstDnMatDescr_t b, hipsparseDnMatDescr_t c,
    hipDataType compute, hipsparseSpSMAlg_t algorithm, hipshiftSparseSpSMDescr_t solve,
    void *buffer) {
  solve->buffer = buffer;
  return hipsparseSpSM_analysis(handle, opA, opB, alpha, a, b, c, compute, algorithm, solve->hip,
                                buffer);
}

static inline hipsparseStatus_t
hipshiftSparseSpSM_solve(hipsparseHandle_t handle, hipsparseOperation_t opA,
                         hipsparseOperation_t opB, const void *alpha, hipsparseConstSpMatDescr_t a,
                         hipsparseConstDnMatDescr_t b, hipsparseDnMatDescr_t c, hipDataType compute,
                         hipsparseSpSMAlg_t algorithm, hipshiftSparseSpSMDescr_t solve) {
  return hipsparseSpSM_solve(handle, opA, opB, alpha, a, b, c, compute, algorithm, solve->hip,
                             solve->buffer);
}

#endif
