// hipshift support header (MIT licence): CUDA's cooperative groups, as hipshift::groups.
//
// HIP's own count lanes by the hardware's wave, and until ROCm 10.0 lack some of CUDA's votes,
// partitions, reductions and scans. These have CUDA's names and meaning on every release.
#ifndef HIPSHIFT_V1_GROUPS_H
#define HIPSHIFT_V1_GROUPS_H

#include "group_algorithms.h"
#include "group_partitions.h"

#if HIPSHIFT_GPU_COMPILER && HIPSHIFT_NVIDIA
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#endif

extern "C++" {
namespace hipshift {
inline namespace v1 {
#if HIPSHIFT_GPU_COMPILER && HIPSHIFT_NVIDIA
namespace groups = ::cooperative_groups;
#else
namespace groups {} // namespace groups
#endif
} // namespace v1
} // namespace hipshift
}

#endif
