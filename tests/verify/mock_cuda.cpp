// Stands for NVIDIA's driver and, with -DPROGRAM, for a program that reaches it as CUDA's runtime
// does: by dlsym and cuGetProcAddress. A kernel is a function, which is its own handle.
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <unistd.h>

struct Kernel {
  const char *name;
  void (*run)(int *buffer);
};

#ifdef PROGRAM

template <class... Arguments> int call(const char *name, Arguments... arguments) {
  using Find = int (*)(const char *, void **, int, uint64_t, int *);
  static const auto find =
      reinterpret_cast<Find>(dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuGetProcAddress_v2"));
  void *function = nullptr;
  find(name, &function, 13000, 0, nullptr);
  return reinterpret_cast<int (*)(Arguments...)>(function)(arguments...);
}

void launch(Kernel kernel, size_t bytes) {
  int *buffer = nullptr;
  call("cuMemAlloc", &buffer, bytes);
  void *arguments[] = {static_cast<void *>(&buffer)};
  call("cuLaunchKernel", &kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr);
}

int main(int argc, char **) {
  for (int round = 0; round < 3; ++round)
    launch({"steady", [](int *buffer) { *buffer = 1; }}, 4);
  launch({"unsteady", [](int *buffer) { *buffer = getpid(); }}, 4);
  launch({"large", [](int *) {}}, 1 << 20);
  launch({"_ZN3cub4sortEPi", [](int *) {}}, 4);
  // The host first names this variable after the launches.
  void *address = nullptr;
  size_t size = 0;
  call("cuModuleGetGlobal", &address, &size, nullptr, "late");
  return argc - 1;
}

#else

extern "C" {

int cuGetProcAddress_v2(const char *name, void **function) {
  using Find = void *(*)(void *, const char *);
  const auto real = reinterpret_cast<Find>(dlvsym(RTLD_DEFAULT, "dlsym", "GLIBC_2.2.5"));
  return !(*function = real(dlopen("libcuda.so.1", RTLD_NOW), name));
}
int cuMemAlloc(void **address, size_t size) { return !(*address = calloc(size, 1)); }
int cuMemcpy(void *to, const void *from, size_t size) { return !memcpy(to, from, size); }
int cuCtxSynchronize() { return 0; }
int cuStreamIsCapturing(void *, int *status) { return *status = 0; }
int cuFuncGetModule() { return 0; }
int cuFuncGetName(const char **name, Kernel *kernel) { return !(*name = kernel->name); }
int cuFuncGetParamInfo(Kernel *kernel, size_t index, size_t *, size_t *size) {
  return !kernel || index > 0 || !(*size = sizeof(int *));
}
int cuModuleGetGlobal(void **address, size_t *size) {
  static int late;
  *address = &late, *size = sizeof late;
  return 0;
}
int cuModuleGetGlobal_v2(void **address, size_t *size) { return cuModuleGetGlobal(address, size); }
int cuLaunchKernel(Kernel *kernel, int, int, int, int, int, int, int, void *, void **arguments) {
  kernel->run(*static_cast<int **>(arguments[0]));
  return 0;
}
}

#endif
