#include "mappings/row.h"

#include <llvm/ADT/StringExtras.h>

namespace hipshift {
namespace {

constexpr StringRef KindNames[] = {"function", "type",   "constant", "macro",  "namespace", "alias",
                                   "call",     "member", "assign",   "header", "guard"};
/// In the order of the bits of When.
constexpr StringRef ConditionNames[] = {
    "c", "c++", "nvcc", "device", "warp=32", "warp=native", "fragments=ordered"};

StringRef takeColumn(StringRef &line) {
  const size_t end = std::min(line.find('\t'), line.find("  "));
  const StringRef column = line.take_front(end).rtrim();
  line = line.substr(end).ltrim();
  return column;
}

bool isHeaderList(StringRef list) {
  return llvm::all_of(llvm::split(list, ' '), [](StringRef header) {
    return header.empty() ||
           (header.size() > 2 && ((header.front() == '<' && header.back() == '>') ||
                                  (header.front() == '"' && header.back() == '"')));
  });
}

Error parseDirective(StringRef line, RowText &defaults) {
  const StringRef word = line.take_until(llvm::isSpace);
  const StringRef operand = line.substr(word.size()).trim();
  if (word == "@library") {
    defaults.library = operand;
  } else if (word == "@needs") {
    if (!isHeaderList(operand))
      return failure("@needs takes headers in <> or \"\", not '" + operand + "'");
    defaults.needs = operand;
  } else if (word == "@when") {
    defaults.when = 0;
    SmallVector<StringRef> conditions;
    llvm::SplitString(operand, conditions);
    for (const StringRef condition : conditions) {
      const auto *known = llvm::find(ConditionNames, condition);
      if (known == std::end(ConditionNames))
        return failure("unknown condition '" + condition + "'");
      defaults.when |= 1 << (known - ConditionNames);
    }
  } else if (word != "@format") {
    return failure("unknown directive '" + word + "'");
  } else if (operand != "1") {
    return failure("format '" + operand + "' is not known to this hipshift, which reads format 1");
  }
  return Error::success();
}

Error parseKind(StringRef text, RowText &row) {
  auto [word, arity] = text.split('/');
  const auto *known = llvm::find(KindNames, word);
  if (known == std::end(KindNames))
    return failure("unknown kind '" + text + "'; the kinds are " +
                   llvm::join(ArrayRef(KindNames), ", "));
  row.kind = static_cast<RowKind>(known - KindNames);
  row.variadic = arity.consume_back("+");
  if (row.kind == RowKind::Call ? arity.getAsInteger(10, row.arity) : text.contains('/'))
    return failure("bad kind '" + text + "': a call, and only a call, has a count, as in call/2");
  return Error::success();
}

Error checkTemplate(const RowText &row) {
  for (size_t at = row.hip.find('$'); at != StringRef::npos; at = row.hip.find('$', at + 1)) {
    StringRef rest = row.hip.substr(at + 1);
    unsigned number = 0;
    const bool numbered = !rest.consumeInteger(10, number);
    const unsigned highest = row.arity + (row.variadic && rest.starts_with(".."));
    const bool known = row.kind == RowKind::Call     ? number >= 1 && number <= highest
                       : row.kind == RowKind::Member ? number == 0
                                                     : row.kind == RowKind::Assign && number == 1;
    if (!numbered || !known)
      return failure("'" + row.hip.slice(at, row.hip.size() - rest.size()) +
                     "' names no operand of this row");
  }
  return Error::success();
}

Error parseRow(StringRef line, RowText &row) {
  row.name = takeColumn(line);
  const StringRef kind = takeColumn(line);
  row.hip = takeColumn(line);
  const StringRef releases = takeColumn(line);
  row.note = line;
  if (releases.empty())
    return failure("a row has four columns (CUDA name, kind, HIP, ROCm) and perhaps a note, "
                   "separated by a tab or two spaces");
  if (Error error = parseKind(kind, row))
    return error;
  const std::optional<ReleaseRange> range =
      releases == "-" ? ReleaseRange{} : parseReleaseRange(releases);
  if (!range)
    return failure("bad releases '" + releases + "'; write 6.0.., 5.2..5.7, 6.2 or -");
  row.releases = *range;
  const bool isMember = row.kind == RowKind::Member || row.kind == RowKind::Assign;
  if (isMember && !row.name.contains('.'))
    return failure("a member's name is written Struct.member");
  if (row.name.size() < 3 && row.name.ends_with("*"))
    return failure("a prefix has at least two characters");
  if (row.kind == RowKind::Header && !oneOf(row.hip, {"-", "drop"}) && !isHeaderList(row.hip))
    return failure("a header becomes <path>, \"path\", drop or -, not '" + row.hip + "'");
  return checkTemplate(row);
}

} // namespace

std::string Row::replacement(StringRef spelling) const {
  std::string text = (*hip).str();
  if (const size_t star = text.find('*'); isWildcard() && star != std::string::npos)
    text.replace(star, 1, spelling.substr((*name).size() - 1));
  return text;
}

std::string Row::kindName() const {
  const std::string word = KindNames[static_cast<int>(kind)].str();
  return kind == RowKind::Call ? word + "/" + std::to_string(arity) + (variadic ? "+" : "") : word;
}

Error parseRows(StringRef file, StringRef text, std::vector<RowText> &rows) {
  RowText defaults;
  defaults.library = "project";
  unsigned number = 0;
  for (StringRef line : llvm::split(text, text.contains('\n') ? '\n' : '\r')) {
    ++number;
    line = line.trim();
    if (line.empty() || line.starts_with("#"))
      continue;
    Error error = line.starts_with("@") ? parseDirective(line, defaults)
                                        : parseRow(line, rows.emplace_back(defaults));
    if (error)
      return failure(file + ":" + Twine(number) + ": " + toString(std::move(error)));
  }
  return Error::success();
}

bool isIdentifier(StringRef text) {
  return !text.empty() && !llvm::isDigit(text.front()) &&
         llvm::all_of(text, [](char c) { return llvm::isAlnum(c) || c == '_'; });
}

} // namespace hipshift
