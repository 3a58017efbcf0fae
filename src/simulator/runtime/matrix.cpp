// The matrix instructions for half and bfloat16 with float sums, as AMD's ISA manuals lay them out.
// Each adds the product of A and B to D. A's rows and B's columns are its operands' lines.
#include "simulator/runtime/running.h"

#include <cmath>
#include <cstring>
#include <string_view>

using namespace hipshift::simulator;

namespace {

struct Operands {
  const uint16_t *a, *b;
};

struct Element {
  int lane, index;
};

struct Instruction {
  std::string_view name; // the start of LLVM's name for it
  int depth, sums;       // k, and how many elements of D a lane has
  // Where element k of a line lies, in either operand.
  Element (*operand)(int line, int k);
  // The row and the column of a lane's element of D.
  int (*row)(int lane, int index);
  int (*column)(int lane);
};

Element inQuarters(int line, int k) { return {line + 16 * (k / 4), k % 4}; }
Element inHalves(int line, int k) { return {line + 16 * (k / 8), k % 8}; }
Element inOneLane(int line, int k) { return {line, k}; }
int ofSixteen(int lane) { return lane % 16; }

constexpr Instruction Instructions[] = {
    {"mfma.f32.16x16x16", 16, 4, inQuarters, [](int lane, int i) { return lane / 16 * 4 + i; },
     ofSixteen},
    // Each quad of lanes has a product of its own, so its lines are numbered as its lanes are.
    {"mfma.f32.4x4x4", 4, 4, inOneLane, [](int lane, int i) { return lane / 4 * 4 + i; },
     [](int lane) { return lane; }},
    {"gfx11 wmma.f32.16x16x16", 16, 8, inOneLane, [](int lane, int i) { return 2 * i + lane / 16; },
     ofSixteen},
    {"gfx12 wmma.f32.16x16x16", 16, 8, inHalves, [](int lane, int i) { return lane / 16 * 8 + i; },
     ofSixteen}};

float widen(uint16_t bits, bool isBfloat16) {
  const int fractionBits = isBfloat16 ? 7 : 10, bias = isBfloat16 ? 127 : 15;
  const int exponent = (bits & 0x7fff) >> fractionBits, fraction = bits & ((1 << fractionBits) - 1);
  float magnitude =
      std::ldexp(float(fraction + (1 << fractionBits)), exponent - bias - fractionBits);
  if (exponent == 2 * bias + 1)
    magnitude = fraction ? NAN : INFINITY;
  else if (exponent == 0) // The matrix cores of gfx90a take subnormal values for zero.
    magnitude = gpuName() == "gfx90a" ? 0 : std::ldexp(float(fraction), 1 - bias - fractionBits);
  return bits & 0x8000 ? -magnitude : magnitude;
}

const Instruction &instructionNamed(const std::string &name) {
  const std::string full = name.rfind("wmma", 0) == 0 ? gpuName().substr(0, 5) + " " + name : name;
  for (const Instruction &each : Instructions)
    if (full.rfind(each.name, 0) == 0 && full.find("f16", each.name.size()) <= each.name.size() + 2)
      return each;
  stopAtMeeting("not-simulated", "reaches " + name + ", which is not simulated");
}

} // namespace

// With `sharedBits`, each 2^sharedBits quads take the A of the one whose number is `sharer`.
extern "C" void wave_multiply_matrices(const char *name, const uint16_t *a, const uint16_t *b,
                                       float *sums, int sharedBits, int sharer, int moveOfB) {
  const Instruction &instruction = instructionNamed(name);
  if (moveOfB || (sharedBits && instruction.depth != 4))
    stopAtMeeting("not-simulated",
                  "reaches a form of " + std::string(name) + " that is not simulated");
  const Operands own{a, b};
  const Meeting met = exchange(reinterpret_cast<u64>(&own));
  if (met.active != ~u64(0) >> (64 - waveSize()))
    stopAtMeeting("kernel-trap",
                  "runs " + std::string(name) +
                      " in a partial wave, and would overwrite the other lanes' registers");
  // NOLINTNEXTLINE(performance-no-int-to-ptr): each lane has offered the address of its operands.
  const auto of = [&](int lane) { return reinterpret_cast<const Operands *>(met.offers[lane]); };

  const int lane = int(laneId());
  if (instruction.name.rfind("gfx11", 0) == 0 &&
      (memcmp(a, of(lane ^ 16)->a, 32) != 0 || memcmp(b, of(lane ^ 16)->b, 32) != 0))
    stopAtMeeting("kernel-trap",
                  "gives " + std::string(name) + " other operands than the other half of its wave");
  const bool isBfloat16 = strstr(name, "bf16") != nullptr;
  for (int i = 0; i < instruction.sums; ++i) {
    int row = instruction.row(lane, i);
    if (sharedBits)
      row = ((row / 4 >> sharedBits << sharedBits) + sharer) * 4 + i;
    for (int k = 0; k < instruction.depth; ++k) {
      const Element left = instruction.operand(row, k);
      const Element right = instruction.operand(instruction.column(lane), k);
      sums[i] += widen(of(left.lane)->a[left.index], isBfloat16) *
                 widen(of(right.lane)->b[right.index], isBfloat16);
    }
  }
  // No lane may change its operands until all have read them.
  exchange(0);
}
