// Tells where a tree counts on the order of a WMMA fragment's elements, since that makes it slower.
#include "rules/rules.h"

namespace hipshift::rules {
namespace {

constexpr FindingKind OrderedFragments{
    .id = "fragment-order",
    .severity = Severity::Note,
    .summary =
        "code may count on the order of a WMMA fragment's elements, so the tree keeps NVIDIA's",
    .advice =
        "Nothing to do, unless you want more speed: then store the fragment, and work on it in "
        "memory.",
    .why = "AMD's matrix instructions want another order. With NVIDIA's, each product moves its "
           "operands between the lanes first.",
    .before = "for (int i = 0; i < 8; ++i) c.x[i] += bias[i / 4 * 8 + lane % 4 * 2 + i % 2];",
    .after = "wmma::load_matrix_sync(b, bias, 0, wmma::mem_row_major);\n"
             "for (int i = 0; i < c.num_elements; ++i) c.x[i] += b.x[i];"};

void run(const File &file, RuleOutput &out) {
  const std::optional<uint32_t> offset = file.indexed.facts.fragmentOrderAt;
  if (offset && !file.hasNativeWarps() && file.index.isNearWmma(file.visible.file()))
    out.report({&OrderedFragments, *offset, "fragments keep NVIDIA's order of elements, for this"});
}

} // namespace

const Rule FragmentOrder{.findings = {&OrderedFragments}, .runOnFile = run};

} // namespace hipshift::rules
