// cuBLASLt's descriptors held by value, and its attributes that hipBLASLt lacks.
// finding: rocm-release
// finding: behaves-differently
#include <cublasLt.h>

cublasStatus_t multiply(cublasLtHandle_t library, const float *a, const float *b, float *c, int n) {
  cublasLtMatmulDescOpaque_t product;
  cublasLtMatrixLayoutOpaque_t square;
  cublasLtMatmulDescInit(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F);
  cublasLtMatrixLayoutInit(&square, CUDA_R_32F, n, n, n);
  const cudaDataType_t scales = CUDA_R_32F;
  const int8_t isFast = 1;
  cublasLtMatmulDescSetAttribute(&product, CUBLASLT_MATMUL_DESC_SCALE_TYPE, &scales, sizeof scales);
  cublasLtMatmulDescSetAttribute(&product, CUBLASLT_MATMUL_DESC_FAST_ACCUM, &isFast, sizeof isFast);
  const float one = 1, zero = 0;
  return cublasLtMatmul(library, &product, &one, a, &square, b, &square, &zero, c, &square, c,
                        &square, nullptr, nullptr, 0, nullptr);
}
