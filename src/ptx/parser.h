// Parses the text of an asm statement as PTX.
#pragma once

#include "core/llvm.h"

namespace hipshift::ptx {

struct Operand {
  enum Kind : uint8_t {
    Argument, ///< `%0`
    Name,     ///< A register, a special register, or the sink `_`.
    Number,
    Vector,  ///< `{a, b}`
    Address, ///< `[a + 4]`
    Pair     ///< `d|p`
  };

  Kind kind = Name;
  bool negated = false; ///< By `!` or `-`.
  unsigned index = 0;
  std::string text;
  std::string selector; ///< `h1` in `%0.h1`, which only the video instructions take.
  std::vector<Operand> parts;

  bool isSink() const { return kind == Name && text == "_"; }
};

struct Statement {
  enum Kind : uint8_t { Instruction, Declaration, OpenScope, CloseScope };

  Kind kind = Instruction;
  std::optional<Operand> guard;
  /// `add.cc.u32`; of a declaration, its type.
  std::string mnemonic;
  /// Of a declaration, the names; `index` is the n of `name<n>`.
  std::vector<Operand> operands;
};

/// `%%` and `%` both start a register's name, as they do for nvcc.
Expected<std::vector<Statement>> parse(StringRef text);

/// Whether assembly text could only be for an NVIDIA GPU. Any part of it will do.
bool looksLikePtx(StringRef text);
bool looksLikeAmdAssembly(StringRef text);

} // namespace hipshift::ptx
