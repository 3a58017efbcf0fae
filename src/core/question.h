// What a rule may ask of the AST.
#pragma once

#include "core/llvm.h"

#include <compare>
#include <map>

namespace hipshift {

enum class Answer : uint8_t { Unknown, Yes, No };

/// With an owner: is the name at this offset a member of that CUDA struct?
/// With none: does the name at this offset refer to something that the project declares?
struct Question {
  uint32_t offset;
  std::string owner;

  auto operator<=>(const Question &) const = default;
};

using Answers = std::map<Question, Answer>;

} // namespace hipshift
