#include "check/shell_words.h"

#include "core/paths.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/xxhash.h>

namespace hipshift {
namespace {

namespace fs = llvm::sys::fs;

bool isPlain(StringRef word) {
  return llvm::all_of(word, [](char c) {
    return llvm::isAlnum(c) || c & 0x80 || StringRef("-_=+,./:@").contains(c);
  });
}

} // namespace

Error keepFromShell(std::vector<std::string> &words, StringRef scratch) {
  for (size_t n = 0; n < words.size(); ++n) {
    if (words[n] == "-o" && n + 1 < words.size()) {
      if (words[n + 1].find_first_of("$`\"\\") == std::string::npos) {
        ++n;
        continue;
      }
      words[n] += words[n + 1];
      words.erase(words.begin() + static_cast<ptrdiff_t>(n) + 1);
    }
    std::string &word = words[n];
    if (!looksLikeArchive(word) || isPlain(word))
      continue;
    if (word.starts_with("-I") || word.starts_with("-L") || word.starts_with("-i")) {
      word += '/';
      continue;
    }
    if (word.starts_with("-D")) {
      word += ' ';
      continue;
    }
    const std::string target = realPath(word);
    const std::string link = joinPath(scratch, llvm::utohexstr(llvm::xxh3_64bits(target)) + ".a");
    if (word.starts_with('-') || !isPlain(link) ||
        (fs::create_link(target, link) && realPath(link) != target))
      return failure("hipcc would hand '" + word + "' to a shell as it is; give it a plainer name");
    word = link;
  }
  return Error::success();
}

} // namespace hipshift
