// The rules for code that compiles on ROCm as it is, but would hang or compute something else.
#pragma once

#include "rules/common/rule.h"
#include "syntax/operators.h"

namespace hipshift::rules {

extern const Rule ArgumentOrder, EnumeratorNumbers, FloatAtomics, FullShifts, MathOverloads,
    LaunchLimits, LibraryModes, MissingReturns, FloatCasts, SharedAlignment, SpinLocks,
    SplitBranches;

ArrayRef<const Rule *> answerRules();

/// A function that a file defines.
struct Definition {
  const Scope &scope;
  Span body;
};

/// Gives none if nvcc does not compile the file.
std::vector<Definition> nvccFunctions(const File &file);

/// The effects of the token, or of the project's function or macro that it names.
uint16_t effectsAt(TokenId id, const File &file);

/// The most threads in a block of the kernel that holds the offset.
int64_t largestBlockAt(uint32_t offset, const File &file);

/// Reports a finding that holds only where two warps share a wave.
void reportForWideWaves(RuleFinding finding, const File &file, RuleOutput &out);

/// The type of a variable, or of what it points to; empty if that is not known.
StringRef elementType(TokenId variable, const File &file);

/// Whether that type is float or double, or a vector of them.
bool holdsFloats(TokenId variable, const File &file);

/// Whether the tokens show that a value is a float or a double. It may be wrong either way, so a
/// rewrite that rests on it must be right for any type.
bool looksFloating(Span value, const File &file);

} // namespace hipshift::rules
