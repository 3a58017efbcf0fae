// Macros that build names with ##.
#pragma once

#include "syntax/expressions.h"

namespace hipshift {

/// One chain of `##`, such as `cublas ## type ## gemm`.
struct Paste {
  struct Part {
    std::string text;
    std::optional<unsigned> parameter;
  };

  std::vector<Part> parts;
  uint32_t offset = 0;    ///< Of its first token.
  bool wholeBody = false; ///< The macro is nothing else.
  /// The parameters in it are used nowhere else but after `#`, so their arguments may be changed.
  bool ownsParameters = false;
  /// Set by the index from the macro's uses: its first part is given HIP's prefix.
  bool rewritten = false;

  bool startsWithText() const { return !parts.front().parameter; }
  /// The name built from these arguments; nothing if one that it needs is not a single token.
  std::optional<std::string> build(const Tokens &tokens, ArrayRef<Span> arguments) const;
};

/// The chains that could build a CUDA name.
std::vector<Paste> pastesIn(const Tokens &tokens, const Macro &macro);

/// The chain as `outer` applies it, where `outer` hands its own parameters on as `arguments`.
std::optional<Paste> forwarded(const Paste &inner, const Tokens &tokens, const Macro &outer,
                               ArrayRef<Span> arguments);

} // namespace hipshift
