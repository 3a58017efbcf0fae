// Each kernel goes wrong in a way that a GPU would not tell. The argument names one.
#include <cassert>
#include <cstdio>
#include <string>

__global__ void lock(int *words) {
  while (atomicCAS(&words[0], 0, 1) != 0) { // spins
  }
  __syncwarp(__activemask()); // waits
  atomicExch(&words[0], 0);
}

__global__ void pastEnd(int *words) { words[threadIdx.x + 1] = 1; }
__global__ void beforeStart(int *words) { words[threadIdx.x] = words[int(threadIdx.x) - 1]; }
__global__ void freed(int *words) { *words = 2; }
__global__ void ofHost(int *words) { *words = 3; }

__global__ void pastTile(int *words) {
  __shared__ int tile[16];
  tile[threadIdx.x] = threadIdx.x; // overflows
  __syncthreads();
  words[threadIdx.x] = tile[threadIdx.x % 16];
}

__global__ void absent(int *words) {
  if (threadIdx.x < 20)
    words[threadIdx.x] = __shfl_down_sync(__activemask(), threadIdx.x, 16);
}

__global__ void asserts(int *words) { assert(words[0] == 5); }

// These two are right: a block may wait for a later one, and a loop may poll for long.
__global__ void waitsForLast(volatile int *words) {
  if (blockIdx.x == gridDim.x - 1)
    words[0] = 1;
  while (words[0] == 0) {
  }
}
__global__ void countsUp(int *words) {
  while (atomicAdd(words, 1) < 3000000) {
  }
}

int main(int, char **argv) {
  const std::string name = argv[1];
  int *words = nullptr, *gone = nullptr, onStack = 0;
  cudaMalloc(&words, 32 * sizeof(int));
  cudaMemset(words, 0, 32 * sizeof(int));
  cudaMalloc(&gone, 4 << 20);
  cudaFree(gone);
  if (name == "outside") {
    pastEnd<<<1, 32>>>(words);
    beforeStart<<<1, 32>>>(words);
    pastTile<<<1, 32>>>(words);
    freed<<<1, 1>>>(gone + (1 << 19));
    ofHost<<<1, 1>>>(&onStack);
  } else if (name == "right") {
    waitsForLast<<<40, 64>>>(words);
    countsUp<<<1, 1>>>(words);
  } else if (name == "graph") {
    cudaGraph_t graph;
    cudaGraphCreate(&graph, 0);
  } else {
    (name == "lock" ? lock : name == "absent" ? absent : asserts)<<<1, 32>>>(words);
  }
  puts("ended");
}
