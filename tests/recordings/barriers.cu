// Barriers for a part of a block: PTX's, libcu++'s, and its pipelines. Each role has whole waves.
#include "notes.h"

#include <cooperative_groups.h>
#include <cuda/barrier>
#include <cuda/pipeline>

#pragma nv_diag_suppress static_var_with_dynamic_init

namespace groups = cooperative_groups;

__device__ int source[8][128];

struct Meet {
  __device__ void operator()(int id, int threads) const {
    asm volatile("bar.sync %0, %1;" ::"r"(id), "r"(threads) : "memory");
  }
};

// Groups of 96 threads share waves, but run the same code.
__global__ void named(int size) {
  __shared__ unsigned values[384];
  const int group = threadIdx.x / size;
  const Meet meet;
  unsigned value = pick(1);
  for (int round = 0; round < 2 + group; ++round) {
    values[threadIdx.x] = value;
    meet(1 + group, size);
    value = 3 * value + values[group * size + (threadIdx.x + 37) % size];
    meet(1 + group, size);
  }
  note("bar.sync", "groups", value, size);
}

__global__ void handOver() {
  __shared__ unsigned box[64];
  for (int round = 0; round < 3; ++round)
    if (threadIdx.x < 64) {
      box[threadIdx.x] = pick(round);
      asm volatile("bar.arrive 1, 128;" ::: "memory");
      asm volatile("barrier.sync.aligned 2, 128;" ::: "memory");
    } else {
      asm volatile("bar.sync 1, 128;" ::: "memory");
      note("bar.arrive", "", box[127 - threadIdx.x], round);
      asm volatile("barrier.arrive 2, 128;" ::: "memory");
    }
}

struct Count {
  int *phases;
  __device__ void operator()() const noexcept { ++*phases; }
};

__global__ void barrier() {
  using Barrier = cuda::barrier<cuda::thread_scope_block, Count>;
  __shared__ __align__(16) char room[sizeof(Barrier)];
  __shared__ cuda::barrier<cuda::thread_scope_block> copied;
  __shared__ __align__(16) int tile[128];
  __shared__ int phases;
  const auto block = groups::this_thread_block();
  if (threadIdx.x == 0) {
    phases = 0;
    new (room) Barrier(128, Count{&phases});
    init(&copied, 128);
  }
  block.sync();
  cuda::memcpy_async(block, tile, source[blockIdx.x], cuda::aligned_size_t<16>(sizeof tile),
                     copied);
  copied.wait(copied.arrive());
  note("barrier", "copy", tile[127 - threadIdx.x]);
  (void)copied.arrive();
  copied.wait_parity(true);

  Barrier &counted = *reinterpret_cast<Barrier *>(room);
  for (int round = 0; round < 3; ++round) {
    if (round == 1 && threadIdx.x >= 64)
      return counted.arrive_and_drop();
    counted.arrive_and_wait();
  }
  note("barrier", "phases", phases);
}

__global__ void pipeline(bool byRole) {
  __shared__ int stages[2][64];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  const auto block = groups::this_thread_block();
  const auto role =
      threadIdx.x < 64 ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer;
  auto pipe =
      byRole ? cuda::make_pipeline(block, &state, role) : cuda::make_pipeline(block, &state, 64);
  for (int n = 0; n < 7; ++n)
    if (threadIdx.x < 64) {
      pipe.producer_acquire();
      cuda::memcpy_async(&stages[n % 2][threadIdx.x], &source[n][threadIdx.x], sizeof(int), pipe);
      pipe.producer_commit();
    } else {
      pipe.consumer_wait();
      note("pipeline", "roles", stages[n % 2][threadIdx.x * 7 % 64], n);
      pipe.consumer_release();
    }
}

int main() {
  static int numbers[8][128];
  for (int i = 0; i < 1024; ++i)
    numbers[i / 128][i % 128] = scramble(i);
  cudaMemcpyToSymbol(source, numbers, sizeof numbers);
  for (int size : {32, 64, 96, 128})
    named<<<2, 384>>>(size);
  handOver<<<2, 128>>>();
  barrier<<<2, 128>>>();
  pipeline<<<2, 192>>>(true);
  pipeline<<<2, 192>>>(false);
  printNotes();
}
