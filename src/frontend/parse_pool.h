// Runs parses in child processes, since odd input can crash or hang Clang.
#pragma once

#include "frontend/parser.h"

#include <chrono>

namespace hipshift {

constexpr std::chrono::seconds ParseTimeLimit{20};
constexpr uint64_t ParseMemoryLimit = uint64_t{1} << 30;

/// Parses `count` files, `jobs` at a time. `done` gets each file's answers, or why there are none.
/// It forks, so no other thread of ours may be running. `meanwhile` is called once, when the last
/// child has been started, and may have threads of its own.
void parseInChildren(unsigned jobs, size_t count, llvm::function_ref<ParseJob(size_t)> jobFor,
                     llvm::function_ref<void(size_t, Expected<ParseResult>)> done,
                     llvm::function_ref<void()> meanwhile = nullptr,
                     std::chrono::seconds limit = ParseTimeLimit);

} // namespace hipshift
