#include "mappings/table.h"

#include "core/text_file.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/xxhash.h>

#include <deque>
#include <map>

namespace hipshift {
namespace {

uint32_t hashOf(StringRef key) { return llvm::xxh3_64bits(key); }

/// How much of a wildcard's prefix the filter holds.
constexpr size_t PrefixSketch = 4;

constexpr uint32_t NoWildcard = UINT32_MAX;

std::string keyOf(const RowText &row) {
  if (row.kind == RowKind::Member || row.kind == RowKind::Assign)
    return row.name.substr(row.name.rfind('.')).str();
  return (row.kind == RowKind::Header ? "<" : "") + row.name.str();
}

} // namespace

Table::Table(StringRef image) : head(reinterpret_cast<const Head *>(image.data())) {
  slots = {reinterpret_cast<const Group *>(head + 1), head->slots};
  wildcards = {slots.end(), head->wildcards};
  all = {reinterpret_cast<const Row *>(wildcards.end()), head->rows};
}

std::string Table::makeImage(ArrayRef<RowText> rows) {
  std::map<std::string, std::vector<const RowText *>> byKey;
  for (const RowText &row : rows)
    byKey[keyOf(row)].push_back(&row);

  Head head{};
  head.rows = rows.size();
  head.slots = llvm::NextPowerOf2(2 * byKey.size());
  std::vector<Group> groups(head.slots);
  std::string strings;
  llvm::StringMap<uint32_t> stringOffsets;
  std::vector<StringRef> prefixes;
  uint32_t first = 0;
  for (const auto &[key, group] : byKey) {
    const Group entry{hashOf(key), first, static_cast<uint32_t>(group.size())};
    first += entry.count;
    uint32_t slot = entry.hash % head.slots;
    while (groups[slot].count)
      slot = (slot + 1) % head.slots;
    groups[slot] = entry;
    head.keys.add(key);
    if (key.starts_with('.'))
      head.members.add(StringRef(key).drop_front());
    if (key.ends_with('*')) {
      // Keys come sorted, and `*` sorts before the rest of a longer prefix.
      uint32_t cover = head.wildcards - 1;
      while (cover != NoWildcard && !StringRef(key).starts_with(prefixes[cover]))
        cover = groups[head.slots + cover].hash;
      groups.push_back({cover, entry.first, entry.count});
      prefixes.push_back(StringRef(key).drop_back());
      head.wildcardStarts.set(startOf(key));
      head.prefixes.add(StringRef(key).drop_back().take_front(PrefixSketch));
      ++head.wildcards;
    }
    for (const RowText *row : group)
      for (const StringRef text :
           {StringRef(key), row->name, row->hip, row->note, row->library, row->needs})
        if (stringOffsets.try_emplace(text, strings.size()).second)
          strings += text;
  }

  const size_t rowsAt = sizeof(Head) + groups.size() * sizeof(Group);
  const size_t stringsAt = rowsAt + rows.size() * sizeof(Row);
  std::string image = std::string(stringsAt, '\0') + strings;
  llvm::copy(groups, reinterpret_cast<Group *>(new (image.data()) Head(head) + 1));
  const auto stored = [&](StringRef text) {
    return StringRef(image).substr(stringsAt + stringOffsets[text], text.size());
  };
  Row *next = reinterpret_cast<Row *>(&image[rowsAt]);
  for (const auto &[key, group] : byKey)
    for (const RowText *text : group) {
      Row &row = *new (next++) Row;
      static_cast<RowTraits &>(row) = *text;
      row.key.pointAt(stored(key));
      row.name.pointAt(stored(text->name));
      row.hip.pointAt(stored(text->hip));
      row.note.pointAt(stored(text->note));
      row.library.pointAt(stored(text->library));
      row.needs.pointAt(stored(text->needs));
    }
  return image;
}

Expected<Table> Table::extended(ArrayRef<std::string> files) const {
  if (files.empty())
    return *this;
  std::deque<std::string> texts;
  std::vector<RowText> rows;
  for (const std::string &file : files) {
    Expected<std::string> text = readText(file);
    if (!text)
      return failure(file + ": " + toString(text.takeError()));
    if (Error error = parseRows(file, texts.emplace_back(std::move(*text)), rows))
      return error;
  }
  for (const Row &row : all)
    rows.push_back({row, *row.name, *row.hip, *row.note, *row.library, *row.needs});
  auto image = std::make_shared<const std::string>(makeImage(rows));
  Table table(*image);
  table.storage = std::move(image);
  return table;
}

ArrayRef<Row> Table::exactly(StringRef key) const {
  const uint32_t hash = hashOf(key);
  const uint32_t mask = slots.size() - 1;
  for (uint32_t slot = hash & mask; slots[slot].count; slot = (slot + 1) & mask)
    if (slots[slot].hash == hash && *all[slots[slot].first].key == key)
      return all.slice(slots[slot].first, slots[slot].count);
  return {};
}

ArrayRef<Row> Table::find(StringRef name) const {
  const ArrayRef<Row> own = head->keys.mayHold(name) ? exactly(name) : ArrayRef<Row>();
  bool mayBeCovered = false;
  for (size_t length = 2; own.empty() && length <= PrefixSketch; ++length)
    mayBeCovered |= head->prefixes.mayHold(name.take_front(length));
  if (!mayBeCovered)
    return own;
  const auto prefixOf = [&](const Group &group) { return (*all[group.first].key).drop_back(); };
  const Group *after =
      llvm::partition_point(wildcards, [&](const Group &group) { return prefixOf(group) <= name; });
  for (uint32_t n = after - wildcards.begin() - 1; n != NoWildcard; n = wildcards[n].hash)
    if (name.starts_with(prefixOf(wildcards[n])))
      return all.slice(wildcards[n].first, wildcards[n].count);
  return {};
}

ArrayRef<Row> Table::member(StringRef name) const {
  return head->members.mayHold(name) ? exactly(llvm::SmallString<64>{".", name}) : ArrayRef<Row>();
}

} // namespace hipshift
