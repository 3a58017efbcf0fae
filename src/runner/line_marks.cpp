#include "runner/line_marks.h"

namespace hipshift {
namespace {

/// `end` is what closes the comment or raw string that the line starts in, or empty; it is set to
/// the same for the next line.
void follow(StringRef line, std::string &end) {
  while (!line.empty()) {
    if (!end.empty()) {
      if (!line.contains(end))
        return;
      line = line.split(end).second;
      end.clear();
    } else if (line.starts_with("//")) {
      return;
    } else if (line.consume_front("/*")) {
      end = "*/";
    } else if (line.starts_with("R\"") && line.take_front(19).contains('(')) {
      end = (")" + line.substr(2).split('(').first + "\"").str();
      line = line.split('(').second;
    } else if (line.consume_front("\"")) {
      while (!line.empty() && !line.consume_front("\""))
        line = line.substr(line.front() == '\\' ? 2 : 1);
    } else {
      line = line.substr(line.starts_with("'\"'") ? 3 : 1);
    }
  }
}

bool endsBranch(StringRef line) {
  line = line.ltrim();
  return line.consume_front("#") &&
         (line.ltrim().starts_with("el") || line.ltrim().starts_with("endif"));
}

} // namespace

std::string withLineMarks(const Translation &translation, StringRef path) {
  std::string out = "#line 1 \"";
  for (const char c : path)
    out += c == '"' || c == '\\' ? std::string{'\\', c} : std::string(1, c);
  out += "\"\n";
  const Lines before(translation.source.text()), after(translation.text());
  bool hasMarks = false, mustRepeat = false, isContinued = false;
  std::string end;
  for (unsigned number = 1, expected = 1; number <= after.count(); ++number, ++expected) {
    const unsigned original =
        before.position(translation.rendered.map.toSource(after.start(number))).line;
    if (!isContinued && end.empty() && (original != expected || mustRepeat)) {
      out += "#line " + std::to_string(expected = original) + "\n";
      hasMarks = true;
      mustRepeat = false;
    }
    StringRef line = after.line(number);
    if (number == 1)
      line.consume_front("\xEF\xBB\xBF");
    out += line;
    // A mark in a branch that is not taken has no effect, and yet takes up a line.
    mustRepeat |= hasMarks && endsBranch(line);
    isContinued = line.rtrim().ends_with("\\");
    follow(line, end);
  }
  return out;
}

} // namespace hipshift
