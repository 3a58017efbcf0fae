#include "check/diagnostics.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace hipshift {

const FindingKind CompileError{
    .id = "compile-error",
    .severity = Severity::Error,
    .summary = "hipcc does not compile the translation",
    .advice = "If the project's build passes flags that this needs, give them after `--`."};

const FindingKind MissingHeader{.id = "missing-header",
                                .severity = Severity::Error,
                                .summary = "hipcc can't find a header",
                                .advice =
                                    "Install the package that has it, or name its folder with -I."};

namespace {

struct Place {
  const Origin *origin = nullptr;
  Position position;
};

Place placeOf(StringRef path, StringRef line, StringRef column, const Origins &origins) {
  const auto found = origins.find(joinPath("", path));
  Place place{found == origins.end() ? nullptr : &found->second};
  llvm::to_integer(line, place.position.line);
  llvm::to_integer(column, place.position.column);
  return place;
}

Finding findingAt(Place place, StringRef message) {
  const bool isMissing = message.starts_with("'") && message.contains("' file not found");
  Finding finding = (isMissing ? MissingHeader : CompileError).about(place.origin->shown, message);
  const Translation &translation = *place.origin->translation;
  const uint32_t offset =
      Lines(translation.text()).start(place.position.line) + place.position.column - 1;
  const Lines lines(translation.source.text());
  const Position position = lines.position(translation.rendered.map.toSource(offset));
  finding.line = position.line;
  finding.column = position.column;
  finding.excerpt = lines.excerpt(position.line);
  return finding;
}

} // namespace

std::vector<Finding> findingsFromLog(StringRef log, const std::string &unit,
                                     const Origins &origins) {
  static const llvm::Regex diagnostic("^(.+):([0-9]+):([0-9]+): (fatal error|error|note): (.*)$");
  static const llvm::Regex inclusion("^In file included from (.+):([0-9]+):$");
  struct Problem {
    Place place;
    std::string message;
    bool isExact;
  };
  const Place whole{&origins.at(unit)};
  std::vector<Problem> problems;
  Place includer = whole;
  for (const StringRef line : llvm::split(log, '\n')) {
    SmallVector<StringRef> parts;
    if (inclusion.match(line, &parts)) {
      if (const Place place = placeOf(parts[1], parts[2], "1", origins); place.origin)
        includer = place;
    } else if (diagnostic.match(line, &parts)) {
      const Place place = placeOf(parts[1], parts[2], parts[3], origins);
      if (parts[4] != "note" && place.origin)
        problems.push_back({place, parts[5].str(), true});
      else if (parts[4] != "note")
        problems.push_back(
            {includer, (parts[5] + " (in " + parts[1] + ":" + parts[2] + ")").str(), false});
      else if (place.origin && !problems.empty() && !std::exchange(problems.back().isExact, true))
        problems.back().place = place;
    } else if (problems.empty() && line.contains("error: ")) {
      problems.push_back({whole, line.split("error: ").second.str(), false});
    }
  }
  if (problems.empty())
    problems.push_back({whole, "hipcc failed: " + log.trim().take_back(400).str(), false});

  std::vector<Finding> findings;
  findings.reserve(problems.size());
  for (const Problem &problem : problems)
    findings.push_back(findingAt(problem.place, problem.message));
  return findings;
}

} // namespace hipshift
