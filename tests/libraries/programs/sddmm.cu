// SDDMM in all four number types, and the sparse calls whose arguments differ between releases.
// finding: behaves-differently
#include <cuComplex.h>
#include <cusparse.h>

#include <cstdio>

struct Pattern {
  int size, count;
  const int *offsets, *columns;
};

template <class T>
cusparseStatus_t sample(cusparseHandle_t handle, cudaDataType type, Pattern pattern, int depth,
                        T alpha, const T *a, const T *b, T *values) {
  cusparseConstDnMatDescr_t left, right;
  cusparseSpMatDescr_t result;
  cusparseCreateConstDnMat(&left, pattern.size, depth, depth, a, type, CUSPARSE_ORDER_ROW);
  cusparseCreateConstDnMat(&right, depth, pattern.size, depth, b, type, CUSPARSE_ORDER_COL);
  cusparseCreateCsr(&result, pattern.size, pattern.size, pattern.count,
                    const_cast<int *>(pattern.offsets), const_cast<int *>(pattern.columns), values,
                    CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, type);
  const T beta = {};
  const cusparseOperation_t plain = CUSPARSE_OPERATION_NON_TRANSPOSE;
  const cusparseSDDMMAlg_t algorithm = CUSPARSE_SDDMM_ALG_DEFAULT;
  size_t bytes = 0;
  void *buffer = nullptr;
  cusparseSDDMM_bufferSize(handle, plain, plain, &alpha, left, right, &beta, result, type,
                           algorithm, &bytes);
  cudaMalloc(&buffer, bytes);
  cusparseSDDMM_preprocess(handle, plain, plain, &alpha, left, right, &beta, result, type,
                           algorithm, buffer);
  const cusparseStatus_t status = cusparseSDDMM(handle, plain, plain, &alpha, left, right, &beta,
                                                result, type, algorithm, buffer);
  if (status != CUSPARSE_STATUS_SUCCESS)
    std::printf("%s: %s\n", cusparseGetErrorName(status), cusparseGetErrorString(status));
  cudaFree(buffer);
  cusparseDestroySpMat(result);
  cusparseDestroyDnMat(left);
  cusparseDestroyDnMat(right);
  return status;
}

void sampleEach(cusparseHandle_t handle, Pattern pattern, float *s, double *d, cuComplex *c,
                cuDoubleComplex *z) {
  sample(handle, CUDA_R_32F, pattern, 8, 1.0f, s, s, s);
  sample(handle, CUDA_R_64F, pattern, 8, 1.0, d, d, d);
  sample(handle, CUDA_C_32F, pattern, 8, make_cuComplex(1, 0), c, c, c);
  sample(handle, CUDA_C_64F, pattern, 8, make_cuDoubleComplex(1, 0), z, z, z);
}

cusparseStatus_t makeBatch(cusparseSpMatDescr_t matrix, Pattern pattern) {
  return cusparseCsrSetStridedBatch(matrix, 4, 0, pattern.count);
}

void solveVector(cusparseHandle_t handle, cusparseConstSpMatDescr_t a, cusparseConstDnVecDescr_t x,
                 cusparseDnVecDescr_t y, void *buffer) {
  const float one = 1;
  const cusparseOperation_t plain = CUSPARSE_OPERATION_NON_TRANSPOSE;
  cusparseSpSVDescr_t solve;
  size_t bytes;
  cusparseSpSV_createDescr(&solve);
  cusparseSpSV_bufferSize(handle, plain, &one, a, x, y, CUDA_R_32F, CUSPARSE_SPSV_ALG_DEFAULT,
                          solve, &bytes);
  cusparseSpSV_analysis(handle, plain, &one, a, x, y, CUDA_R_32F, CUSPARSE_SPSV_ALG_DEFAULT, solve,
                        buffer);
  cusparseSpSV_solve(handle, plain, &one, a, x, y, CUDA_R_32F, CUSPARSE_SPSV_ALG_DEFAULT, solve);
  cusparseSpSV_destroyDescr(solve);
}

#if CUSPARSE_VERSION < 12000 || !defined(CUSPARSEAPI)
#error "read-only descriptors are needed"
#endif
