#include "recorder/recorder.h"

#include "trace/capture.h"
#include "trace/run_folder.h"

#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

#include <fstream>
#include <mutex>

namespace hipshift::recorder {
namespace {

using trace::Capture;

/// A launch holds it until its buffers are read, so that no other thread's launch comes between.
std::recursive_mutex mutex;

void withCapture(llvm::function_ref<void(Capture &)> use) {
  const std::scoped_lock lock(mutex);
  if (Capture *capture = Capture::ofThisProcess())
    use(*capture);
}

/// The driver can't list a module's variables. Their names are learnt as the host uses them, which
/// may be after a launch has written them; so the first of `record`'s two runs tells the second.
class VariableNames {
public:
  static VariableNames &all() {
    static auto *const one = new VariableNames;
    return *one;
  }

  void add(const char *name) {
    if (names.insert(name).second)
      std::ofstream(path, std::ios::app) << name << '\n';
  }

  std::set<std::string> names;

private:
  VariableNames() {
    std::ifstream file(path);
    for (std::string name; std::getline(file, name);)
      names.insert(name);
  }

  const std::string path = (StringRef(getenv(RunFolderSetting)) + "/" + VariablesFile).str();
};

bool isInNvidiaLibrary(const void *code) {
  static const auto *const library =
      new llvm::Regex("^lib(cublas|cufft|curand|cusparse|cusolver|cudnn|cutensor|nccl|npp|nvjpeg)");
  Dl_info place{};
  return dladdr(code, &place) && library->match(llvm::sys::path::filename(place.dli_fname));
}

bool isCapturedIntoGraph(Handle stream) {
  int status = 0;
  return callDriver("cuStreamIsCapturing", stream, &status) != Success || status != 0;
}

Handle asFunction(Handle kernel) {
  Handle function = nullptr;
  return callDriver("cuKernelGetFunction", &function, kernel) == Success ? function : kernel;
}

std::vector<std::string> argumentsOf(Handle function, void **arguments) {
  std::vector<std::string> all;
  size_t offset = 0, size = 0;
  while (callDriver("cuFuncGetParamInfo", function, all.size(), &offset, &size) == Success)
    all.emplace_back(static_cast<const char *>(arguments[all.size()]), size);
  return all;
}

std::vector<trace::Buffer> variablesOf(Handle function) {
  std::vector<trace::Buffer> variables;
  Handle module = nullptr;
  if (callDriver("cuFuncGetModule", &module, function) != Success)
    return variables;
  for (const std::string &name : VariableNames::all().names) {
    trace::Buffer variable{.variable = name};
    if (callDriver("cuModuleGetGlobal_v2", &variable.address, &variable.size, module,
                   name.c_str()) == Success)
      variables.push_back(variable);
  }
  return variables;
}

bool synchronize() { return callDriver("cuCtxSynchronize") == Success; }

bool readDevice(Address address, llvm::MutableArrayRef<char> into) {
  return synchronize() && callDriver("cuMemcpy", into.data(), address, into.size()) == Success;
}

/// Gives the reason for which no launch like this one can be recorded, or nothing.
StringRef whyLeftOut(const KernelCall &call) {
  if (isInNvidiaLibrary(call.caller))
    return trace::InLibrary;
  if (isCapturedIntoGraph(call.config.stream))
    return "in graphs";
  // A call that has no place for its answer is refused in any case; only its being there matters.
  size_t *nowhere = nullptr;
  if (callDriver("cuFuncGetParamInfo", Handle(), size_t(), nowhere, nowhere) == NotFound)
    return "for which the driver is too old: it must be release 550 or later";
  return {};
}

} // namespace

void noteAllocation(Address address, size_t size) {
  withCapture([&](Capture &capture) { capture.addAllocation(address, size); });
}

void noteRelease(Address address) {
  withCapture([&](Capture &capture) { capture.removeAllocation(address); });
}

void noteVariable(const char *name) {
  withCapture([&](Capture &) { VariableNames::all().add(name); });
}

void noteGraphLaunch() {
  withCapture([](Capture &capture) { capture.omit("of whole graphs"); });
}

Result recordLaunch(const KernelCall &call, llvm::function_ref<Result()> launch) {
  std::optional<Result> result;
  withCapture([&](Capture &capture) {
    if (const StringRef reason = whyLeftOut(call); !reason.empty())
      return capture.omit(reason);
    Handle function = asFunction(call.kernel);
    const char *name = nullptr;
    size_t offset = 0, size = 0;
    const bool hasParameters =
        callDriver("cuFuncGetParamInfo", function, size_t(), &offset, &size) == Success;
    if (callDriver("cuFuncGetName", &name, function) != Success ||
        (hasParameters && !call.arguments))
      return capture.omit("whose name or arguments the driver did not tell");
    if (!capture.admits(name))
      return;
    capture.record({.kernel = name,
                    .grid = call.config.grid,
                    .block = call.config.block,
                    .sharedBytes = call.config.sharedBytes,
                    .isCooperative = call.isCooperative,
                    .arguments = argumentsOf(function, call.arguments),
                    .buffers = variablesOf(function)},
                   readDevice, [&] { return (result = launch()) == Success && synchronize(); });
  });
  return result ? *result : launch();
}

} // namespace hipshift::recorder
