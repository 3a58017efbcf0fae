// The LLVM vocabulary types, under their short names.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/ADT/Twine.h>
#include <llvm/Support/Error.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace hipshift {

using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::SmallVector;
using llvm::StringRef;
using llvm::Twine;

inline Error failure(const Twine &message) {
  return llvm::createStringError(llvm::inconvertibleErrorCode(), message);
}

/// Inlined, it compares with each literal in a few instructions.
template <size_t Count>
[[gnu::always_inline]] inline bool oneOf(StringRef word, const StringRef (&words)[Count]) {
  return [&]<size_t... Each>(std::index_sequence<Each...>) __attribute__((always_inline)) {
    return ((word.size() == words[Each].size() &&
             __builtin_memcmp(word.empty() ? "" : word.data(), words[Each].data(),
                              words[Each].size()) == 0) ||
            ...);
  }(std::make_index_sequence<Count>());
}

} // namespace hipshift
