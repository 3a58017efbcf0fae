#include "mappings/toolkit_table.h"

#include "core/embed.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/VersionTuple.h>

HIPSHIFT_EMBED(toolkitTable, HIPSHIFT_TOOLCHAIN "/toolkit.txt")

namespace hipshift {

StringRef toolkitText() { return toolkitTable(); }

std::vector<SmallVector<StringRef>> toolkitRows(StringRef kind) {
  constexpr size_t MostColumns = 6;
  std::vector<SmallVector<StringRef>> rows;
  for (const StringRef line : llvm::split(toolkitTable(), '\n')) {
    if (line.split('|').first.trim() != kind)
      continue;
    SmallVector<StringRef> &columns = rows.emplace_back();
    for (const StringRef column : llvm::split(line, '|'))
      columns.push_back(column.trim());
    columns.resize(MostColumns);
  }
  return rows;
}

StringRef cudaVersion() { return toolkitRows("version").front()[1]; }

int cudaVersionNumber() {
  static const int number = [] {
    llvm::VersionTuple version;
    std::ignore = version.tryParse(cudaVersion());
    return static_cast<int>(version.getMajor() * 1000 + version.getMinor().value_or(0) * 10);
  }();
  return number;
}

std::vector<std::string> wantedFlags() {
  std::vector<std::string> flags;
  for (const StringRef kind : {"host-flags", "hip-flags", "lenient-flags"})
    for (const StringRef flag : llvm::split(toolkitRows(kind).front()[1], ' '))
      flags.push_back(flag.str());
  return flags;
}

std::optional<Library> findLibrary(StringRef name) {
  static const llvm::StringMap<Library> libraries = [] {
    using enum Library::Fate;
    llvm::StringMap<Library> all;
    for (const SmallVector<StringRef> &row : toolkitRows("library"))
      all[row[1]] = {row[2] == "mapped"     ? Mapped
                     : row[2] == "optional" ? Optional
                     : row[2] == "dropped"  ? Dropped
                                            : Unsupported,
                     row[3]};
    all.erase("-"); // These rows are for libraries that only ROCm has.
    return all;
  }();
  const std::string lower = name.lower();
  StringRef key = lower;
  key.consume_back("_nocallback");
  key.consume_back("_static");
  const auto found = libraries.find(key);
  return found == libraries.end() ? std::nullopt : std::optional(found->second);
}

StringRef rocmLibraryOf(StringRef symbol) {
  static const std::vector<SmallVector<StringRef>> rows = toolkitRows("library");
  for (const SmallVector<StringRef> &row : rows)
    if (!row[4].empty() && symbol.starts_with(row[4]))
      return row[3];
  return "";
}

} // namespace hipshift
