#include "tree/config.h"

#include "core/text_file.h"
#include "report/encoding.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/GlobPattern.h>

#define TOML_EXCEPTIONS 0
#define TOML_ENABLE_FORMATTERS 0
// Some of its assertions fail on malformed input, of which it then gives a good error. Under NDEBUG
// it would have the compiler assume them.
#define TOML_ASSERT(condition) static_cast<void>(0)
#pragma push_macro("NDEBUG")
#undef NDEBUG
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")

namespace hipshift {
namespace {

/// Paths and comments are bytes, in whatever encoding the file system has. toml++ takes only UTF-8,
/// so it is shown each byte beyond ASCII as a code point for private use, from U+E080 on.
std::string withBytesEscaped(StringRef text) {
  std::string out;
  for (const unsigned char byte : text.bytes())
    if (byte < 0x80)
      out += static_cast<char>(byte);
    else
      out += {'\xee', static_cast<char>(0x80 | byte >> 6), static_cast<char>(byte & 0xbf)};
  return out;
}

std::string withBytesRestored(StringRef text) {
  std::string out;
  while (!text.empty()) {
    const bool isByte =
        text.size() > 2 && (text.starts_with("\xee\x82") || text.starts_with("\xee\x83"));
    out += isByte ? static_cast<char>((text[1] & 3) << 6 | (text[2] & 0x3f)) : text.front();
    text = text.drop_front(isByte ? 3 : 1);
  }
  return out;
}

class Reader {
public:
  Reader(StringRef path, ArrayRef<const FindingKind *> kinds) : path(path), kinds(kinds) {
    config.excludes.base = realPath(folder());
    config.excludes.file = relativePath(realPath("."), inRealFolder(path));
  }

  Expected<Config> read(const toml::table &table) {
    for (const auto &[key, value] : table)
      if (Error error = readKey(key.str(), value))
        return error;
    return std::move(config);
  }

  Error at(const toml::source_region &where, const Twine &message) const {
    return failure(path + ":" + Twine(where.begin.line) + ": " +
                   utf8(withBytesRestored(message.str())));
  }

private:
  StringRef folder() const { return folderOf(path).empty() ? "." : folderOf(path); }

  Error readKey(StringRef key, const toml::node &value) {
    Options &options = config.options;
    const std::string text = value.value_or(std::string());
    if (key == "format")
      return value.value<int>() == 1
                 ? Error::success()
                 : at(value.source(), "this hipshift reads format 1, and no other");
    if (key == "rocm") {
      if (!value.is_string())
        return at(value.source(), "write the release in quotes, as in rocm = \"6.2\"");
      Expected<ReleaseRange> target = parseTarget(text);
      if (!target)
        return at(value.source(), toString(target.takeError()));
      options.rocm = *target;
    } else if (key == "warp") {
      if (!oneOf(text, {"32", "native"}) && value.value<int>() != 32)
        return at(value.source(), "warp is 32 or \"native\"");
      options.warp = text == "native" ? Warp::Native : Warp::Lanes32;
    } else if (key == "plain") {
      if (!value.is_boolean())
        return at(value.source(), "plain is true or false");
      options.plain = value.value_or(false);
    } else if (key == "launch") {
      if (!oneOf(text, {"chevrons", "macro"}))
        return at(value.source(), "launch is \"chevrons\" or \"macro\"");
      options.launch = text == "macro" ? Launch::Macro : Launch::Chevrons;
    } else if (oneOf(key, {"maps", "exclude", "include"})) {
      return readList(key, value);
    } else if (key == "severity") {
      return readSeverities(value);
    } else {
      return at(value.source(),
                "unknown key '" + key +
                    "'; the keys are format, rocm, warp, plain, launch, maps, include, "
                    "exclude and severity");
    }
    return Error::success();
  }

  Error readList(StringRef key, const toml::node &value) {
    const toml::array *items = value.as_array();
    if (!items || (!items->empty() && !items->is_homogeneous<std::string>()))
      return at(value.source(), key + " is a list of strings");
    for (const toml::node &item : *items) {
      const std::string text = withBytesRestored(item.value_or(std::string()));
      if (key == "exclude") {
        if (Error error = llvm::GlobPattern::create(text).takeError())
          return at(item.source(), "bad pattern '" + text + "': " + toString(std::move(error)));
        config.excludes.patterns.push_back(joinPath("", text));
        continue;
      }
      const std::string named = joinPath(folder(), text);
      if (!llvm::sys::fs::exists(named))
        return at(item.source(), "there is no '" + named + "'");
      if (key == "maps")
        config.maps.push_back(named);
      else
        config.options.includeFolders.push_back(realPath(named));
    }
    return Error::success();
  }

  Error readSeverities(const toml::node &value) {
    if (!value.is_table())
      return at(value.source(), "[severity] is a table from finding ids to severities");
    for (const auto &[id, level] : *value.as_table()) {
      const StringRef name = id.str();
      if (llvm::none_of(kinds, [&](const FindingKind *kind) { return kind->id == name; }))
        return at(level.source(),
                  "no finding has the id '" + name + "'; `hipshift explain` lists them");
      const std::string text = level.value_or(std::string());
      std::optional<Severity> &chosen = config.options.severities[std::string(id.str())];
      for (const Severity severity : {Severity::Note, Severity::Warning, Severity::Error})
        if (severityName(severity) == text)
          chosen = severity;
      if (!chosen && text != "off")
        return at(level.source(), R"(a severity is "error", "warning", "note" or "off")");
    }
    return Error::success();
  }

  StringRef path;
  ArrayRef<const FindingKind *> kinds;
  Config config;
};

} // namespace

std::string findConfig(StringRef folder) {
  for (; !folder.empty(); folder = folderOf(folder)) {
    if (std::string path = joinPath(folder, "hipshift.toml"); llvm::sys::fs::exists(path))
      return path;
    if (llvm::sys::fs::exists(folder + "/.git"))
      break;
  }
  return "";
}

Expected<Config> readConfig(StringRef path, ArrayRef<const FindingKind *> kinds) {
  Expected<std::string> text = readText(path);
  if (!text)
    return failure(path + ": " + toString(text.takeError()));
  // toml++ nests a table for each part of a dotted key, with no limit but the stack's.
  constexpr size_t MostDots = 4096;
  SmallVector<StringRef> lines;
  StringRef(*text).split(lines, '\n');
  for (const auto [n, line] : llvm::enumerate(lines))
    if (line.count('.') > MostDots)
      return failure(path + ":" + Twine(n + 1) + ": the line has more than " + Twine(MostDots) +
                     " dots");
  Reader reader(path, kinds);
  const toml::parse_result parsed = toml::parse(withBytesEscaped(*text));
  if (!parsed)
    return reader.at(parsed.error().source(), parsed.error().description());
  return reader.read(parsed.table());
}

Expected<ReleaseRange> parseTarget(StringRef text) {
  const std::optional<ReleaseRange> range = parseReleaseRange(text);
  if (!range)
    return failure("'" + text + "' is no ROCm release; write 6.2, 6.2.. or 5.7..6.2");
  if (range->from < OldestRelease)
    return failure("ROCm " + text + " is older than " + OldestRelease.str() +
                   ", the oldest that hipshift knows");
  return *range;
}

} // namespace hipshift
