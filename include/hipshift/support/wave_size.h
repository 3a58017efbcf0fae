/* hipshift support header (MIT licence): the hardware's warp size as a constant, which warpSize was
 * before ROCm 7. The host's pass can't know it, and takes 64, as it did then. */
#ifndef HIPSHIFT_V1_WAVE_SIZE_H
#define HIPSHIFT_V1_WAVE_SIZE_H

#if defined(__HIP_PLATFORM_NVIDIA__) || defined(__HIP_PLATFORM_NVCC__)
#define HIPSHIFT_WAVE_SIZE 32
#elif !defined(__HIP_DEVICE_COMPILE__) || defined(__GFX8__) || defined(__GFX9__)
#define HIPSHIFT_WAVE_SIZE 64
#elif __clang_major__ < 18 /* It may not define those two. */
#define HIPSHIFT_WAVE_SIZE __AMDGCN_WAVEFRONT_SIZE
#else
#define HIPSHIFT_WAVE_SIZE 32
#endif

#endif
