#include "dual/dual.h"

#include "dual/both_sides.h"
#include "dual/headers.h"
#include "mappings/support_headers.h"

namespace hipshift::dual {

const FindingKind OutOfDate{
    .id = "dual-out-of-date",
    .severity = Severity::Error,
    .summary = "in a tree for both vendors, what --dual wrote no longer fits the sources",
    .advice = "Run `hipshift translate DIR --dual --in-place`, and commit the result.",
    .why =
        "The ROCm build may lack a name that the sources now use, or run an older form of a line.",
    .before = "echo 'void wait() { cudaDeviceSynchronize(); }' >> app/a.cu\nhipshift check app",
    .after = "hipshift translate app --dual --in-place\nhipshift check app"};

std::string headerPlace(StringRef name) { return supportPlace((HeaderFolder + "/" + name).str()); }

Sources serveBothVendors(const Project &project,
                         const std::map<FileId, const Translation *> &translations) {
  std::vector<DraftFile> files;
  for (const auto &[id, translation] : translations)
    if (auto lexed = llvm::expectedToOptional(project.lexedFile(id)))
      files.push_back({id, std::move(*lexed), translation->draft});
  const Names names(project, files);
  Sources sources{.headers = generateHeaders(project, files, names)};
  for (const DraftFile &file : files)
    sources.texts[file.id] = withBothSides(file, names, sources.headers);
  return sources;
}

} // namespace hipshift::dual
