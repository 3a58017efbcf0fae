/* hipshift support header (MIT licence): the forms of CUDA's surface functions that HIP lacks:
 * reads that return the value, and a boundary mode after the coordinates. HIP has one behaviour
 * out of range, so the mode is not passed on. */
#ifndef HIPSHIFT_V1_SURFACES_H
#define HIPSHIFT_V1_SURFACES_H

#include "overload.h"

#if HIPSHIFT_GPU_COMPILER && !HIPSHIFT_NVIDIA
extern "C++" {

#define HIPSHIFT_LIST(...) __VA_ARGS__
#define HIPSHIFT_SURFACE(name, parameters, arguments)                                              \
  template <class T>                                                                               \
  __device__ inline void name##read(T *value, hipSurfaceObject_t surface,                          \
                                    HIPSHIFT_LIST parameters, hipSurfaceBoundaryMode) {            \
    name##read(value, surface, HIPSHIFT_LIST arguments);                                           \
  }                                                                                                \
  template <class T>                                                                               \
  __device__ inline T name##read(hipSurfaceObject_t surface, HIPSHIFT_LIST parameters,             \
                                 hipSurfaceBoundaryMode = hipBoundaryModeTrap) {                   \
    T value;                                                                                       \
    name##read(&value, surface, HIPSHIFT_LIST arguments);                                          \
    return value;                                                                                  \
  }                                                                                                \
  template <class T>                                                                               \
  __device__ inline void name##write(T value, hipSurfaceObject_t surface,                          \
                                     HIPSHIFT_LIST parameters, hipSurfaceBoundaryMode) {           \
    name##write(value, surface, HIPSHIFT_LIST arguments);                                          \
  }
HIPSHIFT_SURFACE(surf1D, (int x), (x))
HIPSHIFT_SURFACE(surf2D, (int x, int y), (x, y))
HIPSHIFT_SURFACE(surf3D, (int x, int y, int z), (x, y, z))
HIPSHIFT_SURFACE(surf1DLayered, (int x, int layer), (x, layer))
HIPSHIFT_SURFACE(surf2DLayered, (int x, int y, int layer), (x, y, layer))
HIPSHIFT_SURFACE(surfCubemap, (int x, int y, int face), (x, y, face))
#undef HIPSHIFT_SURFACE
#undef HIPSHIFT_LIST
}
#endif
#endif
