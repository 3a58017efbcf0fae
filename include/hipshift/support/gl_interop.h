/* hipshift support header (MIT licence): OpenGL interop. CUDA's header brings OpenGL's with it, and
 * HIP moved its calls to a header of their own in 6.0. Valid C and C++11. */
#ifndef HIPSHIFT_V1_GL_INTEROP_H
#define HIPSHIFT_V1_GL_INTEROP_H

#include "base.h"

#include <GL/gl.h>
#include <hip/hip_runtime_api.h>

#if HIPSHIFT_HIP_AT_LEAST(6, 0)
#include <hip/hip_gl_interop.h>
#endif

#endif
