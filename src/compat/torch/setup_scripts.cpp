#include "compat/torch/setup_scripts.h"

#include "buildfiles/toolchain_files.h"
#include "buildfiles/torch_setup.h"
#include "mappings/support_headers.h"

namespace hipshift::compat {
namespace {

/// Gives the file that tells the module where each translation is. Its lines are a source's place,
/// a tab, and the translation's.
std::string listOfSources(const TranslatedTree &translated) {
  std::string text = "# hipshift support module: the sources, and their translations.\n";
  for (const auto &[id, file] : llvm::enumerate(translated.files))
    if (const std::string &place = translated.input(id).place; file.place != place)
      text += place + "\t" + file.place + "\n";
  return text;
}

} // namespace

void adaptSetupScripts(TranslatedTree &translated) {
  bool usesModule = false;
  for (FileId id = 0; id < translated.tree.files.size(); ++id) {
    const Input &input = translated.input(id);
    const bool isScript = input.place.ends_with(".py") && !isWithin(input.place, "third_party");
    std::optional<SourceText> source =
        isScript ? llvm::expectedToOptional(input.load()) : std::nullopt;
    if (!source)
      continue;
    BuildEdits edits =
        translateTorchSetup(source->text(), relativePath(folderOf(input.place), SupportFolder));
    for (Finding &finding : edits.findings) {
      finding.file = input.shown;
      translated.findings.push_back(std::move(finding));
    }
    if (edits.module.empty())
      continue;
    usesModule = true;
    Translation &translation = translated.translations[id] = {.source = std::move(*source)};
    if (!edits.changes.empty())
      translation.rendered = render(translation.source.text(), edits.changes);
    translated.files[id].isTranslated = true;
    translated.files[id].isChanged = translation.changed();
  }
  if (!usesModule)
    return;
  for (const StringRef name : toolchainFilesFor(TorchModuleName))
    translated.support[supportPlace(name)] = toolchainText(name);
  translated.support[supportPlace("sources.txt")] = listOfSources(translated);
}

} // namespace hipshift::compat
