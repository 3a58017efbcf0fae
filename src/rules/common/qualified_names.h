// Finds the rows of a name, through namespaces, their aliases and `using namespace`.
#pragma once

#include "rules/common/rule.h"

namespace hipshift::rules {

struct CudaName {
  Span tokens;
  std::string spelling; ///< In full, as the tables have it.
  ArrayRef<Row> rows;
  bool viaAlias = false; ///< Its namespace is not written out here.
  /// What it will mean with no edit, once that alias or `using` is translated.
  std::string implied;
};

/// False for most names, at little cost.
[[gnu::always_inline]] inline bool mayStartCudaName(TokenId id, const File &file) {
  return !file.usedNamespaces.empty() || !file.table.name(file.tokens.text(id)).empty() ||
         file.tokens.is(id + 1, "::");
}

/// The longest name that starts at `id` and has rows.
std::optional<CudaName> cudaNameAt(TokenId id, const File &file);

/// The longest name with rows that a qualified name, written in full, starts with.
std::optional<CudaName> outerName(const CudaName &name, const File &file);

/// What File::usedNamespaces holds.
std::vector<std::string> usedNamespaces(const Index &index, const Visibility &visible,
                                        const Table &table);

/// Looks through the namespaces that lie between, too.
bool isInUnnamedNamespace(TokenId id, const Syntax &syntax);

} // namespace hipshift::rules
