// The simulator is large, so only the processes that use HIP load it.
#ifndef HIPSHIFT_SIMULATOR_LOAD_H
#define HIPSHIFT_SIMULATOR_LOAD_H

#include "simulator.h"

#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>

namespace hipshift {

inline Simulator &simulator() {
  static Simulator *const one = [] {
    void *library = dlopen("libhipshift-simulator.so", RTLD_NOW);
    if (!library) {
      fprintf(stderr, "hipshift: %s\n", dlerror());
      abort();
    }
    return reinterpret_cast<Simulator *(*)()>(dlsym(library, "hipshift_simulator"))();
  }();
  return *one;
}

// What hipcc's code registers for each unit.
struct FatBinary {
  uint32_t magic, version;
  const void *code;
};

} // namespace hipshift

#endif
