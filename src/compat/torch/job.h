// What a caller of PyTorch's hipify asks for, and the JSON files in which it says so.
#pragma once

#include "core/llvm.h"

#include <map>

namespace hipshift::compat {

struct TorchJob {
  /// Both are absolute. Other paths and patterns may count from the project.
  std::string project, output;
  std::vector<std::string> includes{"*"}, ignores, headerFolders, extraFiles;
  std::vector<std::string> endings{".cu", ".cuh", ".c", ".cc", ".cpp", ".h", ".in", ".hpp"};
  /// Files with these endings are taken from a header folder, even outside the project.
  std::vector<std::string> headerEndings{".cuh", ".h", ".hpp"};
  bool extraFilesOnly = false;
  bool isExtension = true; ///< Otherwise it is PyTorch's own tree.
  bool outOfPlaceOnly = false;
  bool keepChevrons = false;
  std::optional<bool> isV2; ///< If unset, the installed PyTorch decides.
  /// It is maintained against hipify, and so gets only renames. If unset, PyTorch's own tree is.
  std::optional<bool> plain;
  std::string customMapFile;
  std::string createdList; ///< A file that is to list the files and folders that the run made.

  bool isPlain() const { return plain.value_or(!isExtension); }
};

/// The file's keys replace what the job has.
Error readTorchConfig(StringRef path, TorchJob &job);

/// Text to replace wherever it stands, before anything else is translated.
class CustomMap {
public:
  /// With no path, this reads custom_hipify_mappings.json if the current folder has it.
  static Expected<CustomMap> read(StringRef path);
  /// The longest match wins, and what it puts in is not looked at again.
  std::string apply(StringRef text) const;

private:
  std::map<std::string, std::string, std::greater<>> replacements;
};

} // namespace hipshift::compat
