// Lets a program that was built for `verify` run on a real GPU. This is preloaded in place of the
// stand-in: it tells the simulator of each unit, and hands HIP's runtime the unit's GPU code.
#include "load.h"

extern "C" void *__hipRegisterFatBinary(const hipshift::FatBinary *binary) {
  using Register = void *(*)(const hipshift::FatBinary *);
  static const auto real = reinterpret_cast<Register>(dlsym(RTLD_NEXT, "__hipRegisterFatBinary"));
  const void *code = hipshift::simulator().addUnit(binary->code);
  // NOLINTNEXTLINE(bugprone-unhandled-exception-at-new): the runtime keeps it until the end.
  return real(new hipshift::FatBinary{binary->magic, binary->version, code});
}
