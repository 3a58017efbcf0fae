// GEMM with a bias in fp32, fp16 and bf16, and the dense calls whose arguments differ.
// finding: behaves-differently
#include <cublasLt.h>
#include <cublas_v2.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

template <class T> __global__ void repeatBias(T *out, const T *bias, int rows) {
  if (threadIdx.x < rows)
    out[blockIdx.x * rows + threadIdx.x] = bias[threadIdx.x];
}

// out = weights * in + bias
template <class T>
cublasStatus_t linear(cublasHandle_t handle, cudaDataType_t type, cublasComputeType_t compute,
                      int n, const T *weights, const T *in, const T *bias, T *out) {
  const float one = 1;
  repeatBias<<<n, n>>>(out, bias, n);
  return cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, weights, type, n, in, type,
                      n, &one, out, type, n, compute, CUBLAS_GEMM_DEFAULT_TENSOR_OP);
}

void layers(cublasHandle_t handle, float *s, half *h, __nv_bfloat16 *b, bool fast) {
  cublasMath_t before;
  cublasGetMathMode(handle, &before);
  cublasSetMathMode(handle, fast ? CUBLAS_TF32_TENSOR_OP_MATH : CUBLAS_DEFAULT_MATH);
  linear(handle, CUDA_R_32F, fast ? CUBLAS_COMPUTE_32F_FAST_TF32 : CUBLAS_COMPUTE_32F, 64, s, s, s,
         s);
  linear(handle, CUDA_R_16F, CUBLAS_COMPUTE_32F, 64, h, h, h, h);
  linear(handle, CUDA_R_16BF, CUBLAS_COMPUTE_32F, 64, b, b, b, b);
  cublasSetMathMode(handle, before);
}

void halves(cublasHandle_t handle, const half *a, half *c, const half *const *as, half *const *cs) {
  const cublasOperation_t n = CUBLAS_OP_N;
  cublasHgemm(handle, n, n, 8, 8, 8, a, a, 8, a, 8, a, c, 8);
  cublasHgemmBatched(handle, n, n, 8, 8, 8, a, as, 8, as, 8, a, cs, 8, 2);
  cublasHgemmStridedBatched(handle, n, n, 8, 8, 8, a, a, 8, 64, a, 8, 64, a, c, 8, 64, 2);
  cublasGemmBatchedEx(handle, n, n, 8, 8, 8, a, (const void *const *)as, CUDA_R_16F, 8,
                      (const void *const *)as, CUDA_R_16F, 8, a, (void *const *)cs, CUDA_R_16F, 8,
                      2, CUDA_R_16F, CUBLAS_GEMM_DEFAULT);
  cublasDotEx(handle, 8, a, CUDA_R_16F, 1, a, CUDA_R_16F, 1, c, CUDA_R_16F, CUDA_R_32F);
}

void complexes(cublasHandle_t handle, const cuDoubleComplex *a, cuDoubleComplex *c,
               const cuDoubleComplex *const *as, cuDoubleComplex *const *cs, const int *pivots,
               int *info) {
  const cublasOperation_t n = CUBLAS_OP_N;
  const auto product = cublasZgemm;
  product(handle, n, CUBLAS_OP_C, 8, 8, 8, a, a, 8, a, 8, a, c, 8);
  cublasZgemm3m(handle, n, n, 8, 8, 8, a, a, 8, a, 8, a, c, 8);
  cublasZtrmm(handle, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_UPPER, n, CUBLAS_DIAG_UNIT, 8, 8, a, a, 8,
              a, 8, c, 8);
  cublasZtrsm(handle, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_UPPER, n, CUBLAS_DIAG_UNIT, 8, 8, a, a, 8,
              c, 8);
  cublasZgetrsBatched(handle, n, 8, 1, as, 8, pivots, cs, 8, info, 2);
  cublasZgetriBatched(handle, 8, as, 8, pivots, cs, 8, info, 2);
}

#if CUBLAS_VER_MAJOR < 11 || !defined(CUBLAS_API_H_)
#error "compute types are needed"
#endif
