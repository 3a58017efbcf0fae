/* hipshift support header (MIT licence): HIP's headers must be told their platform, and not every
 * compiler does that. This says AMD where nothing else has spoken, as in a C file. */
#ifndef HIPSHIFT_V1_PLATFORM_H
#define HIPSHIFT_V1_PLATFORM_H

#if !defined(__HIP_PLATFORM_AMD__) && !defined(__HIP_PLATFORM_NVIDIA__) &&                         \
    !defined(__HIP_PLATFORM_NVCC__) && !defined(__CUDACC__)
#define __HIP_PLATFORM_AMD__ 1
#endif

#endif
