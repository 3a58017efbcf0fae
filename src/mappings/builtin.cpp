#include "core/embed.h"
#include "mappings/table.h"

HIPSHIFT_EMBED(tableImage, HIPSHIFT_GENERATED "/table.bin")

namespace hipshift {

const Table &Table::builtin() {
  static const Table table(tableImage());
  return table;
}

} // namespace hipshift
