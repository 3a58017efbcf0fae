#include "report/side_by_side.h"

#include "report/encoding.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

namespace hipshift {
namespace {

/// Runs of letters and runs of anything else, in turn. A character of several bytes stays whole.
std::vector<StringRef> piecesOf(StringRef line) {
  const auto isLetter = [](char c) { return llvm::isAlnum(c) || c == '_' || !llvm::isASCII(c); };
  std::vector<StringRef> pieces;
  for (; !line.empty(); line = line.drop_front(pieces.back().size()))
    pieces.push_back(line.take_while([&](char c) { return isLetter(c) == isLetter(line[0]); }));
  return pieces;
}

/// `other` is the line across from it, if there is one.
std::string changedCell(StringRef side, StringRef line, std::optional<StringRef> other) {
  llvm::StringSet<> common;
  for (const StringRef piece : piecesOf(other.value_or(line)))
    common.insert(piece);
  std::string html = "<td class=" + side.str() + ">";
  for (const StringRef piece : piecesOf(line))
    html += common.contains(piece) ? markup(piece) : "<mark>" + markup(piece) + "</mark>";
  return html;
}

class DiffTable {
public:
  std::string build(StringRef patch) {
    for (StringRef line : llvm::split(patch.substr(patch.find("\n@@") + 1), '\n')) {
      line.consume_back("\r");
      if (line.consume_front("-")) {
        removed.push_back(line);
      } else if (line.consume_front("+")) {
        added.push_back(line);
      } else if (line.consume_front(" ")) {
        flush();
        html += "<tr>" + number(oldLine) + "<td>" + markup(line);
        html += number(newLine) + "<td>" + markup(line);
      } else if (line.consume_front("@@ -")) {
        flush();
        llvm::to_integer(line.split(',').first, oldLine);
        llvm::to_integer(line.split('+').second.split(',').first, newLine);
        html += "<tbody>";
      }
    }
    flush();
    return "<table class=diff><col><col><col><col><thead><tr><th><th>CUDA<th><th>HIP</thead>" +
           html + "</table>";
  }

private:
  static std::string number(unsigned &line) { return "<td>" + std::to_string(line++); }

  /// Lines are added above the one that they serve, as includes are, so the two sides end level.
  void flush() {
    for (size_t left = std::max(removed.size(), added.size()); left > 0; --left) {
      const auto from = [&](ArrayRef<StringRef> lines) {
        return left <= lines.size() ? std::optional(lines[lines.size() - left]) : std::nullopt;
      };
      const std::optional<StringRef> before = from(removed), after = from(added);
      html += "<tr>" + (before ? number(oldLine) + changedCell("old", *before, after) : "<td><td>");
      html += (after ? number(newLine) + changedCell("new", *after, before) : "<td><td>");
    }
    removed.clear();
    added.clear();
  }

  std::string html;
  std::vector<StringRef> removed, added;
  unsigned oldLine = 1, newLine = 1;
};

} // namespace

std::string sideBySide(StringRef unifiedDiff) { return DiffTable().build(unifiedDiff); }

} // namespace hipshift
