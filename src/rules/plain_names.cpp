#include "rules/plain_names.h"

#include "core/words.h"
#include "mappings/plain_names.h"
#include "rules/torch_names.h"

namespace hipshift::rules {

const FindingKind KeptPlain{
    .id = "kept-plain",
    .severity = Severity::Warning,
    .summary = "with --plain, a line stays as it is, though ROCm may compute something else for it",
    .advice =
        "Make the change by hand, if the difference matters. docs/answers.md has the reasons.",
    .why = "--plain only renames. A full translation would rewrite this line, so that it gives "
           "what it gives under CUDA.",
    .before = "__device__ unsigned low(int bits) { return (1u << bits) - 1; }",
    .after = "__device__ unsigned low(int bits) { return bits < 32 ? (1u << bits) - 1 : ~0u; }"};

namespace {

class PlainRenamer {
public:
  PlainRenamer(const File &file, const RuleOutput &out, ArrayRef<Change> earlier)
      : file(file), out(out), text(file.tokens.source) {
    for (const Change &change : earlier)
      taken.insert(change.front().range.begin);
  }

  std::vector<Change> rename() {
    for (StringRef rest = text; !(rest = rest.drop_until(isNameCharacter)).empty();) {
      const StringRef word = rest.take_while(isNameCharacter);
      rest = rest.drop_front(word.size());
      if (const StringRef path = headerAfter(word, rest); !path.empty()) {
        replace(path, newHeader(path));
        rest = text.substr(offsetOf(path) + path.size());
      } else {
        replace(word, newName(word));
      }
    }
    return std::move(changes);
  }

private:
  uint32_t offsetOf(StringRef part) const { return part.begin() - text.begin(); }

  void replace(StringRef part, StringRef fresh) {
    const uint32_t begin = offsetOf(part);
    if (!fresh.empty() && !taken.contains(begin) && !out.isSwitchedOff(begin))
      changes.push_back({Edit{{begin, static_cast<uint32_t>(begin + part.size())}, {fresh}}});
  }

  /// Gives `a.h` for `include <a.h>`, `include "a.h"` and `__has_include(<a.h>)`.
  static StringRef headerAfter(StringRef word, StringRef rest) {
    if (!oneOf(word, {"include", "__has_include"}))
      return "";
    rest = rest.ltrim(" \t(\\");
    if (!rest.consume_front("<") && !rest.consume_front("\""))
      return "";
    return rest.take_until([](char c) { return StringRef(">\"\\ \r\n").contains(c); });
  }

  std::string newHeader(StringRef path) const {
    if (std::string moved = torchHeader(path, file); !moved.empty())
      return moved;
    const bool isProjects = llvm::any_of(file.indexed.facts.includes, [&](const Include &include) {
      return include.path == path && include.target != NoFile;
    });
    return isProjects ? "" : plainHeader(path, file.table);
  }

  /// Gives `a` for the `b` of `a::b`.
  StringRef qualifierOf(StringRef word) const {
    StringRef before = text.take_front(offsetOf(word));
    if (!before.consume_back("::"))
      return "";
    size_t begin = before.size();
    while (begin && isNameCharacter(before[begin - 1]))
      --begin;
    return before.substr(begin);
  }

  /// Where the project has a `namespace cub` too, only the names that the library has are its own.
  std::string newNamespace(StringRef word) const {
    StringRef after = text.substr(offsetOf(word) + word.size());
    if (after.consume_front("::")) {
      const ArrayRef<Row> rows =
          file.table.name((word + "::" + after.take_while(isNameCharacter)).str());
      if (file.visible.traits(word) & TraitShadows && (rows.empty() || rows.front().isWildcard()))
        return "";
    } else if (!text.take_front(offsetOf(word)).rtrim().ends_with("using namespace")) {
      return "";
    }
    return plainName(word, file.table, file.options.target());
  }

  std::string newName(StringRef word) const {
    const StringRef qualifier = qualifierOf(word);
    if (std::string torchs = plainTorchName(qualifier, word, file); !torchs.empty())
      return torchs;
    if (word == "cuda")
      return qualifier == "thrust" ? "hip" : "";
    const ArrayRef<Row> rows = file.table.name(word);
    if (!rows.empty() && rows.front().kind == RowKind::Namespace)
      return newNamespace(word);
    return isLocalVariable(word) ? "" : plainName(word, file.table, file.options.target());
  }

  /// Matches both uses in `cublasStatus_t cublasStatus = f(); check(cublasStatus);`.
  bool isLocalVariable(StringRef word) const {
    if (!llvm::is_contained(file.indexed.facts.locals, word))
      return false;
    const TokenId id = file.tokens.codeFrom(offsetOf(word));
    const Declared *declared =
        file.tokens[id].offset == offsetOf(word) ? file.semantics.declarationOf(id) : nullptr;
    return declared && declared->isLocal && !declared->mayBeCall &&
           (declared->form == Form::Variable || declared->form == Form::Parameter);
  }

  const File &file;
  const RuleOutput &out;
  const StringRef text;
  llvm::DenseSet<uint32_t> taken;
  std::vector<Change> changes;
};

/// Whether some unit includes the file under no #if that could go either way.
bool isSurelyCompiled(const File &file) {
  FileSet reached;
  reached.insert(file.visible.file());
  for (size_t n = 0; n < reached.size(); ++n) {
    const IndexedFile &header = file.index.files[reached[n]];
    if (isUnit(header.type))
      return true;
    const auto leadsThere = [&](const Include &each) {
      return each.target == reached[n] && each.certain;
    };
    for (const FileId includer : header.includers)
      if (llvm::any_of(file.index.files[includer].facts.includes, leadsThere))
        reached.insert(includer);
  }
  return false;
}

/// The tree builds for ROCm, so what ROCm lacks is likely in code that its build leaves out. What
/// could not be rewritten, or holds only for old releases, is no news to its owners either.
bool isNoNews(const RuleFinding &report, const File &file) {
  const Severity severity = report.severity.value_or(report.kind->severity);
  if (oneOf(report.kind->id, {"call-form", "member-owner", "name-owner", "runtime-source"}))
    return true;
  if (severity == Severity::Error)
    return !file.regions.isCertain(file.syntax.branchAt(report.offset)) || !isSurelyCompiled(file);
  return severity == Severity::Note && report.onlyBeforeRocm;
}

std::string firstLineOf(const Edit &edit, const Tokens &tokens) {
  std::string text;
  for (const Piece &piece : edit.pieces)
    text += piece.text + tokens.text(piece.source).str();
  return text.substr(0, text.find_first_of("\r\n"));
}

} // namespace

std::vector<Change> renamePlainly(const File &file, const RuleOutput &out,
                                  ArrayRef<Change> earlier) {
  return PlainRenamer(file, out, earlier).rename();
}

void keepOnlyFindings(const File &file, RuleOutput &out) {
  std::erase_if(out.reports, [&](const RuleFinding &report) { return isNoNews(report, file); });
  for (RuleFinding &report : out.reports)
    report.severity = std::min(report.severity.value_or(report.kind->severity), Severity::Warning);
  for (const Change &change : out.changes)
    if (const Edit &edit = change.front(); edit.aim == Aim::SameAnswers)
      out.report({&KeptPlain, edit.range.begin,
                  "for CUDA's result, this would be '" + firstLineOf(edit, file.tokens) + "'"});
  const bool wantsMacro = file.options.launch == Launch::Macro;
  std::erase_if(out.changes, [&](const Change &change) {
    return change.front().aim != Aim::Wish || (!wantsMacro && file.options.stubs.empty());
  });
}

} // namespace hipshift::rules
