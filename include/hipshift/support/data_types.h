/* hipshift support header (MIT licence): the hipDataType values that came with ROCm 5.5.
   Valid C and C++11. */
#ifndef HIPSHIFT_V1_DATA_TYPES_H
#define HIPSHIFT_V1_DATA_TYPES_H

#include "base.h"

#include <hip/hip_runtime_api.h>
#include <hip/library_types.h>

#if !HIPSHIFT_HIP_AT_LEAST(5, 5) && !defined(HIP_R_8I)
#define HIP_R_8I ((hipDataType)3)
#define HIP_C_8I ((hipDataType)7)
#define HIP_R_8U ((hipDataType)8)
#define HIP_C_8U ((hipDataType)9)
#define HIP_R_32I ((hipDataType)10)
#define HIP_C_32I ((hipDataType)11)
#define HIP_R_32U ((hipDataType)12)
#define HIP_C_32U ((hipDataType)13)
#define HIP_R_16BF ((hipDataType)14)
#define HIP_C_16BF ((hipDataType)15)
#endif

#endif
