// hipshift support header (MIT licence): libcu++'s pipeline. Copies are made at once, so what is
// left is for producers and consumers to wait for each other at each stage.
#ifndef HIPSHIFT_V1_CXX_PIPELINE_H
#define HIPSHIFT_V1_CXX_PIPELINE_H

#include "cxx_barrier.h"

extern "C++" {
#if HIPSHIFT_NVIDIA
#include <cuda/pipeline>
#endif

namespace hipshift {
inline namespace v1 {

#if HIPSHIFT_NVIDIA

namespace cxx {
using ::cuda::make_pipeline;
using ::cuda::pipeline;
using ::cuda::pipeline_consumer_wait_prior;
using ::cuda::pipeline_producer_commit;
using ::cuda::pipeline_role;
using ::cuda::pipeline_shared_state;
} // namespace cxx

#else

namespace detail {

// One thread's part in one side of a pipeline: the producers' or the consumers'. Each stage has a
// tally for each side. Its high half is the number of threads on that side, and its low half how
// often they have finished with the stage, all told.
template <cxx::thread_scope Scope> class pipeline_side {
public:
  using tally = unsigned long long;

  HIPSHIFT_DETAIL_ANYWHERE pipeline_side(tally *tallies, unsigned stages, bool takes_part)
      : tallies_(tallies), stages_(stages), takes_part_(takes_part) {
    for (unsigned stage = 0; takes_part_ && stage < stages_; ++stage)
      at(stage).fetch_add(one_thread, cxx::memory_order_relaxed);
  }

  HIPSHIFT_DETAIL_ANYWHERE void finish_turn() {
    at(turns_++).fetch_add(1, cxx::memory_order_release);
  }

  // Waits until this side has finished the stage of a turn, `rounds` more times than before it.
  HIPSHIFT_DETAIL_ANYWHERE void wait_for(unsigned turn, unsigned rounds) const {
    for (;; pause_while_polling()) {
      const tally now = at(turn).load(cxx::memory_order_acquire);
      if (now % one_thread >= now / one_thread * (turn / stages_ + rounds))
        return;
    }
  }

  // Takes the thread, and all that it has finished, out of the tallies. It tells if it was the
  // last.
  HIPSHIFT_DETAIL_ANYWHERE bool leave() {
    tally left = one_thread;
    for (unsigned stage = 0; takes_part_ && stage < stages_; ++stage) {
      const tally own = one_thread + (turns_ + stages_ - 1 - stage) / stages_;
      left = at(stage).fetch_sub(own, cxx::memory_order_acq_rel) - own;
    }
    forget();
    return left < one_thread;
  }

  HIPSHIFT_DETAIL_ANYWHERE void forget() { takes_part_ = false; }
  HIPSHIFT_DETAIL_ANYWHERE unsigned turns() const { return turns_; }
  HIPSHIFT_DETAIL_ANYWHERE bool is_deserted() const {
    return at(stages_ - 1).load(cxx::memory_order_acquire) < one_thread;
  }

private:
  static constexpr tally one_thread = 1ULL << 32;

  HIPSHIFT_DETAIL_ANYWHERE cxx::atomic_ref<tally, Scope> at(unsigned turn) const {
    return cxx::atomic_ref<tally, Scope>(tallies_[turn % stages_]);
  }

  tally *tallies_;
  unsigned stages_, turns_ = 0;
  bool takes_part_;
};

} // namespace detail

namespace cxx {

enum class pipeline_role { producer, consumer };

template <thread_scope Scope, uint8_t Stages> struct pipeline_shared_state {
  unsigned long long produced[Stages], consumed[Stages];
};

template <thread_scope Scope> class pipeline {
public:
  using side = v1::detail::pipeline_side<Scope>;

  HIPSHIFT_DETAIL_ANYWHERE pipeline(side producers, side consumers)
      : producers_(producers), consumers_(consumers) {}
  HIPSHIFT_DETAIL_ANYWHERE pipeline(pipeline &&old) noexcept
      : producers_(old.producers_), consumers_(old.consumers_) {
    old.producers_.forget();
    old.consumers_.forget();
  }
  HIPSHIFT_DETAIL_ANYWHERE ~pipeline() { quit(); }

  HIPSHIFT_DETAIL_ANYWHERE void producer_acquire() { consumers_.wait_for(producers_.turns(), 0); }
  HIPSHIFT_DETAIL_ANYWHERE void producer_commit() { producers_.finish_turn(); }
  HIPSHIFT_DETAIL_ANYWHERE void consumer_wait() { producers_.wait_for(consumers_.turns(), 1); }
  HIPSHIFT_DETAIL_ANYWHERE void consumer_release() { consumers_.finish_turn(); }

  // Tells whether all the threads have now left.
  HIPSHIFT_DETAIL_ANYWHERE bool quit() {
    const bool was_last_producer = producers_.leave(), was_last_consumer = consumers_.leave();
    return (was_last_producer && consumers_.is_deserted()) ||
           (was_last_consumer && producers_.is_deserted());
  }

private:
  side producers_, consumers_;
};

// A thread has nobody to wait for but itself.
template <> class pipeline<thread_scope_thread> {
public:
  HIPSHIFT_DETAIL_ANYWHERE void producer_acquire() {}
  HIPSHIFT_DETAIL_ANYWHERE void producer_commit() {}
  HIPSHIFT_DETAIL_ANYWHERE void consumer_wait() {}
  HIPSHIFT_DETAIL_ANYWHERE void consumer_release() {}
  HIPSHIFT_DETAIL_ANYWHERE bool quit() { return true; }
};

HIPSHIFT_DETAIL_ANYWHERE pipeline<thread_scope_thread> make_pipeline() { return {}; }
template <uint8_t Prior>
HIPSHIFT_DETAIL_ANYWHERE void pipeline_consumer_wait_prior(pipeline<thread_scope_thread> &) {}
template <class Barrier>
HIPSHIFT_DETAIL_ANYWHERE void pipeline_producer_commit(pipeline<thread_scope_thread> &, Barrier &) {
}

} // namespace cxx

namespace detail {

template <class Group, cxx::thread_scope Scope, uint8_t Stages>
HIPSHIFT_DETAIL_ANYWHERE cxx::pipeline<Scope>
join_pipeline(const Group &group, cxx::pipeline_shared_state<Scope, Stages> *state, bool produces,
              bool consumes) {
  // Threads may still be leaving an earlier pipeline with this state.
  group.sync();
  if (group.thread_rank() == 0)
    *state = {};
  group.sync();
  const pipeline_side<Scope> producers(state->produced, Stages, produces);
  const pipeline_side<Scope> consumers(state->consumed, Stages, consumes);
  group.sync();
  return {producers, consumers};
}

} // namespace detail

namespace cxx {

template <class Group, thread_scope Scope, uint8_t Stages>
HIPSHIFT_DETAIL_ANYWHERE pipeline<Scope>
make_pipeline(const Group &group, pipeline_shared_state<Scope, Stages> *state) {
  return v1::detail::join_pipeline(group, state, true, true);
}
template <class Group, thread_scope Scope, uint8_t Stages>
HIPSHIFT_DETAIL_ANYWHERE pipeline<Scope>
make_pipeline(const Group &group, pipeline_shared_state<Scope, Stages> *state, pipeline_role role) {
  return v1::detail::join_pipeline(group, state, role == pipeline_role::producer,
                                   role == pipeline_role::consumer);
}
template <class Group, thread_scope Scope, uint8_t Stages>
HIPSHIFT_DETAIL_ANYWHERE pipeline<Scope>
make_pipeline(const Group &group, pipeline_shared_state<Scope, Stages> *state, size_t producers) {
  const bool produces = group.thread_rank() < producers;
  return v1::detail::join_pipeline(group, state, produces, !produces);
}

} // namespace cxx

#endif

} // namespace v1
} // namespace hipshift
}

#endif
