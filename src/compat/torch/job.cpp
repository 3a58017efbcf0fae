#include "compat/torch/job.h"

#include "core/paths.h"
#include "core/text_file.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/JSON.h>

namespace hipshift::compat {

namespace json = llvm::json;

namespace {

Expected<json::Object> readObject(StringRef path) {
  Expected<json::Value> value = readJson(path);
  if (!value)
    return failure(path + ": " + toString(value.takeError()));
  if (!value->getAsObject())
    return failure(path + ": it holds no JSON object");
  return std::move(*value->getAsObject());
}

/// A lone string stands for a list of one.
bool readList(const json::Value &value, std::vector<std::string> &list, json::Path where) {
  if (const std::optional<StringRef> one = value.getAsString()) {
    list = {one->str()};
    return true;
  }
  return json::fromJSON(value, list, where);
}

} // namespace

Error readTorchConfig(StringRef path, TorchJob &job) {
  Expected<json::Object> config = readObject(path);
  if (!config)
    return config.takeError();
  if (!config->getString("project_directory"))
    return failure(path + ": project_directory is missing");
  job.output.clear();
  const std::map<StringRef, std::string *> paths{{"project_directory", &job.project},
                                                 {"output_directory", &job.output},
                                                 {"custom_map_json", &job.customMapFile},
                                                 {"created_list", &job.createdList}};
  const std::map<StringRef, std::vector<std::string> *> lists{
      {"includes", &job.includes},
      {"ignores", &job.ignores},
      {"header_include_dirs", &job.headerFolders},
      {"extra_files", &job.extraFiles},
      {"extensions", &job.endings},
      {"header_extensions", &job.headerEndings}};
  const std::map<StringRef, bool *> switches{{"hipify_extra_files_only", &job.extraFilesOnly},
                                             {"is_pytorch_extension", &job.isExtension},
                                             {"out_of_place_only", &job.outOfPlaceOnly},
                                             {"hip_clang_launch", &job.keepChevrons}};
  for (const auto &[name, value] : *config) {
    const StringRef key = name;
    if (value.getAsNull())
      continue;
    json::Path::Root root;
    bool isGood = true;
    if (paths.contains(key))
      isGood = json::fromJSON(value, *paths.at(key), root);
    else if (lists.contains(key))
      isGood = readList(value, *lists.at(key), root);
    else if (switches.contains(key))
      isGood = json::fromJSON(value, *switches.at(key), root);
    else if (oneOf(key, {"v2", "plain"}))
      isGood = json::fromJSON(value, key == "v2" ? job.isV2 : job.plain, root);
    else
      llvm::errs() << path << ": note: the key '" << key << "' has no effect\n";
    if (!isGood)
      return failure(path + ": " + key + ": " + toString(root.getError()));
  }
  const std::string folder = folderOf(absolutePath(path)).str();
  job.project = joinPath(folder, job.project);
  job.output = job.output.empty() ? job.project : joinPath(folder, job.output);
  if (!job.customMapFile.empty() && !llvm::sys::fs::exists(job.customMapFile))
    job.customMapFile = joinPath(folder, job.customMapFile);
  return Error::success();
}

Expected<CustomMap> CustomMap::read(StringRef path) {
  CustomMap map;
  if (path.empty()) {
    path = "custom_hipify_mappings.json";
    if (!llvm::sys::fs::exists(path))
      return map;
  }
  Expected<json::Object> file = readObject(path);
  if (!file)
    return file.takeError();
  const json::Object *pairs = file->getObject("custom_map");
  if (!pairs)
    return failure(path + ": the object custom_map is missing");
  for (const auto &[old, value] : *pairs) {
    if (StringRef(old).empty() || !value.getAsString())
      return failure(path + ": '" + StringRef(old) + "' must be some text, and map to a string");
    map.replacements[old.str()] = *value.getAsString();
  }
  return map;
}

std::string CustomMap::apply(StringRef text) const {
  if (replacements.empty())
    return text.str();
  std::string result;
  while (!text.empty()) {
    // In falling order, the keys that the text starts with come longest first.
    auto pair = replacements.lower_bound(text);
    while (pair != replacements.end() && pair->first[0] == text[0] &&
           !text.starts_with(pair->first))
      ++pair;
    if (pair != replacements.end() && text.consume_front(pair->first)) {
      result += pair->second;
    } else {
      result += text.front();
      text = text.drop_front();
    }
  }
  return result;
}

} // namespace hipshift::compat
