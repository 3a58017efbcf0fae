// What the recorder does when the program calls the driver. Any thread may call these.
#pragma once

#include "core/llvm.h"
#include "recorder/driver.h"

namespace hipshift::recorder {

void noteAllocation(Address address, size_t size);
void noteRelease(Address address);
void noteVariable(const char *name);

struct KernelCall {
  Handle kernel; ///< A CUfunction or a CUkernel.
  LaunchConfig config;
  bool isCooperative;
  void **arguments;
  const void *caller; ///< An address in the code that launches it.
};

/// Calls `launch`, and records what it does if it is within the limits.
Result recordLaunch(const KernelCall &call, llvm::function_ref<Result()> launch);
void noteGraphLaunch();

} // namespace hipshift::recorder
