#include "report/causes.h"

#include "report/encoding.h"

#include <llvm/ADT/StringSet.h>

namespace hipshift {
namespace {

/// The advice for what a compiler or a build says is the same whatever that is.
bool isInCompilersWords(const Finding &finding) {
  return oneOf(finding.id, {"compile-error", "compiler-warning", "missing-header", "link-error",
                            "build-error"});
}

} // namespace

std::vector<const Finding *> Cause::examples(size_t most) const {
  std::set<size_t> picked;
  const auto pickBy = [&](const std::string Finding::*field) {
    llvm::StringSet<> seen;
    for (const size_t n : picked)
      seen.insert(places[n]->*field);
    for (size_t n = 0; n < places.size() && picked.size() < most; ++n)
      if (seen.insert(places[n]->*field).second)
        picked.insert(n);
  };
  pickBy(&Finding::message);
  pickBy(&Finding::file);
  for (size_t n = 0; n < places.size() && picked.size() < most; ++n)
    picked.insert(n);
  std::vector<const Finding *> result;
  result.reserve(picked.size());
  for (const size_t n : picked)
    result.push_back(places[n]);
  return result;
}

std::string Cause::extent() const {
  llvm::StringSet<> files;
  for (const Finding *place : places)
    files.insert(place->file);
  return counted(places.size(), "place") + " in " + counted(files.size(), "file");
}

std::vector<Cause> causesOf(ArrayRef<Finding> findings, const Outcome &outcome) {
  std::map<std::tuple<StringRef, Severity, StringRef, StringRef>, Cause> grouped;
  for (const Finding &finding : findings) {
    const StringRef message = isInCompilersWords(finding) ? StringRef(finding.message) : "";
    Cause &cause = grouped[{finding.id, finding.severity, finding.advice, message}];
    cause.places.push_back(&finding);
    cause.units.insert(outcome.blockedBy(finding).begin(), outcome.blockedBy(finding).end());
  }
  std::vector<Cause> causes;
  llvm::move(llvm::make_second_range(grouped), std::back_inserter(causes));
  llvm::sort(causes, [](const Cause &a, const Cause &b) {
    // A compiler's first error is the one to read, however often a later one comes.
    const auto rank = [](const Cause &cause) {
      return std::tuple(cause.first().severity, cause.units.size(),
                        isInCompilersWords(cause.first()) ? 0 : cause.places.size());
    };
    return rank(a) != rank(b) ? rank(a) > rank(b) : keyOf(a.first()) < keyOf(b.first());
  });
  return causes;
}

} // namespace hipshift
