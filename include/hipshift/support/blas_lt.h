/* hipshift support header (MIT licence): hipBLASLt where ROCm has it, so that a program which only
   includes cuBLASLt's header builds on older releases too. C++11. */
#ifndef HIPSHIFT_V1_BLAS_LT_H
#define HIPSHIFT_V1_BLAS_LT_H

#include "blas.h"

/* Before ROCm 6 it is a preview, with data and compute types of its own. */
#if HIPSHIFT_HIPBLAS_AT_LEAST(2, 0)
#include <hipblaslt/hipblaslt.h>
#endif

#endif
