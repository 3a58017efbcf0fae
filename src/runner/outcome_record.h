// A translation's outcome as bytes. Only the build of hipshift that wrote them makes use of them.
#pragma once

#include "report/outcome.h"
#include "runner/tree.h"

#include <llvm/Support/LEB128.h>

namespace hipshift {

/// Numbers, strings, and lists and pairs of those, such that no two give the same bytes.
struct RecordWriter {
  template <class... Values> void operator()(const Values &...values) { (add(values), ...); }

  std::string bytes;

private:
  template <class Value> void add(const Value &value) {
    if constexpr (std::is_convertible_v<Value, StringRef>) {
      add(StringRef(value).size());
      bytes += StringRef(value);
    } else if constexpr (requires { value.begin(); }) {
      add(value.size());
      for (const auto &each : value)
        add(each);
    } else if constexpr (requires { value.first; }) {
      (*this)(value.first, value.second);
    } else {
      uint8_t digits[10];
      bytes.append(digits, digits + llvm::encodeULEB128(static_cast<uint64_t>(value), digits));
    }
  }
};

struct OutcomeRecord {
  Outcome outcome;
  std::vector<std::string> probed; ///< Absolute.
};

/// Names files by their number in the tree, and paths from its root, so that it is the same
/// wherever the tree lies. Nothing if the outcome tells of a file that the tree lacks.
std::optional<std::string> outcomeRecordText(const Outcome &outcome, ArrayRef<std::string> probed,
                                             const Tree &tree);
/// Nothing if it is damaged.
std::optional<OutcomeRecord> readOutcomeRecord(StringRef text, const Tree &tree);

} // namespace hipshift
