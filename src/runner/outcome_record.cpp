#include "runner/outcome_record.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/Support/DataExtractor.h>

namespace hipshift {
namespace {

constexpr StringRef Heading = "hipshift-last-run 1\n";

/// Once something is amiss, it gives zeros and empty strings.
class Reader {
public:
  Reader(StringRef text, const Tree &tree) : data(text, true, 8), tree(tree) {}

  uint64_t number() { return data.getULEB128(cursor); }
  std::string text() { return data.getBytes(cursor, number()).str(); }
  std::string file() {
    const uint64_t id = number();
    damaged |= id >= tree.files.size();
    return damaged ? "" : tree.files[id].shown;
  }
  void list(llvm::function_ref<void()> readOne) {
    for (uint64_t left = number(); left && cursor && !damaged; --left)
      readOne();
  }
  bool finish() { return !llvm::errorToBool(cursor.takeError()) && !damaged && data.eof(cursor); }

private:
  llvm::DataExtractor data;
  llvm::DataExtractor::Cursor cursor{0};
  const Tree &tree;
  bool damaged = false;
};

} // namespace

std::optional<std::string> outcomeRecordText(const Outcome &outcome, ArrayRef<std::string> probed,
                                             const Tree &tree) {
  llvm::StringMap<size_t> ids(tree.files.size());
  for (const auto &[id, file] : llvm::enumerate(tree.files))
    ids[file.shown] = id;
  bool isWhole = true;
  const auto idOf = [&](StringRef shown) {
    const auto found = ids.find(shown);
    isWhole &= found != ids.end();
    return isWhole ? found->second : 0;
  };

  RecordWriter out;
  out.bytes = Heading;
  std::vector<std::string> places;
  for (const std::string &path : probed)
    places.push_back(relativePath(tree.root, path));
  out(places, outcome.sources, outcome.changed, outcome.oldestRocm.str(), outcome.libraries.size());
  for (const auto &[name, use] : outcome.libraries)
    out(name, use.uses, use.unsupported);
  out(tree.files.size());
  for (const Input &file : tree.files)
    out(outcome.files.at(file.shown).isSource, outcome.units.contains(file.shown));
  out(outcome.findings.size());
  for (const Finding &f : outcome.findings) {
    out(f.id, f.severity, idOf(f.file), f.line, f.column, f.message, f.advice, f.excerpt,
        outcome.blockedBy(f).size());
    for (const std::string &unit : outcome.blockedBy(f))
      out(idOf(unit));
  }
  return isWhole ? std::optional(std::move(out.bytes)) : std::nullopt;
}

std::optional<OutcomeRecord> readOutcomeRecord(StringRef text, const Tree &tree) {
  if (!text.consume_front(Heading))
    return std::nullopt;
  Reader in(text, tree);
  OutcomeRecord record;
  Outcome &outcome = record.outcome;
  // Not by joinPath: what `link/..` is can't be told from the text.
  in.list([&] { record.probed.push_back(tree.root + "/" + in.text()); });
  outcome.sources = in.number();
  outcome.changed = in.number();
  outcome.oldestRocm = parseReleaseRange(in.text()).value_or(ReleaseRange()).from;
  in.list([&] {
    LibraryUse &use = outcome.libraries[in.text()];
    use.uses = in.number();
    use.unsupported = in.number();
  });
  const bool isSameTree = in.number() == tree.files.size();
  for (const Input &file : isSameTree ? ArrayRef(tree.files) : ArrayRef<Input>()) {
    outcome.files[file.shown].isSource = in.number();
    if (in.number())
      outcome.units[file.shown] = UnitStatus::NotCompiled;
  }
  in.list([&] {
    const Finding &finding = outcome.findings.emplace_back(
        Finding{in.text(), static_cast<Severity>(in.number()), in.file(),
                static_cast<unsigned>(in.number()), static_cast<unsigned>(in.number()), in.text(),
                in.text(), in.text()});
    in.list([&] { outcome.blocked[keyOf(finding)].insert(in.file()); });
  });
  return in.finish() && isSameTree ? std::optional(std::move(record)) : std::nullopt;
}

} // namespace hipshift
