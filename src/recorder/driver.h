// The few calls of NVIDIA's driver that the recorder makes. They are looked up when it runs, so
// hipshift builds without CUDA.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <dlfcn.h>

namespace hipshift::recorder {

using Result = int; ///< CUresult
using Handle = void *;
using Address = uint64_t;
constexpr Result Success = 0, NotFound = 500;

/// The start of CUlaunchConfig.
struct LaunchConfig {
  std::array<uint32_t, 3> grid, block;
  uint32_t sharedBytes;
  Handle stream;
  /// CUlaunchAttribute: an id and a value.
  const struct Attribute {
    int id;
    alignas(8) int value;
    char restOfValue[60];
  } *attributes;
  uint32_t attributeCount;
};
constexpr int CooperativeAttribute = 2;

using Lookup = void *(*)(void *, const char *);
/// The C library's dlsym, which the recorder's own hides.
inline Lookup realDlsym() {
  static const auto real = reinterpret_cast<Lookup>(dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.2.5"));
  return real;
}

template <class... Arguments> Result callDriver(const char *name, Arguments... arguments) {
  static void *const driver = dlopen("libcuda.so.1", RTLD_NOW);
  void *function = driver ? realDlsym()(driver, name) : nullptr;
  return function ? reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...) : NotFound;
}

} // namespace hipshift::recorder
