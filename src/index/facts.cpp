#include "index/facts.h"

#include "index/device_pass.h"
#include "index/fragment_order.h"
#include "index/handle_overloads.h"
#include "mappings/choice.h"
#include "syntax/conditions.h"
#include "syntax/signatures.h"
#include "syntax/statements.h"

#include <llvm/ADT/StringMap.h>

namespace hipshift {
namespace {

bool allocatesDeviceMemory(StringRef word) {
  return oneOf(word, {"cudaMalloc", "cudaMallocPitch", "cudaMalloc3D", "cudaMallocAsync",
                      "cuMemAlloc", "cuMemAllocPitch", "device_vector"});
}

bool mapsMemory(StringRef word) {
  return oneOf(word, {"cudaMallocManaged", "cuMemAllocManaged", "__managed__", "universal_vector",
                      "cudaMallocHost", "cuMemAllocHost", "cudaHostAlloc", "cuMemHostAlloc",
                      "cudaHostRegister", "cuMemHostRegister", "cudaDeviceEnablePeerAccess",
                      "cuCtxEnablePeerAccess", "cudaIpcOpenMemHandle", "cuIpcOpenMemHandle",
                      "cuMemSetAccess"}) ||
         // A tree may be partly HIP already.
         oneOf(word, {"hipMallocManaged", "hipHostMalloc", "hipHostAlloc", "hipMallocHost",
                      "hipMemAllocHost", "hipHostRegister", "hipExtMallocWithFlags",
                      "hipDeviceEnablePeerAccess", "hipCtxEnablePeerAccess", "hipIpcOpenMemHandle",
                      "hipMemSetAccess"});
}

bool asksForCapability(const Tokens &tokens, TokenId id, StringRef word) {
  return oneOf(word, {"cudaDevAttrComputeCapabilityMajor", "cuDeviceComputeCapability",
                      "CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR"}) ||
         (oneOf(word, {"major", "ptxVersion", "binaryVersion"}) && tokens.isMemberAccess(id - 1));
}

class Gatherer {
public:
  Gatherer(const Syntax &syntax, const Regions &regions, const Table &table)
      : syntax(syntax), tokens(syntax.tokens), regions(regions), table(table) {}

  Facts gather() {
    for (const Directive &directive : tokens.directives) {
      if (directive.kind == DirectiveKind::Include)
        addInclude(directive.operand());
      else if (directive.kind == DirectiveKind::Define && counts(directive.operand()))
        addMacro(*macroAround(tokens, directive.keyword()));
    }
    addWidths();
    for (const Scope &scope : syntax.scopes)
      if (scope.kind == ScopeKind::Class || scope.kind == ScopeKind::Enum)
        addClass(scope);
    for (const Function &function : syntax.functions)
      addFunction(function);
    for (const Token &token : tokens.all)
      if (token.kind == TokenKind::Identifier) {
        const TokenId id = &token - tokens.all.data();
        visit(id, tokens.text(id));
      }
    addLaneCountSources();
    if (facts.hasCudaNames)
      addHandleClashes();
    sortSymbols();
    facts.dialect = gatherDialectFacts(syntax, regions);
    facts.plainUses = gatherPlainUses(syntax, regions, table);
    NameLookup lookup(syntax);
    KnownValues values(syntax, lookup);
    facts.functions = gatherFunctionEffects(values, regions);
    facts.blocks = gatherBlockSizes(values);
    if (tokens.source.contains(".x[") || tokens.source.contains(">x[") ||
        tokens.source.contains("fragment"))
      if (const TokenId use = firstUseOfFragmentOrder(values))
        facts.fragmentOrderAt = tokens[use].offset;
    return std::move(facts);
  }

private:
  /// Whether what is declared here exists under hipcc.
  bool counts(TokenId id) const {
    const Region region = regions.at(tokens[id].offset);
    return region <= Region::BesideRocm || region == Region::Rocm;
  }

  Symbol &add(TokenId name, Form form, uint16_t traits) {
    return facts.symbols.emplace_back(
        Symbol{.name = tokens.text(name).str(),
               .traits = traits,
               .form = form,
               .conditional = !regions.isCertain(syntax.branchAt(tokens[name].offset)),
               .scope = form == Form::Macro ? "" : scopePath(syntax, syntax.scopeOf(name))});
  }

  /// Sorts by name, and keeps the file's order among equal names. Symbols are slow to move, so each
  /// is moved only once.
  void sortSymbols() {
    SmallVector<Symbol *> order(llvm::make_pointer_range(facts.symbols));
    llvm::sort(order,
               [](Symbol *a, Symbol *b) { return std::tie(a->name, a) < std::tie(b->name, b); });
    std::vector<Symbol> sorted;
    sorted.reserve(order.size());
    for (Symbol *symbol : order)
      sorted.push_back(std::move(*symbol));
    facts.symbols = std::move(sorted);
  }

  void addInclude(TokenId header) {
    if (!tokens.is(header, TokenKind::Header))
      return;
    std::string path = tokens.text(header).drop_front().drop_back().str();
    std::replace(path.begin(), path.end(), '\\', '/');
    const uint32_t branch = syntax.branchAt(tokens[header].offset);
    if (regions.of(branch) == Region::Rocm && StringRef(path).starts_with("hip/")) {
      const Span test = syntax.branches[syntax.branches[branch].first].directive->tokens;
      facts.awaitsPlatform |= tokens.holds(test, "__HIP_PLATFORM_AMD__") &&
                              !tokens.holds(test, "__HIPCC__") && !tokens.holds(test, "__HIP__");
    }
    const Scope *scope = &syntax.scopeOf(header);
    while (scope->kind == ScopeKind::Linkage)
      scope = &syntax.parent(*scope);
    facts.includes.push_back({std::move(path), tokens.text(header).front() == '<',
                              tokens[header].offset, regions.of(branch), regions.isCertain(branch),
                              scope->kind != ScopeKind::File});
  }

  void addMacro(const Macro &macro) {
    facts.macros.emplace_back(tokens.text(macro.name), tokens[macro.name].offset);
    uint16_t traits = TraitDefinition;
    std::vector<Paste> pastes = pastesIn(tokens, macro);
    for (TokenId id = macro.body.begin; id < macro.body.end; ++id) {
      if (!tokens.isName(id))
        continue;
      const StringRef word = tokens.text(id);
      traits |= isLastErrorCall(word) ? TraitReadsLastError : 0;
      const auto inner = macros.find(word);
      if (inner == macros.end())
        continue;
      const Symbol &used = facts.symbols[inner->second];
      traits |= used.traits;
      if (const auto arguments = callArguments(tokens, id))
        for (const Paste &paste : used.pastes)
          if (std::optional<Paste> outer = forwarded(paste, tokens, macro, *arguments))
            pastes.push_back(std::move(*outer));
    }
    pastes.resize(std::min<size_t>(pastes.size(), 64)); // Macros that double each other's.
    if (traits & TraitReadsLastError || !pastes.empty())
      macros[tokens.text(macro.name)] = facts.symbols.size();
    Symbol &symbol = add(macro.name, Form::Macro, traits);
    symbol.pastes = std::move(pastes);
    symbol.target = tokens.text(tokens.range({macro.name, macro.body.end}));
    // Where the host's pass gets the same functions with no `__device__`, they are for both sides.
    if (isSpaceMacro(tokens, macro) && hostDefinitionOf(macro, syntax, regions))
      symbol.target += " __host__";
  }

  /// `BOTH` in `BOTH float norm(float3);`; or NoToken.
  TokenId prefixOf(const Function &function) const {
    TokenId first = function.head;
    while (isSpecifier(tokens.text(first)))
      ++first;
    const bool isPrefix = !function.defined && first + 1 < function.name && tokens.isName(first) &&
                          tokens.isName(first + 1) && !isBuiltinType(tokens.text(first));
    return isPrefix ? first : NoToken;
  }

  void addFunction(const Function &function) {
    uint16_t traits = takesAnyType(tokens, function) ? TraitTakesAnyType : 0;
    for (TokenId id = function.head; id < function.name; ++id) {
      traits |= spaceOf(tokens.text(id));
      if (tokens.is(id, "template") && tokens.is(id + 1, '<') && !tokens.is(id + 2, '>'))
        traits |= TraitTemplate;
    }
    const TokenId prefix = prefixOf(function);
    traits |= prefix ? TraitPrefixed : 0;
    if (!traits || !counts(function.name))
      return;
    Symbol &symbol =
        add(function.name, function.defined ? Form::Function : Form::Prototype, traits);
    symbol.scope = functionPath(syntax, function);
    symbol.signature = signatureOf(tokens, function);
    symbol.target = tokens.text(prefix);
  }

  /// `struct name { … }`, and the name in `typedef struct { … } name;`.
  void addClass(const Scope &scope) {
    const TokenId after = tokens[scope.head.end].match + 1;
    const bool isTypedef = tokens.holds(scope.head, "typedef") && tokens.isName(after);
    const bool hasBase = scope.kind == ScopeKind::Class && tokens.holds(scope.head, ":");
    for (const TokenId name : {scope.name, isTypedef ? after : NoToken})
      if (name && counts(name))
        add(name, Form::Type, TraitClass).target = hasBase ? ":" : "";
  }

  /// `typedef float4 name;` or `using name = float4;`, outside functions.
  void addAlias(TokenId keyword) {
    if (!tokens.code.contains(keyword) || !syntax.scopeOf(keyword).isDeclarative())
      return;
    TokenId end = keyword;
    while (!tokens.isEnd(end) && !tokens.isAny(end, ";{(")) // Not a class, nor a function's type.
      ++end;
    const bool isUsing = tokens.is(keyword, "using");
    if (isUsing ? !tokens.is(keyword + 2, '=') : !tokens.is(end, ';'))
      return;
    const TokenId name = isUsing ? keyword + 1 : beforeSubscripts(tokens, end - 1).first;
    if (tokens.isName(name) && counts(name))
      add(name, Form::Type, TraitAlias).target = aliasTarget(tokens, name);
  }

  void addHandleClashes() {
    for (const HandleClash &clash : findHandleClashes(syntax, table)) {
      mention(AnyClashingHandle);
      for (const StringRef handle : clash.handles)
        mention(clashingHandle(handle));
    }
  }

  void addWidths() {
    facts.rocmWidths = rocmWidthsIn(syntax, regions);
    for (const RocmWidth &width : facts.rocmWidths)
      facts.rocmBranchUsesWarps |= width.isHardwareWidth;
  }

  void addLaneCounts(TokenId operation) {
    for (const TokenId name : laneCounts.usedWith(operation))
      addLaneCount(tokens.text(name));
  }

  void addLaneCount(StringRef name) {
    hasLaneCounts = true;
    note(name, TraitLaneCount);
    for (const RocmWidth &width : facts.rocmWidths)
      facts.rocmBranchUsesWarps |= name == width.name;
  }

  /// If `half` counts lanes, `W` does too after `int half = W / 2` or `#define half (W / 2)`. The
  /// search runs backwards, so that it follows a chain of such definitions.
  void addLaneCountSources() {
    for (TokenId id = hasLaneCounts ? tokens.all.size() : 0; id-- > 0;) {
      const Span value = shortValueOf(tokens, id);
      if (value.empty() || !(noted.lookup(tokens.text(id)) & TraitLaneCount))
        continue;
      for (TokenId source = value.begin; source < value.end; ++source)
        if (tokens.isName(source))
          addLaneCount(tokens.text(source));
    }
  }

  /// Visits a name that one of CUDA's structs has as a member.
  void visitMemberName(TokenId id, ArrayRef<Row> rows) {
    if (tokens.isMemberAccess(id - 1))
      return;
    const auto isProperty = [](const Row &row) { return row.owner() == DeviceProperties; };
    if (llvm::any_of(rows, isProperty))
      addPassedProperty(id);
    if (const std::optional<Declaration> declared = declarationAt(syntax, id);
        declared && isMember(id, *declared) && counts(id))
      add(id, declared->form, TraitMember);
  }

  void addPassedProperty(TokenId name) {
    const TokenId open = callAround(tokens, {name, name + 1});
    const std::optional<Macro> macro = macroAround(tokens, name);
    if (!open || (macro && !macro->body.contains(open)))
      return;
    const bool callsParameter = macro && macro->parameterIndex(tokens, open - 1);
    facts.symbols.push_back({.name = PassedProperty.str(),
                             .traits = TraitMention,
                             .target = callsParameter ? "" : tokens.text(open - 1).str()});
  }

  bool isMember(TokenId name, const Declaration &declared) const {
    return tokens.code.contains(name) && declared.form < Form::Parameter &&
           syntax.scopeOf(name).kind == ScopeKind::Class;
  }

  void visit(TokenId id, StringRef word) {
    if (isBuiltinIndex(word) && declarationAt(syntax, id))
      note(word, TraitMention | TraitNonMember);
    if (oneOf(word, {"__global__", "__device__", "threadIdx"}))
      facts.hasKernels |= regions.at(tokens[id].offset) <= Region::Dead;
    else if (word == "namespace")
      addNamespace(id);
    else if (word == "__has_include")
      facts.hasCudaNames |=
          !table.header(hasIncludeOperand(tokens, id)).empty() && !regions.isHipCondition(id);
    else if (isLevelMacro(word))
      facts.testsLevels = true;
    else if (vectorTypeSize(word))
      mention(AnyVectorType);
    else if (oneOf(word, {"typedef", "using"}))
      addAlias(id);
    else if (allocatesDeviceMemory(word))
      mention(DeviceMemory);
    else if (mapsMemory(word))
      mention(MappedMemory);
    else if (asksForCapability(tokens, id, word))
      facts.readsCapability |= counts(id);
    if (const ArrayRef<Row> rows = table.member(word); !rows.empty())
      visitMemberName(id, rows);
    if (const ArrayRef<Row> rows = table.name(word); !rows.empty())
      visitKnown(id, word, rows);
    // What made the tree keep native warps must do so when its output is translated again.
    if (word.starts_with("shfl") && tokens.is(id - 2, "native") && tokens.is(id - 4, "hipshift"))
      addLaneCounts(id);
  }

  void visitKnown(TokenId id, StringRef word, ArrayRef<Row> rows) {
    const Region region = regions.at(tokens[id].offset);
    if (region == Region::Rocm || region == Region::MaybeRocm)
      facts.rocmBranchUsesWarps |= rows.front().isAboutWarps();
    if (!counts(id) || tokens.isMemberAccess(id - 1))
      return;
    const std::optional<Declaration> declared = possibleDeclarationAt(syntax, id);
    if (declared)
      addDeclared(id, *declared);
    if (!declared || declared->mayBeCall) {
      if (rows.front().isAboutWarps())
        addLaneCounts(id);
      if (!isLeftAlone(region) && looksLikeCuda(word) && !regions.isHipCondition(id))
        addUse(id, rows.front());
    }
    if (isLastErrorCall(word) && tokens.code.contains(id))
      if (const Scope *function = syntax.enclosing(syntax.scopeOf(id), ScopeKind::Function))
        add(function->name, Form::Function, TraitReadsLastError);
  }

  /// The file declares a name that the tables know.
  void addDeclared(TokenId id, const Declaration &declared) {
    const bool isOutsideFunctions = tokens.code.contains(id) && declared.form < Form::Parameter &&
                                    !syntax.enclosing(syntax.scopeOf(id), ScopeKind::Function);
    if (declared.form != Form::Macro && !isOutsideFunctions) {
      if (!llvm::is_contained(facts.locals, tokens.text(id)))
        facts.locals.push_back(tokens.text(id).str());
      return;
    }
    // `typedef struct CUstream_st *cudaStream_t;` saves an include; the type is still CUDA's.
    const bool restates = declared.form == Form::Type && declared.type &&
                          tokens.is(declared.type - 1, "struct") &&
                          !table.name(tokens.text(declared.type)).empty();
    if (!restates && !tokens.is(id - 1, "::"))
      add(id, declared.form,
          TraitShadows | (isMember(id, declared) ? TraitMember : TraitNonMember));
  }

  /// The file uses one of CUDA's names.
  void addUse(TokenId id, const Row &row) {
    const StringRef word = tokens.text(id);
    facts.hasCudaNames |= !row.keepsName();
    if (row.kind == RowKind::Type || row.kind == RowKind::Alias || word == RuntimeCompile)
      mention(word);
    else if (isLastErrorCall(word))
      mention(LastErrorCall);
    if (isComplexType(word))
      mention(AnyVectorType);
    if (word == DeviceProperties && isBaseClass(tokens, id))
      mention(DerivedProperties);
    if (row.kind == RowKind::Function || row.kind == RowKind::Call)
      if (const TokenId call = callAround(tokens, {id, id + 1});
          call && !tokens.is(call - 1, "decltype"))
        note(word, TraitListed);
  }

  void mention(StringRef name) { note(name, TraitMention); }

  /// Adds a symbol that is no declaration, once for each name and trait.
  void note(StringRef name, uint16_t trait) {
    uint16_t &traits = noted[name];
    if (!(std::exchange(traits, traits | trait) & trait))
      facts.symbols.push_back({.name = name.str(), .traits = trait});
  }

  void addNamespace(TokenId keyword) {
    const bool isAlias = tokens.is(keyword + 2, '=');
    if (!counts(keyword))
      return;
    if (!isAlias && !tokens.is(keyword - 1, "using")) {
      // Rows may name what is in a namespace, and not the namespace itself.
      std::string outer = scopePath(syntax, syntax.scopeOf(keyword));
      for (TokenId id = keyword + 1; tokens.isName(id); id += 2) {
        if (looksLikeCuda(tokens.text(id)))
          add(id, Form::Namespace, TraitShadows).scope = outer;
        outer += tokens.text(id).str() + "::";
        if (!tokens.is(id + 1, "::"))
          break;
      }
      return;
    }
    std::string path;
    for (TokenId id = keyword + (isAlias ? 3 : 1); tokens.isName(id) || tokens.is(id, "::"); ++id)
      path += tokens.text(id);
    path = StringRef(path).ltrim(':').str();
    if (isAlias)
      add(keyword + 1, Form::Namespace, 0).target = std::move(path);
    else if (path != "std")
      facts.usedNamespaces.push_back(std::move(path));
  }

  const Syntax &syntax;
  const Tokens &tokens;
  const Regions &regions;
  const Table &table;
  Facts facts;
  llvm::StringMap<size_t> macros; ///< Into facts.symbols.
  llvm::StringMap<uint16_t> noted;
  LaneCounts laneCounts{syntax};
  bool hasLaneCounts = false;
};

} // namespace

uint16_t spaceOf(StringRef word) {
  return oneOf(word, {"__device__", "HIPSHIFT_DEVICE"}) ? TraitDevice
         : word == "__global__"                         ? TraitGlobal
         : oneOf(word, {"__host__", "HIPSHIFT_HOST"})   ? TraitHost
                                                        : 0;
}

Facts gatherFacts(const Syntax &syntax, const Regions &regions, const Table &table) {
  return Gatherer(syntax, regions, table).gather();
}

} // namespace hipshift
