#include "tree/tree.h"

#include "core/disk.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/GlobPattern.h>
#include <llvm/Support/Path.h>

namespace hipshift {

namespace fs = llvm::sys::fs;

const FindingKind SkippedFile{
    .id = "skipped-file",
    .severity = Severity::Warning,
    .summary = "a file was not translated: it is not text, or not a plain file",
    .advice = "If it is source, save it as UTF-8. Else list it under `exclude` in hipshift.toml.",
    .why = "Such a file is copied as it is, or left out if it is a pipe, a socket or a device. Any "
           "CUDA in it stays CUDA.",
    .before = "iconv -f UTF-8 -t UTF-16LE a.cu > app/a.cu   # no byte-order mark\n"
              "hipshift translate app -o out",
    .after = "cp a.cu app/a.cu\nhipshift translate app -o out"};

const FindingKind OutputConflict{
    .id = "output-conflict",
    .severity = Severity::Error,
    .summary =
        "a file in the output is not hipshift's, or its edits can't be merged, so it was left",
    .advice = "Move it away, or carry its edits over to the CUDA source, and translate again.",
    .why = "hipshift never overwrites work that is not its own. Until the file is out of the way, "
           "the output lacks the translation that belongs there.",
    .before = "mkdir out && cp notes.txt out/a.cu\nhipshift translate app -o out",
    .after = "mv out/a.cu notes.old\nhipshift translate app -o out"};

const FindingKind ExcludeUnused{
    .id = "exclude-unused",
    .severity = Severity::Warning,
    .summary = "a pattern under `exclude` in hipshift.toml matches nothing",
    .advice = "A pattern is a glob on a name, or on a path from the folder of hipshift.toml.",
    .why = "The files that it was meant for are translated and checked like any others.",
    .before = "exclude = [\"third-party\"]   # the folder is third_party",
    .after = "exclude = [\"third_party\"]"};

Finding excludedAndUnreadable(StringRef shown, StringRef cause) {
  Finding finding = SkippedFile.about(shown, "it is excluded, and can't be copied: " + cause);
  finding.severity = Severity::Note;
  finding.advice = "If the output needs it, make it readable.";
  return finding;
}

namespace {

struct Pattern {
  StringRef text;
  llvm::GlobPattern glob;
  bool isUsed = false;
};

/// Whether a folder was made by a tool, and is no part of the project: a build folder of CMake's,
/// an environment of Python's or conda's, or an output of hipshift's.
bool isGeneratedFolder(StringRef path) {
  const auto has = [&](const Twine &name) { return fs::exists(path + "/" + name); };
  // A build in the source folder leaves its cache beside the CMakeLists.txt.
  return (has("CMakeCache.txt") && !has("CMakeLists.txt")) || has("pyvenv.cfg") ||
         has("conda-meta/history") || has(StateFolder + "/manifest");
}

class Walker {
public:
  Walker(Tree &tree, StringRef output, StringRef base, std::vector<Pattern> &patterns)
      : tree(tree), output(output), base(base), patterns(patterns) {}

  void visit(const std::string &path, const std::string &shown, fs::file_type type, bool excluded) {
    const std::string place = relativePath(tree.root, path);
    excluded = isExcluded(path) || excluded;
    if (type == fs::file_type::regular_file)
      tree.files.push_back({path, shown, place, excluded});
    else if (type == fs::file_type::directory_file)
      visitFolder(path, shown, place, excluded);
    else if (type == fs::file_type::symlink_file)
      visitLink(path, shown, place, excluded);
    else
      tree.findings.push_back(SkippedFile.about(shown, "it is a pipe, a socket or a device"));
  }

private:
  /// A pattern with no `/` is tried on the name alone too. `/vendor` is only the one at the top.
  bool isExcluded(StringRef path) {
    bool matches = false;
    for (Pattern &pattern : patterns) {
      const bool isAnchored = pattern.text.starts_with("/");
      if (pattern.glob.match((isAnchored ? "/" : "") + relativePath(base, path)) ||
          pattern.glob.match(llvm::sys::path::filename(path)))
        matches = pattern.isUsed = true;
    }
    return matches;
  }

  void visitFolder(StringRef path, StringRef shown, const std::string &place, bool excluded) {
    tree.folders.push_back(place);
    std::error_code error;
    std::vector<std::pair<std::string, fs::file_type>> entries;
    for (fs::directory_iterator entry(path, error, /*follow_symlinks=*/false);
         !error && entry != fs::directory_iterator(); entry.increment(error))
      entries.emplace_back(entry->path(), entry->type());
    if (error && excluded)
      tree.findings.push_back(excludedAndUnreadable(shown, error.message()));
    else if (error)
      tree.findings.push_back(InvalidInput.about(shown, "cannot list it: " + error.message()));
    llvm::sort(entries);
    for (const auto &[inner, type] : entries) {
      const StringRef name = llvm::sys::path::filename(inner);
      const bool isRecord = oneOf(name, {".git", ".hg", ".svn", ".bzr", ".jj", StateFolder,
                                         "CMakeCache.txt", "CMakeFiles"});
      const bool isGenerated = type == fs::file_type::directory_file && isGeneratedFolder(inner);
      if (inner == output || isRecord || isGenerated || name.ends_with(TemporarySuffix))
        isExcluded(inner); // A pattern for it is not reported as unused.
      else
        visit(inner, joinPath(shown, name), type, excluded);
    }
  }

  /// A link within the tree stays a link. A source that it leads to outside is translated as a file
  /// of the tree; any other link out of the tree is made absolute, so that it still arrives.
  void visitLink(const std::string &path, const std::string &shown, const std::string &place,
                 bool excluded) {
    const std::string target = readLink(path).value_or("");
    const std::string resolved = joinPath(folderOf(path), target);
    if (tree.holds(resolved) && (tree.holds(realPath(path)) || !fs::exists(path)))
      tree.links.push_back({place, StringRef(target).starts_with("/")
                                       ? joinPath(".", relativePath(folderOf(path), resolved))
                                       : target});
    else if (fileTypeOf(path) != FileType::Other && fs::is_regular_file(path))
      tree.files.push_back({path, shown, place, excluded});
    else
      tree.links.push_back({place, resolved});
  }

  Tree &tree;
  StringRef output, base;
  std::vector<Pattern> &patterns;
};

} // namespace

Expected<Tree> listTree(ArrayRef<std::string> paths, StringRef output, const Excludes &excludes) {
  std::vector<Pattern> patterns;
  for (const StringRef text : excludes.patterns) {
    Expected<llvm::GlobPattern> pattern = llvm::GlobPattern::create(text.rtrim('/'));
    if (!pattern)
      return failure("bad pattern '" + text + "': " + toString(pattern.takeError()));
    patterns.push_back({text, std::move(*pattern)});
  }

  Tree tree;
  std::map<std::string, std::pair<std::string, fs::file_type>> given;
  for (const std::string &path : paths) {
    fs::file_status status;
    if (const std::error_code error = fs::status(path, status))
      return failure(path + ": " + error.message());
    const bool isFolder = fs::is_directory(status);
    if (!isFolder && !fs::is_regular_file(status))
      return failure(path + ": it is neither a file nor a folder");
    const std::string absolute = isFolder ? realPath(path) : inRealFolder(path);
    const StringRef folder = isFolder ? StringRef(absolute) : folderOf(absolute);
    tree.root = (tree.root.empty() ? folder : commonFolder(tree.root, folder)).str();
    given.try_emplace(absolute, path, status.type());
  }
  for (const auto &entry : given)
    if (!tree.holds(entry.first))
      tree.paths.push_back(entry.first);

  Walker walker(tree, output, excludes.base, patterns);
  for (const std::string &path : tree.paths)
    walker.visit(path, given[path].first, given[path].second, /*excluded=*/false);
  // A run over a part of the project can't tell.
  for (const Pattern &pattern : patterns)
    if (!pattern.isUsed && !excludes.file.empty() && tree.holds(excludes.base))
      tree.findings.push_back(
          ExcludeUnused.about(excludes.file, "'" + pattern.text + "' matches nothing"));
  return tree;
}

Tree withAbsolutePlaces(Tree tree) {
  const StringRef root = StringRef(tree.root).drop_front();
  for (Input &file : tree.files)
    file.place = joinPath(root, file.place);
  for (Link &link : tree.links)
    link.place = joinPath(root, link.place);
  for (std::string &place : tree.folders)
    place = joinPath(root, place);
  tree.root = "/";
  return tree;
}

} // namespace hipshift
