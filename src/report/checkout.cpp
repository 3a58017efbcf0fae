#include "report/checkout.h"

#include "core/paths.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>

namespace hipshift {

Checkout::Checkout() {
  if (const std::optional<std::string> workspace = llvm::sys::Process::GetEnv("GITHUB_WORKSPACE")) {
    top = realPath(*workspace);
    return;
  }
  top = realPath(".");
  while (!top.empty() && !llvm::sys::fs::exists(top + "/.git"))
    top = folderOf(top);
}

std::string Checkout::pathOf(StringRef file) const {
  const std::string path = inRealFolder(file);
  return !top.empty() && path != top && isWithin(path, top) ? relativePath(top, path) : file.str();
}

} // namespace hipshift
