/* hipshift support header (MIT licence): cuComplex's magnitude and quotient. HIP's square their
   operands first, so they overflow and underflow where CUDA's don't. Valid C and C++11. */
#ifndef HIPSHIFT_V1_COMPLEX_MATH_H
#define HIPSHIFT_V1_COMPLEX_MATH_H

#include "base.h"

#if HIPSHIFT_GPU_COMPILER
#include <hip/hip_runtime.h>
#define HIPSHIFT_DETAIL_COMPLEX __host__ __device__ static inline
#else
#include <hip/hip_runtime_api.h>
#define HIPSHIFT_DETAIL_COMPLEX static inline
#endif
#include <hip/hip_complex.h>
#include <math.h>

HIPSHIFT_DETAIL_COMPLEX float hipshiftCabsf(hipFloatComplex z) { return hypotf(z.x, z.y); }
HIPSHIFT_DETAIL_COMPLEX double hipshiftCabs(hipDoubleComplex z) { return hypot(z.x, z.y); }

HIPSHIFT_DETAIL_COMPLEX hipFloatComplex hipshiftCdivf(hipFloatComplex p, hipFloatComplex q) {
  const float size = fmaxf(fabsf(q.x), fabsf(q.y));
  return hipCdivf(make_hipFloatComplex(p.x / size, p.y / size),
                  make_hipFloatComplex(q.x / size, q.y / size));
}

HIPSHIFT_DETAIL_COMPLEX hipDoubleComplex hipshiftCdiv(hipDoubleComplex p, hipDoubleComplex q) {
  const double size = fmax(fabs(q.x), fabs(q.y));
  return hipCdiv(make_hipDoubleComplex(p.x / size, p.y / size),
                 make_hipDoubleComplex(q.x / size, q.y / size));
}

#undef HIPSHIFT_DETAIL_COMPLEX

#endif
