// Random numbers in a kernel and from the host, pseudo-random and Sobol.
// finding: behaves-differently
// finding: rocm-release
#include <curand.h>
#include <curand_kernel.h>

__device__ float draw(curandStateXORWOW_t *state) { return curand_uniform(state); }

__global__ void walk(struct curandStateXORWOW *states, float *out, unsigned long long seed) {
  curandState state;
  curand_init(seed, threadIdx.x, 0, &state);
  skipahead(10ULL, &state);
  curandStatePhilox4_32_10_t philox;
  curand_init(seed, threadIdx.x, 0, &philox);
  out[threadIdx.x] = draw(&state) + curand_normal4(&philox).w + curand(&state) * CURAND_2POW32_INV;
  states[threadIdx.x] = state;
}

// States are plain data, wherever they are.
__device__ curandState_t everyThread[64];
struct Particle {
  curandStateMRG32k3a state;
};
Particle makeParticle() { return Particle(); }

__global__ void drawEveryKind(Particle particle, curandDiscreteDistribution_t table, double *out) {
  __shared__ curandStatePhilox4_32_10_t philox;
  curandState *own = &everyThread[threadIdx.x];
  skipahead_sequence(1ULL, own);
  skipahead_subsequence(1ULL, &particle.state);
  *out = curand_normal(own) + curand_normal2_double(own).x + curand_log_normal(own, 0.0f, 1.0f) +
         curand_log_normal_double(own, 0, 1) + curand_poisson(own, 2.0) +
         curand_discrete(own, table) + curand_uniform_double(&particle.state) + curand4(&philox).x +
         curand_uniform4(&philox).y + curand_poisson4(&philox, 3).z +
         curand_log_normal4(&philox, 0, 1).w;
}

__global__ void spread(curandDirectionVectors32_t *vectors, const unsigned *scrambles, float *out) {
  curandStateScrambledSobol32 state;
  curand_init(vectors[blockIdx.x], scrambles[blockIdx.x], threadIdx.x, &state);
  out[blockIdx.x * blockDim.x + threadIdx.x] = curand_uniform(&state);
}

curandStatus_t tables(curandDirectionVectors32_t **vectors, unsigned **scrambles) {
  curandGetScrambleConstants32(scrambles);
  return curandGetDirectionVectors32(vectors, CURAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6);
}

curandStatus_t fill(double *out, size_t count) {
  curandGenerator_t generator;
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_MRG32K3A);
  curandSetGeneratorOrdering(generator, CURAND_ORDERING_PSEUDO_BEST);
  curandSetPseudoRandomGeneratorSeed(generator, 7);
  const curandStatus_t status = curandGenerateNormalDouble(generator, out, count, 0, 1);
  curandDestroyGenerator(generator);
  return status;
}
