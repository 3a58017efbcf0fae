// Finds the changes that a macro can make, so that the sources keep CUDA's spelling.
#pragma once

#include "engine/project.h"

namespace hipshift::dual {

struct DraftFile {
  FileId id;
  std::shared_ptr<const LexedFile> lexed;
  const Draft &draft;
};

/// Stands for `#ifdef TEST`, `#define NAME(PARAMETERS) VALUE`, `#endif`.
struct Macro {
  std::string test;       ///< It is empty if the macro is always defined.
  std::string parameters; ///< With their brackets, or empty.
  std::string value;
};

class Names {
public:
  /// A name gets a macro only if the translation has it nowhere. So `warpSize` gets none in a tree
  /// that has a member of that name, which the macro would rename too.
  Names(const Project &project, ArrayRef<DraftFile> files);

  /// Whether the macros make this change of a file's.
  bool covers(const Change &change, const Tokens &tokens) const;

  std::map<std::string, Macro, std::less<>> macros;
  /// Those of `threadIdx` and its kind that are among the macros.
  std::set<std::string> indices;
  /// cudaGetDeviceProperties gives CUDA's capability and warp size, so no line that reads them
  /// changes.
  bool fillsProperties = false;
};

} // namespace hipshift::dual
