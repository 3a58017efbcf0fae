// Writes one process's part of a trace. The recorder uses it on an NVIDIA GPU, and the simulator
// for the translation's own run.
#pragma once

#include "trace/trace.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/Support/raw_ostream.h>

#include <set>

namespace hipshift::trace {

/// Gives the NAME=VALUE settings that make each process write its part into `folder`.
std::vector<std::string> captureSettings(StringRef folder, Limits limits);

inline constexpr StringRef InLibrary = "of libraries' kernels", BeyondSize = "beyond --size";

/// It is for one thread at a time.
class Capture {
public:
  /// Gives null if this process has no capture settings. What it gives lives until the end.
  static Capture *ofThisProcess();

  /// Any that it overlaps are gone, as after the device was reset.
  void addAllocation(uint64_t address, uint64_t size);
  void removeAllocation(uint64_t address) { allocations.erase(address); }

  /// Counts a launch, and tells whether it is one to record.
  bool admits(StringRef kernel);
  void omit(StringRef reason) { ++omissions[reason.str()]; }

  /// Copies from the device, once all its work is done. It gives false on failure.
  using Read = llvm::function_ref<bool(uint64_t address, llvm::MutableArrayRef<char> into)>;
  /// Records the launch that was last admitted, around `run`, which is called in any case and
  /// tells whether it went well. The launch's buffers are only its variables so far.
  void record(Launch launch, Read read, llvm::function_ref<bool()> run);

private:
  Capture(std::string folder, Limits limits) : folder(std::move(folder)), limits(limits) {}

  void addBuffersPointedTo(StringRef bytes, Launch &launch, std::set<uint64_t> &known) const;
  /// These give the reason for which the launch is left out, or nothing.
  StringRef readInputs(Launch &launch, Read read);
  StringRef readOutputs(Launch &launch, Read read);
  ContentId store(StringRef bytes);
  llvm::raw_ostream &file();
  void flush();

  const std::string folder;
  const Limits limits;
  std::optional<llvm::raw_fd_ostream> out;
  std::map<uint64_t, uint64_t> allocations;
  llvm::StringMap<uint64_t> launchesByKernel;
  uint64_t launches = 0, storedBytes = 0;
  std::set<ContentId> stored;
  Omissions omissions;
};

} // namespace hipshift::trace
