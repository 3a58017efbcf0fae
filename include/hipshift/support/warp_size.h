/* hipshift support header (MIT licence): the size of a warp. Valid C and C++11.
 *
 * Translated kernels keep CUDA's 32-lane warps on every GPU, so the host must plan for 32 too,
 * whatever HIP reports. */
#ifndef HIPSHIFT_V1_WARP_SIZE_H
#define HIPSHIFT_V1_WARP_SIZE_H

#include "base.h"

/* For C: stands for the member warpSize of a hipDeviceProp_t. */
#define HIPSHIFT_WARP_SIZE_OF(properties) ((void)(properties), 32)

#ifdef __cplusplus
extern "C++" {
namespace hipshift {
inline namespace v1 {

constexpr int warp_size = 32;

/* Stands for the member warpSize of a hipDeviceProp_t. */
template <class Properties> constexpr int warp_size_of(const Properties &) { return warp_size; }

} // namespace v1
} // namespace hipshift
}
#endif

#endif
