// The commands that translate into a temporary folder, for a compiler to read. Each file lies at
// its absolute path below that folder, so that an include from outside the tree finds its
// translation.
#include "commands/commands.h"

#include "check/scratch.h"
#include "commands/listing.h"
#include "output/write_tree.h"

#include <llvm/Support/FileSystem.h>

namespace hipshift {
namespace {

namespace fs = llvm::sys::fs;

TreeOptions optionsWithIncludes(const Job &job) {
  TreeOptions options = treeOptionsOf(job);
  options.adoptIncludes = true;
  options.keepTranslations = true;
  return options;
}

Expected<TranslatedTree> translateWithIncludes(const Job &job, const TreeOptions &options) {
  Expected<Tree> tree = listTree(job);
  if (!tree)
    return tree.takeError();
  return translateTree(withAbsolutePlaces(std::move(*tree)), options);
}

ArrayRef<Input> adoptedFiles(const TranslatedTree &translated) {
  return ArrayRef(translated.project->inputs).drop_front(translated.tree.files.size());
}

/// A header that is included through a link is translated at that place, so the link must go.
void dropLinksInTheWay(TranslatedTree &translated) {
  std::erase_if(translated.tree.links, [&](const Link &link) {
    return llvm::any_of(adoptedFiles(translated),
                        [&](const Input &input) { return isWithin(input.place, link.place); });
  });
}

/// Joins the copies of a header that has two paths by a hard link, since `#pragma once` must still
/// see one file.
void joinCopiesOfOneHeader(const TranslatedTree &translated, StringRef root) {
  // The key is a header's real path and the content of its copy.
  std::map<std::pair<std::string, std::string>, std::string> firstCopies;
  for (const Input &input : adoptedFiles(translated)) {
    const std::string real = realPath(input.path), copy = joinPath(root, input.place);
    if (real == input.path)
      continue;
    const auto firstLike = [&](const std::string &path) {
      const std::string bytes = llvm::expectedToOptional(readFile(path)).value_or("");
      return firstCopies.try_emplace({real, bytes}, path).first->second;
    };
    firstLike(root.str() + real);
    const std::string first = firstLike(copy), link = copy + TemporarySuffix.str();
    if (first != copy && !fs::create_hard_link(first, link))
      std::ignore = fs::rename(link, copy);
  }
}

/// A build, and a tree for both vendors, need to be laid out as `translate` writes them.
Expected<Outcome> checkAsWritten(const Job &job) {
  Expected<Tree> tree = listTree(job);
  Expected<TranslatedTree> translated =
      tree ? translateTree(std::move(*tree), treeOptionsOf(job)) : tree.takeError();
  if (!translated)
    return translated.takeError();
  Expected<Scratch> scratch = Scratch::take();
  Expected<std::unique_ptr<OutputFolder>> folder =
      scratch ? OutputFolder::open(scratch->path) : scratch.takeError();
  if (!folder)
    return folder.takeError();
  Written written{.root = (*folder)->root,
                  .findings = writeTree(*translated, **folder,
                                        job.build ? Copies::AllFiles : Copies::ForCompiler)};
  return finish(job, Outcome::Command::Check, std::move(*translated), std::move(written));
}

} // namespace

Expected<Outcome> check(const Job &job) {
  if (job.build || job.config.options.dual)
    return checkAsWritten(job);
  Job own = job;
  own.config.options.rename = false;
  // With no relative path in it, a file's translation is the same wherever the file lies.
  own.config.options.supportInclude = "hipshift";
  const TreeOptions options = optionsWithIncludes(own);
  Expected<TranslatedTree> translated = translateWithIncludes(own, options);
  if (!translated)
    return translated.takeError();
  Expected<Scratch> scratch = Scratch::take();
  if (!scratch)
    return scratch.takeError();
  Expected<std::unique_ptr<OutputFolder>> folder = OutputFolder::open(scratch->path);
  if (!folder)
    return folder.takeError();
  dropLinksInTheWay(*translated);
  Written written{.root = (*folder)->root,
                  .findings = writeTree(*translated, **folder, Copies::ForCompiler),
                  .options = options};
  joinCopiesOfOneHeader(*translated, written.root);
  return finish(own, Outcome::Command::Check, std::move(*translated), std::move(written));
}

Expected<Outcome> translateToMirror(const Job &job, StringRef root, TextOf textOf) {
  TreeOptions options = optionsWithIncludes(job);
  options.buildFiles = false;
  Expected<TranslatedTree> translated = translateWithIncludes(job, options);
  if (!translated)
    return translated.takeError();
  Written written{.root = root.str()};
  const auto write = [&](StringRef place, StringRef bytes) {
    const std::string path = joinPath(root, place);
    std::ignore = fs::create_directories(folderOf(path)); // The write reports a failure.
    if (Error error = writeAtomically(path, bytes, 0644))
      written.findings.push_back(WriteFailed.about(path, toString(std::move(error))));
  };
  for (const auto &[id, input] : llvm::enumerate(translated->project->inputs)) {
    const auto kept = translated->translations.find(id);
    write(input.place, kept != translated->translations.end()
                           ? textOf(kept->second, input.path)
                           : llvm::expectedToOptional(readFile(input.path)).value_or(""));
  }
  for (const auto &[place, text] : translated->support)
    write(place, text);
  return finish(job, Outcome::Command::Translate, std::move(*translated), std::move(written));
}

} // namespace hipshift
