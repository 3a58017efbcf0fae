#include "compat/torch/run.h"

#include "compat/shared.h"
#include "compat/torch/files.h"
#include "compat/torch/installed.h"
#include "compat/torch/layout.h"
#include "compat/torch/setup_scripts.h"
#include "output/write_tree.h"
#include "tree/build_files.h"

#include <llvm/Support/FileSystem.h>

namespace hipshift::compat {
namespace {

namespace fs = llvm::sys::fs;

// PyTorch's tools compare statuses with these texts.
constexpr StringRef Done = "[ok]", Unchanged = "[skipped, no changes]",
                    AlreadyDone = "[skipped, already hipified]",
                    Refused = "[skipped, no permissions]",
                    Ignored = "[ignored, not to be hipified]",
                    Generated = "[ignored, input is hipified output]";

TreeOptions treeOptionsOf(const TorchJob &torch, const Job &job) {
  TreeOptions tree = hipshift::treeOptionsOf(job);
  tree.buildFiles = false;
  tree.keepTranslations = true;
  Options &options = tree.config.options;
  options.inlineSupport = true;
  options.plain = torch.isPlain();
  options.launch = torch.keepChevrons ? Launch::Chevrons : Launch::Macro;
  options.severities.try_emplace("launch-kept"); // The macro is a default here, not a wish.
  for (const std::string &folder : torch.headerFolders)
    options.includeFolders.push_back(joinPath(torch.project, folder));
  useHipifyRules({.torch = torch.isV2.value_or(false) ? Torch::V2 : Torch::V1,
                  .torchCoreFolder = torch.isExtension ? "" : joinPath(torch.project, "c10/cuda")},
                 options);
  return tree;
}

unsigned countLaunches(const TranslatedTree &translated) {
  unsigned launches = 0;
  for (const Translation &translation : llvm::make_second_range(translated.translations))
    for (const auto &[source, output] : translation.rendered.replaced)
      if (translation.text().slice(output.begin, output.end).contains("hipLaunchKernelGGL") &&
          translation.source.text().slice(source.begin, source.end).contains('<'))
        ++launches;
  return launches;
}

std::string outputPath(StringRef place, const TorchJob &torch) {
  return joinPath(place.starts_with("../") ? torch.project : torch.output, place);
}

/// Puts the translations beside their sources: in the project, or in a copy of it.
class Writer {
public:
  Writer(const TorchJob &torch, TranslatedTree &translated, TorchResult &result)
      : torch(torch), translated(translated), result(result),
        copies(realPath(torch.output) != realPath(torch.project)) {}

  Expected<Written> write() {
    for (const FileId id : llvm::make_first_range(translated.translations))
      if (translated.files[id].isChanged)
        result.files[outputPath(translated.input(id).place, torch)].status = writeFile(id);
    if (!copies)
      writeSupport();
    if (!copies)
      return Written{.root = torch.project, .findings = findings};
    Expected<std::unique_ptr<OutputFolder>> folder = OutputFolder::open(torch.output);
    if (!folder)
      return folder.takeError();
    llvm::append_range(findings, writeTree(translated, **folder, Copies::AllFiles));
    return Written{(*folder)->root, torch.output, findings};
  }

private:
  /// Gives the file's status. A file of the copy is left for writeTree.
  StringRef writeFile(FileId id) {
    const std::string place = translated.files[id].place, path = outputPath(place, torch);
    const std::string bytes = translated.translations.at(id).bytes();
    if (!places.insert(place).second)
      return refuse(OutputConflict, id, "another file is translated to " + path + " too");
    const std::optional<std::string> own =
        llvm::expectedToOptional(readFile(joinPath(torch.project, place)));
    if (own && bytes.starts_with(TorchMarker) && !own->starts_with(TorchMarker))
      return refuse(OutputConflict, id, path + " exists, and no hipify wrote it");
    if (llvm::expectedToOptional(readFile(path)) == bytes)
      return AlreadyDone;
    noteCreated(path);
    if (copies && !place.starts_with("/"))
      return Done;
    if (const std::error_code error = fs::create_directories(folderOf(path)))
      return refuse(WriteFailed, id, folderOf(path) + ": " + error.message());
    if (Error error = writeAtomically(path, bytes, modeOf(translated.input(id).path)))
      return refuse(WriteFailed, id, toString(std::move(error)));
    return Done;
  }

  void writeSupport() {
    for (const auto &[place, text] : translated.support) {
      const std::string path = joinPath(torch.project, place);
      const std::optional<std::string> own = llvm::expectedToOptional(readFile(path));
      if (own && !isSupportFile(path, *own)) {
        findings.push_back(OutputConflict.about(path, "it exists, and hipshift did not write it"));
        continue;
      }
      const std::error_code code = fs::create_directories(folderOf(path));
      if (Error error =
              code ? llvm::errorCodeToError(code) : writeAtomically(path, text, supportMode(text)))
        findings.push_back(WriteFailed.about(path, toString(std::move(error))));
    }
  }

  void noteCreated(StringRef path) {
    if (fs::exists(path) || !created.insert(path.str()).second)
      return;
    noteCreated(folderOf(path));
    result.created.push_back(path.str());
  }

  /// The file is then neither written nor checked, but only copied.
  StringRef refuse(const FindingKind &kind, FileId id, const Twine &message) {
    findings.push_back(kind.about(translated.input(id).shown, message));
    translated.files[id] = {.place = translated.input(id).place};
    return Refused;
  }

  const TorchJob &torch;
  TranslatedTree &translated;
  TorchResult &result;
  const bool copies;
  std::set<std::string> places, created;
  std::vector<Finding> findings;
};

TorchResult describeFiles(const TorchJob &torch, const TranslatedTree &translated,
                          const TorchSelection &selection) {
  TorchResult result{.launches = countLaunches(translated)};
  for (const auto &[id, file] : llvm::enumerate(translated.files))
    if (translated.project->isSource(id))
      result.files[outputPath(translated.input(id).place, torch)] = {
          outputPath(file.place, torch), file.isChanged ? Done : Unchanged};
  for (const std::string &place : selection.ignored)
    result.files[outputPath(place, torch)] = {std::nullopt, Ignored};
  for (const std::string &place : selection.generated)
    result.files[outputPath(place, torch)] = {std::nullopt, Generated};
  return result;
}

} // namespace

Expected<TorchResult> runTorch(const TorchJob &torch, const Job &job, TorchChoices choices) {
  if (!fs::is_directory(torch.project))
    return failure(torch.project + ": the project is no folder");
  const std::string project = realPath(torch.project), output = realPath(torch.output);
  if (output != project && isWithin(project, output))
    return failure(torch.output + ": the output would hold the project. Name another folder");
  Expected<CustomMap> map = CustomMap::read(torch.customMapFile);
  Expected<Tree> tree = map ? listTorchTree(torch, *map) : map.takeError();
  if (!tree)
    return tree.takeError();

  TorchSelection selection;
  TreeOptions options = treeOptionsOf(torch, job);
  options.select = [&](std::vector<Input> &inputs, const Index &index, Options &chosen) {
    selection = selectTorchFiles(torch, inputs, index);
    if (choices.mayChooseWarp)
      chosen.hipify.filesAskingForWaves = selection.askingForWaves;
  };
  Expected<TranslatedTree> unmoved = translateTree(std::move(*tree), options);
  if (!unmoved)
    return unmoved.takeError();
  TranslatedTree translated = withTorchLayout(std::move(*unmoved), torch.isExtension);
  if (choices.adaptsSetup)
    adaptSetupScripts(translated);

  TorchResult result = describeFiles(torch, translated, selection);
  Written written;
  if (choices.writes)
    if (Error error = Writer(torch, translated, result).write().moveInto(written))
      return error;
  Job checked = job;
  if (checked.hipcc && torch.isExtension)
    useInstalledTorch(translated, *checked.hipcc);
  if (Error error = finish(checked, Outcome::Command::Translate, std::move(translated), written)
                        .moveInto(result.outcome))
    return error;
  return result;
}

} // namespace hipshift::compat
