#include "engine/needs.h"

#include "engine/macro_shield.h"
#include "mappings/support_headers.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace hipshift {
namespace {

/// Whether the file has a header that it needs, from an earlier translation or from its includes.
bool hasAlready(StringRef header, const File &file) {
  if (const StringRef name = supportHeaderName(header); !name.empty())
    return llvm::any_of(file.indexed.facts.includes,
                        [&](const Include &include) {
                          const StringRef path = include.path;
                          return path.ends_with(supportPlace(name)) ||
                                 (!file.options.supportInclude.empty() &&
                                  path == joinPath(file.options.supportInclude, name));
                        }) ||
           file.tokens.source.contains("#define HIPSHIFT_V1_" + name.drop_back(2).upper() + "_H");
  const StringRef path = header.drop_front().drop_back();
  const bool isPlain = !path.starts_with("hip/") && path.ends_with(".h");
  // <cmath> does not give unqualified names, but the others do in every C++ library.
  const std::string cxx = path == "math.h" ? "" : "c" + path.drop_back(2).str();
  return isPlain && llvm::any_of(file.visible.files(), [&](FileId id) {
           return llvm::any_of(file.index.files[id].facts.includes, [&](const Include &include) {
             return include.certain && (include.path == path || include.path == cxx);
           });
         });
}

/// A file that nvcc compiled with no name that says so, or a header that nothing here includes,
/// gets the runtime where it first uses it.
void needRuntime(const File &file, const Changes &out, std::vector<Need> &needs) {
  const IndexedFile &indexed = file.indexed;
  if (!indexed.isRoot() || indexed.includesHip || indexed.servesBoth)
    return;
  const Tokens &tokens = file.tokens;
  for (TokenId id = tokens.code.begin; indexed.facts.hasKernels && id < tokens.code.end; ++id)
    if (oneOf(tokens.text(id), {"__global__", "__device__", "threadIdx"}) &&
        out.isEditable(tokens[id].offset))
      needs.push_back({RuntimeHeader.str(), tokens[id].offset});
  for (const auto &[row, offset] : out.used)
    if (!indexed.includesCuda && oneOf(*row->library, {"runtime", "driver"}) &&
        row->hasCounterpart() && row->kind != RowKind::Guard && row->kind != RowKind::Header)
      needs.push_back({RuntimeHeader.str(), offset});
}

} // namespace

IncludePlan planIncludes(const Project &project, FileId id, const File &file, const Changes &out,
                         std::vector<IncludeLine> lines) {
  IncludePlan plan{.lines = std::move(lines)};
  // Code for both vendors that needed no edit builds as it is, and must go on doing so with nvcc.
  const bool isFinished =
      file.indexed.isHipAlready() ||
      (file.indexed.servesBoth && out.changes.empty() &&
       llvm::none_of(plan.lines, [](const IncludeLine &line) { return line.mapped; }));
  const StringRef platform = "\"hipshift/platform.h\"";
  const ArrayRef<Include> includes = file.indexed.facts.includes;
  const bool startsWithHip = !includes.empty() && includes[0].certain &&
                             includes[0].region == Region::Live &&
                             includes[0].path.starts_with("hip/");
  if (isFinished && file.indexed.type == FileType::Cuda && !startsWithHip &&
      file.sees(&Facts::awaitsPlatform) && !hasAlready(platform, file))
    plan.needs.push_back({platform.str(), 0});
  if (project.hoistedNeeds(id) || isFinished)
    return plan;

  plan.runtimeFirst = file.indexed.type == FileType::Cuda && out.isEditable(0);
  if (!plan.runtimeFirst)
    needRuntime(file, out, plan.needs);
  llvm::append_range(plan.needs, out.needs);
  for (const Include &include : file.indexed.facts.includes)
    if (project.hoistedNeeds(include.target))
      for (const FileId inner : file.index.closure(include.target))
        if (const std::set<std::string> *needs = project.hoistedNeeds(inner))
          for (const std::string &header : *needs)
            plan.needs.push_back({header, include.offset});

  llvm::StringMap<bool> had;
  std::erase_if(plan.needs, [&](const Need &need) {
    const auto [entry, isNew] = had.try_emplace(need.header);
    return isNew ? entry->second = hasAlready(need.header, file) : entry->second;
  });
  return plan;
}

std::string IncludeSpeller::spellSupport(StringRef name) {
  const std::string &prefix = file.options.supportInclude;
  if (prefix.empty() && file.options.inlineSupport)
    return "/* hipshift: off */\n" + inlinedSupportHeader(name) + "/* hipshift: on */";
  addWithIncludes(name, used);
  const auto from = [&](StringRef place) {
    return '"' +
           (prefix.empty() ? relativePath(folderOf(place), supportPlace(name))
                           : joinPath(prefix, name)) +
           '"';
  };
  const std::string own = from(input.place);
  std::set<std::string> others;
  for (const std::string &place : input.linkPlaces)
    others.insert(from(place));
  others.erase(own);
  std::string text;
  for (const std::string &other : others)
    text += llvm::formatv("#{0} __has_include({1})\n#include {1}\n", text.empty() ? "if" : "elif",
                          other);
  return text.empty() ? "#include " + own : text + "#else\n#include " + own + "\n#endif";
}

std::string IncludeSpeller::spell(StringRef header, uint32_t offset) {
  const StringRef name = supportHeaderName(header);
  if (name.empty())
    return ("#include " + header).str();
  std::string text = spellSupport(name);
  for (const std::string &macro : clashingMacros(name, file, offset))
    text = llvm::formatv("#pragma push_macro(\"{0}\")\n#undef {0}\n{1}\n#pragma pop_macro(\"{0}\")",
                         macro, text);
  SmallVector<StringRef> lines;
  StringRef(text).split(lines, '\n');
  return llvm::join(lines, newline);
}

} // namespace hipshift
