// Reads a file that is only ever read, and never written back, in whatever form it was saved.
#pragma once

#include "core/llvm.h"

#include <llvm/Support/JSON.h>

namespace hipshift {

/// UTF-16 becomes UTF-8, and a byte-order mark is dropped. The error gives the cause alone.
Expected<std::string> readText(const Twine &path);

/// The error gives the cause alone.
Expected<llvm::json::Value> readJson(const Twine &path);

} // namespace hipshift
