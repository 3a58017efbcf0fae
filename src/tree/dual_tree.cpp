#include "tree/dual_tree.h"

#include "dual/both_sides.h"
#include "dual/dual.h"
#include "mappings/support_headers.h"
#include "rewrite/line_diff.h"
#include "tree/build_files.h"

#include <llvm/Support/FileSystem.h>

namespace hipshift {
namespace {

/// It has code hosts fold these files in a review.
constexpr StringRef AttributesText = "# hipshift support module\n* linguist-generated -text\n";

std::string withoutGeneratedText(StringRef bytes, BuildFileType type) {
  const std::optional<SourceText> source =
      llvm::expectedToOptional(SourceText::decode(bytes.str()));
  if (!source)
    return bytes.str();
  const StringRef text = source->text();
  return source->encode(type == BuildFileType::CMake  ? withoutDualCMake(text)
                        : type == BuildFileType::Make ? withoutDualMake(text)
                                                      : dual::withoutRocmSides(text));
}

/// Gives, for each line that the rules saw, its number in the file on disk.
std::vector<unsigned> linesOnDisk(StringRef seen, StringRef onDisk) {
  std::vector<unsigned> numbers;
  unsigned number = 0;
  for (const int match : matchLines(linesOf(seen), linesOf(onDisk)))
    numbers.push_back(number = match == Unmatched ? number + 1 : match + 1);
  return numbers;
}

} // namespace

bool servesBothVendors(StringRef root) {
  return llvm::sys::fs::exists(joinPath(root, dual::headerPlace(dual::NamesHeader)));
}

std::vector<std::string> setGeneratedAside(Tree &tree) {
  std::vector<std::string> generated;
  if (!servesBothVendors(tree.root))
    return generated;
  std::erase_if(tree.files, [&](const Input &file) {
    const bool isOurs =
        isWithin(file.place, SupportFolder) &&
        isSupportFile(file.path, llvm::expectedToOptional(readFile(file.path)).value_or(""));
    if (isOurs)
      generated.push_back(file.place);
    return isOurs;
  });
  std::erase_if(tree.folders, [](StringRef place) { return isWithin(place, SupportFolder); });
  for (Input &file : tree.files)
    file.prefilter = [type = buildFileTypeOf(file.path)](StringRef bytes) {
      return withoutGeneratedText(bytes, type);
    };
  return generated;
}

void finishForBothVendors(ArrayRef<std::string> generated, TranslatedTree &translated) {
  const Project &project = *translated.project;
  std::map<FileId, const Translation *> sources;
  for (const auto &[id, translation] : translated.translations)
    if (project.isSource(id))
      sources[id] = &translation;
  dual::Sources both = dual::serveBothVendors(project, sources);
  translated.support.merge(both.headers);
  translated.support[supportPlace(".gitattributes")] = AttributesText;
  for (const std::string &place : generated)
    if (!translated.support.contains(place))
      translated.obsolete.push_back(place);

  llvm::StringMap<std::vector<unsigned>> numbers;
  translated.changedSources = 0;
  for (auto &[id, translation] : translated.translations) {
    const std::string text = project.isSource(id) ? both.texts[id] : translation.text().str();
    Input unfiltered = translated.input(id);
    unfiltered.prefilter = nullptr;
    SourceText onDisk = llvm::expectedToOptional(unfiltered.load()).value_or(translation.source);
    if (onDisk.text() != translation.source.text())
      numbers[unfiltered.shown] = linesOnDisk(translation.source.text(), onDisk.text());
    translation.source = std::move(onDisk);
    const StringRef before = translation.source.text();
    translation.rendered =
        before == text ? Rendered() : render(before, changesBetween(before, text));
    translated.files[id].isChanged = translation.changed();
    translated.changedSources += project.isSource(id) && translation.changed() ? 1 : 0;
  }
  for (Finding &finding : translated.findings)
    if (const auto file = numbers.find(finding.file);
        file != numbers.end() && finding.line <= file->second.size())
      finding.line = file->second[finding.line - 1];
}

std::vector<Finding> findOutOfDate(const TranslatedTree &translated) {
  const std::string &root = translated.tree.root;
  std::vector<Finding> findings;
  for (const auto &[id, translation] : translated.translations) {
    if (!translation.changed())
      continue;
    const Lines lines(translation.source.text());
    Finding &finding = findings.emplace_back(dual::OutOfDate.about(
        translated.input(id).shown, "the ROCm side of this is missing or out of date"));
    finding.line = lines.position(translation.rendered.replaced.front().source.begin).line;
  }
  const auto report = [&](StringRef place, StringRef message) {
    findings.push_back(
        dual::OutOfDate.about(relativePath(realPath("."), joinPath(root, place)), message));
  };
  // The support files of another release of hipshift do their job too.
  for (const auto &[place, text] : translated.support) {
    const std::optional<std::string> existing =
        llvm::expectedToOptional(readFile(joinPath(root, place)));
    if (!existing)
      report(place, "this generated file is missing");
    else if (isWithin(place, supportPlace(dual::HeaderFolder)) && *existing != text)
      report(place, "this generated file is out of date");
  }
  for (const std::string &place : translated.obsolete)
    report(place, "this generated file is no longer used");
  return findings;
}

} // namespace hipshift
