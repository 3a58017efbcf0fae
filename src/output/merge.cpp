#include "output/merge.h"

#include "rewrite/line_diff.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace hipshift {
namespace {

using LineList = ArrayRef<StringRef>;

void append(LineList lines, std::string &out) { out += llvm::join(lines, ""); }

void appendSide(StringRef marker, LineList lines, std::string &out) {
  if (!out.empty() && out.back() != '\n')
    out += '\n';
  out += marker.str() + '\n';
  append(lines, out);
}

void appendAgreed(LineList lines, Merged &merged) {
  append(lines, merged.text);
  append(lines, merged.favouringEdits);
}

void mergeChunk(LineList base, LineList edited, LineList translated, Merged &merged) {
  if (edited == base || edited == translated)
    return appendAgreed(translated, merged);
  if (translated == base)
    return appendAgreed(edited, merged);
  // Each side changed other lines, which only happen to be neighbours.
  if (base.size() == edited.size() && base.size() == translated.size() &&
      llvm::all_of(llvm::zip(base, edited, translated), [](const auto &lines) {
        return std::get<0>(lines) == std::get<1>(lines) || std::get<0>(lines) == std::get<2>(lines);
      })) {
    for (const auto [was, mine, theirs] : llvm::zip(base, edited, translated))
      appendAgreed(was == mine ? theirs : mine, merged);
    return;
  }
  append(edited, merged.favouringEdits);
  ++merged.conflicts;
  appendSide("<<<<<<< edited by hand", edited, merged.text);
  appendSide("||||||| earlier translation", base, merged.text);
  appendSide("=======", translated, merged.text);
  appendSide(">>>>>>> new translation", {}, merged.text);
}

bool endsLinesWithCrLf(StringRef text) { return 2 * text.count("\r\n") > text.count('\n'); }

Merged mergeExactly(StringRef baseText, StringRef editedText, StringRef translatedText) {
  const std::vector<StringRef> base = linesOf(baseText), edited = linesOf(editedText),
                               translated = linesOf(translatedText);
  std::vector<int> inEdited = matchLines(base, edited), inTranslated = matchLines(base, translated);
  inEdited.push_back(edited.size());
  inTranslated.push_back(translated.size());
  Merged merged;
  // Chunks lie between the lines that both sides kept.
  for (size_t line = 0, b = 0, e = 0, t = 0; line <= base.size(); ++line) {
    if (inEdited[line] == Unmatched || inTranslated[line] == Unmatched)
      continue;
    mergeChunk(LineList(base).slice(b, line - b), LineList(edited).slice(e, inEdited[line] - e),
               LineList(translated).slice(t, inTranslated[line] - t), merged);
    if (line < base.size())
      appendAgreed(base[line], merged);
    b = line + 1, e = inEdited[line] + 1, t = inTranslated[line] + 1;
  }
  return merged;
}

} // namespace

Merged mergeLines(StringRef base, StringRef edited, StringRef translated) {
  if (!base.contains('\n') || !edited.contains('\n') ||
      endsLinesWithCrLf(base) == endsLinesWithCrLf(edited))
    return mergeExactly(base, edited, translated);
  if (translated == base)
    return {edited.str(), edited.str()};
  Merged merged = mergeExactly(withoutCarriageReturns(base), withoutCarriageReturns(edited),
                               withoutCarriageReturns(translated));
  if (endsLinesWithCrLf(edited))
    for (std::string *text : {&merged.text, &merged.favouringEdits})
      *text = llvm::join(llvm::split(*text, '\n'), "\r\n");
  return merged;
}

std::string withoutCarriageReturns(StringRef text) {
  return llvm::join(llvm::split(text, "\r\n"), "\n");
}

bool hasConflictMarkers(StringRef text) {
  return (text.starts_with("<<<<<<< ") || text.contains("\n<<<<<<< ")) &&
         text.contains("\n>>>>>>> ");
}

double similarity(StringRef a, StringRef b) {
  llvm::StringMap<unsigned> unmatched;
  const std::vector<StringRef> first = linesOf(a), second = linesOf(b);
  for (const StringRef line : first)
    ++unmatched[line.trim()];
  size_t common = 0;
  for (const StringRef line : second)
    if (unsigned &left = unmatched[line.trim()]; left > 0) {
      --left;
      ++common;
    }
  return static_cast<double>(common) /
         static_cast<double>(std::max({first.size(), second.size(), size_t{1}}));
}

} // namespace hipshift
