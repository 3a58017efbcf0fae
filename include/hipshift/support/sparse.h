/* hipshift support header (MIT licence): names of today's hipSPARSE that ROCm 5 lacks: status
   strings and read-only descriptors. Valid C and C++11. */
#ifndef HIPSHIFT_V1_SPARSE_H
#define HIPSHIFT_V1_SPARSE_H

#include "data_types.h"

#include <hipsparse/hipsparse.h>

/* hipSPARSE's own version: 2.3.3 is ROCm 5.4, and 3.0.0 is 6.0. */
#if hipsparseVersionMajor * 10000 + hipsparseVersionMinor * 100 + hipsparseVersionPatch < 20303
#define HIPSPARSE_ORDER_COL HIPSPARSE_ORDER_COLUMN
#endif

#if hipsparseVersionMajor < 3

static inline const char *hipsparseGetErrorName(hipsparseStatus_t status) {
  static const char *const byValue[] = {"HIPSPARSE_STATUS_SUCCESS",
                                        "HIPSPARSE_STATUS_NOT_INITIALIZED",
                                        "HIPSPARSE_STATUS_ALLOC_FAILED",
                                        "HIPSPARSE_STATUS_INVALID_VALUE",
                                        "HIPSPARSE_STATUS_ARCH_MISMATCH",
                                        "HIPSPARSE_STATUS_MAPPING_ERROR",
                                        "HIPSPARSE_STATUS_EXECUTION_FAILED",
                                        "HIPSPARSE_STATUS_INTERNAL_ERROR",
                                        "HIPSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED",
                                        "HIPSPARSE_STATUS_ZERO_PIVOT",
                                        "HIPSPARSE_STATUS_NOT_SUPPORTED",
                                        "HIPSPARSE_STATUS_INSUFFICIENT_RESOURCES"};
  const unsigned value = (unsigned)status;
  return value < sizeof byValue / sizeof *byValue ? byValue[value] : "unknown hipSPARSE status";
}

static inline const char *hipsparseGetErrorString(hipsparseStatus_t status) {
  return hipsparseGetErrorName(status);
}

typedef hipsparseSpVecDescr_t hipsparseConstSpVecDescr_t;
typedef hipsparseDnVecDescr_t hipsparseConstDnVecDescr_t;
typedef hipsparseSpMatDescr_t hipsparseConstSpMatDescr_t;
typedef hipsparseDnMatDescr_t hipsparseConstDnMatDescr_t;

static inline hipsparseStatus_t
hipsparseCreateConstSpVec(hipsparseConstSpVecDescr_t *descriptor, int64_t size, int64_t count,
                          const void *indices, const void *values, hipsparseIndexType_t indexType,
                          hipsparseIndexBase_t base, hipDataType type) {
  return hipsparseCreateSpVec(descriptor, size, count, (void *)indices, (void *)values, indexType,
                              base, type);
}

static inline hipsparseStatus_t
hipsparseConstSpVecGet(hipsparseConstSpVecDescr_t descriptor, int64_t *size, int64_t *count,
                       const void **indices, const void **values, hipsparseIndexType_t *indexType,
                       hipsparseIndexBase_t *base, hipDataType *type) {
  return hipsparseSpVecGet(descriptor, size, count, (void **)indices, (void **)values, indexType,
                           base, type);
}

static inline hipsparseStatus_t hipsparseCreateConstDnVec(hipsparseConstDnVecDescr_t *descriptor,
                                                          int64_t size, const void *values,
                                                          hipDataType type) {
  return hipsparseCreateDnVec(descriptor, size, (void *)values, type);
}

static inline hipsparseStatus_t hipsparseConstDnVecGet(hipsparseConstDnVecDescr_t descriptor,
                                                       int64_t *size, const void **values,
                                                       hipDataType *type) {
  return hipsparseDnVecGet(descriptor, size, (void **)values, type);
}

static inline hipsparseStatus_t hipsparseCreateConstDnMat(hipsparseConstDnMatDescr_t *descriptor,
                                                          int64_t rows, int64_t columns, int64_t ld,
                                                          const void *values, hipDataType type,
                                                          hipsparseOrder_t order) {
  return hipsparseCreateDnMat(descriptor, rows, columns, ld, (void *)values, type, order);
}

static inline hipsparseStatus_t hipsparseConstDnMatGet(hipsparseConstDnMatDescr_t descriptor,
                                                       int64_t *rows, int64_t *columns, int64_t *ld,
                                                       const void **values, hipDataType *type,
                                                       hipsparseOrder_t *order) {
  return hipsparseDnMatGet(descriptor, rows, columns, ld, (void **)values, type, order);
}

static inline hipsparseStatus_t
hipsparseCreateConstCoo(hipsparseConstSpMatDescr_t *descriptor, int64_t rows, int64_t columns,
                        int64_t count, const void *rowIndices, const void *columnIndices,
                        const void *values, hipsparseIndexType_t indexType,
                        hipsparseIndexBase_t base, hipDataType type) {
  return hipsparseCreateCoo(descriptor, rows, columns, count, (void *)rowIndices,
                            (void *)columnIndices, (void *)values, indexType, base, type);
}

static inline hipsparseStatus_t
hipsparseConstCooGet(hipsparseConstSpMatDescr_t descriptor, int64_t *rows, int64_t *columns,
                     int64_t *count, const void **rowIndices, const void **columnIndices,
                     const void **values, hipsparseIndexType_t *indexType,
                     hipsparseIndexBase_t *base, hipDataType *type) {
  return hipsparseCooGet(descriptor, rows, columns, count, (void **)rowIndices,
                         (void **)columnIndices, (void **)values, indexType, base, type);
}

static inline hipsparseStatus_t
hipsparseCreateConstCsr(hipsparseConstSpMatDescr_t *descriptor, int64_t rows, int64_t columns,
                        int64_t count, const void *offsets, const void *indices, const void *values,
                        hipsparseIndexType_t offsetType, hipsparseIndexType_t indexType,
                        hipsparseIndexBase_t base, hipDataType type) {
  return hipsparseCreateCsr(descriptor, rows, columns, count, (void *)offsets, (void *)indices,
                            (void *)values, offsetType, indexType, base, type);
}

static inline hipsparseStatus_t
hipsparseConstCsrGet(hipsparseConstSpMatDescr_t descriptor, int64_t *rows, int64_t *columns,
                     int64_t *count, const void **offsets, const void **indices,
                     const void **values, hipsparseIndexType_t *offsetType,
                     hipsparseIndexType_t *indexType, hipsparseIndexBase_t *base,
                     hipDataType *type) {
  return hipsparseCsrGet(descriptor, rows, columns, count, (void **)offsets, (void **)indices,
                         (void **)values, offsetType, indexType, base, type);
}

static inline hipsparseStatus_t
hipsparseCreateConstCsc(hipsparseConstSpMatDescr_t *descriptor, int64_t rows, int64_t columns,
                        int64_t count, const void *offsets, const void *indices, const void *values,
                        hipsparseIndexType_t offsetType, hipsparseIndexType_t indexType,
                        hipsparseIndexBase_t base, hipDataType type) {
  return hipsparseCreateCsc(descriptor, rows, columns, count, (void *)offsets, (void *)indices,
                            (void *)values, offsetType, indexType, base, type);
}

static inline hipsparseStatus_t hipsparseCreateConstBlockedEll(
    hipsparseConstSpMatDescr_t *descriptor, int64_t rows, int64_t columns, int64_t blockSize,
    int64_t ellColumns, const void *indices, const void *values, hipsparseIndexType_t indexType,
    hipsparseIndexBase_t base, hipDataType type) {
  return hipsparseCreateBlockedEll(descriptor, rows, columns, blockSize, ellColumns,
                                   (void *)indices, (void *)values, indexType, base, type);
}

static inline hipsparseStatus_t
hipsparseConstBlockedEllGet(hipsparseConstSpMatDescr_t descriptor, int64_t *rows, int64_t *columns,
                            int64_t *blockSize, int64_t *ellColumns, const void **indices,
                            const void **values, hipsparseIndexType_t *indexType,
                            hipsparseIndexBase_t *base, hipDataType *type) {
  return hipsparseBlockedEllGet(descriptor, rows, columns, blockSize, ellColumns, (void **)indices,
                                (void **)values, indexType, base, type);
}

static inline hipsparseStatus_t hipsparseConstSpVecGetValues(hipsparseConstSpVecDescr_t descriptor,
                                                             const void **values) {
  return hipsparseSpVecGetValues(descriptor, (void **)values);
}

static inline hipsparseStatus_t hipsparseConstDnVecGetValues(hipsparseConstDnVecDescr_t descriptor,
                                                             const void **values) {
  return hipsparseDnVecGetValues(descriptor, (void **)values);
}

static inline hipsparseStatus_t hipsparseConstSpMatGetValues(hipsparseConstSpMatDescr_t descriptor,
                                                             const void **values) {
  return hipsparseSpMatGetValues(descriptor, (void **)values);
}

static inline hipsparseStatus_t hipsparseConstDnMatGetValues(hipsparseConstDnMatDescr_t descriptor,
                                                             const void **values) {
  return hipsparseDnMatGetValues(descriptor, (void **)values);
}

#endif

#endif
