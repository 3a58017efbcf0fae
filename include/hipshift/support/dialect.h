/* hipshift support header (MIT licence): attributes that keep the meaning that nvcc gave. */
#ifndef HIPSHIFT_V1_DIALECT_H
#define HIPSHIFT_V1_DIALECT_H

#if defined(__HIP_PLATFORM_NVIDIA__) || defined(__HIP_PLATFORM_NVCC__)

#define HIPSHIFT_OWN
#define HIPSHIFT_LAUNCH_BOUNDS(threads, blocks) __launch_bounds__(threads, blocks)

#else

/* Marks a function of the program's that HIP may have too. A condition, even one that always holds,
 * makes it a separate overload, and the better one in a tie. The support headers' own overloads
 * have one, so this has two. */
#if defined(__clang__) && defined(__cplusplus)
#define HIPSHIFT_OWN __attribute__((enable_if(true, ""), enable_if(true, "")))
#else
#define HIPSHIFT_OWN
#endif

/* CUDA counts blocks per multiprocessor. HIP counts waves per execution unit, of which a compute
 * unit has four, each good for eight waves of 64 lanes on every GPU. */
#define HIPSHIFT_LAUNCH_BOUNDS(threads, blocks)                                                    \
  __attribute__((                                                                                  \
      amdgpu_flat_work_group_size(1, (threads)),                                                   \
      amdgpu_waves_per_eu(((threads) * (blocks) < 256    ? 1                                       \
                           : (threads) * (blocks) > 2048 ? 8                                       \
                                                         : (threads) * (blocks) / 256))))

#endif

/* A use of a static device variable by the host, which Clang must see before any use by a kernel.
 */
#if defined(__CLANG_RDC__) && defined(__HIP__)
#define HIPSHIFT_HOST_SYMBOL(name)                                                                 \
  inline __attribute__((unused)) static const volatile void *hipshift_address_of_##name() {        \
    return &(name);                                                                                \
  }                                                                                                \
  static_assert(true, "")
#else
#define HIPSHIFT_HOST_SYMBOL(name) static_assert(true, "")
#endif

#endif
