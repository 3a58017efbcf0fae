#include "check/baseline_file.h"

#include "check/baseline.h"
#include "core/disk.h"
#include "core/text_file.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

namespace hipshift {

namespace json = llvm::json;

// NOLINTNEXTLINE(misc-use-internal-linkage): llvm::json finds it by the namespace of its argument.
bool fromJSON(const json::Value &value, BaselineEntry &entry, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("file", entry.file) && object.map("id", entry.id) &&
         object.map("message", entry.message) && object.map("code", entry.code) &&
         object.mapOptional("severity", entry.severity) && object.mapOptional("near", entry.near);
}

namespace {

void writeFindings(ArrayRef<BaselineEntry> entries, bool hidden, llvm::raw_ostream &out) {
  llvm::ListSeparator comma(",");
  for (const BaselineEntry &entry : entries) {
    if (entry.id == NewFailure.id || entry.isHidden != hidden)
      continue;
    out << comma << "\n    {\"file\": " << json::Value(entry.file)
        << ", \"id\": " << json::Value(entry.id) << ", \"message\": " << json::Value(entry.message)
        << ", \"code\": " << json::Value(entry.code)
        << ", \"severity\": " << json::Value(entry.severity)
        << ", \"near\": " << json::Value(entry.near) << '}';
  }
}

} // namespace

Expected<Baseline> readBaseline(StringRef path) {
  Expected<json::Value> value = readJson(path);
  if (!value)
    return failure(path + ": it is no baseline: " + toString(value.takeError()));
  json::Path::Root root;
  json::ObjectMapper object(*value, root);
  int format = 0;
  Baseline baseline;
  std::vector<std::string> units;
  std::optional<std::vector<BaselineEntry>> hidden;
  if (object && object.map("baseline", format) && format != 1)
    return failure(path + ": its format is " + Twine(format) + ", and this hipshift reads 1");
  if (format != 1 || !object.map("findings", baseline.entries) ||
      !object.map("failing_units", units) || !object.map("hidden", hidden))
    return failure(path + ": it is no baseline: " + toString(root.getError()));
  for (std::string &unit : units)
    baseline.entries.push_back({std::move(unit), NewFailure.id.str()});
  baseline.listsHidden = hidden.has_value();
  for (BaselineEntry &entry : hidden.value_or(std::vector<BaselineEntry>())) {
    entry.isHidden = true;
    baseline.entries.push_back(std::move(entry));
  }
  return baseline;
}

Error writeBaseline(StringRef path, Baseline baseline) {
  llvm::sort(baseline.entries);
  return writeNamedFile(path, [&](llvm::raw_ostream &out) -> Error {
    out << "{\n  \"baseline\": 1,\n  \"failing_units\": [";
    llvm::ListSeparator comma(",");
    for (const BaselineEntry &entry : baseline.entries)
      if (entry.id == NewFailure.id)
        out << comma << "\n    " << json::Value(entry.file);
    out << "\n  ],\n  \"findings\": [";
    writeFindings(baseline.entries, /*hidden=*/false, out);
    if (baseline.listsHidden) {
      out << "\n  ],\n  \"hidden\": [";
      writeFindings(baseline.entries, /*hidden=*/true, out);
    }
    out << "\n  ]\n}\n";
    return Error::success();
  });
}

} // namespace hipshift
