// hipshift support header (MIT licence): hipRAND's generator states as plain data, like cuRAND's.
//
// hipRAND's have constructors, for the device alone. So they can't be __device__ or __shared__
// variables, nor be made by host code. hipRAND's device functions take a plain_state too.
#ifndef HIPSHIFT_V1_RAND_STATE_H
#define HIPSHIFT_V1_RAND_STATE_H

#include "base.h"

extern "C++" {
#include <hiprand/hiprand_kernel.h>

namespace hipshift {
inline namespace v1 {
#if HIPSHIFT_NVIDIA
template <class State> using plain_state = State;
#else
template <class State> struct plain_state {
  alignas(State) unsigned char bytes[sizeof(State)];
  __host__ __device__ State *hip() { return reinterpret_cast<State *>(bytes); }
};
#endif
} // namespace v1
} // namespace hipshift

#if HIPSHIFT_GPU_COMPILER && !HIPSHIFT_NVIDIA

template <class State>
__device__ inline void hiprand_init(unsigned long long seed, unsigned long long subsequence,
                                    unsigned long long offset,
                                    hipshift::plain_state<State> *state) {
  hiprand_init(seed, subsequence, offset, state->hip());
}

#define HIPSHIFT_DETAIL_SKIP(name)                                                                 \
  template <class State>                                                                           \
  __device__ inline void name(unsigned long long count, hipshift::plain_state<State> *state) {     \
    name(count, state->hip());                                                                     \
  }
#define HIPSHIFT_DETAIL_DRAW(name)                                                                 \
  template <class State>                                                                           \
  __device__ inline auto name(hipshift::plain_state<State> *state)                                 \
      -> decltype(name(state->hip())) {                                                            \
    return name(state->hip());                                                                     \
  }
#define HIPSHIFT_DETAIL_DRAW_FROM(name, Shape)                                                     \
  template <class State>                                                                           \
  __device__ inline auto name(hipshift::plain_state<State> *state, Shape shape)                    \
      -> decltype(name(state->hip(), shape)) {                                                     \
    return name(state->hip(), shape);                                                              \
  }
#define HIPSHIFT_DETAIL_DRAW_LOG(name, Real)                                                       \
  template <class State>                                                                           \
  __device__ inline auto name(hipshift::plain_state<State> *state, Real mean, Real deviation)      \
      -> decltype(name(state->hip(), mean, deviation)) {                                           \
    return name(state->hip(), mean, deviation);                                                    \
  }

HIPSHIFT_DETAIL_SKIP(skipahead)
HIPSHIFT_DETAIL_SKIP(skipahead_sequence)
HIPSHIFT_DETAIL_SKIP(skipahead_subsequence)
HIPSHIFT_DETAIL_DRAW(hiprand)
HIPSHIFT_DETAIL_DRAW(hiprand4)
HIPSHIFT_DETAIL_DRAW(hiprand_uniform)
HIPSHIFT_DETAIL_DRAW(hiprand_uniform4)
HIPSHIFT_DETAIL_DRAW(hiprand_uniform_double)
HIPSHIFT_DETAIL_DRAW(hiprand_uniform2_double)
HIPSHIFT_DETAIL_DRAW(hiprand_uniform4_double)
HIPSHIFT_DETAIL_DRAW(hiprand_normal)
HIPSHIFT_DETAIL_DRAW(hiprand_normal2)
HIPSHIFT_DETAIL_DRAW(hiprand_normal4)
HIPSHIFT_DETAIL_DRAW(hiprand_normal_double)
HIPSHIFT_DETAIL_DRAW(hiprand_normal2_double)
HIPSHIFT_DETAIL_DRAW(hiprand_normal4_double)
HIPSHIFT_DETAIL_DRAW_FROM(hiprand_poisson, double)
HIPSHIFT_DETAIL_DRAW_FROM(hiprand_poisson4, double)
HIPSHIFT_DETAIL_DRAW_FROM(hiprand_discrete, hiprandDiscreteDistribution_t)
HIPSHIFT_DETAIL_DRAW_FROM(hiprand_discrete4, hiprandDiscreteDistribution_t)
HIPSHIFT_DETAIL_DRAW_LOG(hiprand_log_normal, float)
HIPSHIFT_DETAIL_DRAW_LOG(hiprand_log_normal2, float)
HIPSHIFT_DETAIL_DRAW_LOG(hiprand_log_normal4, float)
HIPSHIFT_DETAIL_DRAW_LOG(hiprand_log_normal_double, double)
HIPSHIFT_DETAIL_DRAW_LOG(hiprand_log_normal2_double, double)
HIPSHIFT_DETAIL_DRAW_LOG(hiprand_log_normal4_double, double)

#undef HIPSHIFT_DETAIL_SKIP
#undef HIPSHIFT_DETAIL_DRAW
#undef HIPSHIFT_DETAIL_DRAW_FROM
#undef HIPSHIFT_DETAIL_DRAW_LOG

#endif
}

#endif
