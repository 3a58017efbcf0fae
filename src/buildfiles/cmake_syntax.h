// Splits a CMake file into commands, and arguments into the words of a compiler's command line.
#pragma once

#include "buildfiles/words.h"

namespace hipshift {

struct CMakeCommand {
  StringRef text; ///< From the name to the closing parenthesis.
  StringRef spelled;
  std::string name; ///< In lower case.
  /// With their quotes. Comments and inner parentheses lie between them.
  std::vector<Word> arguments;

  /// With no quotes; empty past the last.
  StringRef value(size_t n) const;
  /// The number of the first argument that is `keyword`, or else of arguments.
  size_t find(StringRef keyword) const;
  bool has(StringRef keyword) const { return find(keyword) < arguments.size(); }
};

/// Gives 1 for a command that opens a block, such as `if`, -1 for one that ends it, and else 0.
int depthChangeOf(const CMakeCommand &command);

/// Stops at a command that is not closed, which `unclosed` is then set to.
std::vector<CMakeCommand> parseCMake(StringRef text, StringRef &unclosed);

/// Splits at spaces and semicolons, and looks inside conditional generator expressions.
void addFlagWords(StringRef argument, std::vector<Word> &words);

} // namespace hipshift
