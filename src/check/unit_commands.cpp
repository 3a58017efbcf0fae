#include "check/unit_commands.h"

#include "buildfiles/argument_words.h"
#include "dual/dual.h"
#include "mappings/support_headers.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/xxhash.h>

namespace hipshift {

std::string UnitCommands::inOutput(StringRef path) const {
  const StringRef tree = translated.tree.root;
  return isWithin(path, tree) ? joinPath(root, relativePath(tree, path)) : path.str();
}

std::vector<std::string> UnitCommands::redirected(ArrayRef<std::string> flags) const {
  std::vector<std::string> out;
  for (const CommandLine::Argument &flag : readCommandLine(flags, /*isNvcc=*/false).arguments) {
    // `-I-` and `-include-pch` only start like a flag with a path.
    const bool hasPath = takesHeaderPath(flag.text) && flag.value && !flag.value->starts_with("-");
    bool keepsOriginal = true;
    if (hasPath) {
      const std::string path = realPath(*flag.value), copy = inOutput(path);
      if (llvm::sys::fs::exists(copy)) {
        out.push_back(flag.text + copy);
        keepsOriginal = isIncludeFlag(flag.text) && copy != path && !translated.tree.holds(path);
      }
    }
    if (keepsOriginal)
      llvm::append_range(out, wordsOf(flag));
  }
  return out;
}

std::vector<Unit> UnitCommands::unitsOf(FileId id) const {
  const Project &project = *translated.project;
  const Index &index = *project.index;
  Unit common{.path = pathOf(id), .isC = index.files[id].type == FileType::C};
  for (const std::string &folder : index.includeFolders(id))
    common.flags.push_back("-I" + inOutput(folder));
  for (const std::string &define : project.options.defines)
    common.flags.push_back("-D" + define);
  for (const std::string &name : project.options.undefines)
    common.flags.push_back("-U" + name);
  if (project.options.dual && (index.files[id].reach & ReachNvcc))
    common.flags.emplace_back("-includecuda_runtime.h");
  if (translated.support.contains(dual::headerPlace(dual::HostHeader)))
    common.flags.push_back(("-include" + dual::HostHeader).str());
  if (!project.options.dual && !project.options.supportInclude.empty())
    common.flags.push_back("-I" + root);
  for (const FileId member : index.closure(id))
    common.sources.push_back(project.isSource(member) ? pathOf(member)
                                                      : inOutput(index.files[member].path));

  std::vector<std::vector<std::string>> commands;
  if (unitFlags)
    commands = unitFlags(index.files[id].path);
  commands.resize(std::max<size_t>(commands.size(), 1));
  std::vector<Unit> units;
  for (std::vector<std::string> &flags : commands) {
    for (const std::string &folder : project.options.includeFolders)
      flags.push_back("-I" + folder);
    Unit &unit = units.emplace_back(common);
    const std::vector<std::string> own = redirected(flags);
    unit.flags.insert(unit.flags.begin(), own.begin(), own.end());
    if (project.options.dual)
      unit.flags.insert(unit.flags.begin(),
                        "-I" + joinPath(root, supportPlace(dual::HeaderFolder)));
  }
  return units;
}

Lookups UnitCommands::ofOriginals(const Lookups &lookups) const {
  const auto original = [&](const std::string &path) {
    return isWithin(path, root) ? joinPath(translated.tree.root, relativePath(root, path)) : path;
  };
  Lookups result{.names = lookups.names, .isPartial = lookups.isPartial};
  for (const std::string &file : lookups.files)
    if (!translated.support.contains(relativePath(root, joinPath("", file))))
      result.files.insert(original(file));
  for (const std::string &folder : lookups.folders)
    result.folders.insert(original(folder));
  return result;
}

std::string UnitCommands::fingerprint(const Hipcc &hipcc, ArrayRef<FileId> units) const {
  const std::string anchor = anchorOf(translated.tree);
  std::set<std::string> parts;
  const auto add = [&](const Twine &name, ArrayRef<std::string> words) {
    std::string text = (name + "\n" + llvm::join(words, "\n")).str();
    for (const StringRef folder : {StringRef(root), StringRef(anchor)})
      text = llvm::join(llvm::split(text, folder), "");
    parts.insert(llvm::utohexstr(llvm::xxh3_64bits(text)));
  };
  for (const auto &[id, translation] : translated.translations)
    add(translated.input(id).path, {translation.source.text().str(), translation.text().str()});
  for (const auto &[place, text] : translated.support)
    add(place, text);
  for (const FileId id : units)
    for (const Unit &unit : unitsOf(id))
      add(unit.path, unit.flags);
  for (const auto &[id, severity] : translated.options->severities)
    add(id, {severity ? severityName(*severity).str() : ""});
  const ReleaseRange target = translated.options->target();
  add("flags", hipcc.flags);
  add("releases", {target.str(), hipcc.release ? hipcc.release->str() : ""});
  add("since", hipcc.settings.changedSince);
  return llvm::utohexstr(llvm::xxh3_64bits(llvm::join(parts, " ")), /*LowerCase=*/true, 16);
}

} // namespace hipshift
