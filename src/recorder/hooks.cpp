// Puts the recorder between CUDA's runtime and the driver. Most programs have the runtime linked
// in, and it finds the driver's functions by dlsym and cuGetProcAddress. So `hipshift record`
// preloads this library, whose dlsym hands out wrappers for the functions that matter.
#include "recorder/recorder.h"

#include <llvm/ADT/StringSwitch.h>

#include <atomic>

namespace hipshift::recorder {
namespace {

/// Where the function that is being wrapped was called from.
thread_local const void *caller;

/// Makes wrappers that call `Hook(real, arguments...)`. It serves a few real functions: the driver
/// has one for each kind of default stream, and some names share a hook.
template <auto Hook> struct Wrapper;
template <class... Arguments, Result (*Hook)(Result (*)(Arguments...), Arguments...)>
struct Wrapper<Hook> {
  static inline std::array<std::atomic<void *>, 6> reals;

  template <size_t Slot> static Result call(Arguments... arguments) {
    caller = __builtin_return_address(0);
    return Hook(reinterpret_cast<Result (*)(Arguments...)>(reals[Slot].load()), arguments...);
  }

  static void *around(void *real) {
    const std::array wrappers{&call<0>, &call<1>, &call<2>, &call<3>, &call<4>, &call<5>};
    for (auto [slot, wrapper] : llvm::zip(reals, wrappers))
      if (void *held = nullptr; slot.compare_exchange_strong(held, real) || held == real)
        return reinterpret_cast<void *>(wrapper);
    return real;
  }
};

template <class... More>
Result allocate(Result (*real)(Address *, size_t, More...), Address *address, size_t size,
                More... more) {
  const Result result = real(address, size, more...);
  if (result == Success && size)
    noteAllocation(*address, size);
  return result;
}

Result allocateRows(Result (*real)(Address *, size_t *, size_t, size_t, unsigned), Address *address,
                    size_t *pitch, size_t width, size_t height, unsigned elementSize) {
  const Result result = real(address, pitch, width, height, elementSize);
  if (result == Success)
    noteAllocation(*address, *pitch * height);
  return result;
}

Result registerHost(Result (*real)(Address, size_t, unsigned), Address address, size_t size,
                    unsigned flags) {
  const Result result = real(address, size, flags);
  if (result == Success)
    noteAllocation(address, size);
  return result;
}

template <class... More>
Result release(Result (*real)(Address, More...), Address address, More... more) {
  noteRelease(address);
  return real(address, more...);
}

Result findVariable(Result (*real)(Address *, size_t *, Handle, const char *), Address *address,
                    size_t *size, Handle module, const char *name) {
  const Result result = real(address, size, module, name);
  if (result == Success)
    noteVariable(name);
  return result;
}

/// The last of `More` is cuLaunchKernel's `extra`, which a cooperative launch does not have.
template <class... More>
Result launch(Result (*real)(Handle, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                             unsigned, Handle, void **, More...),
              Handle kernel, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned x, unsigned y,
              unsigned z, unsigned sharedBytes, Handle stream, void **arguments, More... more) {
  const LaunchConfig config{{gridX, gridY, gridZ}, {x, y, z}, sharedBytes, stream};
  return recordLaunch({kernel, config, sizeof...(More) == 0, arguments, caller}, [&] {
    return real(kernel, gridX, gridY, gridZ, x, y, z, sharedBytes, stream, arguments, more...);
  });
}

Result launchWithConfig(Result (*real)(const LaunchConfig *, Handle, void **, void **),
                        const LaunchConfig *config, Handle kernel, void **arguments, void **extra) {
  const bool isCooperative =
      llvm::any_of(ArrayRef(config->attributes, config->attributeCount),
                   [](const auto &each) { return each.id == CooperativeAttribute && each.value; });
  return recordLaunch({kernel, *config, isCooperative, arguments, caller},
                      [&] { return real(config, kernel, arguments, extra); });
}

Result launchGraph(Result (*real)(Handle, Handle), Handle graph, Handle stream) {
  noteGraphLaunch();
  return real(graph, stream);
}

using Wrap = void *(*)(void *real);
Wrap wrapperFor(StringRef name);

/// The form before CUDA 12 has no `status`, and never looks at the register that holds it.
Result findFunction(Result (*real)(const char *, void **, int, uint64_t, int *), const char *name,
                    void **function, int version, uint64_t flags, int *status) {
  const Result result = real(name, function, version, flags, status);
  if (const Wrap wrap = wrapperFor(name); wrap && result == Success && *function)
    *function = wrap(*function);
  return result;
}

Wrap wrapperFor(StringRef name) {
  name.consume_back("_ptsz");
  name.consume_back("_v2");
  return llvm::StringSwitch<Wrap>(name)
      .Case("cuGetProcAddress", Wrapper<findFunction>::around)
      .Case("cuMemAlloc", Wrapper<allocate<>>::around)
      .Case("cuMemAllocHost", Wrapper<allocate<>>::around)
      .Case("cuMemAllocManaged", Wrapper<allocate<unsigned>>::around)
      .Case("cuMemHostAlloc", Wrapper<allocate<unsigned>>::around)
      .Case("cuMemAllocAsync", Wrapper<allocate<Handle>>::around)
      .Case("cuMemAllocFromPoolAsync", Wrapper<allocate<Handle, Handle>>::around)
      .Case("cuMemAllocPitch", Wrapper<allocateRows>::around)
      .Case("cuMemHostRegister", Wrapper<registerHost>::around)
      .Case("cuMemFree", Wrapper<release<>>::around)
      .Case("cuMemFreeHost", Wrapper<release<>>::around)
      .Case("cuMemHostUnregister", Wrapper<release<>>::around)
      .Case("cuMemFreeAsync", Wrapper<release<Handle>>::around)
      .Case("cuModuleGetGlobal", Wrapper<findVariable>::around)
      .Case("cuLibraryGetGlobal", Wrapper<findVariable>::around)
      .Case("cuLibraryGetManaged", Wrapper<findVariable>::around)
      .Case("cuLaunchKernel", Wrapper<launch<void **>>::around)
      .Case("cuLaunchCooperativeKernel", Wrapper<launch<>>::around)
      .Case("cuLaunchKernelEx", Wrapper<launchWithConfig>::around)
      .Case("cuGraphLaunch", Wrapper<launchGraph>::around)
      .Default(nullptr);
}

void *findWrapped(void *library, const char *name) {
  const Wrap wrap = wrapperFor(name);
  void *real = wrap ? realDlsym()(library, name) : nullptr;
  return real ? wrap(real) : nullptr;
}

} // namespace
} // namespace hipshift::recorder

// It has another name here, since <dlfcn.h> declares dlsym noexcept, which rules out the jump.
void *lookUp(void *library, const char *name) asm("dlsym");
void *lookUp(void *library, const char *name) {
  if (void *wrapper = hipshift::recorder::findWrapped(library, name))
    return wrapper;
  // What RTLD_NEXT finds depends on who calls, so this must be a jump.
  [[clang::musttail]] return hipshift::recorder::realDlsym()(library, name);
}
