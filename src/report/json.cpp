#include "report/report.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

namespace hipshift {
namespace {

using llvm::json::Array;
using llvm::json::Object;

/// Source can be in any encoding, and JSON only in UTF-8.
std::string utf8(StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

std::string uriOf(StringRef path) {
  std::string uri = path.starts_with("/") ? "file://" : "";
  for (const char c : path)
    uri += llvm::isAlnum(c) || StringRef("/-._~").contains(c) ? std::string(1, c)
                                                              : "%" + llvm::toHex(StringRef(&c, 1));
  return uri;
}

Object summaryOf(const Outcome &outcome) {
  Object libraries;
  for (const auto &[name, use] : outcome.libraries)
    libraries[utf8(name)] = Object{{"uses", use.uses}, {"unsupported", use.unsupported}};
  Object summary{{"sources", outcome.sources},
                 {"changed", outcome.changed},
                 {"errors", outcome.count(Severity::Error)},
                 {"warnings", outcome.count(Severity::Warning)},
                 {"oldest_rocm", outcome.oldestRocm.str()},
                 {"libraries", std::move(libraries)}};
  if (outcome.checked) {
    summary["units"] = outcome.units;
    summary["compiled"] = outcome.compiled;
  }
  return summary;
}

void print(Object object, llvm::raw_ostream &out) {
  llvm::json::OStream(out, 2).value(std::move(object));
  out << '\n';
}

} // namespace

void printJson(const Outcome &outcome, llvm::raw_ostream &out) {
  Array findings;
  for (const Finding &finding : outcome.findings)
    findings.push_back(Object{{"id", finding.id},
                              {"severity", severityName(finding.severity)},
                              {"file", utf8(finding.file)},
                              {"line", finding.line},
                              {"column", finding.column},
                              {"message", utf8(finding.message)},
                              {"advice", utf8(finding.advice)}});
  print(Object{{"format", 1}, {"findings", std::move(findings)}, {"summary", summaryOf(outcome)}},
        out);
}

void printSarif(const Outcome &outcome, ArrayRef<const FindingKind *> kinds,
                llvm::raw_ostream &out) {
  Array rules, results;
  for (const FindingKind *kind : kinds)
    rules.push_back(
        Object{{"id", kind->id},
               {"shortDescription", Object{{"text", kind->summary}}},
               {"help", Object{{"text", kind->advice}}},
               {"defaultConfiguration", Object{{"level", severityName(kind->severity)}}}});
  for (const Finding &finding : outcome.findings) {
    Object place{{"artifactLocation", Object{{"uri", uriOf(finding.file)}}},
                 {"region", Object{{"startLine", finding.line}, {"startColumn", finding.column}}}};
    results.push_back(
        Object{{"ruleId", finding.id},
               {"level", severityName(finding.severity)},
               {"message", Object{{"text", utf8(finding.message + ". " + finding.advice)}}},
               {"locations", Array{Object{{"physicalLocation", std::move(place)}}}}});
  }
  Object driver{{"name", "hipshift"}, {"rules", std::move(rules)}};
  Object run{{"tool", Object{{"driver", std::move(driver)}}}, {"results", std::move(results)}};
  print(Object{{"version", "2.1.0"}, {"runs", Array{std::move(run)}}}, out);
}

} // namespace hipshift
