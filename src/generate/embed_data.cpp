// Build step: packs the mapping tables, or the support headers, into one file.
//   hipshift-embed (table|support) OUTPUT FILE...
#include "core/paths.h"
#include "mappings/table.h"

#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>

#include <deque>

using namespace hipshift;

int main(int argc, char **argv) {
  const llvm::ExitOnError must("hipshift-embed: ");
  if (argc < 3)
    must(failure("usage: hipshift-embed (table|support) OUTPUT FILE..."));
  const bool isTable = StringRef(argv[1]) == "table";
  std::deque<std::string> texts;
  std::vector<RowText> rows;
  std::string image;
  for (const StringRef file : ArrayRef(argv + 3, argv + argc)) {
    const std::string &text = texts.emplace_back(must(readFile(file)));
    if (isTable)
      must(parseRows(file, text, rows));
    else
      image += llvm::sys::path::filename(file).str() + '\0' + text + '\0';
  }
  must(llvm::writeToOutput(argv[2], [&](llvm::raw_ostream &out) {
    out << (isTable ? Table::makeImage(rows) : image);
    return Error::success();
  }));
}
