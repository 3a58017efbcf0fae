// Each triangular solve gets the buffer of its own analysis.
#include <cusparse.h>

int main() {
  const cusparseOperation_t op = CUSPARSE_OPERATION_NON_TRANSPOSE;
  char buffers[][8] = {"lower", "upper"};
  cusparseSpSVDescr_t vectors[2];
  cusparseSpSMDescr_t matrices[2];
  for (int i = 0; i < 2; ++i) {
    cusparseSpSV_createDescr(&vectors[i]);
    cusparseSpSM_createDescr(&matrices[i]);
    cusparseSpSV_analysis({}, op, {}, {}, {}, {}, CUDA_R_32F, CUSPARSE_SPSV_ALG_DEFAULT, vectors[i],
                          buffers[i]);
    cusparseSpSM_analysis({}, op, op, {}, {}, {}, {}, CUDA_R_32F, CUSPARSE_SPSM_ALG_DEFAULT,
                          matrices[i], buffers[1 - i]);
  }
  for (int i = 0; i < 2; ++i) {
    cusparseSpSV_solve({}, op, {}, {}, {}, {}, CUDA_R_32F, CUSPARSE_SPSV_ALG_DEFAULT, vectors[i]);
    cusparseSpSM_solve({}, op, op, {}, {}, {}, {}, CUDA_R_32F, CUSPARSE_SPSM_ALG_DEFAULT,
                       matrices[i]);
    cusparseSpSV_destroyDescr(vectors[i]);
    cusparseSpSM_destroyDescr(matrices[i]);
  }
}
