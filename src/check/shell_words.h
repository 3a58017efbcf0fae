// hipcc is a script that builds a shell command. It escapes most words, but only puts double quotes
// around the one after -o; and that of ROCm 5.2 leaves bare any that ends as an archive's name
// does.
#pragma once

#include "core/llvm.h"

namespace hipshift {

inline bool looksLikeArchive(StringRef word) {
  return word.ends_with(".a") || word.ends_with(".lo");
}

/// Respells such words, so that they reach the compiler as text. An archive may get a link in
/// `scratch`. Fails on a word that has no safe spelling.
Error keepFromShell(std::vector<std::string> &words, StringRef scratch);

} // namespace hipshift
