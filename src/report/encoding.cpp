#include "report/encoding.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

namespace hipshift {

std::string utf8(StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

std::string printable(StringRef text) {
  std::string out = text.str();
  for (char &c : out)
    if (static_cast<unsigned char>(c) < ' ' || c == 127)
      c = c == '\t' ? ' ' : '?';
  return out;
}

std::string markup(StringRef text) {
  const std::string valid = utf8(text);
  std::string out;
  for (StringRef rest = valid; !rest.empty();) {
    // XML has no way to write these two, nor most control characters.
    if (rest.consume_front("\xef\xbf\xbe") || rest.consume_front("\xef\xbf\xbf")) {
      out += '?';
      continue;
    }
    const char c = rest.front();
    rest = rest.drop_front();
    if (StringRef("&<>\"'").contains(c))
      out += "&#" + std::to_string(c) + ";";
    else
      out += static_cast<unsigned char>(c) < ' ' && c != '\t' && c != '\n' ? '?' : c;
  }
  return out;
}

std::string shellWord(StringRef word) {
  const auto isPlain = [](char c) { return llvm::isAlnum(c) || StringRef("-_=+,./:").contains(c); };
  if (llvm::all_of(word, isPlain))
    return word.str();
  return "'" + llvm::join(llvm::split(word, '\''), "'\\''") + "'";
}

std::string counted(size_t count, StringRef noun) {
  return (Twine(count) + " " + noun + (count == 1 ? "" : "s")).str();
}

} // namespace hipshift
