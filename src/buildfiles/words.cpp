#include "buildfiles/words.h"

#include "buildfiles/nvcc_flags.h"

#include <llvm/ADT/StringExtras.h>

namespace hipshift {
namespace {

/// Closes the gap between `out` and `rest`. A `;` separates the items of CMake's list, but is a
/// word of the shell's.
void closeGap(std::string &out, StringRef &rest, bool wholeLines, bool isList) {
  const StringRef before = StringRef(out).rtrim(" \t");
  StringRef after = rest.ltrim(" \t");
  if (before.ends_with("\n")) {
    if (wholeLines && (after.consume_front("\n") || after.consume_front("\r\n")))
      out.resize(before.size());
    rest = after;
  } else if (before.size() < out.size() && !before.empty()) {
    out.resize(before.size());
  } else if (isList && before.ends_with(";") && !before.ends_with("\\;")) {
    out.pop_back();
  } else if (!isList || !rest.consume_front(";")) {
    rest = after;
  }
}

} // namespace

std::string withWords(StringRef whole, ArrayRef<Word> words, bool wholeLines) {
  std::string out;
  StringRef rest = whole;
  const bool isList = llvm::none_of(words, [](const Word &word) { return word.text == ";"; });
  for (const Word &word : words) {
    out.append(rest.begin(), word.text.begin());
    rest = whole.substr(word.text.end() - whole.begin());
    out += word.result;
    if (word.result.empty())
      closeGap(out, rest, wholeLines, isList);
  }
  return out + rest.str();
}

std::string withoutParagraph(StringRef text, StringRef start, StringRef end) {
  const size_t first = text.find(start), last = text.find(end, first);
  if (last == StringRef::npos)
    return text.str();
  StringRef rest = text.substr(last + end.size());
  for (int line = 0; line < 2; ++line)
    if (!rest.consume_front("\r\n"))
      rest.consume_front("\n");
  return (text.take_front(first) + rest).str();
}

bool mentions(StringRef text, StringRef name) {
  for (size_t at = text.find(name); at < text.size(); at = text.find(name, at + 1))
    if ((at == 0 || !isNameCharacter(text[at - 1])) &&
        (at + name.size() == text.size() || !isNameCharacter(text[at + name.size()])))
      return true;
  return false;
}

std::string withRenamedUnits(StringRef text) {
  std::string out;
  for (size_t at; (at = text.find(".cu")) != StringRef::npos;) {
    out += text.take_front(at);
    text = text.substr(at + 3);
    out += !text.empty() && isNameCharacter(text.front()) ? ".cu" : ".hip";
  }
  return out + text.str();
}

BuildEditor::BuildEditor(StringRef text)
    : text(text), newline(text.split('\n').first.ends_with("\r") ? "\r\n" : "\n") {}

void BuildEditor::replace(StringRef part, StringRef replacement) {
  const uint32_t begin = part.begin() - text.begin();
  if (part != replacement)
    edits.changes.push_back(
        {Edit{{begin, begin + static_cast<uint32_t>(part.size())}, {replacement}}});
}

void BuildEditor::report(const FindingKind &kind, StringRef part, const Twine &message) {
  if (!lines)
    lines.emplace(text);
  const Position position = lines->position(part.begin() - text.begin());
  Finding &finding = edits.findings.emplace_back(kind.about("", message));
  finding.line = position.line;
  finding.column = position.column;
  finding.excerpt = lines->excerpt(position.line);
}

void BuildEditor::reportFlags(ArrayRef<Word> words) {
  for (size_t n = 0; n < words.size(); ++n) {
    const std::optional<MappedFlag> flag = mapNvccFlag(
        words[n].text, n + 1 < words.size() ? std::optional(words[n + 1].text) : std::nullopt);
    if (!flag)
      continue;
    if (!flag->caveat.empty())
      report(flag->isUnsupported ? BuildNotTranslated : BuildDiffers, words[n].text,
             "'" + words[n].text + "': " + flag->caveat);
    if (flag->takesNext)
      ++n;
  }
}

} // namespace hipshift
