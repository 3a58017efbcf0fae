// The tables of mappings/profiles, as built into the program.
#pragma once

#include "mappings/table.h"

namespace hipshift::compat {

/// The built-in table, with rocBLAS and rocSPARSE in place of hipBLAS and hipSPARSE.
const Table &rocTable();

/// Only the names and headers of PyTorch's that its first behaviour changes.
const Table &pytorchTable();

} // namespace hipshift::compat
