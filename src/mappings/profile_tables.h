// The tables of mappings/profiles, as built into the program.
#pragma once

#include "mappings/table.h"

namespace hipshift {

/// Gives the built-in table, with rocBLAS and rocSPARSE in place of hipBLAS and hipSPARSE.
const Table &rocTable();

/// Gives the names and headers of PyTorch's that version 1 of its hipify changes.
const Table &pytorchTable();

/// HIP's own names for some that the built-in rows leave to a support header.
const Table &plainTable();

} // namespace hipshift
