// Turns one asm statement of PTX into portable C++.
#pragma once

#include "ptx/parser.h"

#include <variant>

namespace hipshift::ptx {

/// An operand of the asm statement.
struct Argument {
  std::string constraint;     ///< `=r`, `+l`, `n`, `0`, …
  bool needsBrackets = false; ///< It needs brackets to stand before `=`.
  bool isName = false;        ///< It is `a` or `a.b`, so its address depends on no value.
};

/// The name of the variable that holds the carry flag.
inline constexpr StringRef CarryName = "ptx_carry";

struct Translation {
  /// C++ statements with no `;`. `@0@` stands for the first argument's expression. Each argument
  /// that is no constant is there once, and in no case is a comma outside round brackets.
  std::vector<std::string> statements;
  /// Support headers that define what follows `hipshift::`, as `"hipshift/ptx.h"`.
  std::vector<std::string> headers;
  /// These warn of each place where AMD's counterpart means something else.
  std::vector<std::string> caveats;
  bool usesLanes = false;
  bool usesNamedBarriers = false; ///< Its kernels must prepare them.
  bool usesMatrixCores = false;
};

struct Refusal {
  std::string message;
  std::string advice;
};

/// Tells how an asm statement uses the carry flag, which may pass from one statement to the next.
struct CarryUse {
  bool takes = false; ///< It reads the flag before it sets it.
  bool sets = false;
  bool leaves = false; ///< It sets the flag and does not read it afterwards.
};
CarryUse carryUse(ArrayRef<Statement> statements);

/// With `outerCarry`, the caller declares the carry flag.
std::variant<Translation, Refusal> translate(ArrayRef<Statement> statements,
                                             ArrayRef<Argument> arguments, bool outerCarry);

} // namespace hipshift::ptx
