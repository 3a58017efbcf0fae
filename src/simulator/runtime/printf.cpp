// Device printf and assert. The compiler sends the format and each argument by a call of its own.
#include "simulator/runtime/running.h"

#include <cstdio>
#include <cstring>
#include <deque>
#include <string>

using namespace hipshift::simulator;

namespace {

struct Argument {
  u64 bits;
  std::string text;
};

struct Message {
  FILE *stream;
  std::deque<Argument> arguments; // the format is the first

  Argument next() {
    if (arguments.empty())
      stop("kernel-trap", -1, "gives printf too few arguments");
    Argument first = arguments.front();
    arguments.pop_front();
    return first;
  }
};

// `spec` is one conversion, such as "%-8.3f".
void printOne(Message &message, std::string spec) {
  for (size_t star; (star = spec.find('*')) != std::string::npos;)
    spec.replace(star, 1, std::to_string(int(message.next().bits)));
  const Argument argument = message.next();
  if (spec.back() == 's') {
    fprintf(message.stream, spec.c_str(), argument.text.c_str());
  } else if (strchr("aAeEfFgG", spec.back())) {
    double number;
    memcpy(&number, &argument.bits, sizeof number);
    fprintf(message.stream, spec.c_str(), number);
  } else {
    fprintf(message.stream, spec.c_str(), argument.bits);
  }
}

void print(Message &message) {
  const std::string format = message.next().text;
  for (size_t at = 0; at < format.size(); ++at) {
    const size_t end =
        format[at] == '%' ? format.find_first_of("%aAcdeEfFgGiopsuxX", at + 1) : std::string::npos;
    if (end == std::string::npos || format[end] == '%')
      fputc(format[at], message.stream);
    else
      printOne(message, format.substr(at, end + 1 - at));
    if (end != std::string::npos)
      at = end;
  }
}

Message *finishIf(bool last, Message *message) {
  if (!last)
    return message;
  print(*message);
  delete message;
  return nullptr;
}

} // namespace

extern "C" {

void *__ockl_printf_begin(u64) { return new Message{stdout, {}}; }
void *__ockl_fprintf_stderr_begin() { return new Message{stderr, {}}; }

void *__ockl_printf_append_string_n(void *handle, const char *text, u64, u32 last) {
  auto *message = static_cast<Message *>(handle);
  message->arguments.push_back({reinterpret_cast<u64>(text), text ? text : "(null)"});
  return finishIf(last, message);
}

void *__ockl_printf_append_args(void *handle, u32 count, u64 a, u64 b, u64 c, u64 d, u64 e, u64 f,
                                u64 g, u32 last) {
  auto *message = static_cast<Message *>(handle);
  const u64 values[] = {a, b, c, d, e, f, g};
  for (u32 i = 0; i < count; ++i)
    message->arguments.push_back({values[i], {}});
  return finishIf(last, message);
}

void *__ockl_fprintf_append_string_n(void *, const char *, u64, u32)
    __attribute__((alias("__ockl_printf_append_string_n")));
void *__ockl_fprintf_append_args(void *, u32, u64, u64, u64, u64, u64, u64, u64, u32)
    __attribute__((alias("__ockl_printf_append_args")));
}
