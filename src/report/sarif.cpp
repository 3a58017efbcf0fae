#include "report/checkout.h"
#include "report/encoding.h"
#include "report/kinds.h"
#include "report/report.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

namespace hipshift {
namespace {

using llvm::json::Array;
using llvm::json::Object;

std::string uriOf(StringRef path) {
  std::string uri = path.starts_with("/") ? "file://" : "";
  for (const char c : path)
    uri += llvm::isAlnum(c) || StringRef("/-._~").contains(c) ? std::string(1, c)
                                                              : "%" + llvm::toHex(StringRef(&c, 1));
  return uri;
}

/// In SARIF's plain text, brackets make a link: `f[0](1)` would be one.
std::string plainText(StringRef text) {
  std::string out;
  for (const char c : utf8(text)) {
    if ((c == '[' || c == ']') && text.contains("]("))
      out += '\\';
    out += c;
  }
  return out;
}

/// SARIF counts characters, and a finding bytes.
unsigned columnOf(const Finding &finding) {
  const StringRef before = StringRef(finding.excerpt).take_front(finding.column - 1);
  return finding.column - llvm::count_if(before, [](char c) { return (c & 0xc0) == 0x80; });
}

Object ruleOf(const FindingKind &kind) {
  return Object{
      {"id", kind.id},
      {"shortDescription", Object{{"text", plainText(kind.summary)}}},
      {"fullDescription", Object{{"text", plainText((kind.summary + ". " + kind.why).str())}}},
      {"help", Object{{"text", plainText(kindAsText(kind))}, {"markdown", kindAsMarkdown(kind)}}},
      {"defaultConfiguration", Object{{"level", severityName(kind.severity)}}}};
}

Object resultOf(const Finding &finding, const Checkout &checkout) {
  Object place{{"artifactLocation", Object{{"uri", uriOf(checkout.pathOf(finding.file))}}},
               {"region", Object{{"startLine", finding.line}, {"startColumn", columnOf(finding)}}}};
  return Object{{"ruleId", utf8(finding.id)},
                {"level", severityName(finding.severity)},
                {"message", Object{{"text", plainText(finding.message + ". " + finding.advice)}}},
                {"locations", Array{Object{{"physicalLocation", std::move(place)}}}}};
}

} // namespace

void printSarif(const Outcome &outcome, ArrayRef<const FindingKind *> kinds,
                llvm::raw_ostream &out) {
  const Checkout checkout;
  Array rules, results;
  for (const FindingKind *kind : kinds)
    rules.push_back(ruleOf(*kind));
  for (const Finding &finding : outcome.findings)
    results.push_back(resultOf(finding, checkout));
  Object driver{{"name", "hipshift"}, {"rules", std::move(rules)}};
  Object run{{"tool", Object{{"driver", std::move(driver)}}},
             {"columnKind", "unicodeCodePoints"},
             {"results", std::move(results)}};
  llvm::json::OStream(out, 2).value(Object{{"version", "2.1.0"}, {"runs", Array{std::move(run)}}});
  out << '\n';
}

} // namespace hipshift
