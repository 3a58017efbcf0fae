// What a run has to tell.
#pragma once

#include "core/finding.h"
#include "core/release.h"

#include <map>
#include <set>

namespace hipshift {

/// How far a check goes.
enum class Depth : uint8_t { Syntax, Compile, Link };
inline constexpr StringRef DepthNames[] = {"syntax", "compile", "link"};

/// One of the `count` parts of a check. `index` counts from 1.
struct Shard {
  unsigned index = 1;
  unsigned count = 1;
};

struct LibraryUse {
  unsigned uses = 0;
  unsigned unsupported = 0;
};

enum class UnitStatus : uint8_t { NotCompiled, Passed, Failed, MissingHeader, Stopped };
inline constexpr StringRef UnitStatusNames[] = {"not-compiled", "passed", "failed",
                                                "missing-header", "stopped"};
inline bool isFailure(UnitStatus status) { return status > UnitStatus::Passed; }

struct FileResult {
  bool isSource = false;
  /// False if it may have findings that the run did not get to: a unit that includes it was left
  /// out as unchanged, or stopped.
  bool isChecked = true;
  std::string diff; ///< It is filled only if a report is to show it.
};

/// How the project's own build went.
struct BuildSummary {
  std::string command; ///< `cmake`, `make`, or the user's own.
  bool passed = false;
};

/// What `verify` made of a trace's launches.
struct LaunchSummary {
  std::string device; ///< They were replayed on this, such as "the simulator's gfx942".
  unsigned same = 0, differing = 0;
  unsigned setApart = 0;       ///< In whole or in part. Each has a finding that says why.
  unsigned unrecorded = 0;     ///< Libraries' launches, and those beyond the trace's limits.
  unsigned firstDiffering = 0; ///< Launches count from 1.
};

/// What a baseline made of the findings.
struct Comparison {
  std::vector<Finding> known;
  std::vector<Finding> fixed; ///< These have only an id, a file and a message.
  bool updated = false;
};

using FindingKey = std::tuple<std::string, unsigned, unsigned, std::string, std::string>;
inline FindingKey keyOf(const Finding &f) { return {f.file, f.line, f.column, f.id, f.message}; }

/// Files are named as findings name them.
struct Outcome {
  enum class Command : uint8_t { Translate, Check, Scan, Verify };

  Command command = Command::Translate;
  std::vector<Finding> findings;
  /// Some input could not be read, or some output written.
  bool incomplete = false;

  unsigned sources = 0;
  unsigned changed = 0;
  /// A translated build file hands the compiler the flags that translated code wants.
  bool buildHasFlags = false;
  bool isDual = false; ///< The tree serves both vendors.
  std::map<std::string, LibraryUse> libraries;
  Release oldestRocm = OldestRelease;

  std::map<std::string, FileResult> files;
  std::map<std::string, UnitStatus> units;
  std::map<FindingKey, std::set<std::string>> blocked;
  /// If set, `findings` holds the new ones alone.
  std::optional<Comparison> baseline;
  /// Compile errors that are not shown, since they may only follow from one that is: those on a
  /// line that the translator reported, and those behind a missing header. A baseline tells which
  /// of them are new. This is unset if the run did not look for them.
  std::optional<std::vector<Finding>> hidden;

  std::optional<BuildSummary> build;     ///< It is set in place of `checked`, with --build.
  std::optional<LaunchSummary> launches; ///< It is set by `verify`.
  bool checked = false;
  std::vector<std::string> architectures;
  Depth depth = Depth::Compile;
  Shard shard;
  unsigned unaffected = 0; ///< Units that were left out, since no change reaches them.

  /// It is the same for the shards of one run. See UnitCommands::fingerprint.
  std::string fingerprint;

  std::vector<std::string> paths; ///< The paths as the user gave them. A merged report has none.
  std::string output;             ///< The folder written to, if any.
  std::string undoRoot;           ///< The tree changed in place, if any.

  unsigned count(Severity severity) const {
    return llvm::count_if(findings, [&](const Finding &f) { return f.severity == severity; });
  }
  unsigned count(UnitStatus status) const {
    return llvm::count(llvm::make_second_range(units), status);
  }
  /// Gives the units that can't be ported until the finding is fixed.
  const std::set<std::string> &blockedBy(const Finding &finding) const {
    static const std::set<std::string> none;
    const auto found = blocked.find(keyOf(finding));
    return found == blocked.end() ? none : found->second;
  }
  int exitCode() const {
    const bool unitFailed = llvm::any_of(llvm::make_second_range(units), isFailure);
    return incomplete ? 2 : count(Severity::Error) || (unitFailed && !baseline);
  }
};

inline constexpr StringRef CommandNames[] = {"translate", "check", "scan", "verify"};

/// `names` is one of the tables above.
template <class Enum> StringRef nameOf(Enum value, ArrayRef<StringRef> names) {
  return names[static_cast<size_t>(value)];
}

} // namespace hipshift
