#include "trace/capture.h"

#include <llvm/Support/FormatVariadic.h>

#include <cerrno>
#include <chrono>
#include <unistd.h>

namespace hipshift::trace {
namespace {

/// Its value is "LAUNCHES BYTES FOLDER".
constexpr const char *Setting = "HIPSHIFT_CAPTURE";

/// The two vendors' versions of these libraries have other kernels, so no launch has a partner.
bool isOfHeaderLibrary(StringRef kernel) {
  return llvm::any_of(ArrayRef<StringRef>{"_ZN3cub", "_ZN6thrust", "_ZN7rocprim", "_ZN6hipcub"},
                      [&](StringRef start) { return kernel.starts_with(start); });
}

} // namespace

std::vector<std::string> captureSettings(StringRef folder, Limits limits) {
  return {llvm::formatv("{0}={1} {2} {3}", Setting, limits.launchesOfKernel, limits.bytes, folder)};
}

Capture *Capture::ofThisProcess() {
  static Capture *const capture = []() -> Capture * {
    StringRef rest = getenv(Setting);
    Limits limits;
    if (rest.consumeInteger(10, limits.launchesOfKernel) || !rest.consume_front(" ") ||
        rest.consumeInteger(10, limits.bytes) || !rest.consume_front(" "))
      return nullptr;
    atexit([] {
      if (Capture &self = *ofThisProcess(); !self.omissions.empty()) {
        writeOmissions(std::exchange(self.omissions, {}), self.file());
        self.flush();
      }
    });
    return new Capture(rest.str(), limits);
  }();
  return capture;
}

void Capture::addAllocation(uint64_t address, uint64_t size) {
  auto first = allocations.lower_bound(address);
  if (first != allocations.begin() && std::prev(first)->first + std::prev(first)->second > address)
    --first;
  allocations.erase(first, allocations.lower_bound(address + size));
  allocations[address] = size;
}

bool Capture::admits(StringRef kernel) {
  if (isOfHeaderLibrary(kernel)) {
    omit(InLibrary);
    return false;
  }
  ++launches;
  if (++launchesByKernel[kernel] <= limits.launchesOfKernel)
    return true;
  omit("beyond --launches");
  return false;
}

void Capture::record(Launch launch, Read read, llvm::function_ref<bool()> run) {
  launch.program = program_invocation_short_name;
  launch.number = launches;
  StringRef reason = readInputs(launch, read);
  if (!run())
    reason = "that failed";
  if (reason.empty())
    reason = readOutputs(launch, read);
  if (reason.empty())
    writeLaunch(launch, file());
  else
    omit(reason);
  flush();
}

/// Any word whose value lies in an allocation counts as a pointer: a buffer too many does no harm.
void Capture::addBuffersPointedTo(StringRef bytes, Launch &launch,
                                  std::set<uint64_t> &known) const {
  forEachWord(bytes, [&](size_t, uint64_t word) {
    // Where one allocation ends at the start of the next, the word may stand for either.
    for (auto at = allocations.upper_bound(word); at != allocations.begin();) {
      --at;
      const Buffer buffer{.address = at->first, .size = at->second};
      if (!buffer.holds(word))
        break;
      if (known.insert(buffer.address).second)
        launch.buffers.push_back(buffer);
    }
  });
}

StringRef Capture::readInputs(Launch &launch, Read read) {
  const std::vector<Buffer> variables = std::exchange(launch.buffers, {});
  std::set<uint64_t> known;
  for (const Buffer &variable : variables)
    known.insert(variable.address);
  for (const std::string &argument : launch.arguments)
    addBuffersPointedTo(argument, launch, known);
  llvm::append_range(launch.buffers, variables);

  std::vector<std::string> inputs;
  uint64_t atMost = storedBytes;
  while (inputs.size() < launch.buffers.size()) {
    const uint64_t address = launch.buffers[inputs.size()].address;
    const uint64_t size = launch.buffers[inputs.size()].size;
    atMost += 2 * size; // The launch may change each buffer.
    if (atMost > limits.bytes)
      return BeyondSize;
    std::string &bytes = inputs.emplace_back(size, '\0');
    if (!read(address, {bytes.data(), size}))
      return "whose memory could not be read";
    addBuffersPointedTo(bytes, launch, known);
  }
  for (auto [buffer, bytes] : llvm::zip(launch.buffers, inputs))
    buffer.before = store(bytes);
  return {};
}

StringRef Capture::readOutputs(Launch &launch, Read read) {
  for (Buffer &buffer : launch.buffers) {
    std::string bytes(buffer.size, '\0');
    if (!read(buffer.address, {bytes.data(), bytes.size()}))
      return "whose memory could not be read";
    buffer.after = store(bytes);
  }
  return {};
}

ContentId Capture::store(StringRef bytes) {
  ContentId id = idOf(bytes);
  if (stored.insert(id).second) {
    storedBytes += bytes.size();
    writeContent(bytes, file());
  }
  return id;
}

llvm::raw_ostream &Capture::file() {
  if (out)
    return *out;
  // The names sort in the order in which the processes first launched a kernel.
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  const std::string path = llvm::formatv("{0}/{1,0+20}-{2}", folder, now.count(), getpid());
  std::error_code error;
  out.emplace(path, error);
  if (error)
    llvm::report_fatal_error("hipshift: " + Twine(path) + ": " + error.message(), false);
  writeHeading(*out);
  return *out;
}

void Capture::flush() {
  file().flush();
  if (out->has_error())
    llvm::report_fatal_error("hipshift: " + Twine(folder) + ": " + out->error().message(), false);
}

} // namespace hipshift::trace
