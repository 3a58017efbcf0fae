// What the CMake and Makefile translators share: a text as words that can be replaced.
#pragma once

#include "buildfiles/build_file.h"
#include "core/source_text.h"
#include "core/words.h"

#include <llvm/ADT/StringExtras.h>

namespace hipshift {

struct Word {
  explicit Word(StringRef text) : text(text), result(text) {}

  StringRef text;     ///< A part of the file.
  std::string result; ///< Empty takes the word out.
};

/// `whole` with its words replaced. A word that is taken out takes a separator with it, or with
/// `wholeLines` the line, if it is alone on that.
std::string withWords(StringRef whole, ArrayRef<Word> words, bool wholeLines = false);

/// Removes the text from `start` through the next `end`, with that line's end and one empty line.
std::string withoutParagraph(StringRef text, StringRef start, StringRef end);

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
  /// Reports those of nvcc's flags that ROCm has nothing for, or that do something else there. The
  /// flags themselves stay as they are: the nvcc script maps them when the build runs.
  void reportFlags(ArrayRef<Word> words);

  const StringRef text;
  const StringRef newline;
  BuildEdits edits;

private:
  std::optional<Lines> lines;
};

} // namespace hipshift
