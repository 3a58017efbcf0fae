#include "mappings/support_headers.h"

#include "core/embed.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

// Each header's name and text, with a null byte after each.
HIPSHIFT_EMBED(supportImage, HIPSHIFT_GENERATED "/support.bin")

namespace hipshift {
namespace {

/// The support header that a line includes, if any.
StringRef includedBy(StringRef line) {
  if (!line.consume_front("#include \""))
    return "";
  const StringRef name = line.split('"').first;
  return supportHeaderText(name).empty() ? "" : name;
}

/// An include under an #if may not be taken, so it is written out again where it next appears; the
/// header's guard makes that harmless.
void writeOut(StringRef name, std::set<StringRef> written, std::set<StringRef> *certain,
              std::string &out) {
  written.insert(name);
  int depth = -1; // The include guard does not count.
  for (const StringRef line : llvm::split(supportHeaderText(name).rtrim(), '\n')) {
    depth += line.starts_with("#if") - line.starts_with("#endif");
    const StringRef inner = includedBy(line);
    if (inner.empty())
      out += line.str() + '\n';
    else if (!written.contains(inner))
      writeOut(inner, written, depth == 0 ? &written : nullptr, out);
  }
  if (certain)
    certain->merge(written);
}

} // namespace

StringRef supportHeaderName(StringRef spelling) {
  return spelling.consume_front("\"hipshift/") && spelling.consume_back("\"") &&
                 !supportHeaderText(spelling).empty()
             ? spelling
             : "";
}

StringRef supportHeaderText(StringRef name) {
  static const llvm::StringMap<StringRef> headers = [] {
    llvm::StringMap<StringRef> found;
    for (StringRef rest = supportImage(); !rest.empty();) {
      const auto [name, after] = rest.split('\0');
      std::tie(found[name], rest) = after.split('\0');
    }
    return found;
  }();
  return headers.lookup(name);
}

bool isSupportHeader(StringRef path, StringRef text) {
  const auto [folder, name] = path.rsplit('/');
  return folder.ends_with(SupportFolder) && name.ends_with(".h") &&
         text.contains("#define HIPSHIFT_V");
}

void addWithIncludes(StringRef name, std::set<std::string> &names) {
  if (!names.insert(name.str()).second)
    return;
  const StringRef text = supportHeaderText(name);
  for (size_t at = text.find('#'); at != StringRef::npos; at = text.find('#', at + 1))
    if (const StringRef inner = includedBy(text.substr(at)); !inner.empty())
      addWithIncludes(inner, names);
}

std::string inlinedSupportHeader(StringRef name) {
  std::string text;
  writeOut(name, {}, nullptr, text);
  return text;
}

} // namespace hipshift
