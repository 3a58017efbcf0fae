// Runs operations on 4096 sets of operands, the first 1024 of them pairs of edge values, and prints
// a hash of each operation's results. All NaNs count as one. With any argument, the program prints
// every result instead: compare two such listings to find the operands that differ.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <string>
#include <type_traits>
#include <vector>

#define BOTH __host__ __device__
#define RECORD(...) out.put(#__VA_ARGS__, __VA_ARGS__)

constexpr int Cases = 4096, MaxOperations = 640, LabelSize = 160;

template <class To, class From> BOTH To bits(From from) {
  static_assert(sizeof(To) == sizeof(From), "");
  To to;
  memcpy(static_cast<void *>(&to), &from, sizeof to);
  return to;
}

// Three operands of each type. The 16-bit numbers are given as bits.
struct Operands {
  unsigned word[3];
  unsigned long long wide[3];
  float single[3];
  double real[3];
  unsigned short fp16[3], bf16[3];
};

struct Results {
  int count;
  char labels[MaxOperations][LabelSize];
  uint64_t values[MaxOperations][Cases];
};

struct Recorder {
  Results *results;
  int index, next;

  BOTH __attribute__((noinline)) void store(const char *label, uint64_t value) {
    if (index == 0) {
      for (int i = 0; i < LabelSize - 1 && label[i]; ++i)
        results->labels[next][i] = label[i];
      results->count = next + 1;
    }
    results->values[next++][index] = value;
  }
  // Extending the sign shows whether the result's type has one.
  template <class Int, class = typename std::enable_if<std::is_integral<Int>::value>::type>
  BOTH void put(const char *label, Int value) {
    store(label, static_cast<uint64_t>(value));
  }
  BOTH void put(const char *label, float x) { store(label, x != x ? ~0U : bits<unsigned>(x)); }
  BOTH void put(const char *label, double x) { store(label, x != x ? ~0ULL : bits<uint64_t>(x)); }
  BOTH void put(const char *label, float2 v) {
    const float x = v.x, y = v.y;
    store(label,
          uint64_t{x != x ? ~0U : bits<unsigned>(x)} << 32 | (y != y ? ~0U : bits<unsigned>(y)));
  }
  // Records whether an approximation is within its error, or is the same infinity or NaN.
  BOTH __attribute__((noinline)) void near(const char *label, double got, double exact,
                                           double relative, double absolute) {
    const double error = fabs(got - exact);
    store(label, got == exact || (got != got && exact != exact) ||
                     error <= relative * fabs(exact) + absolute);
  }
};

class OperandSource {
public:
  Operands next(int index) {
    static const unsigned words[32] = {
        0,          1,          2,          3,          7,          8,          16,
        31,         32,         33,         63,         64,         0x7f,       0x80,
        0xff,       0x7fff,     0x8000,     0xffff,     0x7fffff,   0x800000,   0x1000001,
        0x7fffffff, 0x80000000, 0x80000001, 0xfffffffe, 0xffffffff, 0x7f7f7f7f, 0x80808080,
        0x80007fff, 0x7fff8000, 0xff00ff01, 65519};
    static const uint64_t wides[8] = {
        0,           ~0ULL,      1ULL << 63,       ~0ULL >> 1,
        ~0ULL << 32, 1ULL << 32, (1ULL << 53) + 1, 0x8000008000000001};
    static const float singles[16] = {
        0,        1,   0.5f,  1.5f, 2.5f,         1e-45f,      1.17549e-38f, 3.4028235e38f,
        INFINITY, NAN, 65520, 448,  2147483648.f, 1.00390625f, 464,          2.9802322e-8f};
    static const double reals[16] = {0,
                                     1,
                                     0.5,
                                     1.5,
                                     2.5,
                                     5e-324,
                                     2e-308,
                                     1.7976931348623157e308,
                                     INFINITY,
                                     NAN,
                                     2147483647.5,
                                     0x1p63,
                                     1.0039062500000002,
                                     1.0004882812500002,
                                     1e-46,
                                     3.4028236e38};
    static const unsigned short halves[16] = {0,      1,      0x3ff,  0x400,  0x3800, 0x3bff,
                                              0x3c00, 0x3c01, 0x3e00, 0x4100, 0x5800, 0x5bf8,
                                              0x7800, 0x7bff, 0x7c00, 0x7e00};
    static const unsigned short brains[16] = {0,      1,      0x7f,   0x80,   0x3f00, 0x3f7f,
                                              0x3f80, 0x3f81, 0x3fc0, 0x4020, 0x4300, 0x4f00,
                                              0x5f00, 0x7f7f, 0x7f80, 0x7fc0};
    Operands made;
    for (int i = 0; i < 3; ++i) {
      const unsigned edge = (i == 0 ? index : i == 1 ? index / 32 : random()) % 32;
      const unsigned sign = edge / 16;
      if (index < 1024) {
        made.word[i] = words[edge];
        made.wide[i] = edge < 24 ? words[edge] : wides[edge - 24];
        made.single[i] = sign ? -singles[edge % 16] : singles[edge];
        made.real[i] = sign ? -reals[edge % 16] : reals[edge];
        made.fp16[i] = halves[edge % 16] | sign << 15;
        made.bf16[i] = brains[edge % 16] | sign << 15;
      } else {
        made.word[i] = random() >> (index % 2 ? 32 : 32 + random() % 32);
        made.wide[i] = random() >> (index % 2 ? 0 : random() % 64);
        made.single[i] = bits<float>(static_cast<unsigned>(number(index, 8, 23)));
        made.real[i] = bits<double>(number(index, 11, 52));
        made.fp16[i] = number(index, 5, 10);
        made.bf16[i] = number(index, 8, 7);
      }
    }
    // Sums that nearly cancel.
    if (index >= 1024 && index % 16 == 0) {
      made.single[2] = -(made.single[0] * made.single[1]);
      made.real[2] = -(made.real[0] * made.real[1]);
    }
    return made;
  }

private:
  uint64_t random() {
    state = state * 6364136223846793005 + 1442695040888963407;
    return state ^ state >> 29;
  }

  // A finite number: near 1 or anywhere, and with few digits or all, so that ties occur.
  uint64_t number(int index, int exponentBits, int fractionBits) {
    const uint64_t top = (1 << exponentBits) - 1;
    const uint64_t exponent = index % 3 ? top / 2 - 10 + random() % 21 : random() % top;
    uint64_t fraction = random() >> (64 - fractionBits);
    if (index % 5 < 2)
      fraction &= ~0ULL << random() % fractionBits;
    return (random() >> 63 << exponentBits | exponent) << fractionBits | fraction;
  }

  uint64_t state = 1;
};

// Labels must not depend on how the translation spells a name.
inline std::string plainLabel(std::string label) {
  for (const char *part : {"hipshift::", "__nv_", "__"})
    for (size_t at; (at = label.find(part)) != std::string::npos;)
      label.erase(at, strlen(part));
  return label;
}

inline void print(const char *side, const Results &results, bool everything) {
  for (int operation = 0; operation < results.count; ++operation) {
    const std::string label = plainLabel(results.labels[operation]);
    uint64_t hash = 0;
    int ones = 0;
    for (int i = 0; i < Cases; ++i) {
      const uint64_t value = results.values[operation][i];
      hash = ((hash ^ hash >> 32) + value) * 0x9e3779b97f4a7c15;
      ones += value == 1;
      if (everything)
        printf("%s%s #%d %llx\n", side, label.c_str(), i, static_cast<unsigned long long>(value));
    }
    if (ones == Cases)
      printf("%s%s holds\n", side, label.c_str());
    else
      printf("%s%s %08x\n", side, label.c_str(), static_cast<unsigned>(hash >> 32));
  }
}

// `scratch` is 64 bytes of global memory for this thread alone.
template <class Group>
__global__ void recordKernel(const Operands *operands, Results *results, uint4 *scratch) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  Recorder out{results, index, 0};
  Group::run(operands[index], out, scratch + 4 * index);
}

inline std::vector<Operands> allOperands() {
  OperandSource source;
  std::vector<Operands> operands;
  for (int i = 0; i < Cases; ++i)
    operands.push_back(source.next(i));
  return operands;
}

template <class Group> void recordOnDevice(bool everything) {
  const std::vector<Operands> operands = allOperands();
  std::vector<Results> results(1);
  Operands *deviceOperands;
  Results *deviceResults;
  uint4 *scratch;
  cudaMalloc(&deviceOperands, Cases * sizeof(Operands));
  cudaMalloc(&deviceResults, sizeof(Results));
  cudaMalloc(&scratch, Cases * 64);
  cudaMemcpy(deviceOperands, operands.data(), Cases * sizeof(Operands), cudaMemcpyHostToDevice);
  cudaMemset(deviceResults, 0, sizeof(Results));
  cudaMemset(scratch, 0, Cases * 64);
  recordKernel<Group><<<Cases / 128, 128>>>(deviceOperands, deviceResults, scratch);
  if (cudaMemcpy(results.data(), deviceResults, sizeof(Results), cudaMemcpyDeviceToHost) !=
      cudaSuccess)
    printf("the kernel failed\n");
  print("", results[0], everything);
  cudaFree(deviceOperands), cudaFree(deviceResults), cudaFree(scratch);
}

template <class Group> void recordOnHost(bool everything) {
  const std::vector<Operands> operands = allOperands();
  std::vector<Results> results(1);
  for (int i = 0; i < Cases; ++i) {
    Recorder out{results.data(), i, 0};
    Group::run(operands[i], out, nullptr);
  }
  print("host ", results[0], everything);
}
