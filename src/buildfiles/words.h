// What the CMake and Makefile translators share: a text as words that can be replaced.
#pragma once

#include "buildfiles/build_file.h"
#include "core/source_text.h"

#include <llvm/ADT/StringExtras.h>

namespace hipshift {

struct Word {
  explicit Word(StringRef text) : text(text), result(text) {}

  StringRef text;     ///< A part of the file.
  std::string result; ///< Empty takes the word out.
  /// What stands between the flags, if it becomes several.
  StringRef separator = " ";
  bool isMapped = false;
};

/// `whole` with its words replaced. A word that is taken out takes a separator with it, or with
/// `wholeLines` the line, if it is alone on that.
std::string withWords(StringRef whole, ArrayRef<Word> words, bool wholeLines = false);

/// Whether one of the words is a flag that only nvcc has.
bool hasNvccFlag(ArrayRef<Word> words);

inline bool isNamePart(char c) { return llvm::isAlnum(c) || c == '_'; }
/// Whether `name` is in `text`, and not as a part of a longer name.
bool mentions(StringRef text, StringRef name);
/// `.hip` for each `.cu` that ends a name.
std::string withRenamedUnits(StringRef text);

/// Collects one file's edits and findings. Places are given as parts of the file's text.
class BuildEditor {
public:
  explicit BuildEditor(StringRef text);

  void replace(StringRef part, StringRef replacement);
  void report(const FindingKind &kind, StringRef part, const Twine &message);
  /// Replaces nvcc's flags with hipcc's.
  void mapFlags(llvm::MutableArrayRef<Word> words);

  const StringRef text;
  const StringRef newline;
  BuildEdits edits;

private:
  std::optional<Lines> lines;
};

} // namespace hipshift
