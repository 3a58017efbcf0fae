// One program holds all the targets, since each would carry its own copy of Clang.
#include "targets.h"

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const char *const name = std::getenv("HIPSHIFT_FUZZ");
  static const hipshift::fuzz::Target target = hipshift::fuzz::targetNamed(name ? name : "");
  if (!target)
    llvm::report_fatal_error("set HIPSHIFT_FUZZ to the name of a folder in tests/fuzz/seeds");
  target(std::string(data, data + size));
  return 0;
}
