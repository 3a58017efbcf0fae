#include "buildfiles/torch_setup.h"

#include "buildfiles/toolchain_files.h"
#include "buildfiles/words.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace hipshift {
namespace {

/// Gives the text with spaces in place of its comments and strings.
std::string codeOf(StringRef text) {
  std::string code = text.str();
  for (size_t at = 0; (at = text.find_first_of("#'\"", at)) != StringRef::npos;) {
    const StringRef triple = text[at] == '"' ? R"(""")" : "'''";
    const StringRef closer = text[at] == '#'                       ? "\n"
                             : text.substr(at).starts_with(triple) ? triple
                                                                   : triple.take_front();
    size_t end = at + closer.size();
    while (end < text.size() && !text.substr(end).starts_with(closer))
      end += text[end] == '\\' && text[at] != '#' ? 2 : 1;
    end = std::min(end + (text[at] == '#' ? 0 : closer.size()), text.size());
    code.replace(at, end - at, end - at, ' ');
    at = end;
  }
  return code;
}

/// Gives the offset of the first import outside any block. Those from `__future__` must stay first.
size_t firstImport(StringRef code) {
  for (const StringRef line : llvm::split(withoutByteOrderMark(code), '\n'))
    if (line.starts_with("import ") || (line.starts_with("from ") && !line.contains("__future__")))
      return line.begin() - code.begin();
  return StringRef::npos;
}

} // namespace

BuildEdits translateTorchSetup(StringRef text, StringRef toolchain) {
  if (!text.contains("cpp_extension") || isToolchainFile(text))
    return {};
  BuildEditor editor(text);
  const std::string blanked = codeOf(text);
  const StringRef code = blanked;
  const auto placeOf = [&](StringRef word) { return text.substr(code.find(word), word.size()); };
  const size_t start = firstImport(code);
  if (!mentions(code, "CUDAExtension") || start == StringRef::npos) {
    for (const StringRef word : {"CUDAExtension", "extra_cuda_cflags"})
      if (code.contains(word) && !code.contains("use_in_torch")) {
        editor.report(OtherBuild, placeOf(word), "this builds CUDA code by PyTorch's own hipify");
        editor.edits.findings.back().advice = "Call hipify_torch.use_in_torch() before it.";
      }
    return std::move(editor.edits);
  }

  const bool knowsRocm = code.contains_insensitive("rocm") || code.contains("version.hip") ||
                         code.contains("IS_HIP_EXTENSION");
  if (!text.contains("\"hipshift_torch\"")) {
    const std::string lines = llvm::formatv(
        "import os, sys  # hipshift added these lines. They do nothing unless PyTorch is for "
        "ROCm.{0}"
        "sys.path.append(os.path.join(os.path.dirname(os.path.abspath(__file__)), \"{1}\")){0}"
        "__import__(\"hipshift_torch\").build_translation(stands_in_for_nvcc={2}){0}",
        editor.newline, toolchain, knowsRocm ? "False" : "True");
    editor.replace(text.substr(start, 0), lines);
  }
  editor.edits.module = TorchModuleName;
  if (!knowsRocm && code.contains("torch.version.cuda"))
    editor.report(BuildDiffers, placeOf("torch.version.cuda"),
                  "torch.version.cuda is None on ROCm");
  return std::move(editor.edits);
}

} // namespace hipshift
