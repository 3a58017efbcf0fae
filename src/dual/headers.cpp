#include "dual/headers.h"

#include "dual/dual.h"
#include "mappings/choice.h"
#include "mappings/support_headers.h"
#include "rewrite/includes.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace hipshift::dual {
namespace {

constexpr StringRef HideHeader = "hipshift_hide_names.h", CommonHeader = "hipshift_common.h",
                    FirstHeader = "hipshift_first.h";
/// nvcc includes this before each .cu file, and so does the nvcc script.
constexpr StringRef ImpliedHeader = "cuda_runtime.h";

/// The compilers that read a header. Each value takes in those before it.
enum class Readers : uint8_t { Hip, Cxx, All };

Readers readersOf(const IndexedFile &file, const Index &index, FileId id) {
  if (file.reach & ReachC)
    return Readers::All;
  const auto isHostUnit = [&](FileId unit) {
    return index.files[unit].type == FileType::Cxx && !(index.files[unit].reach & ReachNvcc);
  };
  return !(file.reach & ReachNvcc) || llvm::any_of(index.ancestors(id), isHostUnit) ? Readers::Cxx
                                                                                    : Readers::Hip;
}

/// A list of includes with no repeats.
class Includes {
public:
  /// Of two spellings, the longer puts more of the project's macros aside.
  void add(const SpelledHeader &spelled, Readers readers) {
    Line &line = lines[spelled.header];
    line.readers = std::max(line.readers, readers);
    if (spelled.text.size() > line.text.size())
      line.text = spelled.text;
  }

  bool empty() const { return lines.empty(); }

  /// `depth` counts the folders between the generated headers' own and the header that has this
  /// text.
  std::string text(size_t depth) const {
    std::string up = "\"../";
    for (size_t n = 0; n < depth; ++n)
      up += "../";
    std::string out;
    Readers open = Readers::All;
    for (const Line &line : llvm::make_second_range(lines)) {
      if (line.readers != open && open != Readers::All)
        out += "#endif\n";
      if (line.readers != open && line.readers != Readers::All)
        out += line.readers == Readers::Hip ? "#ifdef __HIP__\n" : "#ifdef __cplusplus\n";
      open = line.readers;
      out += llvm::join(llvm::split(line.text, "\"hipshift/"), up) + "\n";
    }
    llvm::erase(out, '\r');
    return open == Readers::All ? out : out + "#endif\n";
  }

private:
  struct Line {
    std::string text;
    Readers readers = Readers::Hip;
  };
  llvm::MapVector<std::string, Line, std::map<std::string, unsigned>> lines;
};

/// Names the parts of ROCm that a header brings in, beyond the runtime: `hipblas`,
/// `hip/hip_fp16.h`.
std::set<std::string> partsOf(StringRef header) {
  SmallVector<StringRef> outside{header};
  std::set<std::string> support, parts;
  if (const StringRef name = supportHeaderName(header); !name.empty())
    addWithIncludes(name, support);
  for (const std::string &each : support)
    for (StringRef line : llvm::split(supportHeaderText(each), '\n'))
      if (line.consume_front("#include "))
        outside.push_back(line);
  for (StringRef each : outside) {
    if (!each.consume_front("<") || !each.contains('/'))
      continue;
    each = each.split('>').first;
    if (!each.starts_with("hip/"))
      parts.insert(each.split('/').first.str());
    else if (!oneOf(each, {"hip/hip_runtime.h", "hip/hip_runtime_api.h", "hip/hip_version.h"}))
      parts.insert(each.str());
  }
  return parts;
}

/// A header with the name of one that the project includes from outside.
struct StandIn {
  /// It leads on to the header of its own name, in place of ROCm's counterparts.
  bool leadsOn = false;
  Includes counterparts, needs;
  std::set<std::string> parts;
};

class Generator {
public:
  Generator(const Project &project, ArrayRef<DraftFile> files, const Names &names)
      : index(*project.index), files(files), names(names) {
    const SpelledHeader runtime{RuntimeHeader.str(), "#include " + RuntimeHeader.str()};
    standIns[ImpliedHeader.str()].counterparts.add(runtime, Readers::All);
    for (const DraftFile &file : files)
      addStandIns(file);
    for (const DraftFile &file : files)
      for (const SpelledHeader &need : file.draft.needs)
        addNeed(need, file.id);
    const auto addCommon = [&](const std::string &header, Readers readers) {
      common.add(use({header, "#include " + header}), readers);
    };
    if (names.fillsProperties)
      addCommon("\"hipshift/filled_properties.h\"", Readers::All);
    if (!names.indices.empty())
      addCommon("\"hipshift/vectors.h\"", Readers::Hip);
  }

  std::map<std::string, std::string> texts() const {
    std::map<std::string, std::string> all;
    for (const std::string &name : support)
      all[supportPlace(name)] = supportHeaderText(name);
    all[headerPlace(NamesHeader)] = namesText();
    all[headerPlace(HideHeader)] = hideText();
    all[headerPlace(CommonHeader)] =
        heading("What any unit may need.") + "#pragma once\n" + common.text(0);
    if (!host.empty())
      all[headerPlace(HostHeader)] = heading("What units need that have no header of CUDA's.") +
                                     "#pragma once\n" + host.text(0);
    if (!first.empty())
      all[headerPlace(FirstHeader)] =
          heading("It must come before ROCm's headers.") + "#pragma once\n" + first.text(0);
    for (const auto &[name, standIn] : standIns)
      all[headerPlace(name)] = standInText(name, standIn);
    return all;
  }

private:
  SpelledHeader use(const SpelledHeader &spelled) {
    if (const StringRef name = supportHeaderName(spelled.header); !name.empty())
      addWithIncludes(name, support);
    return spelled;
  }

  /// Whether it is a library's header, such as <thrust/sort.h> or <Eigen/Core>. Those test
  /// `__CUDACC__`, or use `warpSize`, for themselves. A test by `__has_include` must not find ours.
  bool isOtherLibrarys(const Include &include) const {
    const StringRef path = include.path;
    if (include.target != NoFile || include.region >= Region::Dead || !path.contains('/') ||
        path.starts_with("/") || path.contains("..") ||
        oneOf(path.split('/').first, {".", "arpa", "bits", "GL", "linux", "net", "netinet", "sys"}))
      return false;
    return llvm::none_of(files, [&](const DraftFile &file) {
      const StringRef text = file.lexed->source.text();
      return text.contains(("__has_include(<" + path).str()) ||
             text.contains(("__has_include(\"" + path).str());
    });
  }

  void addStandIns(const DraftFile &file) {
    for (const auto &[name, headers] : file.draft.mapped) {
      StandIn &standIn = standIns[name];
      standIn.leadsOn = false;
      for (const SpelledHeader &header : headers) {
        standIn.counterparts.add(use(header), Readers::All);
        standIn.parts.merge(partsOf(header.header));
      }
    }
    // The names that other libraries use too are those of device code. A unit with Thrust has some.
    const IndexedFile &indexed = index.files[file.id];
    for (const Include &include : indexed.facts.includes) {
      const bool seesDeviceNames = indexed.reach & ReachNvcc || include.path.starts_with("thrust/");
      if (seesDeviceNames && !standIns.contains(include.path) && isOtherLibrarys(include))
        standIns[include.path] = {.leadsOn = true, .parts = partsOf("<" + include.path + ">")};
    }
  }

  /// Gives the stand-ins for one of these parts of ROCm that some of the files include.
  template <class Files>
  std::set<StandIn *> standInsFor(const std::set<std::string> &parts, const Files &among) {
    std::set<StandIn *> found;
    for (const FileId id : among)
      for (const Include &include : index.files[id].facts.includes)
        if (const auto standIn = standIns.find(include.path);
            standIn != standIns.end() && include.target == NoFile &&
            llvm::any_of(parts, [&](const std::string &part) {
              return standIn->second.parts.contains(part);
            }))
          found.insert(&standIn->second);
    return found;
  }

  /// Whether a unit of the host's compiler includes the file, and none of CUDA's headers.
  bool isReadWithoutCuda(FileId id) const {
    return llvm::any_of(index.ancestors(id), [&](FileId unit) {
      const IndexedFile &file = index.files[unit];
      return isUnit(file.type) && !(file.reach & ReachNvcc) && !file.includesCuda;
    });
  }

  /// A header that brings in a library goes with the stand-in for that library, so that a unit
  /// which does not use the library does not need it.
  void addNeed(const SpelledHeader &need, FileId id) {
    const Readers readers = readersOf(index.files[id], index, id);
    if (need.header == RuntimeHeader)
      return standIns[ImpliedHeader.str()].counterparts.add(need, Readers::All);
    if (supportHeaderName(need.header).starts_with("vector_structs"))
      return first.add(use(need), readers);
    std::set<std::string> parts = partsOf(need.header);
    // The host's compiler may meet the file before any of CUDA's headers. It then sees none of the
    // macros either, and so has no use for the versions.
    const StringRef name = supportHeaderName(need.header);
    if (!oneOf(name, {"", "versions.h"}) && readers != Readers::Hip &&
        (!supportHeaderText(name).contains("#include") || isReadWithoutCuda(id)))
      host.add(use(need), readers);
    const auto isLibrary = [](StringRef part) { return !part.starts_with("hip/"); };
    const bool needsLibrary = llvm::any_of(parts, isLibrary);
    if (needsLibrary)
      std::erase_if(parts, std::not_fn(isLibrary));
    // A library's header must be among the includer's. For one of HIP's own, that is not sure.
    const std::set<StandIn *> owners = needsLibrary ? standInsFor(parts, index.filesNear(id).list())
                                                    : standInsFor(parts, index.closure(id));
    for (StandIn *owner : owners)
      owner->needs.add(use(need), readers);
    if (owners.empty())
      common.add(use(need), readers);
  }

  std::string standInText(StringRef name, const StandIn &standIn) const {
    const size_t depth = name.count('/');
    const std::string before = first.empty() ? "" : ("#include <" + FirstHeader + ">\n").str();
    const std::string needs = standIn.needs.text(depth);
    if (!standIn.leadsOn)
      return llvm::formatv(
          "{0}#pragma once\n#include <{1}>\n{2}{3}#include <{4}>\n{5}#include <{6}>\n",
          heading("It stands in for CUDA's header."), HideHeader, before,
          standIn.counterparts.text(depth), CommonHeader, needs, NamesHeader);
    // Where the names are hidden already, one of the library's own headers includes this one.
    return llvm::formatv(
        "{0}#ifdef HIPSHIFT_CUDA_NAMES\n#include <{1}>\n{2}#include_next <{3}>\n{4}"
        "#include <{5}>\n#else\n#include_next <{3}>\n#endif\n",
        heading("It hides CUDA's names from this library."), HideHeader, before, name, needs,
        NamesHeader);
  }

  /// HIP may have a macro of the same name, such as `__shfl_sync`, which has to come back.
  static bool mayBeHips(StringRef name) { return !looksLikeCuda(name); }

  std::string namesText() const {
    std::string text = heading("CUDA's names that this project uses.") +
                       "#ifndef HIPSHIFT_CUDA_NAMES\n#define HIPSHIFT_CUDA_NAMES\n";
    for (const auto &[name, macro] : names.macros) {
      if (mayBeHips(name))
        text += llvm::formatv("#pragma push_macro(\"{0}\")\n#undef {0}\n", name);
      const bool isFilled = names.fillsProperties && macro.value == "hipGetDeviceProperties";
      const std::string line = "#define " + name + macro.parameters + " " +
                               (isFilled ? "hipshift_get_device_properties" : macro.value) + "\n";
      text += macro.test.empty() ? line : "#ifdef " + macro.test + "\n" + line + "#endif\n";
    }
    return text + "#endif\n";
  }

  std::string hideText() const {
    std::string text = heading("It undoes " + NamesHeader + ".") +
                       "#ifdef HIPSHIFT_CUDA_NAMES\n#undef HIPSHIFT_CUDA_NAMES\n";
    for (const std::string &name : llvm::make_first_range(names.macros))
      text +=
          llvm::formatv(mayBeHips(name) ? "#pragma pop_macro(\"{0}\")\n" : "#undef {0}\n", name);
    return text + "#endif\n";
  }

  const Index &index;
  ArrayRef<DraftFile> files;
  const Names &names;
  std::map<std::string, StandIn> standIns;
  Includes first, common, host;
  std::set<std::string> support;
};

} // namespace

std::map<std::string, std::string> generateHeaders(const Project &project,
                                                   ArrayRef<DraftFile> files, const Names &names) {
  return Generator(project, files, names).texts();
}

} // namespace hipshift::dual
