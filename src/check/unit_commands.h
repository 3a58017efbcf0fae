// Gives each unit its flags, with their paths pointed at the translation.
#pragma once

#include "check/hipcc.h"
#include "check/lookups.h"
#include "check/units.h"

namespace hipshift {

struct UnitCommands {
  const TranslatedTree &translated;
  const UnitFlags &unitFlags;
  /// The translation lies under this folder.
  std::string root;

  /// Gives one Unit for each command by which the build compiles the file, and at least one.
  std::vector<Unit> unitsOf(FileId id) const;

  std::string pathOf(FileId id) const { return joinPath(root, translated.files[id].place); }
  /// Gives the place in the translation for a path in the tree. Other paths stay as they are.
  std::string inOutput(StringRef path) const;
  /// The translation has only the known headers of a folder outside the tree, so such a folder is
  /// itself searched next.
  std::vector<std::string> redirected(ArrayRef<std::string> flags) const;
  /// Leads the paths back from the translation to the tree, and drops the support headers.
  Lookups ofOriginals(const Lookups &lookups) const;

  /// Hashes the translation and the flags. Another checkout of the same files gets the same.
  std::string fingerprint(const Hipcc &hipcc, ArrayRef<FileId> units) const;
};

} // namespace hipshift
