#include "report/explain.h"

#include "report/kinds.h"

#include <llvm/Support/FormatVariadic.h>

namespace hipshift {
namespace {

std::string releasesOf(ReleaseRange range) {
  return "ROCm " + range.from.str() +
         (range.to == OpenEnd      ? " and later"
          : range.to == range.from ? ""
                                   : " to " + range.to.str());
}

std::string conditionsOf(const Row &row) {
  static constexpr std::pair<When, StringRef> Phrases[] = {
      {WhenC, ", in C"},
      {WhenCxx, ", in C++"},
      {WhenNvcc, ", in CUDA files"},
      {WhenDevice, ", in device code"},
      {WhenWarp32, ", with 32-lane warps"},
      {WhenWarpNative, ", with --warp=native"},
      {WhenOrderedFragments, ", if the tree counts on the order of a fragment's elements"}};
  std::string text;
  for (const auto &[bit, phrase] : Phrases)
    text += row.when & bit ? phrase : "";
  return text;
}

void printRows(StringRef subject, ArrayRef<const Row *> rows, llvm::raw_ostream &out) {
  out << subject << " (" << *rows.front()->library << ")\n";
  SmallVector<const Row *> shown;
  for (const Row *row : rows) {
    // A row that an earlier one always beats says nothing.
    if (llvm::any_of(shown, [&](const Row *earlier) {
          const bool isGeneral = earlier->kind == row->kind ? earlier->arity == row->arity
                                                            : earlier->kind < RowKind::Call;
          return isGeneral && earlier->when == row->when && earlier->releases.covers(row->releases);
        }))
      continue;
    shown.push_back(row);
    out << "  " << row->kindName() << conditionsOf(*row) << ": ";
    if (row->hasCounterpart())
      out << row->replacement(subject) << ", on " << releasesOf(row->releases) << '\n';
    else
      out << "no counterpart\n";
    if (!(*row->needs).empty())
      out << "    includes " << *row->needs << '\n';
    if (!(*row->note).empty())
      out << "    " << *row->note << '\n';
  }
}

StringRef nearestName(StringRef subject, ArrayRef<const FindingKind *> kinds, const Table &table) {
  StringRef nearest;
  unsigned least = 4;
  const auto consider = [&](StringRef name) {
    if (const unsigned distance = name.edit_distance_insensitive(subject, true, least);
        distance < least) {
      least = distance;
      nearest = name;
    }
  };
  for (const FindingKind *kind : kinds)
    consider(kind->id);
  for (const Row &row : table.rows())
    if (least)
      consider(*row.name);
  return nearest;
}

} // namespace

Error explain(StringRef subject, ArrayRef<const FindingKind *> kinds, const Table &table,
              llvm::raw_ostream &out) {
  for (const FindingKind *kind : kinds) {
    if (subject.empty()) {
      out << llvm::formatv("{0,-24} {1,-9}{2}\n", kind->id, severityName(kind->severity),
                           kind->summary);
    } else if (kind->id == subject) {
      out << kindAsText(*kind);
      return Error::success();
    }
  }
  if (subject.empty())
    return Error::success();

  subject = subject.trim("<>\"");
  SmallVector<const Row *> rows;
  for (const Row &row : table.member(subject.rsplit('.').second))
    if (*row.name == subject)
      rows.push_back(&row);
  if (rows.empty())
    for (const Row &row :
         table.header(subject).empty() ? table.name(subject) : table.header(subject))
      rows.push_back(&row);
  if (!rows.empty()) {
    printRows(subject, rows, out);
    return Error::success();
  }
  const StringRef nearest = nearestName(subject, kinds, table);
  return failure("'" + subject + "' is no finding id, and no CUDA name that needs translating" +
                 (nearest.empty() ? "" : "; did you mean '" + nearest.str() + "'?"));
}

} // namespace hipshift
