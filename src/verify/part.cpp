#include "verify/part.h"

#include "core/disk.h"
#include "core/paths.h"

#include <llvm/Support/FileSystem.h>

namespace hipshift {

namespace fs = llvm::sys::fs;

Expected<std::string> findSimulatorPart() {
  const std::string program = fs::getMainExecutable("hipshift", nullptr);
  for (const StringRef place : {"simulator", "../libexec/hipshift/simulator"})
    if (const std::string folder = joinPath(folderOf(program), place);
        fs::exists(folder + "/replay"))
      return folder;
  return failure("the simulator is not installed beside " + program +
                 ". Install hipshift's `simulator` package, or build the target of that name");
}

Expected<std::string> preloading(StringRef library, StringRef scratch) {
  const std::string link = joinPath(scratch, "preloaded.so");
  if (StringRef(link).find_first_of(" :") != StringRef::npos)
    return failure(link + ": no library can be preloaded from such a path. Set TMPDIR to a folder "
                          "with no space or colon in its path");
  if (Error error = linkAtomically(link, library))
    return error;
  return ("LD_PRELOAD=" + link + " " + StringRef(getenv("LD_PRELOAD"))).str();
}

} // namespace hipshift
