#include "rules/common/rule.h"

#include "mappings/plain_names.h"

#include <llvm/ADT/StringExtras.h>

namespace hipshift {

Choice File::choose(ArrayRef<Row> rows, TokenId id,
                    llvm::function_ref<bool(const Row &)> fits) const {
  const bool isNative =
      llvm::any_of(rows, [](const Row &row) { return row.isAboutWarps(); }) && hasNativeWarps();
  // Code that was written for both widths is right with what every HIP has.
  if (isNative && options.warp != Warp::Native &&
      oneOf(tokens.text(id), {"warpSize", "__shfl", "__shfl_up", "__shfl_down", "__shfl_xor",
                              "__ballot", "__any", "__all"}))
    return {};
  uint8_t when = (isNative ? WhenWarpNative : WhenWarp32) | (indexed.reach & ReachC ? WhenC : 0) |
                 (isCxx() ? WhenCxx : 0) | (isNvcc() ? WhenNvcc : 0);
  when |= index.countsOnFragmentOrder ? WhenOrderedFragments : 0;
  if (llvm::any_of(rows, [](const Row &row) { return row.when & WhenDevice; }) &&
      semantics.isInDeviceCode(id))
    when |= WhenDevice;
  const Choice choice = chooseRow(rows, when, options.target(), fits);
  if (choice.row && index.plainHeaders.contains(*choice.row->needs))
    if (const Row *plain = plainRow(*choice.row->name, table, options.target()))
      return {plain};
  return choice;
}

StringRef File::vectorType(TokenId id) const {
  const Type type = semantics.typeNamed(id);
  return type.kind == TypeKind::Vector ? type.name : "";
}

bool RuleOutput::isEditable(uint32_t offset) const {
  return !isLeftAlone(file.regions.at(offset)) && !isSwitchedOff(offset);
}

bool RuleOutput::isSwitchedOff(uint32_t offset) const {
  const Range *next = llvm::partition_point(off, [&](Range range) { return range.end <= offset; });
  return next != off.end() && next->contains(offset);
}

void RuleOutput::replace(Range range, std::vector<Piece> pieces, StringRef header) {
  apply({Edit{range, std::move(pieces)}});
  need(header, range.begin);
}

void RuleOutput::replace(TokenId id, std::vector<Piece> pieces, StringRef header) {
  claim(id);
  replace(file.tokens.range(id), std::move(pieces), header);
}

void RuleOutput::apply(Change change) {
  for (Edit &edit : change)
    edit.aim = edit.aim == Aim::Other ? aim : edit.aim;
  if (llvm::all_of(change, [&](const Edit &edit) { return isEditable(edit.range.begin); }))
    changes.push_back(std::move(change));
}

void RuleOutput::need(StringRef headers, uint32_t offset) {
  if (headers.empty() || !isEditable(offset))
    return;
  for (const StringRef header : llvm::split(headers, ' '))
    if (!header.empty())
      needs.push_back({header.str(), offset});
}

void RuleOutput::report(const FindingKind &kind, TokenId id, const Twine &message,
                        const Twine &advice) {
  report({&kind, file.tokens[id].offset, message.str(), advice.str(), std::nullopt});
}

void RuleOutput::report(RuleFinding report) {
  if (isEditable(report.offset))
    reports.push_back(std::move(report));
}

bool RuleOutput::isFirst(StringRef key, uint32_t offset) {
  return file.regions.at(offset) < Region::Dead && isEditable(offset) && seen.emplace(key).second;
}

void RuleOutput::count(const Row &row, uint32_t offset) {
  if (file.regions.at(offset) < Region::Dead && isEditable(offset))
    used.emplace_back(&row, offset);
}

} // namespace hipshift
