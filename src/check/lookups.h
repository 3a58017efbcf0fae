// What one run of the compiler depended on, going by the compiler's own list of the headers it
// read.
#pragma once

#include "core/llvm.h"

#include <set>

namespace hipshift {

struct Lookups {
  /// The files that were read, as the compiler spelled them.
  std::set<std::string> files;
  /// A header was looked for by each of these names, and each of these folders was searched. So a
  /// new file at any pair of the two could change the result.
  std::set<std::string> names, folders;
  /// The compiler did not find a header, or a source asked whether one exists.
  bool awaitsHeader = false;
  /// A source reads a file in a way that the compiler does not list, such as `#embed`.
  bool isPartial = false;

  /// Calls `test` for each path at which a header was, or may have been, looked for.
  bool anyPlace(llvm::function_ref<bool(StringRef path)> test) const;
};

/// Gives the words that make Clang append the path of each header that it reads to a file. -MD
/// would not do: each pass overwrites its list, and host and device read different headers.
std::vector<std::string> environmentToListHeaders(StringRef listPath);
/// Gives nothing if the compiler wrote no such list.
std::optional<std::set<std::string>> readHeaderList(StringRef listPath);

/// `words` are the compiler's command, which ends with the unit. `log` is what it printed.
Lookups findLookups(std::set<std::string> headers, ArrayRef<std::string> words,
                    ArrayRef<std::string> systemFolders, StringRef log);

/// Gives `a.h` for `__has_include(<a.h>)`, and an empty name for `__has_include(MACRO)`.
std::vector<std::string> headersTestedIn(StringRef text);

/// Gives the names by which a file is found in any of these folders.
SmallVector<StringRef> namesIn(StringRef file, const std::set<std::string> &folders);

} // namespace hipshift
