// libcu++'s atomics and helpers, cuComplex's magnitude and quotient, and the Philox function.
#include <cuComplex.h>
#include <cuda/atomic>
#include <cuda/cmath>
#include <cuda/functional>
#include <cuda/std/array>
#include <cuda/std/bit>
#include <cuda/std/tuple>
#include <cuda/std/utility>
#include <curand_kernel.h>
#include <nv/target>

#include <cstdio>

struct Totals {
  cuda::atomic<int, cuda::thread_scope_device> sum{0}, least{1000};
  cuda::std::atomic<unsigned long long> bits{0};
  cuda::atomic<float> countdown{500};
  unsigned winners = 0, claim = 0, perBlock = 0;
  double largest = -1;
};

__global__ void count(Totals *totals) {
  __shared__ unsigned local;
  const cuda::atomic_ref<unsigned, cuda::thread_scope_block> arrivals(local);
  if (threadIdx.x == 0)
    arrivals.store(0, cuda::memory_order_relaxed);
  __syncthreads();

  const int self = blockIdx.x * blockDim.x + threadIdx.x;
  ++arrivals;
  totals->sum.fetch_add(self, cuda::std::memory_order_relaxed);
  totals->sum -= 2;
  totals->least.fetch_min(50 - self);
  totals->bits ^= 1ULL << self % 61;
  totals->countdown.fetch_sub(0.5f);
  cuda::atomic_ref<double>(totals->largest).fetch_max(self * 0.25);
  unsigned unclaimed = 0;
  if (cuda::atomic_ref<unsigned>(totals->claim)
          .compare_exchange_strong(unclaimed, 7, cuda::memory_order_acq_rel))
    cuda::atomic_ref<unsigned>(totals->winners)++;
  cuda::atomic_thread_fence(cuda::memory_order_seq_cst, cuda::thread_scope_block);
  __syncthreads();
  if (threadIdx.x == 0)
    cuda::atomic_ref<unsigned>(totals->perBlock)
        .exchange(arrivals.load(cuda::memory_order_acquire));
}

__host__ __device__ void showHelpers() {
  NV_IF_TARGET(NV_IS_DEVICE, (printf("device\n");), (printf("host\n");))
  NV_IF_TARGET(NV_IS_HOST, printf("only here\n");)
  cuda::std::array<int, 2> pair = {3, 4};
  cuda::std::swap(pair[0], pair[1]);
  const int old = cuda::std::exchange(pair[1], 9);
  const auto both = cuda::std::make_tuple(old, cuda::std::make_pair(5, 6));
  printf("%d %d %d %d\n", cuda::std::get<0>(pair), pair[1], cuda::std::get<0>(both),
         cuda::std::get<1>(cuda::std::get<1>(both)));
  printf("%d %d %d %g %x\n", cuda::ceil_div(7, 2), cuda::round_up(7, 4),
         cuda::minimum<int>()(2, -3), cuda::maximum<>()(2, 2.5),
         cuda::std::bit_cast<unsigned>(1.5f));

  for (const float scale : {1.0f, 1e30f, 1e-30f}) {
    const cuComplex p = make_cuComplex(3 * scale, 4 * scale), q = make_cuComplex(scale, -2 * scale);
    const cuComplex quotient = cuCdivf(p, q);
    printf("%.5g, %.5g %.5g\n", cuCabsf(p), cuCrealf(quotient), cuCimagf(quotient));
  }
  const cuDoubleComplex huge = make_cuDoubleComplex(3e200, 4e200);
  printf("%.12g, %.12g\n", cuCabs(huge), cuCreal(cuCdiv(huge, cuConj(huge))));
}

__global__ void showOnDevice() {
  showHelpers();
  const uint4 bits = curand_Philox4x32_10(make_uint4(1, 2, 3, ~0U), make_uint2(~0U, 6));
  printf("%08x %08x %08x %08x\n", bits.x, bits.y, bits.z, bits.w);
}

int main() {
  Totals totals, *onDevice;
  cudaMalloc(&onDevice, sizeof totals);
  cudaMemcpy(onDevice, &totals, sizeof totals, cudaMemcpyHostToDevice);
  count<<<2, 96>>>(onDevice);
  cudaMemcpy(&totals, onDevice, sizeof totals, cudaMemcpyDeviceToHost);
  totals.sum += 1;
  printf("%d %d %llx %g\n", totals.sum.load(), int(totals.least), totals.bits.load(),
         totals.countdown.load());
  printf("%u %u %u %g\n", totals.winners, totals.claim, totals.perBlock, totals.largest);

  showHelpers();
  showOnDevice<<<1, 1>>>();
  cudaDeviceSynchronize();
}
