/* hipshift support header (MIT licence): CUDA's loads and stores with a cache hint.
 *
 * Streaming hints become non-temporal accesses. Programs count on __ldcg and __ldcv to see what
 * other blocks have written, so those pass by the first-level cache here too. */
#ifndef HIPSHIFT_V1_CACHE_HINTS_H
#define HIPSHIFT_V1_CACHE_HINTS_H

#include "float_formats.h"

#if HIPSHIFT_GPU_COMPILER
extern "C++" {
namespace hipshift {
inline namespace v1 {
namespace detail {

/* Keeps a parameter out of template argument deduction. */
template <class T> using converted_to = typename std::remove_cv<T>::type;

#if !HIPSHIFT_NVIDIA
/* A type that moves `Size` bytes in one instruction. */
template <unsigned Size> struct word_of;
#define HIPSHIFT_WORD(size, Part, ...)                                                             \
  template <> struct word_of<size> {                                                               \
    typedef Part type __attribute__((__VA_ARGS__));                                                \
  };
HIPSHIFT_WORD(1, unsigned char, may_alias)
HIPSHIFT_WORD(2, unsigned short, may_alias)
HIPSHIFT_WORD(4, unsigned, may_alias)
HIPSHIFT_WORD(8, unsigned long long, may_alias)
HIPSHIFT_WORD(16, unsigned, vector_size(16), may_alias)
HIPSHIFT_WORD(32, unsigned, vector_size(32), aligned(16), may_alias)
#undef HIPSHIFT_WORD

template <class T> __device__ inline T load_streaming(const T *address) {
  using word = typename word_of<sizeof(T)>::type;
  return bits_as<T>(__builtin_nontemporal_load(reinterpret_cast<const word *>(address)));
}
template <class T> __device__ inline void store_streaming(T *address, const T &value) {
  using word = typename word_of<sizeof(T)>::type;
  __builtin_nontemporal_store(bits_as<word>(value), reinterpret_cast<word *>(address));
}
template <class T> __device__ inline T load_uncached(const T *address) {
  using word = typename word_of<sizeof(T)>::type;
  const word value = *reinterpret_cast<const volatile word *>(address);
  return bits_as<T>(value);
}
template <class T> __device__ inline void store_uncached(T *address, const T &value) {
  using word = typename word_of<sizeof(T)>::type;
  *reinterpret_cast<volatile word *>(address) = bits_as<word>(value);
}
#endif

} // namespace detail
} // namespace v1
} // namespace hipshift

#if !HIPSHIFT_NVIDIA
template <class T> __device__ inline T __ldca(const T *address) { return *address; }
template <class T> __device__ inline T __ldcs(const T *address) {
  return hipshift::detail::load_streaming(address);
}
template <class T> __device__ inline T __ldlu(const T *address) {
  return hipshift::detail::load_streaming(address);
}
template <class T> __device__ inline T __ldcg(const T *address) {
  return hipshift::detail::load_uncached(address);
}
template <class T> __device__ inline T __ldcv(const T *address) {
  return hipshift::detail::load_uncached(address);
}

template <class T>
__device__ inline void __stwb(T *address, hipshift::detail::converted_to<T> value) {
  *address = value;
}
/* The first-level cache of an AMD GPU writes through. */
template <class T>
__device__ inline void __stcg(T *address, hipshift::detail::converted_to<T> value) {
  *address = value;
}
template <class T>
__device__ inline void __stcs(T *address, hipshift::detail::converted_to<T> value) {
  hipshift::detail::store_streaming(address, value);
}
template <class T>
__device__ inline void __stwt(T *address, hipshift::detail::converted_to<T> value) {
  hipshift::detail::store_uncached(address, value);
}
#endif
}
#endif
#endif
