// hipshift support header (MIT licence): libcu++'s barrier and memcpy_async.
//
// A copy is complete when it returns. Threads wait by polling, so the lanes of one wave can't wait
// for each other in different branches.
#ifndef HIPSHIFT_V1_CXX_BARRIER_H
#define HIPSHIFT_V1_CXX_BARRIER_H

#include "cxx_atomic.h"

extern "C++" {
#if HIPSHIFT_NVIDIA
#include <cuda/barrier>
#endif

namespace hipshift {
inline namespace v1 {

#if HIPSHIFT_NVIDIA

namespace cxx {
using ::cuda::aligned_size_t;
using ::cuda::barrier;
using ::cuda::memcpy_async;
template <class... Completion> using system_barrier = ::cuda::std::barrier<Completion...>;
} // namespace cxx

#else

namespace detail {

struct no_completion {
  HIPSHIFT_DETAIL_ANYWHERE void operator()() const {}
};

HIPSHIFT_DETAIL_ANYWHERE void pause_while_polling() {
#ifdef __HIP_DEVICE_COMPILE__
  __builtin_amdgcn_s_sleep(1);
#endif
}

// The compiler must not move a wait into the branch in which one lane ends the phase.
HIPSHIFT_DETAIL_ANYWHERE void rejoin_lanes() {
#ifdef __HIP_DEVICE_COMPILE__
  __builtin_amdgcn_wave_barrier();
#endif
}

// Copies the pieces whose numbers are `rank`, `rank + threads` and so on.
template <size_t Bytes>
HIPSHIFT_DETAIL_ANYWHERE void copy_pieces(void *to, const void *from, size_t size, size_t rank,
                                          size_t threads) {
  for (size_t at = rank * Bytes; at < size; at += threads * Bytes)
    __builtin_memcpy(__builtin_assume_aligned(static_cast<char *>(to) + at, Bytes),
                     __builtin_assume_aligned(static_cast<const char *>(from) + at, Bytes), Bytes);
}

} // namespace detail

namespace cxx {

template <thread_scope Scope, class Completion = v1::detail::no_completion> class barrier {
public:
  using arrival_token = unsigned long long;

  barrier() = default;
  HIPSHIFT_DETAIL_ANYWHERE barrier(std::ptrdiff_t expected, Completion completion = Completion())
      : expected_(static_cast<unsigned>(expected)), pending_(expected_), phase_(0),
        completion_(completion) {}
  barrier(const barrier &) = delete;
  barrier &operator=(const barrier &) = delete;

  friend HIPSHIFT_DETAIL_ANYWHERE void init(barrier *fresh, std::ptrdiff_t expected,
                                            Completion completion = Completion()) {
    fresh->expected_ = fresh->pending_ = static_cast<unsigned>(expected);
    fresh->phase_ = 0;
    __builtin_memcpy(static_cast<void *>(&fresh->completion_), &completion, sizeof completion);
  }

  static constexpr HIPSHIFT_DETAIL_ANYWHERE std::ptrdiff_t(max)() { return 0x7fffffff; }

  HIPSHIFT_DETAIL_ANYWHERE arrival_token arrive(std::ptrdiff_t update = 1) {
    // The phase can't end before this thread has counted itself.
    const unsigned phase = counter(phase_).load(memory_order_relaxed);
    const auto count = static_cast<unsigned>(update);
    if (counter(pending_).fetch_sub(count, memory_order_acq_rel) == count) {
      completion_();
      counter(pending_).store(counter(expected_).load(memory_order_relaxed), memory_order_relaxed);
      counter(phase_).store(phase + 1, memory_order_release);
    }
    v1::detail::rejoin_lanes();
    return phase;
  }
  HIPSHIFT_DETAIL_ANYWHERE void wait(arrival_token &&phase) const {
    while (counter(phase_).load(memory_order_acquire) == phase)
      v1::detail::pause_while_polling();
  }
  HIPSHIFT_DETAIL_ANYWHERE void wait_parity(bool parity) const {
    while (counter(phase_).load(memory_order_acquire) % 2 == parity)
      v1::detail::pause_while_polling();
  }
  HIPSHIFT_DETAIL_ANYWHERE void arrive_and_wait() { wait(arrive()); }
  HIPSHIFT_DETAIL_ANYWHERE void arrive_and_drop() {
    counter(expected_).fetch_sub(1, memory_order_relaxed);
    arrive();
  }

private:
  using counter = atomic_ref<unsigned, Scope>;

  unsigned expected_, pending_;
  mutable unsigned phase_;
  Completion completion_;
};

template <class Completion = v1::detail::no_completion>
using system_barrier = barrier<thread_scope_system, Completion>;

// A size in bytes, with the promise that it and both addresses are multiples of the alignment.
template <size_t Alignment> struct aligned_size_t {
  static constexpr size_t align = Alignment;
  size_t value;

  constexpr HIPSHIFT_DETAIL_ANYWHERE explicit aligned_size_t(size_t size) : value(size) {}
  constexpr HIPSHIFT_DETAIL_ANYWHERE operator size_t() const { return value; }
};

} // namespace cxx

namespace detail {

template <size_t Alignment>
HIPSHIFT_DETAIL_ANYWHERE void copy_share(void *to, const void *from,
                                         cxx::aligned_size_t<Alignment> size, size_t rank,
                                         size_t threads) {
  copy_pieces<(Alignment < 16 ? Alignment : 16)>(to, from, size, rank, threads);
}

HIPSHIFT_DETAIL_ANYWHERE void copy_share(void *to, const void *from, size_t size, size_t rank,
                                         size_t threads) {
  const size_t bits = reinterpret_cast<size_t>(to) | reinterpret_cast<size_t>(from) | size;
  if (bits % 16 == 0)
    copy_pieces<16>(to, from, size, rank, threads);
  else if (bits % 4 == 0)
    copy_pieces<4>(to, from, size, rank, threads);
  else
    copy_pieces<1>(to, from, size, rank, threads);
}

} // namespace detail

namespace cxx {

// The last argument is a barrier or a pipeline, which has no copy to wait for.
template <class Size, class Waiter>
HIPSHIFT_DETAIL_ANYWHERE void memcpy_async(void *to, const void *from, Size size, Waiter &) {
  v1::detail::copy_share(to, from, size, 0, 1);
}

template <class Group, class Size, class Waiter>
HIPSHIFT_DETAIL_ANYWHERE void memcpy_async(const Group &group, void *to, const void *from,
                                           Size size, Waiter &) {
  v1::detail::copy_share(to, from, size, group.thread_rank(), group.size());
}

} // namespace cxx

#endif

} // namespace v1
} // namespace hipshift
}

#endif
