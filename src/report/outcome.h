// What a run has to tell.
#pragma once

#include "core/finding.h"
#include "core/release.h"

#include <map>

namespace hipshift {

struct LibraryUse {
  unsigned uses = 0;
  unsigned unsupported = 0;
};

struct Outcome {
  enum class Command : uint8_t { Translate, Check, Scan };

  Command command = Command::Translate;
  std::vector<Finding> findings;
  /// Some input could not be read, or some output written.
  bool incomplete = false;

  unsigned sources = 0;
  unsigned changed = 0;
  std::map<std::string, LibraryUse> libraries;
  Release oldestRocm = OldestRelease;

  bool checked = false;
  unsigned units = 0;
  unsigned compiled = 0;
  std::vector<std::string> architectures;

  std::string output;   ///< The folder written to, if any.
  std::string undoRoot; ///< The tree changed in place, if any.

  unsigned count(Severity severity) const {
    return llvm::count_if(findings, [&](const Finding &f) { return f.severity == severity; });
  }
  int exitCode() const { return incomplete ? 2 : count(Severity::Error) || compiled < units; }
};

} // namespace hipshift
