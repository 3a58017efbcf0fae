// Stands in for the ROCm 5 libraries that the programs in calls/ use, and prints what it is given.
#include <hipblas/hipblas.h>
#include <hipsparse/hipsparse.h>
#include <roctracer/roctx.h>

#include <cstdio>
#include <cstring>

namespace {

const char *name(hipblasDatatype_t type) {
  switch (type) {
  case HIPBLAS_R_16F:
    return "16F";
  case HIPBLAS_R_16B:
    return "16B";
  case HIPBLAS_R_32F:
    return "32F";
  case HIPBLAS_R_64F:
    return "64F";
  case HIPBLAS_C_32F:
    return "C32F";
  case HIPBLAS_C_64F:
    return "C64F";
  case HIPBLAS_R_8I:
    return "8I";
  case HIPBLAS_R_32I:
    return "32I";
  default:
    return "invalid";
  }
}

char letter(hipblasOperation_t op) {
  return op == HIPBLAS_OP_N ? 'N' : op == HIPBLAS_OP_T ? 'T' : op == HIPBLAS_OP_C ? 'C' : '?';
}

} // namespace

hipError_t hipMemcpy2DAsync(void *to, size_t toPitch, const void *from, size_t fromPitch,
                            size_t width, size_t height, hipMemcpyKind, hipStream_t) {
  for (size_t row = 0; row < height; ++row)
    std::memcpy(static_cast<char *>(to) + row * toPitch,
                static_cast<const char *>(from) + row * fromPitch, width);
  return hipSuccess;
}

hipblasStatus_t hipblasCreate(hipblasHandle_t *handle) {
  static int context;
  *handle = &context;
  return HIPBLAS_STATUS_SUCCESS;
}

hipblasStatus_t hipblasGetStream(hipblasHandle_t handle, hipStream_t *stream) {
  *stream = nullptr;
  return handle ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_NOT_INITIALIZED;
}

hipblasStatus_t hipblasGemmEx(hipblasHandle_t, hipblasOperation_t opA, hipblasOperation_t opB,
                              int m, int n, int k, const void *, const void *, hipblasDatatype_t a,
                              int lda, const void *, hipblasDatatype_t b, int ldb, const void *,
                              void *, hipblasDatatype_t c, int ldc, hipblasDatatype_t compute,
                              hipblasGemmAlgo_t) {
  std::printf("GemmEx %c%c %d %d %d, %s/%d x %s/%d = %s/%d in %s\n", letter(opA), letter(opB), m, n,
              k, name(a), lda, name(b), ldb, name(c), ldc, name(compute));
  return HIPBLAS_STATUS_SUCCESS;
}

// As if the triangle were the identity.
hipblasStatus_t hipblasStrmm(hipblasHandle_t, hipblasSideMode_t side, hipblasFillMode_t fill,
                             hipblasOperation_t op, hipblasDiagType_t diagonal, int m, int n,
                             const float *alpha, const float *, int, float *b, int ldb) {
  std::printf("Strmm %c%c%c%c %d %d\n", side == HIPBLAS_SIDE_RIGHT ? 'R' : 'L',
              fill == HIPBLAS_FILL_MODE_LOWER ? 'L' : 'U', letter(op),
              diagonal == HIPBLAS_DIAG_UNIT ? 'U' : 'N', m, n);
  if (letter(op) == '?')
    return HIPBLAS_STATUS_INVALID_ENUM;
  for (int i = 0; i < m * n; ++i)
    b[i / m * ldb + i % m] *= *alpha;
  return HIPBLAS_STATUS_SUCCESS;
}

hipblasStatus_t hipblasSdot(hipblasHandle_t, int n, const float *x, int incx, const float *y,
                            int incy, float *result) {
  *result = 0;
  for (int i = 0; i < n; ++i)
    *result += x[i * incx] * y[i * incy];
  return HIPBLAS_STATUS_SUCCESS;
}

hipsparseStatus_t hipsparseSpSV_createDescr(hipsparseSpSVDescr_t *) { return {}; }
hipsparseStatus_t hipsparseSpSM_createDescr(hipsparseSpSMDescr_t *) { return {}; }
hipsparseStatus_t hipsparseSpSV_destroyDescr(hipsparseSpSVDescr_t) { return {}; }
hipsparseStatus_t hipsparseSpSM_destroyDescr(hipsparseSpSMDescr_t) { return {}; }

hipsparseStatus_t hipsparseSpSV_analysis(hipsparseHandle_t, hipsparseOperation_t, const void *,
                                         hipsparseSpMatDescr_t, hipsparseDnVecDescr_t,
                                         hipsparseDnVecDescr_t, hipDataType, hipsparseSpSVAlg_t,
                                         hipsparseSpSVDescr_t, void *) {
  return {};
}

hipsparseStatus_t hipsparseSpSM_analysis(hipsparseHandle_t, hipsparseOperation_t,
                                         hipsparseOperation_t, const void *, hipsparseSpMatDescr_t,
                                         hipsparseDnMatDescr_t, hipsparseDnMatDescr_t, hipDataType,
                                         hipsparseSpSMAlg_t, hipsparseSpSMDescr_t, void *) {
  return {};
}

hipsparseStatus_t hipsparseSpSV_solve(hipsparseHandle_t, hipsparseOperation_t, const void *,
                                      hipsparseSpMatDescr_t, hipsparseDnVecDescr_t,
                                      hipsparseDnVecDescr_t, hipDataType, hipsparseSpSVAlg_t,
                                      hipsparseSpSVDescr_t, void *buffer) {
  std::printf("SpSV_solve %s\n", static_cast<char *>(buffer));
  return {};
}

hipsparseStatus_t hipsparseSpSM_solve(hipsparseHandle_t, hipsparseOperation_t, hipsparseOperation_t,
                                      const void *, hipsparseSpMatDescr_t, hipsparseDnMatDescr_t,
                                      hipsparseDnMatDescr_t, hipDataType, hipsparseSpSMAlg_t,
                                      hipsparseSpSMDescr_t, void *buffer) {
  std::printf("SpSM_solve %s\n", static_cast<char *>(buffer));
  return {};
}

void roctxMarkA(const char *message) { std::printf("mark %s\n", message); }
int roctxRangePushA(const char *message) { return std::printf("push %s\n", message); }
int roctxRangePop() { return std::printf("pop\n"); }
void roctxRangeStop(roctx_range_id_t id) { std::printf("stop %d\n", static_cast<int>(id)); }

roctx_range_id_t roctxRangeStartA(const char *message) {
  static int next = 0;
  std::printf("start %d %s\n", next, message);
  return next++;
}
