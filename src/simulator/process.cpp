// The simulator in a user's process: it keeps the units, runs their kernels, and tells of faults.
#include "simulator/compiler/program.h"
#include "simulator/hip/simulator.h"
#include "simulator/log.h"
#include "simulator/runtime/memory.h"
#include "trace/capture.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>

#include <dlfcn.h>
#include <mutex>
#include <unistd.h>

namespace hipshift::simulator {
namespace {

namespace fs = llvm::sys::fs;

/// The relocatable units of one executable or library, or any other unit alone.
struct Group {
  std::vector<Unit> units;
  std::unique_ptr<Program> program;
  std::map<std::string, llvm::MutableArrayRef<char>> managed;
};

class InProcess final : public Simulator {
public:
  const char *gpu() override { return gpuName().c_str(); }
  unsigned lanes() override { return waveSize(); }

  void stopAtUnsimulated(const char *what) override { giveUp(what + Twine(" is not simulated")); }

  const void *addUnit(const void *code) override {
    const std::scoped_lock lock(mutex);
    const std::optional<Unit> unit = Unit::at(static_cast<const char *>(code));
    if (!unit)
      return code;
    Dl_info place{};
    dladdr(code, &place);
    const void *key = unit->isRelocatable ? place.dli_fbase : code;
    groupOf[code] = key;
    groups[key].units.push_back(*unit);
    keepForReplay(*unit, key);
    return unit->gpuCode.empty() ? code : alignedCopy(unit->gpuCode);
  }

  void removeUnit(const void *code) override {
    const std::scoped_lock lock(mutex);
    if (const auto entry = groupOf.extract(code))
      if (auto group = groups.extract(entry.mapped()))
        std::ignore = group.mapped().program.release(); // Freeing it would only slow the exit.
  }

  void *addManagedVariable(const void *code, const char *name, size_t size) override {
    const std::scoped_lock lock(mutex);
    char *start = memory::allocate(size, 0);
    if (groupOf.contains(code))
      groups[groupOf[code]].managed[name] = {start, size};
    return start;
  }

  Range variable(const void *code, const char *name) override {
    const std::scoped_lock lock(mutex);
    const llvm::MutableArrayRef<char> bytes = variableOf(load(code, name), name);
    return {bytes.data(), bytes.size(), 0};
  }

  bool describe(const void *code, const char *name, Limits &limits) override {
    const std::scoped_lock lock(mutex);
    const Kernel *kernel = orGiveUp(load(code, name).program->kernel(name));
    if (kernel)
      limits = {kernel->staticSharedBytes, kernel->maxThreads};
    return kernel != nullptr;
  }

  void launch(const void *code, const char *name, const uint32_t *grid, const uint32_t *block,
              void **arguments, size_t sharedBytes, bool isCooperative) override {
    const std::scoped_lock lock(mutex);
    Group &group = load(code, name);
    const Kernel *kernel = orGiveUp(group.program->kernel(name));
    const Launch what{kernel,
                      {grid[0], grid[1], grid[2]},
                      {block[0], block[1], block[2]},
                      sharedBytes,
                      isCooperative,
                      std::vector<const void *>(arguments, arguments + kernel->parameters.size())};
    const auto runAndTell = [&] {
      for (Fault &fault : run(what)) {
        fault.message = "in '" + kernel->shownName + "', " + fault.message;
        tell(fault);
      }
      return true;
    };
    const auto read = [](uint64_t address, llvm::MutableArrayRef<char> into) {
      // NOLINTNEXTLINE(performance-no-int-to-ptr): a trace holds addresses as numbers.
      return memcpy(into.data(), reinterpret_cast<void *>(address), into.size()) != nullptr;
    };
    if (capture && capture->admits(name))
      capture->record(describeForTrace(what, name, group), read, runAndTell);
    else
      runAndTell();
  }

  void *allocate(size_t size, int kind) override {
    char *start = memory::allocate(size, kind);
    if (start)
      noteAllocation(start, size);
    return start;
  }

  void adopt(Range range) override {
    memory::adopt({range.start, range.size, range.kind});
    noteAllocation(range.start, range.size);
  }

  bool release(const void *start) override {
    const std::scoped_lock lock(mutex);
    if (capture)
      capture->removeAllocation(uintptr_t(start));
    return memory::release(start);
  }

  Range find(const void *address) override {
    const std::optional<memory::Allocation> found = memory::find(address);
    return found && found->holds(address, 1) ? Range{found->start, found->size, found->kind}
                                             : Range{};
  }

private:
  void noteAllocation(const char *start, size_t size) {
    const std::scoped_lock lock(mutex);
    if (capture)
      capture->addAllocation(uintptr_t(start), size);
  }

  static const void *alignedCopy(StringRef bytes) {
    return memcpy(memory::reserve(bytes.size()), bytes.data(), bytes.size());
  }

  /// `name` is the kernel or the variable that is wanted.
  Group &load(const void *code, StringRef name) {
    if (!groupOf.contains(code))
      giveUp("'" + shownName(name) + "' is not simulated: hipshift's nvcc script did not build it");
    Group &group = groups[groupOf[code]];
    if (group.program)
      return group;
    group.program = orGiveUp(Program::load(group.units));
    for (const auto &[variable, bytes] : group.managed)
      if (const auto pointer = group.program->variable(variable); !pointer.empty())
        *reinterpret_cast<char **>(pointer.data()) = bytes.data();
    return group;
  }

  static llvm::MutableArrayRef<char> variableOf(Group &group, const std::string &name) {
    return group.managed.contains(name) ? group.managed[name] : group.program->variable(name);
  }

  static trace::Launch describeForTrace(const Launch &launch, StringRef name, Group &group) {
    trace::Launch described{.kernel = name.str(),
                            .grid = launch.grid,
                            .block = launch.block,
                            .sharedBytes = launch.dynamicSharedBytes};
    for (const auto [argument, place] : llvm::zip(launch.arguments, launch.kernel->parameters))
      described.arguments.emplace_back(static_cast<const char *>(argument), place.size);
    for (const std::string &variable : launch.kernel->traits.variables)
      if (const auto bytes = variableOf(group, variable); !bytes.empty())
        described.buffers.push_back({uintptr_t(bytes.data()), bytes.size(), variable});
    return described;
  }

  void keepForReplay(const Unit &unit, const void *key) {
    if (!runFolder || !fs::exists(runFolder + Twine('/') + UnitsFolder))
      return;
    append(llvm::formatv("{0}/{1}/{2}-{3}", runFolder, UnitsFolder, getpid(), key), unit.whole);
  }

  static void append(const std::string &path, StringRef bytes) {
    std::error_code error;
    llvm::raw_fd_ostream out(path, error, fs::OF_Append);
    if (error)
      llvm::report_fatal_error("hipshift: " + Twine(path) + ": " + error.message(), false);
    out << bytes;
  }

  /// `simulate` shows the faults at its end, since a test runner may hide what is printed here.
  void tell(const Fault &fault) {
    if (!told.emplace(fault.id, fault.site.file, fault.site.line).second && !fault.stops)
      return;
    if (runFolder)
      append((runFolder + Twine('/') + FaultsFile).str(), logLine(fault));
    if (runFolder && !fault.stops)
      return;
    fflush(stdout);
    const std::string place = fault.site.file.empty()
                                  ? ""
                                  : fault.site.file + ":" + std::to_string(fault.site.line) + ": ";
    fprintf(stderr, "hipshift: %s%s [%s]\n", place.c_str(), fault.message.c_str(), fault.id);
    if (fault.stops)
      abort();
  }

  [[noreturn]] void giveUp(const Twine &message) {
    const std::scoped_lock lock(mutex);
    tell({"not-simulated", {}, message.str(), true});
    abort();
  }

  template <class T> T orGiveUp(Expected<T> value) {
    if (!value)
      giveUp(toString(value.takeError()));
    return std::move(*value);
  }

  std::recursive_mutex mutex;
  const char *const runFolder = getenv(RunFolderSetting);
  trace::Capture *const capture = trace::Capture::ofThisProcess();
  std::map<const void *, const void *> groupOf;
  std::map<const void *, Group> groups;
  std::set<std::tuple<std::string, std::string, unsigned>> told;
};

} // namespace
} // namespace hipshift::simulator

hipshift::Simulator *hipshift_simulator() {
  static auto *const one = new hipshift::simulator::InProcess;
  return one;
}
