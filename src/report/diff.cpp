#include "report/diff.h"

#include "core/source_text.h"

#include <llvm/Support/FormatVariadic.h>

namespace hipshift {
namespace {

constexpr unsigned Context = 3;

/// Lines [begin, end) on each side.
struct Block {
  unsigned oldBegin, oldEnd, newBegin, newEnd;
};

void appendLines(char mark, const Lines &lines, unsigned begin, unsigned end, std::string &out) {
  for (unsigned number = begin; number < end; ++number) {
    const StringRef line = lines.line(number);
    out += mark + line.str() + (line.ends_with("\n") ? "" : "\n\\ No newline at end of file\n");
  }
}

std::vector<Block> changedBlocks(const Lines &before, const Lines &after,
                                 ArrayRef<Replaced> replaced) {
  std::vector<Block> blocks;
  for (const auto &[source, output] : replaced) {
    const Block block{before.position(source.begin).line,
                      std::min(before.position(source.end).line, before.count()) + 1,
                      after.position(output.begin).line,
                      std::min(after.position(output.end).line, after.count()) + 1};
    if (blocks.empty() || blocks.back().oldEnd < block.oldBegin)
      blocks.push_back(block);
    blocks.back().oldEnd = block.oldEnd;
    blocks.back().newEnd = block.newEnd;
  }
  for (Block &b : blocks) {
    const auto hasBoth = [&] { return b.oldBegin < b.oldEnd && b.newBegin < b.newEnd; };
    while (hasBoth() && before.line(b.oldBegin) == after.line(b.newBegin))
      ++b.oldBegin, ++b.newBegin;
    while (hasBoth() && before.line(b.oldEnd - 1) == after.line(b.newEnd - 1))
      --b.oldEnd, --b.newEnd;
  }
  std::erase_if(blocks, [](Block b) { return b.oldBegin == b.oldEnd && b.newBegin == b.newEnd; });
  return blocks;
}

void appendHunk(const Lines &before, const Lines &after, ArrayRef<Block> blocks, std::string &out) {
  const unsigned lead = std::min(Context, blocks.front().oldBegin - 1);
  const unsigned trail = std::min(Context, before.count() + 1 - blocks.back().oldEnd);
  const auto span = [&](unsigned begin, unsigned end) {
    const unsigned count = end + trail - (begin - lead);
    return llvm::formatv("{0},{1}", begin - lead - (count == 0), count).str();
  };
  out += "@@ -" + span(blocks.front().oldBegin, blocks.back().oldEnd) + " +" +
         span(blocks.front().newBegin, blocks.back().newEnd) + " @@\n";
  unsigned at = blocks.front().oldBegin - lead;
  for (const Block &block : blocks) {
    appendLines(' ', before, at, block.oldBegin, out);
    appendLines('-', before, block.oldBegin, block.oldEnd, out);
    appendLines('+', after, block.newBegin, block.newEnd, out);
    at = block.oldEnd;
  }
  appendLines(' ', before, at, at + trail, out);
}

/// git and `patch` take a name with a line end, a tab or a quote in it only as a C string.
std::string diffName(const Twine &name) {
  std::string plain = name.str(), quoted;
  if (plain.find_first_of("\n\r\t\"\\") == std::string::npos)
    return plain;
  llvm::raw_string_ostream(quoted).write_escaped(plain);
  return '"' + quoted + '"';
}

StringRef gitModeOf(StringRef text) { return text.starts_with("#!") ? "100755" : "100644"; }

/// A tab tells `patch` where a name with spaces ends.
std::string heading(StringRef mark, const Twine &path) {
  const std::string name = diffName(path);
  return mark.str() + name + (StringRef(name).contains(' ') ? "\t\n" : "\n");
}

} // namespace

std::string unifiedDiff(StringRef oldPlace, StringRef newPlace, StringRef source,
                        const Rendered &rendered) {
  const Lines before(source), after(rendered.text);
  const std::vector<Block> blocks = changedBlocks(before, after, rendered.replaced);
  if (blocks.empty() && oldPlace == newPlace)
    return "";
  std::string out =
      "diff --git " + diffName("a/" + oldPlace) + " " + diffName("b/" + newPlace) + "\n";
  if (oldPlace != newPlace)
    out += "rename from " + diffName(oldPlace) + "\nrename to " + diffName(newPlace) + "\n";
  if (!blocks.empty())
    out += heading("--- ", "a/" + oldPlace) + heading("+++ ", "b/" + newPlace);
  for (ArrayRef<Block> rest = blocks; !rest.empty();) {
    size_t count = 1;
    while (count < rest.size() && rest[count].oldBegin - rest[count - 1].oldEnd <= 2 * Context)
      ++count;
    appendHunk(before, after, rest.take_front(count), out);
    rest = rest.drop_front(count);
  }
  return out;
}

std::string newFileDiff(StringRef place, StringRef text) {
  const Lines lines(text);
  std::string out = llvm::formatv("diff --git a/{0} b/{0}\nnew file mode {2}\n--- /dev/null\n"
                                  "+++ b/{0}\n@@ -0,0 +1,{1} @@\n",
                                  place, lines.count(), gitModeOf(text));
  appendLines('+', lines, 1, lines.count() + 1, out);
  return out;
}

std::string deletedFileDiff(StringRef place, StringRef text) {
  const Lines lines(text);
  std::string out = llvm::formatv("diff --git a/{0} b/{0}\ndeleted file mode {2}\n--- a/{0}\n"
                                  "+++ /dev/null\n@@ -1,{1} +0,0 @@\n",
                                  place, lines.count(), gitModeOf(text));
  appendLines('-', lines, 1, lines.count() + 1, out);
  return out;
}

} // namespace hipshift
