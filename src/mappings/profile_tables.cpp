#include "mappings/profile_tables.h"

#include "core/embed.h"

// Each table's file name and text, with a null byte after each.
HIPSHIFT_EMBED(profilesImage, HIPSHIFT_GENERATED "/profiles.bin")

namespace hipshift {
namespace {

std::vector<RowText> rowsOf(std::initializer_list<StringRef> files) {
  std::vector<RowText> rows;
  for (const StringRef file : files)
    for (StringRef rest = profilesImage(); !rest.empty();) {
      const auto [name, after] = rest.split('\0');
      StringRef text;
      std::tie(text, rest) = after.split('\0');
      if (name == file)
        llvm::cantFail(parseRows(name, text, rows));
    }
  return rows;
}

constexpr StringRef NotInRoc =
    "rocBLAS and rocSPARSE have nothing that is used the same way: translate without -roc.";

/// The two sets of libraries share no handle, so a call that rocBLAS lacks can't go to hipBLAS.
bool givesWayToRoc(const Row &row) {
  const StringRef name = *row.name;
  return oneOf(*row.library, {"blas", "sparse"}) && row.hasCounterpart() &&
         row.kind != RowKind::Guard &&
         (name.starts_with_insensitive("cublas") || name.starts_with_insensitive("cusparse"));
}

} // namespace

const Table &rocTable() {
  static const std::string image = [] {
    std::vector<RowText> rows = rowsOf({"roc.txt", "rocblas.txt", "rocsparse.txt"});
    for (const Row &row : Table::builtin().rows()) {
      RowText text{row, *row.name, *row.hip, *row.note, *row.library, *row.needs};
      if (givesWayToRoc(row))
        text = {{.kind = row.kind == RowKind::Call ? RowKind::Function : row.kind},
                text.name,
                "-",
                NotInRoc,
                text.library};
      rows.push_back(text);
    }
    return Table::makeImage(rows);
  }();
  static const Table table(image);
  return table;
}

const Table &pytorchTable() {
  static const std::string image = Table::makeImage(rowsOf({"pytorch.txt", "pytorch_build.txt"}));
  static const Table table(image);
  return table;
}

const Table &plainTable() {
  static const std::string image = Table::makeImage(rowsOf({"plain.txt"}));
  static const Table table(image);
  return table;
}

} // namespace hipshift
