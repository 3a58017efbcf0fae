#include "core/text_file.h"
#include "report/report.h"

#include <llvm/Support/JSON.h>

namespace hipshift {
namespace {

namespace json = llvm::json;

/// Reads an object's fields, and remembers the first that is missing or of the wrong type.
class Fields {
public:
  Fields(const json::Value *value, std::string &wrong)
      : object(value ? value->getAsObject() : nullptr), wrong(wrong) {}

  bool has(StringRef name) const { return at(name) != nullptr; }
  Fields operator[](StringRef name) const { return {at(name), wrong}; }

  template <class T> T get(StringRef name) const {
    T value{};
    json::Path::Root root;
    require(has(name) && fromJSON(*at(name), value, root), name);
    return value;
  }
  unsigned number(StringRef name, unsigned least = 0) const {
    const auto value = get<int64_t>(name);
    require(value >= least && value <= INT32_MAX, name);
    return value;
  }
  template <class Enum> Enum choice(StringRef name, ArrayRef<StringRef> names) const {
    const auto *found = llvm::find(names, get<std::string>(name));
    require(found != names.end(), name);
    return static_cast<Enum>(found == names.end() ? 0 : found - names.begin());
  }
  std::vector<Fields> list(StringRef name) const {
    std::vector<Fields> items;
    const json::Array *array = object ? object->getArray(name) : nullptr;
    require(array != nullptr, name);
    for (size_t n = 0; array && n < array->size(); ++n)
      items.emplace_back(&(*array)[n], wrong);
    return items;
  }
  std::vector<std::string> names() const {
    std::vector<std::string> all;
    if (object)
      for (const auto &entry : *object)
        all.push_back(entry.first.str());
    return all;
  }
  void require(bool holds, StringRef name) const {
    if (!holds && wrong.empty())
      wrong = name;
  }

private:
  const json::Value *at(StringRef name) const { return object ? object->get(name) : nullptr; }

  const json::Object *object;
  std::string &wrong;
};

void addFindings(ArrayRef<Fields> items, std::vector<Finding> &findings, Outcome &outcome) {
  for (const Fields &item : items) {
    findings.push_back({item.get<std::string>("id"),
                        item.choice<Severity>("severity", {"note", "warning", "error"}),
                        item.get<std::string>("file"), item.number("line", 1),
                        item.number("column", 1), item.get<std::string>("message"),
                        item.get<std::string>("advice"), item.get<std::string>("code")});
    if (item.has("only_before_rocm"))
      findings.back().onlyBeforeRocm = item.get<std::string>("only_before_rocm");
    for (std::string &unit : item.get<std::vector<std::string>>("blocks"))
      outcome.blocked[keyOf(findings.back())].insert(std::move(unit));
  }
}

/// What every shard of a run says alike.
Outcome commonPart(const Fields &report) {
  const Fields summary = report["summary"];
  Outcome outcome{.command = report.choice<Outcome::Command>("command", CommandNames),
                  .sources = summary.number("sources"),
                  .changed = summary.number("changed"),
                  .checked = summary.has("units")};
  const std::optional<ReleaseRange> oldest =
      parseReleaseRange(summary.get<std::string>("oldest_rocm"));
  summary.require(oldest.has_value(), "oldest_rocm");
  outcome.oldestRocm = oldest ? oldest->from : OldestRelease;
  for (const std::string &name : summary["libraries"].names())
    outcome.libraries[name] = {summary["libraries"][name].number("uses"),
                               summary["libraries"][name].number("unsupported")};
  summary.require(outcome.command != Outcome::Command::Verify, "command");
  if (report.has("baseline"))
    outcome.baseline.emplace();
  if (outcome.checked) {
    outcome.unaffected = summary.number("unaffected");
    outcome.architectures = summary.get<std::vector<std::string>>("architectures");
    outcome.depth = summary.choice<Depth>("depth", DepthNames);
    outcome.shard = {summary.number("shard", 1), summary.number("shards", 1)};
    if (summary.has("fingerprint"))
      outcome.fingerprint = summary.get<std::string>("fingerprint");
    summary.require(outcome.shard.index <= outcome.shard.count, "shard");
  }
  return outcome;
}

bool areOfOneRun(const Outcome &a, const Outcome &b) {
  const auto traits = [](const Outcome &o) {
    return std::tuple(o.command, o.sources, o.changed, o.fingerprint.empty() ? o.unaffected : 0,
                      o.architectures, o.depth, o.shard.count, o.baseline.has_value(),
                      o.fingerprint);
  };
  return traits(a) == traits(b);
}

void addShard(const Fields &report, Outcome &outcome) {
  outcome.incomplete |= report["summary"].get<bool>("incomplete");
  addFindings(report.list("findings"), outcome.findings, outcome);
  if (report.has("hidden"))
    addFindings(report.list("hidden"), outcome.hidden ? *outcome.hidden : outcome.hidden.emplace(),
                outcome);
  for (const Fields &unit : report.list("units"))
    outcome.units[unit.get<std::string>("file")] =
        unit.choice<UnitStatus>("status", UnitStatusNames);
  for (const Fields &item : report.list("files")) {
    FileResult &file = outcome.files[item.get<std::string>("file")];
    file.isSource = true;
    file.isChecked &= item.get<bool>("checked");
  }
  if (!outcome.baseline)
    return;
  addFindings(report["baseline"].list("known"), outcome.baseline->known, outcome);
  for (const Fields &item : report["baseline"].list("fixed"))
    outcome.baseline->fixed.push_back({.id = item.get<std::string>("id"),
                                       .file = item.get<std::string>("file"),
                                       .message = item.get<std::string>("message")});
}

} // namespace

Expected<Outcome> mergeReports(ArrayRef<std::string> paths) {
  Outcome merged;
  std::set<unsigned> seen;
  for (const std::string &path : paths) {
    Expected<json::Value> value = readJson(path);
    if (!value)
      return failure(path + ": " + toString(value.takeError()));
    std::string wrong;
    const Fields report(&*value, wrong);
    report.require(report.number("format") == 1, "format");
    const Outcome part = commonPart(report);
    if (seen.empty())
      merged = part;
    else if (!part.fingerprint.empty()) // In a report without one, each shard counts them all.
      merged.unaffected += part.unaffected;
    if (wrong.empty() && !areOfOneRun(merged, part))
      return failure(path + " and " + paths.front() +
                     " are not shards of one run: their sources or their options differ");
    addShard(report, merged);
    if (!wrong.empty())
      return failure(Twine(path) + ": it is no JSON report of format 1: see its field '" + wrong +
                     "'");
    if (!seen.insert(part.shard.index).second)
      return failure(path + ": shard " + Twine(part.shard.index) + " was given twice");
  }
  // A job that died leaves no report, which must not pass for a clean one.
  for (unsigned index = 1; index <= merged.shard.count; ++index)
    if (!seen.contains(index))
      return failure("the report of shard " + Twine(index) + "/" + Twine(merged.shard.count) +
                     " is missing");
  merged.shard = {};
  sortFindings(merged.findings);
  if (merged.hidden)
    sortFindings(*merged.hidden);
  if (merged.baseline)
    sortFindings(merged.baseline->known);
  return merged;
}

} // namespace hipshift
