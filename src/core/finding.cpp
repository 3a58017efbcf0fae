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
  // Findings are large, and so are moved only once.
  SmallVector<Finding *, 0> order(llvm::make_pointer_range(findings));
  llvm::sort(order, [&](const Finding *a, const Finding *b) { return key(*a) < key(*b); });
  std::vector<Finding> sorted;
  sorted.reserve(order.size());
  for (Finding *finding : order)
    sorted.push_back(std::move(*finding));
  findings = std::move(sorted);
  findings.erase(
      llvm::unique(findings, [&](const Finding &a, const Finding &b) { return key(a) == key(b); }),
      findings.end());
}

} // namespace hipshift
