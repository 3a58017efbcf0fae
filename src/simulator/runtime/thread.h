// What the runtime and the code that it compiles both know about a thread of a kernel.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace hipshift::simulator {

using u32 = uint32_t;
using u64 = uint64_t;
using Extent = std::array<u32, 3>;

/// What a thread waits for at a site. The two are kept in one number: see `placeOf`.
enum Wait : int { ForLanes, ForBlock, ForGrid, WaitKinds = 4 };
constexpr int placeOf(int site, Wait wait) { return site * WaitKinds + wait; }
constexpr int Starting = placeOf(-1, ForLanes), Done = INT32_MAX;

/// The lanes of a wave that met at one operation, and the value that each brought.
struct Meeting {
  u64 active;
  u64 votes; ///< The active lanes that brought anything but zero.
  u64 offers[64];
  bool has(int lane) const { return lane >= 0 && lane < 64 && (active >> lane & 1); }
};

struct BlockData {
  Extent index, size, gridSize;
  char *shared, *dynamicShared;
  const char *arguments;
  Meeting meeting;
};

struct CallChain;

/// Each thread has a stack of its own. It runs until it waits, and then `next` runs.
struct Thread {
  void *stackPointer, *framePointer, *basePointer;
  void (*resumeAt)(Thread *);
  Thread *next;
  int place; ///< Where it waits, or last waited.
  Extent index;
  u64 offer;
  BlockData *block;
  CallChain *chain;
};

/// Suspends the Thread in rdi, and resumes its `next`. It overwrites all registers but the three
/// that it saves, so the compiler keeps just those values that are still needed. `R` is the text
/// that starts a register's name.
#define HIPSHIFT_SWITCH_THREADS(R)                                                                 \
  "leaq 1f(" R "rip), " R "rax;"                                                                   \
  "movq " R "rsp, (" R "rdi); movq " R "rbp, 8(" R "rdi);"                                         \
  "movq " R "rbx, 16(" R "rdi); movq " R "rax, 24(" R "rdi);"                                      \
  "movq 32(" R "rdi), " R "rdi;"                                                                   \
  "movq (" R "rdi), " R "rsp; movq 8(" R "rdi), " R "rbp;"                                         \
  "movq 16(" R "rdi), " R "rbx; jmpq *24(" R "rdi); 1:"
#define HIPSHIFT_OVERWRITTEN_BY_SWITCH                                                             \
  "rax", "rcx", "rdx", "rsi", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15", "xmm0",        \
      "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11",    \
      "xmm12", "xmm13", "xmm14", "xmm15", "flags", "memory"

inline void switchFrom(Thread *thread) {
  asm volatile(HIPSHIFT_SWITCH_THREADS("%%") : "+D"(thread) : : HIPSHIFT_OVERWRITTEN_BY_SWITCH);
}

} // namespace hipshift::simulator
