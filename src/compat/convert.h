// Translates a list of files for a stand-in: each stands alone, with its support headers inlined.
#pragma once

#include "compat/draft.h"
#include "engine/project.h"

namespace hipshift::compat {

struct Converted {
  std::string shown;
  std::string original; ///< The bytes that were read.
  /// Of the draft. Nothing if the file is not text; a finding then says so.
  std::optional<Translation> translation;
  std::vector<Finding> findings;
  Renames renames;
  /// The paths of the files that it includes, by their names with the brackets or quotes.
  std::map<std::string, std::string, std::less<>> includes;
  bool hasKernels = false;

  std::string bytes() const { return translation ? translation->bytes() : original; }
};

/// Absolute, with no link resolved: callers look their files up by this path.
std::string absolutePath(StringRef path);

/// An error names the file.
Expected<Input> readInput(StringRef shown);

/// Gives a result for each input, which has its bytes. `edit` is called from several threads, with
/// the input's index.
std::vector<Converted> convert(std::vector<Input> inputs, Options options, const Table &table,
                               llvm::function_ref<void(size_t, Draft &)> edit = nullptr);

/// Goes through a link, keeps the file's mode, and streams to what is no plain file: /dev/stdout.
Error writeOutput(StringRef path, StringRef bytes);

} // namespace hipshift::compat
