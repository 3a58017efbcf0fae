/* hipshift support header (MIT licence): cuBLASLt's descriptors that are held by value, and its
   attributes that hipBLASLt lacks. C++11. */
#ifndef HIPSHIFT_V1_BLAS_LT_DESCRIPTORS_H
#define HIPSHIFT_V1_BLAS_LT_DESCRIPTORS_H

#include "blas_lt.h"

/* These values lie within the range of their enums, and hipBLASLt has no use for them. */
#define HIPSHIFT_LT_SCALE_TYPE ((hipblasLtMatmulDescAttributes_t)126)
/* Any attribute that may make NVIDIA's kernels faster, and that does not change the product. */
#define HIPSHIFT_LT_MATMUL_HINT ((hipblasLtMatmulDescAttributes_t)127)
#define HIPSHIFT_LT_PREFERENCE_HINT ((hipblasLtMatmulPreferenceAttributes_t)3)

#if HIPSHIFT_HIPBLAS_AT_LEAST(2, 0)

/* The scale type can't be changed. Float is the only one that hipBLASLt has for real products. */
static inline hipblasStatus_t
hipshiftLtMatmulDescSetAttribute(hipblasLtMatmulDesc_t product,
                                 hipblasLtMatmulDescAttributes_t attribute, const void *value,
                                 size_t size) {
  if (attribute == HIPSHIFT_LT_MATMUL_HINT)
    return HIPBLAS_STATUS_SUCCESS;
  if (attribute != HIPSHIFT_LT_SCALE_TYPE)
    return hipblasLtMatmulDescSetAttribute(product, attribute, value, size);
  if (!value || size != sizeof(hipDataType))
    return HIPBLAS_STATUS_INVALID_VALUE;
  return *(const hipDataType *)value == HIP_R_32F ? HIPBLAS_STATUS_SUCCESS
                                                  : HIPBLAS_STATUS_NOT_SUPPORTED;
}

static inline hipblasStatus_t
hipshiftLtMatmulPreferenceSetAttribute(hipblasLtMatmulPreference_t wishes,
                                       hipblasLtMatmulPreferenceAttributes_t attribute,
                                       const void *value, size_t size) {
  return attribute == HIPSHIFT_LT_PREFERENCE_HINT
             ? HIPBLAS_STATUS_SUCCESS
             : hipblasLtMatmulPreferenceSetAttribute(wishes, attribute, value, size);
}

#ifdef __cplusplus
extern "C++" {
namespace hipshift {
inline namespace v1 {
namespace lt {

/* hipBLASLt allocates its descriptors, so this holds one, and frees it. A program hands on the
   address of its descriptor as the handle, so that address converts to the handle that is held. */
template <class Opaque, hipblasStatus_t (*Destroy)(Opaque *)> class held {
public:
  struct address {
    held &holder;
    operator Opaque *() const { return holder.handle_; }

    /* Frees what is held, and gives the place for a new handle. */
    Opaque **emptied() const {
      if (holder.handle_)
        Destroy(holder.handle_);
      holder.handle_ = nullptr;
      return &holder.handle_;
    }
  };

  held() = default;
  held(const held &) = delete;
  held &operator=(const held &) = delete;
  ~held() { address{*this}.emptied(); }

  address operator&() { return {*this}; }

private:
  Opaque *handle_ = nullptr;
};

using matmul = held<hipblasLtMatmulDescOpaque_t, hipblasLtMatmulDescDestroy>;
using layout = held<hipblasLtMatrixLayoutOpaque_t, hipblasLtMatrixLayoutDestroy>;
using preference = held<hipblasLtMatmulPreferenceOpaque_t, hipblasLtMatmulPreferenceDestroy>;

inline hipblasStatus_t init(matmul::address product, hipblasComputeType_t compute,
                            hipDataType scale) {
  return hipblasLtMatmulDescCreate(product.emptied(), compute, scale);
}
inline hipblasStatus_t init(layout::address matrix, hipDataType type, uint64_t rows,
                            uint64_t columns, int64_t stride) {
  return hipblasLtMatrixLayoutCreate(matrix.emptied(), type, rows, columns, stride);
}
inline hipblasStatus_t init(preference::address wishes) {
  return hipblasLtMatmulPreferenceCreate(wishes.emptied());
}

} // namespace lt
} // namespace v1
} // namespace hipshift
}
#endif

#endif
#endif
