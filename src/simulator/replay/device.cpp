#include "simulator/replay/device.h"

#include "simulator/runtime/memory.h"

#include <dlfcn.h>

namespace hipshift::simulator {
namespace {

[[noreturn]] void giveUp(const Twine &message) {
  llvm::errs() << message << '\n';
  std::_Exit(2);
}

class Simulated final : public Device {
public:
  char *allocate(size_t size) override {
    char *start = memory::allocate(size, 0);
    if (!start)
      giveUp("the simulator can't allocate " + Twine(size) + " bytes");
    return start;
  }
  void release(char *start) override { memory::release(start); }
  void copy(void *to, const void *from, size_t size) override { memcpy(to, from, size); }
  llvm::MutableArrayRef<char> variable(Code &code, const std::string &name) override {
    return code.program->variable(name);
  }
  std::vector<Fault> run(const Candidate &, const Launch &launch) override {
    return simulator::run(launch);
  }
};

/// The few calls that this makes are the same in every release of HIP.
class AmdGpu final : public Device {
public:
  AmdGpu() {
    if (!dlopen("libamdhip64.so", RTLD_NOW | RTLD_GLOBAL))
      giveUp(dlerror());
  }

  char *allocate(size_t size) override {
    char *start = nullptr;
    require("hipMalloc", &start, size);
    return start;
  }
  void release(char *start) override { require("hipFree", start); }
  void copy(void *to, const void *from, size_t size) override {
    constexpr int EitherWay = 4; // hipMemcpyDefault
    require("hipMemcpy", to, from, size, EitherWay);
  }

  llvm::MutableArrayRef<char> variable(Code &code, const std::string &name) override {
    char *start = nullptr;
    size_t size = 0;
    for (void *module : modulesOf(code))
      if (call("hipModuleGetGlobal", &start, &size, module, name.c_str()) == 0)
        return {start, size};
    return {};
  }

  std::vector<Fault> run(const Candidate &kernel, const Launch &launch) override {
    void *function = nullptr;
    if (llvm::none_of(modulesOf(*kernel.code), [&](void *module) {
          return call("hipModuleGetFunction", &function, module, kernel.name.c_str()) == 0;
        }))
      giveUp("the GPU's code lacks '" + kernel.name + "'");
    const auto [gridX, gridY, gridZ] = launch.grid;
    const auto [x, y, z] = launch.block;
    int status =
        call(launch.isCooperative ? "hipModuleLaunchCooperativeKernel" : "hipModuleLaunchKernel",
             function, gridX, gridY, gridZ, x, y, z, unsigned(launch.dynamicSharedBytes), nullptr,
             launch.arguments.data(), nullptr);
    const bool hasStarted = status == 0;
    if (hasStarted)
      status = call("hipDeviceSynchronize");
    if (status == 0)
      return {};
    return {{hasStarted ? "kernel-trap" : "not-simulated", siteAt(launch.kernel->site),
             "the GPU answers with HIP's error " + std::to_string(status), true}};
  }

private:
  template <class... Arguments> static int call(const char *name, Arguments... arguments) {
    void *function = dlsym(RTLD_DEFAULT, name);
    if (!function)
      giveUp("this release of HIP has no " + Twine(name));
    return reinterpret_cast<int (*)(Arguments...)>(function)(arguments...);
  }

  template <class... Arguments> static void require(const char *name, Arguments... arguments) {
    if (const int status = call(name, arguments...))
      giveUp(name + Twine(" failed with HIP's error ") + Twine(status));
  }

  const std::vector<void *> &modulesOf(const Code &code) {
    std::vector<void *> &loaded = modules[&code];
    for (const Unit &unit : ArrayRef(code.units).drop_front(loaded.size())) {
      char *image = memory::reserve(unit.gpuCode.size());
      llvm::copy(unit.gpuCode, image);
      require("hipModuleLoadData", &loaded.emplace_back(), image);
    }
    return loaded;
  }

  std::map<const Code *, std::vector<void *>> modules;
};

} // namespace

std::unique_ptr<Device> openSimulator() { return std::make_unique<Simulated>(); }
std::unique_ptr<Device> openAmdGpu() { return std::make_unique<AmdGpu>(); }

} // namespace hipshift::simulator
