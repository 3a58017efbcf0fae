// Calls whose arguments the support headers change on their way to hipBLAS.
// finding: behaves-differently
// finding: rocm-release
#include <cublas_v2.h>

#include <cstdio>

int main() {
  cublasHandle_t handle;
  cublasCreate(&handle);
  const auto gemm = [&](cudaDataType in, cudaDataType out, auto compute) {
    cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_T, 1, 2, 3, nullptr, nullptr, in, 4, nullptr, in, 5,
                 nullptr, nullptr, out, 6, compute, CUBLAS_GEMM_ALGO3_TENSOR_OP);
  };
  gemm(CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_16F);
  gemm(CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_32F);
  gemm(CUDA_R_16F, CUDA_R_16F, CUDA_R_16F);
  gemm(CUDA_R_16F, CUDA_R_16F, CUDA_R_32F);
  gemm(CUDA_R_16BF, CUDA_R_32F, CUBLAS_COMPUTE_32F_PEDANTIC);
  gemm(CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_TF32);
  gemm(CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I);
  gemm(CUDA_C_32F, CUDA_C_32F, CUBLAS_COMPUTE_32F);
  gemm(CUDA_C_64F, CUDA_C_64F, CUDA_C_64F);
  gemm(CUDA_R_64I, CUDA_R_64F, CUBLAS_COMPUTE_64F);

  // The mock doubles the matrix in place. b has three rows to c's two.
  const float two = 2;
  float b[] = {1, 2, -1, 3, 4, -1}, c[4] = {};
  cublasStrmm(handle, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_UPPER, CUBLAS_OP_N, CUBLAS_DIAG_UNIT, 2, 2,
              &two, b, 2, b, 3, c, 2);
  std::printf("b %g %g %g %g, c %g %g %g %g\n", b[0], b[1], b[3], b[4], c[0], c[1], c[2], c[3]);
}
