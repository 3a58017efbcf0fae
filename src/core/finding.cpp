#include "core/finding.h"

#include <tuple>

namespace hipshift {

Finding FindingKind::about(const Twine &file, const Twine &message) const {
  return {.id = id.str(),
          .severity = severity,
          .file = file.str(),
          .message = message.str(),
          .advice = advice.str()};
}

StringRef severityName(Severity severity) {
  return severity == Severity::Error ? "error" : severity == Severity::Warning ? "warning" : "note";
}

void sortFindings(std::vector<Finding> &findings) {
  const auto key = [](const Finding &f) {
    return std::tie(f.file, f.line, f.column, f.id, f.message);
  };
  llvm::sort(findings, [&](const Finding &a, const Finding &b) { return key(a) < key(b); });
  findings.erase(
      llvm::unique(findings, [&](const Finding &a, const Finding &b) { return key(a) == key(b); }),
      findings.end());
}

} // namespace hipshift
