// Lets a kernel note the result of an operation under its name. The host then prints one line for
// each name: how many results there were, and a digest of them and of the threads that had them.
#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>

struct Note {
  unsigned key, count;
  unsigned long long digest;
  char name[64];
};
constexpr unsigned NoteSlots = 2048;
__device__ Note notes[NoteSlots];

__host__ __device__ inline unsigned long long scramble(unsigned long long x) {
  x = (x ^ x >> 31) * 0x9e3779b97f4a7c15ULL + 1;
  x = (x ^ x >> 29) * 0xbf58476d1ce4e5b9ULL;
  return x ^ x >> 32;
}

__device__ inline unsigned threadInBlock() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

// A number of this thread's own, one for each seed.
__device__ inline unsigned long long pick(unsigned seed) {
  return scramble((blockIdx.x * 1024ULL + threadInBlock()) << 32 | seed);
}

// A set of lanes on which a warp's threads agree. The first rounds give the edge cases.
__device__ inline unsigned someLanes(unsigned round) {
  const unsigned warp = threadInBlock() / 32;
  const unsigned edges[] = {~0U,        1,          1U << 31,   0xffff,
                            0xfffffffe, 0x7fffffff, 0x80000001, 0xaaaaaaaa};
  return round < 8 ? edges[(round + warp) % 8] : unsigned(scramble(round * 64 + warp)) | 4;
}

__device__ __attribute__((noinline)) void noteBits(const char *subject, const char *operation,
                                                   unsigned long long bits) {
  char name[64] = {};
  unsigned length = 0, key = 1;
  for (; *subject; ++subject)
    name[length++] = *subject;
  name[length++] = ' ';
  for (; *operation; ++operation)
    name[length++] = *operation;
  for (unsigned i = 0; i < length; ++i)
    key = (key * 16777619 ^ name[i]) | 1U << 31;
  for (unsigned slot = key;; ++slot) {
    Note &note = notes[slot % NoteSlots];
    const unsigned owner = atomicCAS(&note.key, 0, key);
    if (owner != 0 && owner != key)
      continue;
    for (unsigned i = 0; owner == 0 && i < length; ++i)
      note.name[i] = name[i];
    atomicAdd(&note.count, 1);
    atomicAdd(&note.digest, scramble(bits ^ pick(0)));
    return;
  }
}

// `round` tells apart the results that one thread notes under one name. The size of T counts too.
template <class T>
__device__ void note(const char *subject, const char *operation, const T &value,
                     unsigned round = 0) {
  unsigned long long words[(sizeof(T) + 7) / 8] = {}, bits = sizeof(T) * 0x100000000ULL + round;
  __builtin_memcpy(words, &value, sizeof(T));
  for (const unsigned long long word : words)
    bits = scramble(bits) + word;
  noteBits(subject, operation, bits);
}

inline void printNotes() {
  static Note host[NoteSlots];
  if (cudaMemcpyFromSymbol(host, notes, sizeof host) != cudaSuccess)
    exit(1);
  std::sort(host, host + NoteSlots,
            [](const Note &a, const Note &b) { return strcmp(a.name, b.name) < 0; });
  for (const Note &note : host)
    if (note.count != 0)
      printf("%-48s %6u %016llx\n", note.name, note.count, note.digest);
}
