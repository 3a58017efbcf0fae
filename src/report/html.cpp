#include "core/embed.h"
#include "core/paths.h"
#include "report/causes.h"
#include "report/encoding.h"
#include "report/report.h"
#include "report/side_by_side.h"

#include <array>

HIPSHIFT_EMBED(pageTemplate, HIPSHIFT_PAGE)

namespace hipshift {
namespace {

// What a browser still opens at once, and a reader still takes in.
constexpr size_t MaxDiffBytes = size_t{8} << 20;
constexpr size_t MaxFolders = 24;
constexpr size_t MaxPlacesPerCause = 50;

enum Readiness : uint8_t { Ready, Missing, Blocked };
using Counts = std::array<unsigned, 3>; ///< By Readiness.
using Chart = std::map<std::string, Counts>;
using ChartRow = std::pair<std::string, Counts>;

unsigned total(const Counts &counts) { return counts[Ready] + counts[Missing] + counts[Blocked]; }

/// The heaviest first.
std::vector<ChartRow> ranked(const Chart &chart, unsigned (*weight)(const Counts &)) {
  std::vector<ChartRow> rows(chart.begin(), chart.end());
  llvm::sort(rows, [&](const ChartRow &a, const ChartRow &b) {
    return std::tuple(weight(b.second), a.first) < std::tuple(weight(a.second), b.first);
  });
  return rows;
}

/// Gives the folder that holds what the user named, spelled as findings spell it.
std::string projectFolder(const Outcome &outcome) {
  std::optional<std::string> common;
  for (const std::string &given : outcome.paths) {
    const std::string path = joinPath("", given);
    const StringRef folder = outcome.files.contains(given) ? folderOf(path) : path;
    common = (common ? commonFolder(*common, folder) : folder).str();
  }
  return common.value_or("");
}

class Page {
public:
  Page(const Outcome &outcome, llvm::raw_ostream &out) : outcome(outcome), out(out) {
    for (const auto &[unit, status] : outcome.units)
      units[unit] = status == UnitStatus::MissingHeader ? Missing
                    : isFailure(status)                 ? Blocked
                                                        : Ready;
    causes = causesOf(outcome.findings, outcome);
    newCauses = causes.size();
    if (outcome.baseline)
      llvm::append_range(causes, causesOf(outcome.baseline->known, outcome));
    for (const Cause &cause : causes)
      for (const std::string &unit : cause.units)
        units[unit] =
            std::max(units[unit], cause.first().id == "missing-header" ? Missing : Blocked);

    size_t room = MaxDiffBytes;
    for (const auto &[name, file] : outcome.files) {
      if (file.diff.empty())
        continue;
      std::string table = file.diff.size() < room ? sideBySide(file.diff) : "";
      if (table.empty() || table.size() > room) {
        ++diffsLeftOut;
        continue;
      }
      room -= table.size();
      diffs.try_emplace(name, diffs.size(), std::move(table));
    }
  }

  void print() {
    printHead();
    if (!outcome.launches) {
      out << "<div class=charts>";
      printFolders();
      printLibraries();
      out << "</div>\n";
    }
    printCauses();
    printFixed();
    printDiffs();
  }

private:
  /// A page is passed around, so it shows no folder above the project's.
  std::string inProject(StringRef path) const {
    return markup(isWithin(path, project) && path != project ? relativePath(project, path)
                                                             : path.str());
  }

  void printHead() {
    std::string summary;
    llvm::raw_string_ostream stream(summary);
    printSummary(outcome, stream);
    out << "<p class=faint>" << markup(summary)
        << (outcome.checked || outcome.build
                ? ""
                : "Nothing was compiled: <code>hipshift check</code> does that.")
        << "</p>\n<div class=tiles>";
    const auto tile = [&](const Twine &value, StringRef label) {
      out << "<div><b>" << value << "</b>" << label << "</div>";
    };
    if (outcome.launches) {
      tile(Twine(outcome.launches->same), "launches are the same");
      tile(Twine(outcome.launches->differing), "differ");
      tile(Twine(outcome.launches->setApart), "are set apart");
      out << "</div>\n";
      return;
    }
    const auto states = llvm::make_second_range(units);
    tile(Twine(llvm::count(states, Ready)) + " of " + Twine(units.size()),
         outcome.checked ? "units are ready" : "units have no error");
    tile(Twine(outcome.count(Severity::Error)), outcome.baseline ? "new errors" : "errors");
    tile(Twine(outcome.count(Severity::Warning)), outcome.baseline ? "new warnings" : "warnings");
    tile(Twine(outcome.changed) + " of " + Twine(outcome.sources), "files change");
    tile(outcome.oldestRocm.str(), "oldest ROCm that will do");
    out << "</div>\n";
  }

  /// A bar shows shares, since counts differ a thousandfold. `labels` names its parts; an empty
  /// one is unused.
  void printChart(StringRef id, StringRef title, const Chart &chart,
                  std::array<StringRef, 3> labels) {
    static constexpr StringRef Classes[] = {"ready", "missing", "blocked"};
    out << "<section id=" << id << "><h2>" << title << "</h2><p class='faint key'>";
    for (const auto [label, name] : llvm::zip(labels, Classes))
      if (!label.empty())
        out << "<span><i class=" << name << "></i>" << label << "</span>";
    out << "</p><table class=chart>\n";
    for (const auto &[name, counts] : ranked(chart, total)) {
      out << "<tr><th>" << markup(name) << "<td><div class=bar>";
      for (const auto [count, label, kind] : llvm::zip(counts, labels, Classes))
        if (count)
          out << "<i class=" << kind << " style='flex:" << count << "' title='" << label << ": "
              << count << "'></i>";
      out << "</div><td>" << counts[Ready] << " of " << total(counts) << '\n';
    }
    out << "</table></section>\n";
  }

  /// Folders are cut at the greatest depth at which the chart stays short.
  void printFolders() {
    StringRef top = units.empty() ? "" : folderOf(units.begin()->first);
    for (const auto &unit : units)
      top = commonFolder(top, folderOf(unit.first));
    const std::string topName =
        isWithin(project, top) ? "." : relativePath(isWithin(top, project) ? project : "", top);
    Chart chart;
    for (size_t depth = 1; depth <= 8; ++depth) {
      Chart finer;
      for (const auto &[unit, readiness] : units) {
        StringRef folder = folderOf(unit).drop_front(top.size()).ltrim('/');
        while (folder.count('/') >= depth)
          folder = folderOf(folder);
        ++finer[folder.empty() ? topName : folder.str()][readiness];
      }
      if (depth > 1 && finer.size() > MaxFolders)
        break;
      chart = std::move(finer);
    }
    if (chart.size() > MaxFolders) {
      const std::vector<ChartRow> rows =
          ranked(chart, [](const Counts &counts) { return total(counts) - counts[Ready]; });
      chart = Chart(rows.begin(), rows.begin() + MaxFolders - 1);
      Counts &rest = chart[counted(rows.size() - chart.size(), "other folder")];
      for (const auto &row : llvm::drop_begin(rows, MaxFolders - 1))
        for (auto [sum, count] : llvm::zip(rest, row.second))
          sum += count;
    }
    printChart("folders", "Units by folder", chart,
               {outcome.checked ? "ready" : "no error",
                outcome.checked ? "a header is not installed" : "", "blocked"});
  }

  void printLibraries() {
    Chart chart;
    for (const auto &[name, use] : outcome.libraries)
      chart[name] = {use.uses - use.unsupported, 0, use.unsupported};
    printChart("libraries", "Uses by library", chart, {"carried over", "", "no counterpart"});
  }

  void printPlace(const Finding &finding, const Finding &first) {
    const std::string place = inProject(finding.file) + ":" + std::to_string(finding.line);
    if (const auto diff = diffs.find(finding.file); diff != diffs.end())
      out << "<li><a href=#diff" << diff->second.first << '>' << place << "</a>";
    else
      out << "<li>" << place;
    if (finding.message != first.message)
      out << " <span class=faint>" << markup(finding.message) << "</span>";
    out << "<code>" << markup(StringRef(finding.excerpt).trim()) << "</code>";
  }

  void printCauses() {
    out << "<section id=findings><h2>Findings</h2><p class=faint>"
        << (causes.empty() ? "There are none."
                           : "They are grouped by cause, and the worst come first.")
        << "</p><div class=list>\n";
    for (const auto [n, cause] : llvm::enumerate(causes)) {
      const Finding &first = cause.first();
      out << "<details><summary><span class=count>"
          << (cause.units.empty() ? "" : counted(cause.units.size(), "unit"))
          << "</span><span class=" << severityName(first.severity) << '>'
          << (n >= newCauses     ? "known "
              : outcome.baseline ? "new "
                                 : "")
          << severityName(first.severity) << "</span>" << markup(first.message)
          << " <span class=faint>" << markup(first.id) << ", " << cause.extent()
          << "</span></summary><p>" << markup(first.advice) << "</p><ul>";
      for (const Finding *finding : cause.examples(MaxPlacesPerCause))
        printPlace(*finding, first);
      if (cause.places.size() > MaxPlacesPerCause)
        out << "<li>and " << cause.places.size() - MaxPlacesPerCause << " more";
      out << "</ul></details>\n";
    }
    out << "</div></section>\n";
  }

  void printFixed() {
    if (!outcome.baseline || outcome.baseline->fixed.empty())
      return;
    out << "<section id=fixed><h2>Fixed since the baseline</h2><ul>";
    for (const Finding &finding : outcome.baseline->fixed)
      out << "<li>" << inProject(finding.file) << ": " << markup(finding.message);
    out << "</ul></section>\n";
  }

  void printDiffs() {
    if (diffs.empty() && !diffsLeftOut)
      return;
    out << "<section id=changes><h2>Changes</h2>\n";
    if (diffsLeftOut)
      out << "<p class=faint>The page has no room for " << counted(diffsLeftOut, "more file")
          << ". <code>hipshift translate --diff</code> prints them all.</p>\n";
    // A link to something inside a closed <details> opens it.
    for (const auto &[name, diff] : diffs)
      out << "<details" << (diffs.size() <= 3 ? " open" : "") << "><summary>" << inProject(name)
          << "</summary><div id=diff" << diff.first << '>' << diff.second << "</div></details>\n";
    out << "</section>\n";
  }

  const Outcome &outcome;
  llvm::raw_ostream &out;
  std::map<std::string, Readiness> units;
  const std::string project = projectFolder(outcome);
  /// The causes that a baseline knows come after the others.
  std::vector<Cause> causes;
  size_t newCauses = 0;
  std::map<std::string, std::pair<size_t, std::string>> diffs; ///< A number and a table.
  size_t diffsLeftOut = 0;
};

} // namespace

void printHtml(const Outcome &outcome, llvm::raw_ostream &out) {
  const auto [head, tail] = pageTemplate().split("<!-- report -->\n");
  out << head;
  Page(outcome, out).print();
  out << tail;
}

} // namespace hipshift
