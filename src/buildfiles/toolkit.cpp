#include "buildfiles/toolkit.h"

#include <llvm/ADT/StringExtras.h>

namespace hipshift {
namespace {

using enum Library::Fate;

constexpr std::pair<StringRef, Library> Libraries[] = {
    {"cudart", {Mapped, "amdhip64"}},
    {"cuda", {Mapped, "amdhip64"}},
    {"cuda_driver", {Mapped, "amdhip64"}},
    {"toolkit", {Mapped, "amdhip64"}},
    {"cublas", {Mapped, "hipblas"}},
    {"cufft", {Mapped, "hipfft"}},
    {"curand", {Mapped, "hiprand"}},
    {"cusolver", {Mapped, "hipsolver"}},
    {"cusparse", {Mapped, "hipsparse"}},
    {"cudnn", {Mapped, "MIOpen"}},
    {"nccl", {Mapped, "rccl"}},
    {"cublaslt", {Optional, "hipblaslt"}},
    {"cusparselt", {Optional, "hipsparselt"}},
    {"nvrtc", {Optional, "hiprtc"}},
    {"nvtoolsext", {Optional, "roctx64"}},
    {"nvtx3", {Optional, "roctx64"}},
    {"cudadevrt", {Dropped}},
    {"culibos", {Dropped}},
    {"cublas_device", {Dropped}},
    {"nvrtc-builtins", {Dropped}},
    {"nvrtc_builtins", {Dropped}},
    // Often linked and not used. A call of one is reported where it stands in the source.
    {"nvidia-ml", {Dropped}},
    {"nvml", {Dropped}},
    {"nvjitlink", {Dropped}},
};

constexpr StringRef Unmatched[] = {
    "cudla",    "cufftmp",        "cufftw",        "cufile",       "cupti",     "cusolvermg",
    "cutensor", "nvblas",         "nvcomp",        "nvcuvid",      "nvfatbin",  "nvgraph",
    "nvinfer",  "nvjpeg",         "nvshmem",       "nvonnxparser", "nvparsers", "nvptxcompiler",
    "nvvm",     "nvinfer_plugin", "nvidia-encode", "nppc",         "npps"};

bool isNameCharacter(char c) { return llvm::isAlnum(c) || c == '_' || c == '-' || c == '.'; }

bool takeWhole(StringRef &rest, StringRef folder) {
  StringRef after = rest;
  if (!after.consume_front(folder) || (!after.empty() && isNameCharacter(after.front())))
    return false;
  rest = after;
  return true;
}

} // namespace

std::optional<Library> findLibrary(StringRef name) {
  const std::string lower = name.lower();
  StringRef key = lower;
  key.consume_back("_nocallback");
  key.consume_back("_static");
  for (const auto &[cuda, library] : Libraries)
    if (cuda == key)
      return library;
  if (llvm::is_contained(Unmatched, key) || (key.starts_with("nppi") && key.size() <= 8))
    return Library{Unsupported};
  return std::nullopt;
}

size_t toolkitPathLength(StringRef text) {
  StringRef rest = text;
  if (!rest.consume_front("/usr/local/cuda") && !rest.consume_front("/opt/cuda") &&
      !rest.consume_front("/usr/lib/cuda"))
    return 0;
  if (rest.starts_with("-$(") || rest.starts_with("-${"))
    rest = rest.drop_until([](char c) { return c == ')' || c == '}'; }).substr(1);
  else if (rest.size() > 1 && rest[0] == '-' && llvm::isDigit(rest[1]))
    rest = rest.drop_front().ltrim("0123456789.");
  return rest.empty() || !isNameCharacter(rest.front()) ? text.size() - rest.size() : 0;
}

bool isToolkitVariable(StringRef name) {
  return oneOf(name, {"CUDA_HOME", "CUDA_PATH", "CUDA_ROOT", "CUDA_INSTALL_PATH",
                      "CUDA_INSTALL_DIR", "CUDA_TOOLKIT", "CUDA_TOOLKIT_PATH", "CUDA_TOOLKIT_ROOT",
                      "CUDA_TOOLKIT_ROOT_DIR", "CUDATOOLKIT_HOME", "CUDAHOME", "CUDAROOT"});
}

StringRef takeToolkitFolder(StringRef &rest) {
  const bool inTarget = takeWhole(rest, "/targets/x86_64-linux");
  if (takeWhole(rest, "/lib64") || takeWhole(rest, "/lib")) {
    takeWhole(rest, "/stubs");
    return "/lib";
  }
  return inTarget && takeWhole(rest, "/include") ? "/include" : "";
}

} // namespace hipshift
