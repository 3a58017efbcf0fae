// What a rule is, what it sees, and what it gives. A rule has no Clang type, no I/O and no state.
#pragma once

#include "core/options.h"
#include "mappings/choice.h"
#include "semantics/semantics.h"

#include <set>

namespace hipshift {

/// One file, with all that is known of it.
struct File {
  const Syntax &syntax;
  const Tokens &tokens;
  const Regions &regions;
  const IndexedFile &indexed;
  const Visibility &visible;
  const Index &index;
  const Table &table;
  const Options &options;
  /// The namespaces of the tables that a `using namespace` opens here.
  std::vector<std::string> usedNamespaces;
  Semantics &semantics;

  bool isNvcc() const { return indexed.reach & ReachNvcc; }
  bool isCxx() const { return indexed.reach & ReachCxx; }
  /// Whether the file, or one that it sees, has this fact.
  bool sees(bool Facts::*fact) const { return semantics.sees(fact); }
  bool hasNativeWarps() const { return semantics.hasNativeWarps(); }
  uint16_t spacesIn(Span head) const { return semantics.spacesIn(head); }
  uint16_t spacesAt(TokenId id) const { return semantics.spacesAt(id); }
  /// The row for a use at this token.
  Choice choose(ArrayRef<Row> rows, TokenId id, llvm::function_ref<bool(const Row &)> fits) const;
  /// `float2` for that type or an alias of it; empty for other types, and if several fit.
  StringRef vectorType(TokenId id) const;
};

struct RuleFinding {
  const FindingKind *kind;
  uint32_t offset;
  std::string message;
  std::string advice;                                   ///< If empty, the kind's.
  std::optional<Severity> severity;                     ///< If unset, the kind's.
  std::optional<Release> onlyBeforeRocm = std::nullopt; ///< See Finding::onlyBeforeRocm.
  /// The finding depends on --arch, so it must have no effect on the output's text.
  bool dependsOnGpu = false;
};

/// Collects what the rules make of a file. What falls in code that is to be left alone is dropped
/// here, so no rule has to ask.
class RuleOutput {
public:
  /// `off` holds the ranges under `hipshift: off`.
  RuleOutput(const File &file, ArrayRef<Range> off)
      : file(file), off(off), claimed(file.tokens.all.size()) {
    changes.reserve(128); // Growing copies each change, since its move may throw.
  }

  bool isEditable(uint32_t offset) const;
  /// Whether the offset lies under `hipshift: off`.
  bool isSwitchedOff(uint32_t offset) const;

  /// `need` is a header that the new text needs, as `<path>` or `"hipshift/name.h"`.
  void replace(Range range, std::vector<Piece> pieces, StringRef need = {});
  /// Also claims the token.
  void replace(TokenId id, std::vector<Piece> pieces, StringRef need = {});
  void apply(Change change);
  /// `headers` are separated by spaces.
  void need(StringRef headers, uint32_t offset);

  /// Keeps the rules that come later, the plain renames last of all, away from a token.
  void claim(TokenId id) { claimed[id] = true; }
  bool isClaimed(TokenId id) const { return claimed[id]; }

  void report(const FindingKind &kind, TokenId id, const Twine &message, const Twine &advice = {});
  void report(RuleFinding report);
  /// True the first time that it is called with this key for code that hipcc may compile.
  bool isFirst(StringRef key, uint32_t offset);

  /// Counts a use of a row, for the summary.
  void count(const Row &row, uint32_t offset);

  /// That of the rule which is running.
  Aim aim = Aim::Other;
  std::vector<Change> changes;
  /// These are in ROCm branches. They do not make a file for both vendors need HIP's headers.
  std::vector<Change> renamesForRocm;
  std::vector<Need> needs;
  std::vector<RuleFinding> reports;
  std::vector<std::pair<const Row *, uint32_t>> used; ///< With the offset of the use.
  std::set<std::string> stubbed; ///< The names given to --stub that this file has.

private:
  const File &file;
  ArrayRef<Range> off;
  std::vector<bool> claimed;
  std::set<std::string, std::less<>> seen;
};

struct Rule {
  /// The names and punctuators at which `run` is called.
  std::vector<StringRef> on;
  std::vector<const FindingKind *> findings;
  void (*run)(TokenId, const File &, RuleOutput &) = nullptr;
  /// Called once, before any rule's `run`.
  void (*runOnFile)(const File &, RuleOutput &) = nullptr;
  /// It is given to the rule's edits.
  Aim aim = Aim::Other;
};

} // namespace hipshift
