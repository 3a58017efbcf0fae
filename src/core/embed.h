// Puts a file that the build made into the program.
#pragma once

#include <llvm/ADT/StringRef.h>

/// Defines `llvm::StringRef NAME()`, which gives the bytes of the file at PATH, aligned to 8.
// clang-format off
#define HIPSHIFT_EMBED(NAME, PATH)                                                                 \
  asm(".pushsection .rodata\n.balign 8\n" #NAME "Begin:\n.incbin \"" PATH "\"\n"                   \
      #NAME "End:\n.byte 0\n.popsection");                                                         \
  extern "C" const char NAME##Begin[], NAME##End[];                                                \
  static llvm::StringRef NAME() {                                                                  \
    return {NAME##Begin, static_cast<size_t>(NAME##End - NAME##Begin)};                            \
  }
// clang-format on
