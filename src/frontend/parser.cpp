#include "frontend/parser.h"

#include "core/paths.h"

#include <clang/Frontend/FrontendActions.h>
#include <clang/Tooling/Tooling.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/VirtualFileSystem.h>

#if LLVM_ADDRESS_SANITIZER_BUILD
/// Clang's archives have no sanitizer, so its allocators would mark memory here and not there.
extern "C" const char *__asan_default_options() { return "allow_user_poisoning=0"; }
#endif

namespace hipshift {
namespace {

constexpr StringRef PreludeSource = "/hipshift-prelude/prelude.h";
constexpr StringRef PreludeImage = "/hipshift-prelude/prelude.pch";

/// Calls the front end directly: the driver would look for this machine's CUDA and headers. The
/// target is fixed so that answers are the same everywhere.
bool run(std::unique_ptr<clang::FrontendAction> action, ArrayRef<std::string> flags,
         ArrayRef<MemoryFile> files, clang::DiagnosticConsumer *diagnostics) {
  auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  for (const auto &[path, text] : files)
    memory->addFile(path, 0, llvm::MemoryBuffer::getMemBuffer(text, path));
  auto disk =
      llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::vfs::getRealFileSystem());
  disk->pushOverlay(memory);
  auto manager = llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions(), disk);

  std::vector<std::string> command{"clang",
                                   "-cc1",
                                   "-triple",
                                   "x86_64-unknown-linux-gnu",
                                   "-xcuda",
                                   "-std=c++20",
                                   "-w",
                                   "-nostdsysteminc",
                                   "-nobuiltininc",
                                   "-fcxx-exceptions",
                                   "-fexceptions",
                                   "-fno-spell-checking",
                                   "-fno-caret-diagnostics"};
  // The prelude has `f(...)` for each function's overloads, which older releases refuse unasked.
  if (LLVM_VERSION_MAJOR < 22)
    command.emplace_back("-fcuda-allow-variadic-functions");
  llvm::append_range(command, flags);
  command.push_back(files.front().path.str());
  clang::tooling::ToolInvocation invocation(command, std::move(action), manager.get());
  invocation.setDiagnosticConsumer(diagnostics);
  return invocation.run();
}

} // namespace

void parse(std::unique_ptr<clang::FrontendAction> action, std::vector<MemoryFile> files,
           ArrayRef<std::string> flags, StringRef prelude) {
  std::vector<std::string> allFlags{"-include-pch", PreludeImage.str(), "-fno-validate-pch"};
  llvm::append_range(allFlags, flags);
  files.push_back({PreludeImage, prelude});
  clang::IgnoringDiagConsumer silence;
  run(std::move(action), allFlags, files, &silence);
}

Expected<std::string> precompile(StringRef text) {
  llvm::SmallString<128> output;
  if (const std::error_code error = llvm::sys::fs::createTemporaryFile("prelude", "pch", output))
    return llvm::errorCodeToError(error);
  const llvm::FileRemover remover(output);
  if (!run(std::make_unique<clang::GeneratePCHAction>(),
           {"-emit-pch", "-fno-pch-timestamp", "-fmodules-embed-all-files", "-o",
            output.str().str()},
           {{PreludeSource, text}}, nullptr))
    return failure("the prelude does not compile");
  return readFile(output);
}

} // namespace hipshift
