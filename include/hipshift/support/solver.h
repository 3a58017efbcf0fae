/* hipshift support header (MIT licence): hipSOLVER, taking hipBLAS's options as cuSOLVER takes
   cuBLAS's. Valid C and C++11. */
#ifndef HIPSHIFT_V1_SOLVER_H
#define HIPSHIFT_V1_SOLVER_H

#include "blas.h"

#include <hipsolver/internal/hipsolver-version.h>

/* Before ROCm 6 hipSOLVER has enumerations of its own, with the same values. Its functions have C
   linkage, so they can be declared with hipBLAS's instead. */
#if hipsolverVersionMajor < 2 && !defined(HIPSOLVER_H)
#include <hipsolver/internal/hipsolver-types.h>
#define hipsolverOperation_t hipblasOperation_t
#define hipsolverFillMode_t hipblasFillMode_t
#define hipsolverSideMode_t hipblasSideMode_t
#include <hipsolver/hipsolver.h>
#undef hipsolverOperation_t
#undef hipsolverFillMode_t
#undef hipsolverSideMode_t
#else
#include <hipsolver/hipsolver.h>
#endif

#endif
