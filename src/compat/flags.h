// Reads a command line as AMD's translators do: one dash or two, and a value after `=` or a space.
#pragma once

#include "core/llvm.h"

#include <llvm/Support/raw_ostream.h>

#include <map>

namespace hipshift::compat {

struct Flag {
  enum class Effect : uint8_t { Works, Ignored, Refused };

  StringRef name;
  StringRef value; ///< What the help calls it. Empty for a switch.
  StringRef help;  ///< For one that does not work, the reason.
  Effect effect = Effect::Works;
};

enum class Dialect : uint8_t {
  /// Any unique prefix will do, in either case, and `--` comes before file names.
  Perl,
  /// `-IDIR`, `-DNAME` and `-switch=false`, and `--` comes before the compiler's flags.
  Llvm
};

class Flags {
public:
  Flags(ArrayRef<Flag> known, Dialect dialect, ArrayRef<const char *> words);

  bool has(StringRef name) const { return given.contains(name); }
  ArrayRef<std::string> all(StringRef name) const;
  /// The last that was given; else empty.
  std::string value(StringRef name) const { return has(name) ? all(name).back() : ""; }
  /// Whether an item is in one of the flag's lists, which are parted by commas.
  bool lists(StringRef name, llvm::function_ref<bool(StringRef)> isItem) const;

  std::vector<std::string> files;
  std::vector<std::string> compilerFlags;
  std::vector<std::string> mistakes; ///< Of flags that were left out, each by name.
  std::vector<std::string> notes;    ///< Of flags that have no effect.

private:
  const Flag *find(StringRef name);
  void take(StringRef word, ArrayRef<const char *> &rest);

  ArrayRef<Flag> known;
  Dialect dialect;
  std::map<StringRef, std::vector<std::string>> given;
};

void printHelp(StringRef usage, ArrayRef<Flag> known, llvm::raw_ostream &out);

} // namespace hipshift::compat
