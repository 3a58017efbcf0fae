// Where a launch is replayed.
#pragma once

#include "simulator/replay/catalog.h"
#include "trace/trace.h"

namespace hipshift::simulator {

/// Addresses are the device's own. A failure that is not the kernel's ends the program.
class Device {
public:
  virtual ~Device() = default;
  virtual char *allocate(size_t size) = 0;
  virtual void release(char *start) = 0;
  virtual void copy(void *to, const void *from, size_t size) = 0;
  /// It is empty if the device has no such variable.
  virtual llvm::MutableArrayRef<char> variable(Code &code, const std::string &name) = 0;
  virtual std::vector<Fault> run(const Candidate &kernel, const Launch &launch) = 0;
};

std::unique_ptr<Device> openSimulator();
std::unique_ptr<Device> openAmdGpu();

} // namespace hipshift::simulator
