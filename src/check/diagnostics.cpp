#include "check/diagnostics.h"

#include "core/words.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

namespace hipshift {

namespace {

struct Place {
  const Origin *origin = nullptr;
  uint32_t offset = 0; ///< In the translation.

  StringRef text() const { return origin->translation->text().substr(offset); }
};

struct Problem {
  Place place;
  std::string message;
  bool isExact;
};

/// Gives the name in "'name' file not found", or empty.
StringRef missedHeader(StringRef message) {
  const size_t end = message.find("' file not found");
  return message.starts_with("'") && end != StringRef::npos ? message.slice(1, end) : "";
}

/// Back ends and linkers name a symbol and no line. Its first mention is the best guess.
Place mentionOf(StringRef symbol, Place unit) {
  const StringRef qualified = symbol.take_until([](char c) { return c == '(' || c == '<'; });
  const StringRef name = qualified.substr(qualified.find_last_of(": ") + 1);
  const StringRef text = unit.text();
  for (size_t at = text.find(name); !name.empty() && at != StringRef::npos;
       at = text.find(name, at + 1))
    if ((at == 0 || !isNameCharacter(text[at - 1])) &&
        text.substr(at).take_while(isNameCharacter).size() == name.size())
      return {unit.origin, static_cast<uint32_t>(unit.offset + at)};
  return unit;
}

class Reader {
public:
  explicit Reader(const Origins &origins) : origins(origins) {}

  Place placeOf(StringRef path, StringRef line, StringRef column) {
    const auto found = origins.find(path.starts_with("/") ? joinPath("", path) : realPath(path));
    if (found == origins.end())
      return {};
    Position position;
    llvm::to_integer(line, position.line);
    llvm::to_integer(column, position.column);
    const StringRef text = found->second.translation->text();
    const uint32_t offset = linesOf(text).start(position.line) + std::max(position.column, 1U) - 1;
    return {&found->second, std::min<uint32_t>(offset, text.size())};
  }

  Finding findingAt(const FindingKind &kind, Place place, StringRef message) {
    Finding finding = kind.about(place.origin->shown, withShownPaths(message));
    const Translation &translation = *place.origin->translation;
    const Lines &lines = linesOf(translation.source.text());
    const Position position = lines.position(translation.rendered.map.toSource(place.offset));
    finding.line = position.line;
    finding.column = position.column;
    finding.excerpt = lines.excerpt(position.line);
    return finding;
  }

  Finding findingFor(const Problem &problem) {
    const StringRef header = missedHeader(problem.message);
    Finding finding =
        findingAt(header.empty() ? CompileError : MissingHeader, problem.place, problem.message);
    if (header.empty())
      return finding;
    const ArrayRef<Row> rows = Table::builtin().header(header);
    const bool isCudas =
        !rows.empty() && rows[0].replacement(header).find(header) == std::string::npos;
    if (header.starts_with("hip/") || isCudas) {
      finding.id = CompileError.id;
      finding.advice = isCudas ? "This header is CUDA's, and ROCm has no counterpart of this name."
                               : "This header is HIP's own, and came with a later release of ROCm.";
    } else if (!rows.empty() || header.starts_with("hip") || header.starts_with("roc") ||
               !StringRef(finding.excerpt).contains(header)) {
      finding.advice = "It belongs to one of ROCm's libraries: install its development package.";
    }
    return finding;
  }

private:
  const Lines &linesOf(StringRef text) {
    return lines.try_emplace(text.data(), text).first->second;
  }

  /// Clang names a lambda or an unnamed type by its place, which is in our copy of the tree.
  std::string withShownPaths(StringRef message) {
    static const llvm::Regex place(" at (/[^:]*):([0-9]+):([0-9]+)\\)");
    std::string out;
    for (SmallVector<StringRef> parts; message.contains(" at /") && place.match(message, &parts);
         message = message.substr(parts[0].end() - message.begin())) {
      out += message.take_front(parts[0].begin() - message.begin());
      const Place found = placeOf(parts[1], parts[2], parts[3]);
      out += " in " + (found.origin ? found.origin->shown : fileName(parts[1])) + ")";
    }
    return out + message.str();
  }

  static std::string fileName(StringRef path) { return llvm::sys::path::filename(path).str(); }

  const Origins &origins;
  std::map<const char *, Lines> lines;
};

/// An error in a macro's body is reported at each use. If the word that the message quotes is in
/// the body, that is the one place to fix.
bool isSpelledAt(StringRef message, Place place) {
  const StringRef word = message.split('\'').second.split('\'').first;
  return !word.empty() && place.text().take_while(isNameCharacter) == word;
}

/// This leaves out the driver's last line, which only says that an earlier step failed.
bool isUnplacedError(StringRef line) {
  return line.contains("error: ") && !line.contains("command failed") &&
         !line.contains("ld returned") && !line.starts_with(" ");
}

constexpr StringRef NoVerdict = "hipcc failed";

std::string lastWords(StringRef log) {
  return NoVerdict.str() + (log.trim().empty() ? "" : ": " + log.trim().take_back(400).str());
}

/// A line such as `a.cu:3:7: error: expected ';'`.
struct Diagnostic {
  StringRef path, line, column, level, message;
};

std::optional<Diagnostic> readDiagnostic(StringRef text) {
  // A path may hold a colon, and a message a whole place: the first that fits ends the path.
  for (size_t colon = text.find(':'); colon != StringRef::npos; colon = text.find(':', colon + 1)) {
    Diagnostic found{.path = text.take_front(colon)};
    StringRef rest = text.substr(colon + 1);
    std::tie(found.line, rest) = rest.split(':');
    std::tie(found.column, rest) = rest.split(": ");
    std::tie(found.level, found.message) = rest.split(": ");
    unsigned number = 0;
    if (llvm::to_integer(found.line, number, 10) && llvm::to_integer(found.column, number, 10) &&
        oneOf(found.level, {"fatal error", "error", "warning", "note"}))
      return found;
  }
  return std::nullopt;
}

/// Matches the `[-Warray-bounds]` at the end of a warning.
bool meansWrongCode(StringRef message) {
  return oneOf(message.rsplit(" [-W").second.rtrim(']'),
               {"array-bounds", "dangling", "dangling-gsl", "division-by-zero",
                "format-insufficient-args", "fortify-source", "infinite-recursion",
                "integer-overflow", "null-dereference", "return-stack-address", "return-type",
                "shift-count-negative", "shift-count-overflow", "sizeof-array-argument",
                "sizeof-pointer-memaccess", "uninitialized", "unsequenced"});
}

} // namespace

std::vector<Finding> warningsFromLog(StringRef log, const Origins &origins) {
  Reader reader(origins);
  std::vector<Finding> warnings;
  if (!log.contains(" [-W"))
    return warnings;
  for (const StringRef line : llvm::split(log, '\n')) {
    const std::optional<Diagnostic> found = readDiagnostic(line);
    if (!found || found->level != "warning" || !meansWrongCode(found->message))
      continue;
    if (const Place place = reader.placeOf(found->path, found->line, found->column); place.origin)
      warnings.push_back(reader.findingAt(CompilerWarning, place, found->message));
  }
  return warnings;
}

bool isWithoutVerdict(const Finding &finding) {
  const StringRef message = finding.message;
  return oneOf(finding.id, {TimeLimit.id, OutOfMemory.id, NotChecked.id}) ||
         message.starts_with(NoVerdict) || message.starts_with("unable to ");
}

std::vector<Finding> findingsFromLog(StringRef log, const std::string &unit,
                                     const Origins &origins) {
  static const llvm::Regex symbol("(symbol: | in function '| in ')([^']+)");
  Reader reader(origins);
  const Place whole{&origins.at(unit)};
  std::vector<Problem> problems;
  Place includer = whole;
  bool followsError = false;
  for (StringRef line : llvm::split(log, '\n')) {
    if (line.consume_front("In file included from ")) {
      const auto [path, number] = line.rtrim(':').rsplit(':');
      if (const Place place = reader.placeOf(path, number, "1"); place.origin)
        includer = place;
      continue;
    }
    const std::optional<Diagnostic> found = readDiagnostic(line);
    if (!found) {
      SmallVector<StringRef> parts;
      if (const StringRef message = line.split("error: ").second; isUnplacedError(line))
        problems.push_back({symbol.match(message, &parts) ? mentionOf(parts[2], whole) : whole,
                            message.str(), true});
      continue;
    }
    const bool isNote = found->level == "note";
    followsError = isNote ? followsError : found->level != "warning";
    if (!followsError)
      continue;
    const StringRef message = found->message;
    const Place place = reader.placeOf(found->path, found->line, found->column);
    if (!isNote && place.origin) {
      problems.push_back({place, message.str(), true});
    } else if (!isNote) {
      const StringRef name = llvm::sys::path::filename(found->path);
      problems.push_back(
          {includer, (message + " (in " + name + ":" + found->line + ")").str(), false});
    } else if (place.origin) {
      Problem &last = problems.back();
      if (!std::exchange(last.isExact, true) ||
          (message.starts_with("expanded from macro") && isSpelledAt(last.message, place)))
        last.place = place;
    }
  }
  if (problems.empty())
    problems.push_back({whole, lastWords(log), false});

  std::vector<Finding> findings;
  findings.reserve(problems.size());
  for (const Problem &problem : problems)
    findings.push_back(reader.findingFor(problem));
  return findings;
}

std::vector<Finding> findingsFromLinkLog(StringRef log,
                                         ArrayRef<std::pair<std::string, std::string>> units,
                                         ArrayRef<std::string> broken, const Origins &origins) {
  static const llvm::Regex problem(
      "(undefined reference to|multiple definition of|undefined [a-z ]*symbol:|duplicate symbol:) "
      "[`']?([^']+)");
  Reader reader(origins);
  std::vector<Finding> findings;
  const Place program{&origins.at(units.front().second)};
  Place named = program;
  bool isExcused = false;
  for (const StringRef line : llvm::split(log, '\n')) {
    for (const auto &[object, source] : units)
      if (line.contains(object + ":"))
        named = {&origins.at(source)};
    if (SmallVector<StringRef> parts; problem.match(line, &parts)) {
      const bool isUndefined = parts[1].starts_with("un");
      if (isUndefined && llvm::any_of(broken, [&](const std::string &unit) {
            return mentionOf(parts[2], {&origins.at(unit)}).offset != 0;
          })) {
        isExcused = true;
        continue;
      }
      Place place = mentionOf(parts[2], named);
      for (const auto &unit : units)
        if (place.offset == 0)
          place = mentionOf(parts[2], {&origins.at(unit.second)});
      const StringRef what = isUndefined ? "undefined" : "defined twice";
      findings.push_back(reader.findingAt(LinkError, place.offset ? place : named,
                                          ("'" + parts[2] + "' is " + what).str()));
    } else if (line.contains("cannot find -l")) {
      findings.push_back(reader.findingAt(LinkError, program, line.substr(line.find("cannot"))));
    } else if (isUnplacedError(line)) {
      findings.push_back(reader.findingAt(LinkError, program, line.split("error: ").second));
    }
  }
  if (findings.empty() && !isExcused)
    findings.push_back(reader.findingAt(LinkError, program, lastWords(log)));
  return findings;
}

Finding findingAtLine(const FindingKind &kind, const std::string &path, unsigned line,
                      StringRef message, const Origins &origins) {
  Reader reader(origins);
  return reader.findingAt(kind, reader.placeOf(path, std::to_string(line), "1"), message);
}

std::vector<std::string> headersMissedIn(StringRef log) {
  std::vector<std::string> names;
  for (const StringRef line : llvm::split(log, '\n'))
    if (const StringRef name = missedHeader(line.split("error: ").second); !name.empty())
      names.push_back(name.str());
  return names;
}

} // namespace hipshift
