#include "report/checkout.h"
#include "report/encoding.h"
#include "report/report.h"

#include <llvm/ADT/StringExtras.h>

namespace hipshift {
namespace {

/// A line end in source text or in a name would start a command of its own.
std::string escaped(StringRef text, StringRef special) {
  std::string out;
  for (const char c : utf8(text))
    out += special.contains(c) ? "%" + llvm::toHex(StringRef(&c, 1)) : printable(StringRef(&c, 1));
  return out;
}

std::string asMessage(StringRef text) { return escaped(text, "%\r\n"); }
std::string asProperty(StringRef text) { return escaped(text, "%\r\n:,"); }

} // namespace

void printGithub(const Outcome &outcome, llvm::raw_ostream &out) {
  static constexpr StringRef Commands[] = {"notice", "warning", "error"};
  const Checkout checkout;
  for (const Finding &finding : outcome.findings) {
    // The log shows the message alone, so that names the place too.
    const std::string place = finding.file + ":" + std::to_string(finding.line) + ": ";
    out << "::" << nameOf(finding.severity, Commands)
        << " file=" << asProperty(checkout.pathOf(finding.file)) << ",line=" << finding.line
        << ",col=" << finding.column << ",title=" << asProperty("hipshift " + finding.id)
        << "::" << asMessage(place + finding.message + "\n" + finding.advice) << '\n';
  }
  if (outcome.baseline)
    for (const Finding &finding : outcome.baseline->fixed)
      out << "::notice title=hipshift::"
          << asMessage("Fixed in " + finding.file + ": " + finding.message) << '\n';
  printSummary(outcome, out);
}

} // namespace hipshift
