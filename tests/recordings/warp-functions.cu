// Shuffles, votes, matches and reductions: every type, operands out of range, partial masks.
#include "notes.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

constexpr unsigned All = 0xffffffff;

template <class T> __device__ T anyBits(unsigned seed) {
  const unsigned long long bits = pick(seed) & 0xbfffffffbfffbfffULL; // no NaN
  T value;
  __builtin_memcpy(static_cast<void *>(&value), &bits, sizeof value);
  return value;
}

template <class T> __device__ void shuffleType(const char *type, const T &value) {
  note(type, "shfl", __shfl_sync(All, value, int(pick(1) % 32)));
  note(type, "shfl_up", __shfl_up_sync(All, value, 3));
  note(type, "shfl_down", __shfl_down_sync(All, value, 5, 16));
  note(type, "shfl_xor", __shfl_xor_sync(All, value, 9));
}

template <class T> __device__ void matchType(const char *type, const T (&choices)[4]) {
  int same;
  note(type, "match_any", __match_any_sync(All, choices[pick(2) % 4]));
  note(type, "match_all",
       __match_all_sync(All, choices[threadInBlock() < 64 ? 1 : pick(2) % 2], &same));
  note(type, "match_all predicate", same);
}

enum Colour { Red, Green, Blue };

__global__ void types() {
  shuffleType("int", int(pick(3)));
  shuffleType("unsigned", unsigned(pick(3)));
  shuffleType("long", long(pick(3)));
  shuffleType("unsigned long", static_cast<unsigned long>(pick(3)));
  shuffleType("long long", static_cast<long long>(pick(3)));
  shuffleType("unsigned long long", pick(3));
  shuffleType("float", anyBits<float>(3));
  shuffleType("double", anyBits<double>(3));
  shuffleType("half", anyBits<__half>(3));
  shuffleType("half2", anyBits<__half2>(3));
  shuffleType("bfloat16", anyBits<__nv_bfloat16>(3));
  shuffleType("bfloat162", anyBits<__nv_bfloat162>(3));
  shuffleType("bool", pick(3) % 2 == 0);
  shuffleType("short", short(pick(3)));
  shuffleType("unsigned char", static_cast<unsigned char>(pick(3)));
  shuffleType("enum", Colour(pick(3) % 3));
  note("threadIdx.x", "shfl", __shfl_sync(All, threadIdx.x, 7));
  note("threadIdx.y", "match_any", __match_any_sync(All, threadIdx.y));
  const volatile float changing = float(pick(3) % 100);
  note("volatile float", "shfl_xor", __shfl_xor_sync(All, changing, 1));

  const float nan = __int_as_float(0x7fc00000);
  matchType<int>("int", {0, -1, 1 << 30, 7});
  matchType<unsigned long long>("unsigned long long", {5, 5 + (1ULL << 32), 0, ~0ULL});
  matchType<float>("float", {0.0F, -0.0F, nan, 1.0F});
  matchType<double>("double", {0.0, -0.0, __longlong_as_double(0x7ff8000000000000), 1.0});
}

__device__ void shuffleAll(const char *subject, int operand, int width, unsigned round) {
  const unsigned value = threadInBlock();
  note(subject, "shfl", __shfl_sync(All, value, operand, width), round);
  note(subject, "shfl_up", __shfl_up_sync(All, value, operand, width), round);
  note(subject, "shfl_down", __shfl_down_sync(All, value, operand, width), round);
  note(subject, "shfl_xor", __shfl_xor_sync(All, value, operand, width), round);
}

__global__ void operands() {
  const int outside[] = {-33, -32, -2, -1, 32, 33, 47, 63, 64, 65, 0x7fffffff, -0x7fffffff - 1};
  for (int width = 1; width <= 32; width *= 2) {
    for (int operand = 0; operand < 32; ++operand)
      shuffleAll("operand 0 to 31:", operand, width, width * 32 + operand);
    for (int i = 0; i < 12; ++i)
      shuffleAll("operand out of range:", outside[i], width, width * 32 + i);
    shuffleAll("operand of each lane's own:", int(pick(width)), width, width);
  }
  shuffleAll("width 64:", int(pick(4)), 64, 0);
}

__device__ void collectives(const char *subject, unsigned mask, unsigned round) {
  const unsigned value = unsigned(pick(round)), lane = threadInBlock() % 32;
  const int votes[] = {0, -8, int(value & 256), lane == 31, threadInBlock() / 32 == 1};
  for (int i = 0; i < 5; ++i) {
    note(subject, "ballot", __ballot_sync(mask, votes[i]), round * 8 + i);
    note(subject, "any", __any_sync(mask, votes[i]), round * 8 + i);
    note(subject, "all", __all_sync(mask, votes[i]), round * 8 + i);
    note(subject, "uni", __uni_sync(mask, votes[i]), round * 8 + i);
    int same;
    note(subject, "match_all", __match_all_sync(mask, votes[i], &same), round * 8 + i);
    note(subject, "match_all predicate", same, round * 8 + i);
  }
  note(subject, "match_any", __match_any_sync(mask, value % (round * round + 1)), round);
  note(subject, "reduce_add int", __reduce_add_sync(mask, int(value)), round);
  note(subject, "reduce_min int", __reduce_min_sync(mask, int(value)), round);
  note(subject, "reduce_max int", __reduce_max_sync(mask, int(value)), round);
  note(subject, "reduce_add", __reduce_add_sync(mask, value), round);
  note(subject, "reduce_min", __reduce_min_sync(mask, value), round);
  note(subject, "reduce_max", __reduce_max_sync(mask, value), round);
  note(subject, "reduce_and", __reduce_and_sync(mask, ~(1U << value % 32)), round);
  note(subject, "reduce_or", __reduce_or_sync(mask, 1U << value % 32), round);
  note(subject, "reduce_xor", __reduce_xor_sync(mask, value), round);
}

__global__ void masks() {
  __shared__ unsigned board[96];
  const unsigned thread = threadInBlock(), lane = thread % 32;
  for (unsigned round = 0; round < 14; ++round) {
    const unsigned lanes = someLanes(round);
    const bool member = (lanes >> lane & 1) != 0;
    collectives("two masks at once:", member ? lanes : ~lanes, round);
    __syncwarp();
    if (member) {
      note("partial mask:", "activemask", __activemask(), round);
      collectives("partial mask:", lanes, round);
      const unsigned first = __ffs(lanes) - 1, value = unsigned(pick(round));
      note("partial mask:", "shfl", __shfl_sync(lanes, value, first), round);
      // A result from a lane outside the mask is not defined.
      const unsigned up = __shfl_up_sync(lanes, value, 2), down = __shfl_down_sync(lanes, value, 2);
      const unsigned across = __shfl_xor_sync(lanes, value, 6);
      note("partial mask:", "shfl_up", lane < 2 || lanes >> (lane - 2) & 1 ? up : 0, round);
      note("partial mask:", "shfl_down", lane > 29 || lanes >> (lane + 2) & 1 ? down : 0, round);
      note("partial mask:", "shfl_xor", lanes >> (lane ^ 6) & 1 ? across : 0, round);
      board[thread] = value;
      __syncwarp(lanes);
      note("partial mask:", "syncwarp", board[thread - lane + 31 - __clz(lanes)], round);
    }
    __syncwarp();
  }
}

__global__ void shortLastWarp() { collectives("block of 45:", All, 2); }

__device__ unsigned tickets[3];

__global__ void idioms() {
  const unsigned warp = threadInBlock() / warpSize, lane = threadInBlock() % warpSize;
  unsigned ticket; // set only in the lane that is read
  if (lane == 0)
    ticket = atomicAdd(&tickets[warp], 5) + warp;
  note("idiom:", "broadcast of a value unset elsewhere", __shfl_sync(All, ticket, 0));

  unsigned rounds = 0;
  for (unsigned left = unsigned(pick(5) % (4 + 9 * warp)); __any_sync(All, left > 0);
       left -= left > 0)
    ++rounds;
  note("idiom:", "warps that loop for different times", rounds);
  if (warp == 1)
    note("idiom:", "one warp alone", __shfl_down_sync(All, threadInBlock(), 16));
}

int main() {
  const dim3 block(8, 6, 2);
  types<<<1, block>>>();
  operands<<<1, block>>>();
  masks<<<1, block>>>();
  shortLastWarp<<<1, 45>>>();
  idioms<<<1, block>>>();
  printNotes();
}
