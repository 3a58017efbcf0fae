#include "buildfiles/compile_database.h"

#include "buildfiles/command_line.h"
#include "core/text_file.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/JSON.h>

namespace hipshift {
namespace {

/// Those that change the language. Others could be ones that only the build's compiler knows.
bool bearsOnCompiling(StringRef flag) {
  return flag.starts_with("-std=") || flag.starts_with("-march=") || flag.starts_with("-mavx") ||
         flag.starts_with("-msse") || flag.starts_with("-ftemplate-depth") ||
         flag.starts_with("-fgpu-default-stream") ||
         oneOf(flag, {"-fgpu-rdc", "-fopenmp", "-pthread", "-fno-exceptions", "-fno-rtti", "-mfma",
                      "-mf16c", "-funsigned-char", "-fsigned-char", "-fms-extensions"});
}

Expected<CommandLine> commandOf(const llvm::json::Object &entry, StringRef folder) {
  std::vector<std::string> words;
  if (const llvm::json::Array *arguments = entry.getArray("arguments"))
    for (const llvm::json::Value &argument : *arguments)
      words.emplace_back(argument.getAsString().value_or(""));
  else
    words = splitCommand(entry.getString("command").value_or(""));
  if (words.empty())
    return failure("it has no `command` and no `arguments`");
  // A launcher, such as ccache, may come first.
  const auto nvcc = llvm::find_if(words, [](StringRef word) {
    return word == "nvcc" || (word.ends_with("/nvcc") && !word.starts_with("-"));
  });
  const bool isNvcc = nvcc != words.end();
  Expected<std::vector<std::string>> expanded = expandResponseFiles(
      ArrayRef(words).drop_front(isNvcc ? nvcc - words.begin() + 1 : 1), folder);
  if (!expanded)
    return expanded.takeError();
  return readCommandLine(*expanded, isNvcc);
}

void addUnit(const CommandLine &line, StringRef folder, StringRef file, CompileDatabase &database) {
  std::vector<std::string> flags;
  for (const CommandLine::Argument &argument : line.arguments) {
    const StringRef flag = argument.text;
    const std::string value = argument.value.value_or("");
    if (isIncludeFlag(flag)) {
      const std::string path = realPath(joinPath(folder, value));
      if (isToolkitFolder(path) || path == "/usr/include")
        continue;
      flags.push_back((flag == "-isystem" ? "-isystem" : "-I") + path);
      if (!llvm::is_contained(database.includeFolders, path))
        database.includeFolders.push_back(path);
    } else if (flag == "-include") {
      const std::string path = realPath(joinPath(folder, value));
      flags.push_back("-include" + (llvm::sys::fs::exists(path) ? path : value));
    } else if (oneOf(flag, {"-D", "-U"}) || bearsOnCompiling(flag)) {
      flags.push_back(flag.str() + value);
    }
  }
  std::vector<std::vector<std::string>> &commands =
      database.flags[realPath(joinPath(folder, file))];
  if (!llvm::is_contained(commands, flags))
    commands.push_back(std::move(flags));
}

} // namespace

Expected<CompileDatabase> CompileDatabase::read(StringRef given) {
  const std::string path =
      llvm::sys::fs::is_directory(given) ? joinPath(given, "compile_commands.json") : given.str();
  Expected<llvm::json::Value> json = readJson(path);
  if (!json)
    return failure(path + ": " + toString(json.takeError()));
  if (!json->getAsArray())
    return failure(path + ": expected a list of commands");
  CompileDatabase database;
  for (const auto [n, item] : llvm::enumerate(*json->getAsArray())) {
    const std::string where = path + ": entry " + std::to_string(n + 1) + ": ";
    const llvm::json::Object *entry = item.getAsObject();
    const std::optional<StringRef> file = entry ? entry->getString("file") : std::nullopt;
    if (!file)
      return failure(where + "it names no `file`");
    const std::string folder =
        joinPath(folderOf(realPath(path)), entry->getString("directory").value_or("."));
    Expected<CommandLine> line = commandOf(*entry, folder);
    if (!line)
      return failure(where + toString(line.takeError()));
    addUnit(*line, folder, *file, database);
  }
  return database;
}

} // namespace hipshift
