// hipshift support header (MIT licence): libcu++'s small helpers that the C++17 library lacks, or
// has only for the host. Clang lets device code call the library's other, constexpr, functions.
#ifndef HIPSHIFT_V1_CXX_UTILITY_H
#define HIPSHIFT_V1_CXX_UTILITY_H

#include "base.h"

#if HIPSHIFT_GPU_COMPILER
#include <hip/hip_runtime.h>
#define HIPSHIFT_DETAIL_ANYWHERE __host__ __device__ inline
#else
#define HIPSHIFT_DETAIL_ANYWHERE inline
#endif

extern "C++" {
#include <array>
#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>
#if __cplusplus >= 201703L
#include <variant>
#endif

namespace hipshift {
inline namespace v1 {
namespace cxx {

template <class T> struct type_identity {
  using type = T;
};
template <class T> using type_identity_t = typename type_identity<T>::type;
template <class T> using remove_cvref = std::remove_cv<typename std::remove_reference<T>::type>;
template <class T> using remove_cvref_t = typename remove_cvref<T>::type;

template <class T>
HIPSHIFT_DETAIL_ANYWHERE void swap(T &a,
                                   T &b) noexcept(std::is_nothrow_move_constructible<T>::value &&
                                                  std::is_nothrow_move_assignable<T>::value) {
  T first = static_cast<T &&>(a);
  a = static_cast<T &&>(b);
  b = static_cast<T &&>(first);
}
template <class T, size_t Count>
HIPSHIFT_DETAIL_ANYWHERE void
swap(T (&a)[Count], T (&b)[Count]) noexcept(std::is_nothrow_move_constructible<T>::value &&
                                            std::is_nothrow_move_assignable<T>::value) {
  for (size_t i = 0; i < Count; ++i)
    cxx::swap(a[i], b[i]);
}

template <class T, class Next = T> HIPSHIFT_DETAIL_ANYWHERE T exchange(T &object, Next &&next) {
  T old = static_cast<T &&>(object);
  object = static_cast<Next &&>(next);
  return old;
}

// Bits

#if HIPSHIFT_NVIDIA || !defined(__clang__)
template <class To, class From> HIPSHIFT_DETAIL_ANYWHERE To bit_cast(const From &from) {
  static_assert(sizeof(To) == sizeof(From), "bit_cast keeps the size");
  To to;
  __builtin_memcpy(static_cast<void *>(&to), &from, sizeof to);
  return to;
}
#else
template <class To, class From> HIPSHIFT_DETAIL_ANYWHERE constexpr To bit_cast(const From &from) {
  return __builtin_bit_cast(To, from);
}
#endif

// Function objects

// Gives a value, where libcu++'s gives a reference: rocThrust's transform iterator passes a local
// copy.
struct identity {
  using is_transparent = void;
  template <class T>
  HIPSHIFT_DETAIL_ANYWHERE constexpr remove_cvref_t<T> operator()(T &&value) const {
    return static_cast<T &&>(value);
  }
};

template <class T = void> struct minimum {
  HIPSHIFT_DETAIL_ANYWHERE constexpr T operator()(const T &a, const T &b) const {
    return a < b ? a : b;
  }
};
template <> struct minimum<void> {
  template <class A, class B>
  HIPSHIFT_DETAIL_ANYWHERE constexpr typename std::common_type<A, B>::type
  operator()(const A &a, const B &b) const {
    return a < b ? a : b;
  }
};

template <class T = void> struct maximum {
  HIPSHIFT_DETAIL_ANYWHERE constexpr T operator()(const T &a, const T &b) const {
    return a < b ? b : a;
  }
};
template <> struct maximum<void> {
  template <class A, class B>
  HIPSHIFT_DETAIL_ANYWHERE constexpr typename std::common_type<A, B>::type
  operator()(const A &a, const B &b) const {
    return a < b ? b : a;
  }
};

template <class Result, class Function> struct returning {
  Function function;
#if HIPSHIFT_NVIDIA && HIPSHIFT_GPU_COMPILER
#pragma nv_exec_check_disable
#endif
  template <class... Arguments>
  HIPSHIFT_DETAIL_ANYWHERE Result operator()(Arguments &&...arguments) const {
    return function(static_cast<Arguments &&>(arguments)...);
  }
};
template <class Result, class Function>
HIPSHIFT_DETAIL_ANYWHERE returning<Result, Function> proclaim_return_type(Function function) {
  return {static_cast<Function &&>(function)};
}

// Rounding of integers that are not negative

template <class A, class B>
HIPSHIFT_DETAIL_ANYWHERE constexpr typename std::common_type<A, B>::type ceil_div(A a, B b) {
  return a / b + (a % b != 0);
}
template <class A, class B>
HIPSHIFT_DETAIL_ANYWHERE constexpr typename std::common_type<A, B>::type round_up(A a, B b) {
  return cxx::ceil_div(a, b) * b;
}
template <class A, class B>
HIPSHIFT_DETAIL_ANYWHERE constexpr typename std::common_type<A, B>::type round_down(A a, B b) {
  return a / b * b;
}

// get, for rocThrust's tuples and pairs too: in CUDA they are libcu++'s.

using std::get;

template <int Index, class Tuple, class = typename remove_cvref_t<Tuple>::tail_type>
HIPSHIFT_DETAIL_ANYWHERE auto get(Tuple &&tuple) -> decltype(tuple.template get<Index>()) {
  return tuple.template get<Index>();
}

namespace detail {
template <class Pair> struct is_other_pair : std::true_type {};
template <class A, class B> struct is_other_pair<std::pair<A, B>> : std::false_type {};
template <bool Wanted, class Pair>
using if_other_pair =
    typename std::enable_if<Wanted && is_other_pair<remove_cvref_t<Pair>>::value>::type;
} // namespace detail

template <int Index, class Pair, class = detail::if_other_pair<Index == 0, Pair>>
HIPSHIFT_DETAIL_ANYWHERE auto get(Pair &&pair) -> decltype((pair.first)) {
  return pair.first;
}
template <int Index, class Pair, class = detail::if_other_pair<Index == 1, Pair>>
HIPSHIFT_DETAIL_ANYWHERE auto get(Pair &&pair) -> decltype((pair.second)) {
  return pair.second;
}

} // namespace cxx
} // namespace v1
} // namespace hipshift
}

#endif
