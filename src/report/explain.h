// `hipshift explain`.
#pragma once

#include "core/finding.h"
#include "mappings/table.h"

#include <llvm/Support/raw_ostream.h>

namespace hipshift {

/// Describes a finding id, or a CUDA name, header or `Struct.member`. With no subject, lists the
/// finding ids.
Error explain(StringRef subject, ArrayRef<const FindingKind *> kinds, const Table &table,
              llvm::raw_ostream &out);

} // namespace hipshift
