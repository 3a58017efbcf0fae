// Stands for HIP's runtime on a machine with a GPU, for examples/smooth. It refuses any code that
// is not a bundle for gfx90a, and does the kernel's work itself.
#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace {

struct Extent {
  unsigned x, y, z;
} pendingGrid, pendingBlock;

void requireGpuCode(const char *code) {
  if (strncmp(code, "__CLANG_OFFLOAD_BUNDLE__", 24) != 0 || !memmem(code, 512, "gfx90a", 6))
    abort();
}

int smooth(int threads, void **arguments) {
  const float *in = *static_cast<float **>(arguments[0]);
  float *out = *static_cast<float **>(arguments[1]);
  for (int i = 0; i < threads; ++i)
    out[i] = (in[std::max(i - 1, 0)] + in[i] + in[std::min(i + 1, threads - 1)]) / 3;
  if (const char *wrong = getenv("WRONG_AT"))
    out[strtol(wrong, nullptr, 10)] = -1;
  return 0;
}

} // namespace

extern "C" {

void *__hipRegisterFatBinary(const char **binary) {
  requireGpuCode(binary[1]);
  return &pendingGrid;
}
void __hipRegisterFunction() {}
void __hipRegisterVar() {}
void __hipUnregisterFatBinary() {}
int __hipPushCallConfiguration(Extent grid, Extent block) {
  pendingGrid = grid, pendingBlock = block;
  return 0;
}
int __hipPopCallConfiguration(Extent *grid, Extent *block) {
  *grid = pendingGrid, *block = pendingBlock;
  return 0;
}
int hipLaunchKernel(void *, Extent grid, Extent block, void **arguments) {
  return smooth(int(grid.x * block.x), arguments);
}

int hipMalloc(void **address, size_t size) { return !(*address = malloc(size)); }
int hipFree(void *address) { return free(address), 0; }
int hipMemcpy(void *to, const void *from, size_t size) { return !memcpy(to, from, size); }
int hipDeviceSynchronize() { return 0; }
int hipModuleLoadData(void **, const char *code) { return requireGpuCode(code), 0; }
int hipModuleGetFunction(void **, void *, const char *name) {
  return strcmp(name, "_Z6smoothPKfPf");
}
int hipModuleLaunchKernel(void *, unsigned blocks, unsigned, unsigned, unsigned threads, unsigned,
                          unsigned, unsigned, void *, void **arguments) {
  return smooth(int(blocks * threads), arguments);
}
}
