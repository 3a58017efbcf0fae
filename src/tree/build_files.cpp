#include "tree/build_files.h"

#include "dual/dual.h"
#include "mappings/support_headers.h"

namespace hipshift {

std::optional<Translation> translateBuildFile(const Input &input, const TreeOptions &options,
                                              BuildOptions build) {
  std::optional<SourceText> source = llvm::expectedToOptional(input.load());
  if (!source)
    return std::nullopt;
  build.rename = options.config.options.rename;
  build.dual = options.config.options.dual;
  build.toolchain = relativePath(folderOf(input.place), SupportFolder);
  const BuildFileType type = buildFileTypeOf(input.path);
  BuildEdits edits = type == BuildFileType::CMake  ? translateCMake(source->text(), build)
                     : type == BuildFileType::Make ? translateMakefile(source->text(), build)
                                                   : reportOtherBuild(source->text());
  Translation translation{.source = std::move(*source), .findings = std::move(edits.findings)};
  if (!edits.changes.empty())
    translation.rendered = render(translation.source.text(), edits.changes);
  for (Finding &finding : translation.findings)
    finding.file = input.shown;
  if (!edits.module.empty() && (translation.changed() || type == BuildFileType::Other))
    for (const StringRef name : toolchainFilesFor(edits.module))
      translation.support.emplace(name);
  return translation;
}

bool hostUnitsUseThrust(const Index &index) {
  std::vector<FileId> units;
  for (const auto [id, file] : llvm::enumerate(index.files))
    if (file.type == FileType::Cxx && !(file.reach & ReachNvcc))
      units.push_back(id);
  const auto namesThrust = [](const Include &include) {
    return include.target == NoFile && include.region < Region::Dead &&
           oneOf(StringRef(include.path).split('/').first, {"thrust", "cub"});
  };
  return llvm::any_of(index.closure(units), [&](FileId id) {
    return llvm::any_of(index.files[id].facts.includes, namesThrust);
  });
}

bool isSupportFile(StringRef path, StringRef text) {
  return isSupportHeader(path, text) || isToolchainFile(text) || text.starts_with(dual::Heading);
}

VariableRoles variableRolesIn(const Tree &tree) {
  std::vector<std::string> texts;
  for (const Input &input : tree.files)
    if (buildFileTypeOf(input.path) == BuildFileType::CMake)
      if (const std::optional<SourceText> source = llvm::expectedToOptional(input.load()))
        texts.push_back(source->text().str());
  return findVariableRoles(texts);
}

} // namespace hipshift
