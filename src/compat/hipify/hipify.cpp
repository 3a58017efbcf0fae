#include "compat/hipify/hipify.h"

#include "commands/commands.h"
#include "report/report.h"

namespace hipshift::compat {

Expected<Job> hipifyJob(const Arguments &arguments, bool roc, bool launchMacro) {
  Job job{.paths = arguments.paths, .buildFiles = false};
  if (Error error = configure(arguments).moveInto(job.config))
    return error;
  job.config.options.launch = launchMacro ? Launch::Macro : Launch::Chevrons;
  useHipifyRules({.usesRocLibraries = roc}, job.config.options);
  // These translators take one file at a time, so a header that they leave gets its own turn.
  job.config.options.severities.try_emplace("header-not-translated");
  return job;
}

Expected<Input> readInput(StringRef shown) {
  Expected<std::string> bytes = readFile(shown);
  if (!bytes)
    return failure("could not open " + shown + ": " + toString(bytes.takeError()));
  const std::string path = absolutePath(shown);
  return Input{.path = path,
               .shown = shown.str(),
               .place = path.substr(1),
               .bytes = std::move(*bytes),
               .isAlwaysSource = true,
               .findsIncludes = true};
}

Expected<TranslatedTree> translateInputs(std::vector<Input> inputs, const Job &job,
                                         decltype(TreeOptions::select) select) {
  TreeOptions options = treeOptionsOf(job);
  options.config.options.inlineSupport = true;
  options.keepTranslations = true;
  options.select = std::move(select);
  Expected<TranslatedTree> translated =
      translateTree({.root = "/", .files = std::move(inputs)}, options);
  if (translated) {
    translated->options->applySeverities(translated->findings);
    sortFindings(translated->findings);
  }
  return translated;
}

ArrayRef<Finding> findingsOf(const TranslatedTree &translated, FileId id) {
  const auto found =
      std::ranges::equal_range(translated.findings, translated.input(id).shown, {}, &Finding::file);
  return {std::to_address(found.begin()), found.size()};
}

std::string outputBytes(const TranslatedTree &translated, FileId id) {
  return llvm::expectedToOptional(translated.bytesOf(id)).value_or("");
}

Expected<int> checkFiles(Job job) {
  job.config.options.hipify.reportsUnknownNames = false;
  if (Error error = addDefaultCheck(job))
    return error;
  Expected<Outcome> outcome = check(job);
  if (!outcome)
    return outcome.takeError();
  llvm::outs().flush();
  printText(*outcome, /*everyPlace=*/true, llvm::errs());
  return outcome->exitCode();
}

std::vector<std::string> withoutRepeats(ArrayRef<std::string> files) {
  std::set<std::string> seen;
  std::vector<std::string> kept;
  for (const std::string &file : files)
    if (seen.insert(realPath(file)).second)
      kept.push_back(file);
  return kept;
}

namespace {

bool isPicked(StringRef path, StringRef filter) {
  const std::string ending = path.rsplit('.').second.lower();
  const bool isHeader = oneOf(ending, {"cuh", "h", "hh", "hpp", "hxx", "inc", "inl", "hdl"});
  const bool isSource = oneOf(ending, {"cu", "c", "cc", "cpp", "cxx"});
  return filter == "headers"   ? isHeader
         : filter == "sources" ? isSource
         : filter == "custom"  ? ending == "cu"
                               : isHeader || isSource;
}

} // namespace

Expected<int> runWrapper(StringRef name, ArrayRef<const char *> words) {
  const bool isPerl = name.contains("-perl"), converts = name.contains("convert");
  if (words.empty() || StringRef(words.front()).starts_with("-"))
    return failure("usage: " + name + " DIR [-filter=all|headers|sources|custom] [OPTIONS]");
  Expected<Tree> tree = listTree({words.front()}, "", {});
  if (!tree)
    return tree.takeError();

  std::vector<const char *> passed{converts ? "-inplace" : "-no-output", "-print-stats"};
  StringRef filter = "all";
  const auto *dashes = llvm::find(words, StringRef("--"));
  for (const char *word : llvm::make_range(words.begin() + 1, dashes))
    if (StringRef rest = StringRef(word).ltrim('-'); rest.consume_front("filter="))
      filter = rest;
    else
      passed.push_back(word);
  if (!oneOf(filter, {"all", "headers", "sources", "custom"}))
    return failure("unknown filter '" + filter + "'; give all, headers, sources or custom");
  // Files are spelled as `find DIR` does, which is what -exclude-files is compared with.
  const bool isFolder = tree->root == tree->paths.front();
  for (Input &file : tree->files) {
    file.shown = isFolder ? (StringRef(words[0]).rtrim('/') + "/" + file.place).str() : words[0];
    if (isPicked(file.place, filter))
      passed.push_back(file.shown.c_str());
  }
  passed.insert(passed.end(), dashes, words.end());
  return isPerl ? runPerl("hipify-perl", passed) : runClang("hipify-clang", passed);
}

} // namespace hipshift::compat
