// Which of a tree's units this run is to compile.
#pragma once

#include "check/changes.h"
#include "check/compiler.h"
#include "check/unit_commands.h"

namespace hipshift {

struct Selection {
  /// The units of all shards.
  std::vector<FileId> all;
  /// The units of this shard that the change reaches.
  std::vector<FileId> units;
  /// The units of this shard that the change does not reach.
  std::vector<FileId> unaffected;
  /// The files that may have findings which no shard will see.
  std::vector<FileId> unchecked;
  /// The files whose findings this run is not to report.
  std::vector<FileId> others;
};

/// The compiler is asked which files a unit reads, before that unit or a source that it includes is
/// left out.
Selection selectUnits(const UnitCommands &commands, const Changes &changes, const Hipcc &hipcc,
                      Compiler &compiler);

} // namespace hipshift
