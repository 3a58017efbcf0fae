#include "hipshift/hipshift.h"

#include "engine/project.h"

namespace hipshift {

TranslatedSource translateSource(std::string_view name, std::string_view text,
                                 std::string_view rocm) {
  TranslatedSource result{.text = std::string(text)};
  Options options{.rocm = parseReleaseRange(rocm), .inlineSupport = true};
  if (!rocm.empty() && !options.rocm) {
    result.findings.push_back(InvalidInput.about(name, "'" + Twine(rocm) + "' is no ROCm release"));
    return result;
  }
  const Project project(
      {{.path = joinPath("/", name), .shown = std::string(name), .bytes = result.text}}, options,
      Table::builtin());
  project.translate([&](FileId, Expected<Translation> translation) {
    if (!translation)
      return result.findings.push_back(InvalidInput.about(name, toString(translation.takeError())));
    result = {translation->bytes(), std::move(translation->findings)};
  });
  sortFindings(result.findings);
  return result;
}

} // namespace hipshift
