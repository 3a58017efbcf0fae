#include "compat/torch/stand_in.h"

#include "commands/configure.h"
#include "compat/shared.h"
#include "compat/torch/installed.h"
#include "compat/torch/run.h"
#include "core/disk.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/JSON.h>

namespace hipshift::compat {
namespace {

namespace json = llvm::json;

constexpr Flag Known[] = {
    {"project-directory", "DIR", "The project's root"},
    {"output-directory", "DIR", "Copy the project here, and translate the copy"},
    {"includes", "[A;B]", "Patterns of the files to take. Default: all"},
    {"ignores", "[A;B]", "Patterns of the files to leave"},
    {"header-include-dirs", "[A;B]", "Where included headers are looked for"},
    {"custom-map-json", "FILE", "Text to replace first. Default: custom_hipify_mappings.json"},
    {"config-json", "FILE", "Settings that replace the flags above"},
    {"dump-dict-file", "FILE", "Where the result goes. Default: hipify_output_dict_dump.txt"},
    {"list-files-only", "", "Print the files that would be taken, and write nothing"},
    {"v2", "", "Keep PyTorch's own names. Default: as the installed PyTorch does"},
    {"plain", "", "Only rename, for a tree whose ROCm code is maintained against hipify"},
    CheckFlag,
    {"help", "", "Print this"}};

void readList(const Flags &flags, StringRef name, std::vector<std::string> &list) {
  if (flags.has(name))
    list.clear();
  for (StringRef text : flags.all(name)) {
    if (text.starts_with("[") && text.ends_with("]"))
      text = text.drop_front().drop_back();
    for (const StringRef item : llvm::split(text, ';'))
      if (!item.empty())
        list.push_back(item.str());
  }
}

Expected<TorchJob> jobOf(const Flags &flags) {
  if (!flags.has("project-directory") && !flags.has("config-json"))
    return failure("give --project-directory or --config-json");
  TorchJob job{.project = absolutePath(flags.value("project-directory"))};
  job.output =
      flags.has("output-directory") ? absolutePath(flags.value("output-directory")) : job.project;
  readList(flags, "includes", job.includes);
  readList(flags, "ignores", job.ignores);
  readList(flags, "header-include-dirs", job.headerFolders);
  job.customMapFile = flags.value("custom-map-json");
  if (flags.has("config-json"))
    if (Error error = readTorchConfig(flags.value("config-json"), job))
      return error;
  if (flags.has("v2") || !job.isV2)
    job.isV2 = flags.has("v2") || isInstalledTorchV2();
  return job;
}

std::string asText(StringRef path) { return json::isUTF8(path) ? path.str() : json::fixUTF8(path); }

Error dump(const TorchResult &result, StringRef path) {
  json::Object files;
  for (const auto &[source, file] : result.files)
    files[asText(source)] = json::Object{
        {"hipified_path", file.hipified ? json::Value(asText(*file.hipified)) : nullptr},
        {"status", file.status}};
  return writeNamedFile(path, llvm::formatv("{0:2}\n", json::Value(std::move(files))).str());
}

void print(const TorchResult &result) {
  for (const auto &[source, file] : result.files)
    llvm::outs() << source << " -> " << file.hipified.value_or("None") << ' ' << file.status
                 << '\n';
  unsigned unsupported = 0;
  for (const LibraryUse &use : llvm::make_second_range(result.outcome.libraries))
    unsupported += use.unsupported;
  llvm::outs() << "Total number of unsupported CUDA function calls: " << unsupported
               << "\n\n\nTotal number of replaced kernel launches: " << result.launches << '\n';
  llvm::outs().flush();
  for (const Finding &finding : result.outcome.findings)
    llvm::errs() << finding.file << ':' << finding.line << ": " << severityName(finding.severity)
                 << ": " << describe(finding) << '\n';
}

Error run(const Flags &flags) {
  Expected<TorchJob> torch = jobOf(flags);
  if (!torch)
    return torch.takeError();
  Job job{.paths = {torch->project}};
  if (Error error = configure({.paths = job.paths}).moveInto(job.config))
    return error;
  if (flags.has("plain") || (job.config.options.plain && !torch->plain))
    torch->plain = true;
  const bool lists = flags.has("list-files-only");
  if (flags.has(CheckFlag.name) && !lists)
    if (Error error = addDefaultCheck(job))
      return error;
  Expected<TorchResult> result = runTorch(*torch, job, {.writes = !lists});
  if (!result)
    return result.takeError();
  if (lists) {
    for (const auto &[source, file] : result->files)
      if (file.hipified)
        llvm::outs() << source << '\n';
    return Error::success();
  }
  print(*result);
  if (!torch->createdList.empty())
    if (Error error =
            writeNamedFile(torch->createdList, llvm::join(result->created, StringRef("", 1))))
      return error;
  if (Error error = dump(*result, flags.has("dump-dict-file") ? flags.value("dump-dict-file")
                                                              : "hipify_output_dict_dump.txt"))
    return error;
  if (result->outcome.incomplete)
    return failure("some files were not written");
  if (result->outcome.checked && result->outcome.exitCode() != 0)
    return failure("the translation does not compile");
  llvm::errs() << "Successfully preprocessed all matching files.\n";
  return Error::success();
}

} // namespace

Expected<int> runTorchStandIn(StringRef name, ArrayRef<const char *> words) {
  const Flags flags(Known, Dialect::Perl, words);
  if (!flags.mistakes.empty() || !flags.files.empty())
    return failure(flags.mistakes.empty() ? "Unknown argument: " + flags.files.front()
                                          : flags.mistakes.front());
  if (flags.has("help")) {
    printHelp((name + " [OPTIONS]").str(), Known, llvm::outs());
  } else if (Error error = run(flags)) {
    llvm::errs() << name << ": error: " << toString(std::move(error)) << '\n';
    return 1;
  }
  return 0;
}

} // namespace hipshift::compat
