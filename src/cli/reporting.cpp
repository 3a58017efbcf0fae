#include "cli/reporting.h"

#include "check/baseline.h"
#include "commands/catalog.h"
#include "core/disk.h"
#include "core/paths.h"
#include "report/report.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace hipshift {

namespace fs = llvm::sys::fs;

namespace {

StringRef formatOfFile(StringRef path) {
  return llvm::StringSwitch<StringRef>(llvm::sys::path::extension(path))
      .Case(".txt", "text")
      .Case(".json", path.ends_with(".sarif.json") ? "sarif" : "json")
      .Case(".sarif", "sarif")
      .Case(".xml", "junit")
      .Case(".html", "html")
      .Default("");
}

void print(StringRef format, const Outcome &outcome, bool everyPlace, llvm::raw_ostream &out) {
  if (oneOf(format, {"", "text"}))
    return printText(outcome, everyPlace, out);
  if (format == "sarif")
    return printSarif(outcome, allKinds(), out);
  llvm::StringSwitch<void (*)(const Outcome &, llvm::raw_ostream &)>(format)
      .Case("json", printJson)
      .Case("junit", printJunit)
      .Case("github", printGithub)
      .Default(printHtml)(outcome, out);
}

} // namespace

Error validateReporting(const Arguments &arguments) {
  if (!arguments.baseline.empty() && !arguments.updateBaseline && !fs::exists(arguments.baseline))
    return failure(arguments.baseline + ": there is no such baseline. --update-baseline writes it");
  for (const std::string &path : arguments.reports)
    if (formatOfFile(path).empty())
      return failure("--report " + path + ": end the name in .json, .sarif, .xml, .html or .txt");
  return Error::success();
}

bool reportsDiffs(const Arguments &arguments) {
  return arguments.format == "html" ||
         llvm::is_contained(llvm::map_range(arguments.reports, formatOfFile), "html");
}

Expected<int> report(const Arguments &arguments, Outcome outcome, llvm::raw_ostream &out) {
  if (!arguments.baseline.empty())
    if (Error error = applyBaseline(arguments.baseline, arguments.updateBaseline, outcome))
      return error;
  print(arguments.format, outcome, arguments.allPlaces, out);
  for (const std::string &path : arguments.reports) {
    std::ignore = fs::create_directories(folderOf(path), true, fs::all_all);
    if (Error error = writeNamedFile(path, [&](llvm::raw_ostream &file) -> Error {
          print(formatOfFile(path), outcome, arguments.allPlaces, file);
          return Error::success();
        }))
      return error;
  }
  return outcome.exitCode();
}

} // namespace hipshift
