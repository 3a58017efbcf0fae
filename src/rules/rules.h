// The list of rules, and the loop that runs them.
#pragma once

#include "rules/common/rule.h"

namespace hipshift::rules {

extern const Rule BuiltinIndices, DeviceQueries, ExecutionSpaces, InlinePtx, LastError, Launches,
    Guards, HasInclude, LiteralSuffixes, MemberNew, Members, MergedOverloads, Narrowing,
    OwnOverloads, OwnWarpCalls, Pastes, RegisterKeyword, RuntimeSource, Stubs, SymbolNames,
    UsingLibcudacxx, TemplateKeyword, VariableArrays, VectorInitializers, HandleArithmetic,
    FunctionTables, BareProperties, WarpWidths, TextureReferences, NamedBarriers, FragmentOrder;

void runAll(const File &file, RuleOutput &out);

/// Every kind of finding that a rule reports.
std::vector<const FindingKind *> findingKinds();

} // namespace hipshift::rules
