#include "buildfiles/build_file.h"

#include "core/embed.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

HIPSHIFT_EMBED(cmakeModule, HIPSHIFT_MODULE)

namespace hipshift {

const FindingKind BuildNotTranslated{
    .id = "build-not-translated",
    .severity = Severity::Error,
    .summary = "a build uses a flag, a library or a command of CUDA's that ROCm has nothing for",
    .advice = "Take it out, with what depends on it, or replace it by hand."};

const FindingKind BuildDiffers{
    .id = "build-differs",
    .severity = Severity::Warning,
    .summary = "a part of a build does not do on ROCm quite what it did with CUDA",
    .advice = "See whether the build relies on the difference."};

const FindingKind CudaDependency{
    .id = "cuda-dependency",
    .severity = Severity::Warning,
    .summary = "a build finds or fetches a package that itself needs CUDA",
    .advice = "Use the package's ROCm build or counterpart, or translate its source too."};

BuildFileType buildFileTypeOf(StringRef path) {
  const StringRef name = llvm::sys::path::filename(path);
  if (name == "CMakeLists.txt" || name.ends_with(".cmake"))
    return BuildFileType::CMake;
  const std::string lower = name.lower();
  const auto [stem, ending] = StringRef(lower).rsplit('.');
  if (oneOf(ending, {"mk", "mak", "make", "makefile"}))
    return BuildFileType::Make;
  // Makefile.gpu and make.inc are for make; Makefile.am and makefile.py are not.
  const StringRef start = stem.take_while(llvm::isAlpha);
  const bool isNamedSo =
      oneOf(start, {"makefile", "gnumakefile"}) ||
      (start == "make" && oneOf(ending, {"inc", "config", "common", "def", "defs", "rules"}));
  return isNamedSo && !oneOf(ending, {"am", "py", "pl", "sh", "md", "txt", "rst", "html", "orig",
                                      "bak", "merge", "patch", "c", "cc", "cpp", "cu", "h"})
             ? BuildFileType::Make
             : BuildFileType::None;
}

std::string cmakeModuleText(ArrayRef<std::string> architectures) {
  const auto [before, after] = cmakeModule().split("\"gfx90a\"");
  return (before + "\"" + llvm::join(architectures, ";") + "\"" + after).str();
}

bool isCMakeModule(StringRef text) { return text.starts_with("# hipshift support module"); }

} // namespace hipshift
