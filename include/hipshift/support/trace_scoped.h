// hipshift support header (MIT licence): the ranges and marks of NVTX's C++ API over ROCTX, which
// records only their messages. Link with -lroctx64.
#ifndef HIPSHIFT_V1_TRACE_SCOPED_H
#define HIPSHIFT_V1_TRACE_SCOPED_H

#include "trace.h"

extern "C++" {
#include <memory>
#include <string>

namespace hipshift {
inline namespace v1 {
namespace trace {

struct domain {
  struct global {};
};

// Attributes that ROCTX can't show.

struct rgb {
  constexpr rgb(uint8_t, uint8_t, uint8_t) {}
};
struct argb {
  constexpr argb(uint8_t, uint8_t, uint8_t, uint8_t) {}
};
struct color {
  constexpr explicit color(uint32_t) {}
  constexpr color(rgb) {}
  constexpr color(argb) {}
};
struct category {
  constexpr explicit category(uint32_t) {}
};
struct payload {
  template <class Number> constexpr explicit payload(Number) {}
};

template <class Domain = domain::global> struct named_category_in : category {
  template <class Char> named_category_in(uint32_t id, const Char *) : category(id) {}
  template <class Tag> static const named_category_in &get() {
    static const named_category_in named(Tag::id, Tag::name);
    return named;
  }
};
using named_category = named_category_in<>;

class message {
public:
  message(const char *text) : text_(text) {}
  message(const std::string &text) : text_(text) {}
  message(const wchar_t *text) {
    hipshiftDetailText narrow;
    text_ = hipshiftDetailNarrow(text, &narrow);
  }
  message(const std::wstring &text) : message(text.c_str()) {}
  const char *text() const { return text_.c_str(); }

private:
  std::string text_;
};

template <class Domain = domain::global> struct registered_string_in : message {
  using message::message;
  template <class Tag> static const registered_string_in &get() {
    static const registered_string_in registered(Tag::message);
    return registered;
  }
};
using registered_string = registered_string_in<>;

// Takes attributes in any order, and keeps the first message.
class event_attributes {
public:
  event_attributes() : message_("") {}
  template <class... Rest>
  explicit event_attributes(const message &text, const Rest &...) : message_(text) {}
  template <class... Rest>
  explicit event_attributes(color, const Rest &...rest) : event_attributes(rest...) {}
  template <class... Rest>
  explicit event_attributes(category, const Rest &...rest) : event_attributes(rest...) {}
  template <class... Rest>
  explicit event_attributes(payload, const Rest &...rest) : event_attributes(rest...) {}
  const char *text() const { return message_.text(); }

private:
  message message_;
};

template <class Domain = domain::global, class... Attributes>
void mark_in(const Attributes &...attributes) {
  roctxMarkA(event_attributes(attributes...).text());
}
template <class... Attributes> void mark(const Attributes &...attributes) {
  mark_in(attributes...);
}

template <class Domain = domain::global> class scoped_range_in {
public:
  template <class... Attributes> explicit scoped_range_in(const Attributes &...attributes) {
    roctxRangePushA(event_attributes(attributes...).text());
  }
  scoped_range_in(const scoped_range_in &) = delete;
  scoped_range_in &operator=(const scoped_range_in &) = delete;
  ~scoped_range_in() { roctxRangePop(); }
};
using scoped_range = scoped_range_in<>;

class range_handle {
public:
  range_handle(std::nullptr_t = nullptr) {}
  explicit range_handle(roctx_range_id_t id) : id_(id), started_(true) {}
  explicit operator bool() const { return started_; }
  roctx_range_id_t get_value() const { return id_; }
  friend bool operator==(range_handle a, range_handle b) {
    return a.started_ == b.started_ && a.id_ == b.id_;
  }
  friend bool operator!=(range_handle a, range_handle b) { return !(a == b); }

private:
  roctx_range_id_t id_ = 0;
  bool started_ = false;
};

template <class Domain = domain::global, class... Attributes>
range_handle start_range_in(const Attributes &...attributes) {
  return range_handle(roctxRangeStartA(event_attributes(attributes...).text()));
}
template <class... Attributes> range_handle start_range(const Attributes &...attributes) {
  return start_range_in(attributes...);
}

template <class Domain = domain::global> void end_range_in(range_handle range) {
  if (range)
    roctxRangeStop(range.get_value());
}
inline void end_range(range_handle range) { end_range_in(range); }

template <class Domain = domain::global> class unique_range_in {
public:
  template <class... Attributes>
  explicit unique_range_in(const Attributes &...attributes) : range_(start_range(attributes...)) {}

private:
  struct ender {
    using pointer = range_handle;
    void operator()(range_handle range) const { end_range(range); }
  };
  std::unique_ptr<range_handle, ender> range_;
};
using unique_range = unique_range_in<>;

} // namespace trace
} // namespace v1
} // namespace hipshift
}

#define HIPSHIFT_TRACE_FUNC_RANGE_IF_IN(Domain, condition)                                         \
  const ::std::unique_ptr<::hipshift::trace::scoped_range_in<Domain>> hipshift_function_range(     \
      (condition) ? new ::hipshift::trace::scoped_range_in<Domain>(__func__) : nullptr)
#define HIPSHIFT_TRACE_FUNC_RANGE_IF(condition)                                                    \
  HIPSHIFT_TRACE_FUNC_RANGE_IF_IN(::hipshift::trace::domain::global, condition)
#define HIPSHIFT_TRACE_FUNC_RANGE_IN(Domain)                                                       \
  const ::hipshift::trace::scoped_range_in<Domain> hipshift_function_range(__func__)
#define HIPSHIFT_TRACE_FUNC_RANGE() HIPSHIFT_TRACE_FUNC_RANGE_IN(::hipshift::trace::domain::global)

#endif
