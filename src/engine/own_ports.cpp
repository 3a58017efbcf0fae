#include "engine/own_ports.h"

#include "mappings/choice.h"

#include <llvm/ADT/StringSet.h>

namespace hipshift {
namespace {

bool definesCudaName(const Symbol &symbol) {
  return symbol.form == Form::Macro && symbol.traits & TraitShadows && looksLikeCuda(symbol.name);
}

/// Gives a file, and all that it reaches by the includes for which `follows` holds.
FileSet reachedFrom(FileId start, ArrayRef<IndexedFile> files,
                    llvm::function_ref<bool(const Include &)> follows) {
  FileSet reached;
  reached.insert(start);
  for (size_t n = 0; n < reached.size(); ++n)
    for (const Include &include : files[reached[n]].facts.includes)
      if (include.target != NoFile && follows(include))
        reached.insert(include.target);
  return reached;
}

bool isReadWithSwitch(const Include &include) {
  return include.region == Region::Rocm || include.region == Region::MaybeRocm ||
         (include.region == Region::Live && include.certain);
}

class Survey {
public:
  Survey(const Project &project, std::vector<IndexedFile> &files) : project(project), files(files) {
    for (const IndexedFile &file : files)
      for (const Include &include : file.facts.includes)
        if (include.target != NoFile && include.region == Region::MaybeRocm)
          for (const FileId id : reachedFrom(include.target, files, isReadWithSwitch))
            if (llvm::any_of(files[id].facts.symbols, definesCudaName))
              ports.insert(id);
  }

  void markFiles() {
    if (ports.empty())
      return;
    for (FileId unit = 0; unit < files.size(); ++unit)
      if (const FileId port = isUnit(files[unit].type) ? portThatServes(unit) : NoFile;
          port != NoFile)
        for (const FileId id : reachedFrom(unit, files, [](const Include &) { return true; }))
          files[id].ownPort = port;
    setMacrosAside();
  }

private:
  FileId portThatServes(FileId unit) {
    const FileSet read = reachedFrom(unit, files, isReadWithSwitch);
    const auto port = llvm::find_if(read, [&](FileId id) { return ports.contains(id); });
    if (port == read.end())
      return NoFile;
    llvm::StringSet<> supplied;
    for (const FileId id : read) {
      supplied.insert(files[id].facts.locals.begin(), files[id].facts.locals.end());
      for (const Symbol &symbol : files[id].facts.symbols)
        if (symbol.traits & TraitShadows)
          supplied.insert(symbol.name);
    }
    const auto isSupplied = [&](const std::string &name) { return supplied.contains(name); };
    return llvm::all_of(read, [&](FileId id) { return llvm::all_of(namesIn(id), isSupplied); })
               ? *port
               : NoFile;
  }

  /// Gives the names and headers of CUDA's that a file uses under no #if, and that HIP lacks.
  const std::set<std::string> &namesIn(FileId id) {
    const auto [entry, isNew] = names.try_emplace(id);
    const auto file = isNew ? llvm::expectedToOptional(project.lexedFile(id)) : std::nullopt;
    if (!file)
      return entry->second;
    const Syntax &syntax = (*file)->syntax;
    const Tokens &tokens = syntax.tokens;
    const auto isRenamed = [](ArrayRef<Row> rows) {
      return !rows.empty() && rows.front().kind != RowKind::Namespace && !rows.front().keepsName();
    };
    const auto isUnconditional = [&](uint32_t offset) {
      const uint32_t branch = syntax.branchAt(offset);
      return branch == 0 || branch == syntax.includeGuard;
    };
    for (TokenId name = tokens.code.begin; name < tokens.code.end; ++name)
      if (const StringRef word = tokens.text(name);
          tokens.isName(name) && looksLikeCuda(word) && !tokens.isMemberAccess(name - 1) &&
          isRenamed(project.table.name(word)) && isUnconditional(tokens[name].offset))
        entry->second.emplace(word);
    for (const Include &include : files[id].facts.includes)
      if (include.target == NoFile && looksLikeCuda(include.path) &&
          isRenamed(project.table.header(include.path)) && isUnconditional(include.offset))
        entry->second.insert(include.path);
    return entry->second;
  }

  /// A port, and a header for a third vendor beside it, are not read without their switches.
  void setMacrosAside() {
    FileSet optional = ports;
    for (const IndexedFile &file : files)
      for (const Include &include : file.facts.includes)
        if (include.target != NoFile && include.region == Region::BesideRocm &&
            !files[include.target].facts.hasCudaNames)
          optional.insert(include.target);
    for (const IndexedFile &file : files)
      for (const Include &include : file.facts.includes)
        if (include.target != NoFile && include.certain && include.region == Region::Live)
          optional.remove(include.target);
    for (const FileId id : optional)
      for (Symbol &symbol : files[id].facts.symbols)
        if (definesCudaName(symbol))
          symbol.traits &= ~TraitShadows;
  }

  const Project &project;
  std::vector<IndexedFile> &files;
  FileSet ports;
  std::map<FileId, std::set<std::string>> names;
};

} // namespace

void surveyOwnPorts(const Project &project, std::vector<IndexedFile> &files) {
  Survey(project, files).markFiles();
}

} // namespace hipshift
