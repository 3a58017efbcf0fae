// Splits a Makefile into statements, and those into words.
#pragma once

#include "buildfiles/words.h"

namespace hipshift {

struct MakeStatement {
  enum class Kind : uint8_t { Assignment, Rule, Recipe, Condition, Include, Other };

  Kind kind;
  StringRef whole; ///< With its continued lines, its comment and its line end.
  /// An assignment's variable, or a rule's targets; for a recipe, its rule's.
  StringRef name;
  /// The value, the prerequisites or the command, with no comment.
  StringRef body;
  StringRef prerequisites; ///< Of a recipe's rule.
};

/// The lines of a `define` count as recipes if they start with a tab, and else as `Other`.
std::vector<MakeStatement> parseMakefile(StringRef text);

/// Splits at spaces outside quotes and `$(...)`. The shell's `;`, `&&`, `||` and `|` are words.
std::vector<Word> makeWords(StringRef text);

/// Of the `$(...)` or `${...}` that the text starts with; 0 if there is none, or it is not closed.
size_t referenceLength(StringRef text);

/// `NAME` for `$(NAME)`; empty for any other word.
StringRef referencedVariable(StringRef word);

struct MakeCall {
  StringRef function; ///< Empty if the reference is to a variable.
  SmallVector<StringRef> arguments;
};
MakeCall parseCall(StringRef reference);

} // namespace hipshift
