// Works out what --changed-since has to compile. Wherever it can't tell, it answers "changed".
#pragma once

#include "check/git.h"
#include "check/lookups.h"
#include "check/units.h"

namespace hipshift {

class Changes {
public:
  /// With no revision in the settings, everything has changed. `options` are those that gave
  /// `translated`.
  static Expected<Changes> find(const TranslatedTree &translated, const TreeOptions &options,
                                const UnitFlags &unitFlags, const CheckSettings &settings);

  /// Whether the file or its translation has changed, or that of a file that it is known to
  /// include.
  bool reaches(FileId id) const { return reachesAll || reached.contains(id); }

  /// Whether a change could alter a compile that depended on these paths.
  bool reaches(const Lookups &lookups, ArrayRef<std::string> systemFolders) const;

  bool isEmpty() const { return !reachesAll && paths.empty(); }

private:
  bool hasChanged(StringRef path) const;
  bool isTracked(StringRef path) const;
  void spread(const TranslatedTree &translated);

  bool reachesAll = true;
  Difference difference;
  /// The paths of `difference`, and the files whose translation they change.
  std::set<std::string, std::less<>> paths;
  FileSet reached;
};

} // namespace hipshift
