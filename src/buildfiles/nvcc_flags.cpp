#include "buildfiles/nvcc_flags.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace hipshift {
namespace {

enum Trait : uint8_t {
  /// It has a value, after `=` or in the next word.
  Value = 1,
  /// The value is a list, and `hip` is written for each item.
  List = 3,
  /// Only nvcc has it.
  Own = 4,
  /// hipcc takes the short name too.
  Shared = 8,
  /// `hip` is a list of `value:flag`.
  Choice = 17,
  Unsupported = 32
};

struct FlagRow {
  StringRef name, shortName;
  unsigned traits = 0;
  StringRef hip; ///< `{}` stands for the value.
  StringRef caveat;
};

constexpr StringRef CodeObject = "hipcc writes a code object, which hipModuleLoad takes, not PTX";

// clang-format off
constexpr FlagRow Rows[] = {
    // The GPU is named once for the whole build.
    {"gpu-architecture", "arch", Value},
    {"gpu-code", "code", Value},
    {"generate-code", "gencode", Value | Own},

    // What to make.
    {"compile", "c", Shared, "-c"},
    {"preprocess", "E", Shared, "-E"},
    {"link", "link"},
    {"device-c", "dc", 0, "-fgpu-rdc -c"},
    {"device-w", "dw", 0, "-fno-gpu-rdc -c"},
    // An archive of the linked device code, which any linker takes in place of nvcc's object.
    {"device-link", "dlink", Own, "-fgpu-rdc --hip-link --emit-static-lib"},
    {"lib", "lib", 0, "--hip-link --emit-static-lib"},
    {"relocatable-device-code", "rdc", Choice | Own, "true:-fgpu-rdc false:-fno-gpu-rdc"},
    {"cubin", "cubin", Own, "--genco"},
    {"fatbin", "fatbin", Own, "--genco"},
    {"ptx", "ptx", Own, "--genco", CodeObject},
    {"shared", "shared", Shared, "-shared"},
    {"cuda", "cuda", Unsupported, "", "hipcc does not write host source"},
    {"optix-ir", "optix-ir", Unsupported | Own, "", "ROCm has no OptiX"},
    {"ltoir", "ltoir", Unsupported | Own, "", "ROCm has no nvJitLink to read it"},
    {"run", "run", Unsupported, "", "hipcc does not run what it links"},
    {"run-args", "run-args", Value | Unsupported, "", "hipcc does not run what it links"},
    {"output-directory", "odir", Value | Unsupported, "", "hipcc takes only a whole path, by -o"},
    {"options-file", "optf", List | Own, "@{}", "the flags in that file are not translated"},
    {"generate-dependencies", "M", Shared, "-M"},
    {"generate-nonsystem-dependencies", "MM", Shared, "-MM"},
    {"generate-dependencies-with-compile", "MD", Shared, "-MD"},
    {"generate-nonsystem-dependencies-with-compile", "MMD", Shared, "-MMD"},
    {"generate-dependency-targets", "MP", Shared, "-MP"},
    {"dependency-output", "MF", Value | Shared, "-MF {}"},
    {"dependency-target-name", "MT", Value | Shared, "-MT {}"},
    {"output-file", "o", Value | Shared, "-o {}"},

    // The language.
    {"x", "x", Choice, "cu:-xhip c:-xc c++:-xc++"},
    {"std", "std", Value, "-std={}"},
    {"pre-include", "include", List | Shared, "-include {}"},
    {"define-macro", "D", List | Shared, "-D{}"},
    {"undefine-macro", "U", List | Shared, "-U{}"},
    {"include-path", "I", List | Shared, "-I{}"},
    {"system-include", "isystem", List | Shared, "-isystem {}"},
    {"library-path", "L", List | Shared, "-L{}"},
    {"library", "l", List | Shared, "-l{}"},
    {"machine", "m", Value, "-m{}"},
    {"m64", "m64", Shared, "-m64"},
    {"no-exceptions", "noeh", 0, "-fno-exceptions"},
    {"ftemplate-depth", "ftemplate-depth", Value, "-ftemplate-depth={}"},
    {"ftemplate-backtrace-limit", "ftemplate-backtrace-limit", Value, "-ftemplate-backtrace-limit={}"},
    {"default-stream", "default-stream", Choice | Own, "per-thread:-fgpu-default-stream=per-thread legacy: null:"},
    // Clang always allows these.
    {"expt-relaxed-constexpr", "expt-relaxed-constexpr", Own},
    {"extended-lambda", "extended-lambda", Own},
    {"expt-extended-lambda", "expt-extended-lambda", Own},
    {"no-host-device-initializer-list", "nohdinitlist", Own},
    {"no-host-device-move-forward", "nohdmoveforward", Own},
    {"static-global-template-stub", "static-global-template-stub", Value | Own},
    {"device-entity-has-hidden-visibility", "device-entity-has-hidden-visibility", Value | Own},

    // Arithmetic. -ffast-math would also assume that there is no NaN, and fold isnan away.
    {"use_fast_math", "use_fast_math", Own, "-fgpu-flush-denormals-to-zero -fno-hip-fp32-correctly-rounded-divide-sqrt"},
    {"ftz", "ftz", Choice, "true:-fgpu-flush-denormals-to-zero false:-fno-gpu-flush-denormals-to-zero"},
    {"fmad", "fmad", Choice | Own, "true: false:-ffp-contract=off"},
    // One flag of Clang's loosens both, so neither alone may turn it on.
    {"prec-div", "prec-div", Choice, "true:-fhip-fp32-correctly-rounded-divide-sqrt false:"},
    {"prec-sqrt", "prec-sqrt", Choice, "true:-fhip-fp32-correctly-rounded-divide-sqrt false:"},

    // Debugging and diagnostics.
    {"optimize", "O", Value, "-O{}"},
    {"debug", "g", Shared, "-g"},
    {"device-debug", "G", 0, "-g"},
    {"generate-line-info", "lineinfo", Own, "-gline-tables-only"},
    {"profile", "pg", Shared, "-pg"},
    {"verbose", "v", Shared, "-v"},
    {"keep", "keep", 0, "-save-temps"},
    {"save-temps", "save-temps", Shared, "-save-temps"},
    {"disable-warnings", "w", Shared, "-w"},
    {"Wreorder", "Wreorder", Shared, "-Wreorder"},
    {"Wno-deprecated-declarations", "Wno-deprecated-declarations", Shared, "-Wno-deprecated-declarations"},
    // Clang's warnings are not nvcc's, so making them errors would stop builds that were clean.
    {"Werror", "Werror", Value},
    {"Wno-deprecated-gpu-targets", "Wno-deprecated-gpu-targets", Own},
    {"Wdefault-stream-launch", "Wdefault-stream-launch", Own},
    {"Wmissing-launch-bounds", "Wmissing-launch-bounds", Own},
    {"Wext-lambda-captures-this", "Wext-lambda-captures-this", Own},
    {"diag-error", "diag-error", Value},
    {"diag-suppress", "diag-suppress", Value},
    {"diag-warn", "diag-warn", Value},
    {"display-error-number", "err-no"},
    {"no-display-error-number", "no-err-no"},
    {"brief-diagnostics", "brief-diag", Value},
    {"resource-usage", "res-usage", Own},
    {"optimization-info", "opt-info", Value},
    {"source-in-ptx", "src-in-ptx", Own},
    {"keep-dir", "keep-dir", Value},
    {"time", "time", Value},

    // Flags for the tools that nvcc runs.
    {"compiler-options", "Xcompiler", List | Own, "{}"},
    {"linker-options", "Xlinker", List | Shared, "-Wl,{}"},
    {"ptxas-options", "Xptxas", Value | Own},
    {"nvlink-options", "Xnvlink", Value | Own},
    {"archive-options", "Xarchive", Value | Own},
    {"cudafe-options", "Xcudafe", Value | Own},
    {"fatbin-options", "Xfatbin", Value | Own},
    {"cicc-options", "Xcicc", Value | Own},
    {"compiler-bindir", "ccbin", Value | Own},
    {"archiver-binary", "arbin", Value},
    {"allow-unsupported-compiler", "allow-unsupported-compiler", Own},
    {"forward-unknown-to-host-compiler", "forward-unknown-to-host-compiler", Own},
    {"forward-unknown-to-host-linker", "forward-unknown-to-host-linker", Own},
    {"forward-unknown-opts", "forward-unknown-opts", Own},
    {"cudart", "cudart", Value},
    {"cudadevrt", "cudadevrt", Value},
    {"libdevice-directory", "ldir", Value},
    {"target-directory", "target-dir", Value},
    {"use-local-env", "use-local-env"},
    {"objdir-as-tempdir", "objtemp"},
    {"no-device-link", "nodlink"},

    // Tuning for NVIDIA's GPUs, and of nvcc itself: none changes a result.
    {"maxrregcount", "maxrregcount", Value | Own},
    {"restrict", "restrict"},
    {"extra-device-vectorization", "extra-device-vectorization", Own},
    {"dopt", "dopt", Value},
    {"dlink-time-opt", "dlto", Own},
    {"lto", "lto"},
    {"gen-opt-lto", "gen-opt-lto"},
    {"Ofast-compile", "Ofc", Value},
    {"jump-table-density", "jtd", Value},
    {"extensible-whole-program", "ewp"},
    {"keep-device-functions", "keep-device-functions"},
    {"no-compress", "no-compress"},
    {"compress-mode", "compress-mode", Value},
    {"threads", "t", Value},
    {"split-compile", "split-compile", Value},
    {"split-compile-extended", "split-compile-extended", Value},
    {"jobserver", "jobserver"},
};
// clang-format on

const FlagRow *findRow(StringRef spelled) {
  static const llvm::StringMap<const FlagRow *> byName = [] {
    llvm::StringMap<const FlagRow *> names;
    for (const FlagRow &row : Rows)
      names[("--" + row.name).str()] = names[("-" + row.shortName).str()] = &row;
    return names;
  }();
  return byName.lookup(spelled);
}

std::string withoutQuotes(StringRef text) {
  std::string plain;
  for (size_t at = 0; at < text.size(); ++at) {
    const bool escapes = text[at] == '\\' && oneOf(text.substr(at + 1, 1), {"\"", "'", ","});
    if (!escapes && text[at] != '"' && text[at] != '\'')
      plain += text[at];
  }
  return plain;
}

/// Splits at commas, and with `atSpaces` at those too, but not inside a variable or `-Wl,a,b`.
SmallVector<StringRef> itemsOf(StringRef list, bool atSpaces) {
  SmallVector<StringRef> items;
  size_t begin = 0;
  int depth = 0;
  for (size_t at = 0; at <= list.size(); ++at) {
    const char c = at < list.size() ? list[at] : '\0';
    depth += StringRef("({<").contains(c) - (depth > 0 && StringRef(")}>").contains(c));
    const StringRef item = list.slice(begin, at);
    const bool separates = c == ',' ? !oneOf(item.split(',').first, {"-Wl", "-Wa", "-Wp"})
                                    : atSpaces && llvm::isSpace(c);
    if (at < list.size() && (depth > 0 || !separates))
      continue;
    if (!item.empty())
      items.push_back(item);
    begin = at + 1;
  }
  return items;
}

/// nvcc keeps these from device code, and hipcc would not.
void addHostFlag(StringRef flag, std::vector<std::string> &hip) {
  if (flag == "-Ofast")
    hip.emplace_back("-O3");
  if (oneOf(flag, {"-Ofast", "-ffast-math", "-ffinite-math-only", "-funsafe-math-optimizations"}))
    hip.emplace_back("-Xarch_host");
  hip.emplace_back(flag == "-Ofast" ? "-ffast-math" : flag);
}

void fillIn(StringRef pattern, StringRef value, std::vector<std::string> &hip) {
  for (const StringRef word : llvm::split(pattern, ' '))
    if (!word.empty())
      hip.push_back(word.ends_with("{}") ? (word.drop_back(2) + value).str() : word.str());
}

void choose(const FlagRow &row, MappedFlag &flag) {
  std::string value = withoutQuotes(flag.value);
  value = value == "1" ? "true" : value == "0" ? "false" : value;
  for (const StringRef choice : llvm::split(row.hip, ' ')) {
    auto [key, hip] = choice.split(':');
    if (key != value)
      continue;
    // hipcc looks for the language in a word of its own.
    if (hip.consume_front("-x"))
      flag.hip.emplace_back("-x");
    return fillIn(hip, "", flag.hip);
  }
  flag.isUnsupported = true;
  flag.caveat = "what hipcc needs depends on its value";
}

} // namespace

std::optional<MappedFlag> mapNvccFlag(StringRef word, std::optional<StringRef> next) {
  auto [spelled, value] = word.split('=');
  if (word.size() > 2 && word.starts_with("-t") && llvm::all_of(word.substr(2), llvm::isDigit))
    spelled = "-t", value = word.substr(2);
  const FlagRow *row = findRow(spelled);
  if (!row)
    return std::nullopt;
  const auto has = [&](unsigned trait) { return (row->traits & trait) == trait; };
  const bool isBare = spelled == word;
  const bool takesNext = has(Value) && isBare && next;
  value = takesNext ? *next : value;
  // Other compilers have these names too, with no value or with other values.
  if ((!has(Value) && !isBare) ||
      (row->name == "optimize" && (value.size() != 1 || !llvm::isDigit(value[0]))) ||
      (row->name == "x" && value != "cu" && spelled == "-x" && isBare) ||
      (row->name == "Werror" &&
       !oneOf(value.split('-').first,
              {"all", "cross", "default", "ext", "missing", "reorder", "deprecated"})))
    return std::nullopt;

  const bool namesGpu = value.contains("sm_") || value.contains("compute_");
  MappedFlag flag{.name = row->name,
                  .takesNext = takesNext,
                  .isDistinctive = has(Own) || (row->name.starts_with("gpu-") && namesGpu) ||
                                   (row->name == "x" && value == "cu"),
                  .isSame = has(Shared) && isBare && !spelled.starts_with("--"),
                  .value = value.str(),
                  .caveat = row->caveat,
                  .isUnsupported = has(Unsupported)};
  if (has(Choice)) {
    choose(*row, flag);
  } else if (row->name == "compiler-options") {
    const std::string list = withoutQuotes(value);
    for (const StringRef item : itemsOf(list, /*atSpaces=*/true))
      addHostFlag(item, flag.hip);
  } else if (row->name == "linker-options") {
    const std::string list = withoutQuotes(value);
    const SmallVector<StringRef> items = itemsOf(list, /*atSpaces=*/true);
    flag.isSame &= items.size() <= 1;
    fillIn(row->hip, llvm::join(items, ","), flag.hip);
  } else if (has(List) && !flag.isSame) {
    for (const StringRef item : itemsOf(value, /*atSpaces=*/false))
      fillIn(row->hip, item, flag.hip);
  } else {
    fillIn(row->hip, value, flag.hip);
  }
  return flag;
}

} // namespace hipshift
