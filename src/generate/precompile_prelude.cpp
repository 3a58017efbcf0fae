// Build step: makes the precompiled header that stands in for CUDA's and the system's headers.
//   hipshift-precompile OUTPUT BASICS SIGNATURES TABLE-IMAGE
#include "core/paths.h"
#include "frontend/parser.h"
#include "mappings/table.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/raw_ostream.h>

#include <set>

using namespace hipshift;

namespace {

struct Entry {
  StringRef kind, name, type;
};

std::vector<Entry> parseSignatures(StringRef text) {
  std::vector<Entry> entries;
  for (const StringRef line : llvm::split(text, '\n')) {
    if (line.empty() || line.starts_with("#"))
      continue;
    Entry &entry = entries.emplace_back();
    std::tie(entry.kind, entry.name) = line.split('\t');
    std::tie(entry.name, entry.type) = entry.name.split('\t');
  }
  return entries;
}

std::string declare(const Twine &type, StringRef name) {
  return ("__typeof__(" + type + ") " + name + ";\n").str();
}

/// Members that only other CUDA releases have are known from their rows.
llvm::StringMap<std::set<StringRef>> membersWithRows(const Table &table) {
  llvm::StringMap<std::set<StringRef>> members;
  for (const Row &row : table.rows())
    if (row.kind == RowKind::Member || row.kind == RowKind::Assign)
      members[row.owner()].insert((*row.key).drop_front());
  return members;
}

std::string declarations(ArrayRef<Entry> entries, const Table &table) {
  llvm::StringMap<std::set<StringRef>> members = membersWithRows(table);
  std::string out;
  while (!entries.empty()) {
    const Entry entry = entries.front();
    const ArrayRef<Entry> fields =
        entries.drop_front().take_while([](const Entry &next) { return next.kind == "field"; });
    entries = entries.drop_front(1 + fields.size());
    if (entry.kind == "enum") {
      out += ("enum " + entry.name + " : int {};\n").str();
    } else if (entry.kind == "constant") {
      out += ("constexpr " + entry.type + " " + entry.name + "{};\n").str();
    } else if (entry.kind == "typedef") {
      out += "typedef " + declare(entry.type, entry.name);
    } else if (entry.kind == "function") {
      // The second stands for the C++ overloads and default arguments.
      const StringRef result = entry.type.split('(').first;
      out += declare(entry.type, entry.name) + declare(result + "(...)", entry.name);
    } else if (fields.empty()) {
      out += (entry.kind + " " + entry.name + ";\n").str();
    } else {
      out += (entry.kind + " " + entry.name + " {\n").str();
      for (const Entry &field : fields) {
        out += declare(field.type, field.name);
        members[entry.name].erase(field.name);
      }
      for (const StringRef name : members[entry.name])
        out += declare("int", name);
      out += "};\n";
    }
  }
  return out;
}

} // namespace

int main(int argc, char **argv) {
  const llvm::ExitOnError must("hipshift-precompile: ");
  if (argc != 5)
    must(failure("usage: hipshift-precompile OUTPUT BASICS SIGNATURES TABLE-IMAGE"));
  const std::string signatures = must(readFile(argv[3]));
  const std::string image = must(readFile(argv[4]));
  const std::string header = must(precompile(
      must(readFile(argv[2])) + declarations(parseSignatures(signatures), Table(image))));
  must(llvm::writeToOutput(argv[1], [&](llvm::raw_ostream &out) {
    out << header;
    return Error::success();
  }));
}
