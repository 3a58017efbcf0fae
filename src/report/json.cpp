#include "report/encoding.h"
#include "report/report.h"

#include <llvm/Support/JSON.h>

namespace hipshift {
namespace {

using llvm::json::OStream;

template <class Range> void writeStrings(StringRef name, const Range &strings, OStream &json) {
  json.attributeArray(name, [&] {
    for (const std::string &string : strings)
      json.value(utf8(string));
  });
}

void writeFindings(StringRef name, ArrayRef<Finding> findings, const Outcome &outcome,
                   OStream &json) {
  json.attributeArray(name, [&] {
    for (const Finding &finding : findings)
      json.object([&] {
        json.attribute("id", finding.id);
        json.attribute("severity", severityName(finding.severity));
        json.attribute("file", utf8(finding.file));
        json.attribute("line", finding.line);
        json.attribute("column", finding.column);
        json.attribute("message", utf8(finding.message));
        json.attribute("advice", utf8(finding.advice));
        json.attribute("code", utf8(finding.excerpt));
        if (!finding.onlyBeforeRocm.empty())
          json.attribute("only_before_rocm", finding.onlyBeforeRocm);
        writeStrings("blocks", outcome.blockedBy(finding), json);
      });
  });
}

void writeSummary(const Outcome &outcome, OStream &json) {
  json.attribute("sources", outcome.sources);
  json.attribute("changed", outcome.changed);
  json.attribute("errors", outcome.count(Severity::Error));
  json.attribute("warnings", outcome.count(Severity::Warning));
  json.attribute("incomplete", outcome.incomplete);
  json.attribute("oldest_rocm", outcome.oldestRocm.str());
  json.attributeObject("libraries", [&] {
    for (const auto &[name, use] : outcome.libraries)
      json.attribute(utf8(name),
                     llvm::json::Object{{"uses", use.uses}, {"unsupported", use.unsupported}});
  });
  if (outcome.build) {
    json.attribute("build", llvm::json::Object{{"command", utf8(outcome.build->command)},
                                               {"passed", outcome.build->passed}});
    writeStrings("architectures", outcome.architectures, json);
  }
  if (const std::optional<LaunchSummary> &launches = outcome.launches)
    json.attribute("launches", llvm::json::Object{{"device", utf8(launches->device)},
                                                  {"same", launches->same},
                                                  {"different", launches->differing},
                                                  {"set_apart", launches->setApart},
                                                  {"unrecorded", launches->unrecorded},
                                                  {"first_different", launches->firstDiffering}});
  if (!outcome.checked)
    return;
  json.attribute("units", outcome.units.size());
  json.attribute("compiled", outcome.count(UnitStatus::Passed));
  json.attribute("unaffected", outcome.unaffected);
  writeStrings("architectures", outcome.architectures, json);
  json.attribute("depth", nameOf(outcome.depth, DepthNames));
  json.attribute("shard", outcome.shard.index);
  json.attribute("shards", outcome.shard.count);
  if (!outcome.fingerprint.empty())
    json.attribute("fingerprint", outcome.fingerprint);
}

void writeBaseline(const Outcome &outcome, OStream &json) {
  writeFindings("known", outcome.baseline->known, outcome, json);
  json.attributeArray("fixed", [&] {
    for (const Finding &finding : outcome.baseline->fixed)
      json.value(llvm::json::Object{{"id", utf8(finding.id)},
                                    {"file", utf8(finding.file)},
                                    {"message", utf8(finding.message)}});
  });
}

} // namespace

void printJson(const Outcome &outcome, llvm::raw_ostream &out) {
  OStream json(out, 2);
  json.object([&] {
    json.attribute("format", 1);
    json.attribute("command", nameOf(outcome.command, CommandNames));
    writeFindings("findings", outcome.findings, outcome, json);
    json.attributeObject("summary", [&] { writeSummary(outcome, json); });
    if (outcome.baseline)
      json.attributeObject("baseline", [&] { writeBaseline(outcome, json); });
    if (outcome.hidden && outcome.shard.count > 1)
      writeFindings("hidden", *outcome.hidden, outcome, json);
    json.attributeArray("units", [&] {
      for (const auto &[file, status] : outcome.units)
        json.value(
            llvm::json::Object{{"file", utf8(file)}, {"status", nameOf(status, UnitStatusNames)}});
    });
    json.attributeArray("files", [&] {
      for (const auto &[name, file] : outcome.files)
        if (file.isSource)
          json.value(llvm::json::Object{{"file", utf8(name)}, {"checked", file.isChecked}});
    });
  });
  out << '\n';
}

} // namespace hipshift
