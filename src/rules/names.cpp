#include "rules/names.h"

#include "rules/common/ownership.h"
#include "rules/common/qualified_names.h"
#include "rules/common/rows.h"
#include "syntax/conditions.h"

#include <llvm/ADT/StringExtras.h>

namespace hipshift::rules {
namespace {

constexpr FindingKind UnknownOwner{
    .id = "name-owner",
    .severity = Severity::Warning,
    .summary = "a name could be CUDA's or an inherited member of the project's; it was left",
    .advice = "Write `::name` for CUDA's or `this->name` for the member, and translate again.",
    .why = "If the name is CUDA's, the output does not compile, since the name was not translated.",
    .before = "template <class Base> struct Pool : Base {\n  void drop(void *p) { cudaFree(p); }\n"
              "};  // and some class of the project has a member cudaFree",
    .after = "template <class Base> struct Pool : Base {\n  void drop(void *p) { ::cudaFree(p); }\n"
             "};"};

constexpr FindingKind UnknownForm{
    .id = "call-form",
    .severity = Severity::Error,
    .summary = "a CUDA function is translated call by call, and this use is no call that it knows",
    .advice = "Call it directly, with all its arguments written out, and no #if among them.",
    .why = "HIP's function takes other arguments, so each call must be rewritten. A pointer to the "
           "function, or a call whose arguments can't be counted, is left and does not compile.",
    .before = "#define GET_NAME(...) cuGetErrorName(__VA_ARGS__)",
    .after = "#define GET_NAME(error, name) cuGetErrorName(error, name)"};

constexpr FindingKind DeviceRuntime{
    .id = "device-runtime",
    .severity = Severity::Error,
    .summary = "device code calls the CUDA runtime, which HIP offers only on the host",
    .advice = "Make the call on the host, between kernels. For memory, use malloc and free.",
    .why = "CUDA has a runtime for device code, and HIP has none, so the call does not compile.",
    .before = "__global__ void grow(void **p) { cudaMalloc(p, 64); }",
    .after = "__global__ void grow(void **p) { *p = malloc(64); }"};

constexpr const FindingKind *Kinds[] = {&UnknownOwner, &UnknownForm, &DeviceRuntime};

/// Gives the arguments of a call, if their number can be told.
std::optional<SmallVector<Span>> countedArguments(TokenId name, const File &file) {
  const Tokens &tokens = file.tokens;
  std::optional<SmallVector<Span>> arguments = callArguments(tokens, name);
  if (!arguments || file.syntax.hasDirectiveBetween(name, tokens[name + 1].match))
    return std::nullopt;
  for (const Span argument : *arguments)
    if (tokens.is(argument.end - 1, "__VA_ARGS__") || tokens.is(argument.end - 1, "..."))
      return std::nullopt;
  return arguments;
}

/// `#ifdef name` asks whether a feature is there, so it needs no finding.
void translateTest(const CudaName &name, const File &file, RuleOutput &out) {
  const TokenId id = name.tokens.begin;
  const Choice choice =
      file.choose(name.rows, id, [](const Row &row) { return row.kind != RowKind::Call; });
  if (!choice.row || choice.row->keepsName())
    return;
  const std::string hip = choice.row->replacement(name.spelling);
  if (isIdentifier(hip))
    out.replace(id, {hip}, *choice.row->needs);
}

void rewrite(const CudaName &name, const Row &row, ArrayRef<Span> arguments, const File &file,
             RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  Span span = name.tokens;
  const std::string hip = row.replacement(name.spelling);
  if (hip == name.spelling || hip == name.implied)
    return;
  // `::` can't stand before a cast or a macro. The tables write their macros in capitals.
  const bool isCast = !isIdentifier(hip.substr(0, 1));
  const bool isMacro = llvm::none_of(StringRef(hip).split('(').first, llvm::isLower);
  if (tokens.is(span.begin - 1, "::") && (isCast || isMacro))
    --span.begin;

  if (row.kind == RowKind::Call) {
    const TokenId open = span.end;
    out.replace(tokens.range({span.begin, tokens[open].match + 1}),
                expandTemplate(hip, arguments, file, open));
  } else if (row.kind == RowKind::Alias &&
             oneOf(tokens.text(span.begin - 1), {"struct", "union", "enum"})) {
    // A typedef can't be declared ahead, so the header does it.
    const bool declaresAhead = tokens.is(span.end, ';') && startsStatement(tokens, span.begin - 1);
    out.replace(tokens.range({span.begin - 1, span.end + declaresAhead}),
                {declaresAhead ? "" : hip}, declaresAhead ? "<hip/hip_runtime_api.h>" : "");
  } else {
    out.replace(tokens.range(span), {hip});
  }
}

/// The runtime's table also has helpers, such as make_cudaExtent, that device code may call.
bool isHostRuntimeCall(const CudaName &name, const Row &row) {
  const bool isFunction = row.kind == RowKind::Function || row.kind == RowKind::Call;
  return isFunction && *row.library == "runtime" && !(row.when & WhenDevice) &&
         StringRef(name.spelling).starts_with("cuda");
}

/// Whether an #if around the token tests a macro that ROCm's library defines by itself, as in
/// `#if NCCL_VERSION_CODE >= NCCL_VERSION(2, 27, 0)`. A library that passes has the name.
bool isUnderVersionTest(TokenId id, const Row &row, const File &file) {
  const Tokens &tokens = file.tokens;
  const auto isLibrarysOwn = [&](TokenId name) {
    const ArrayRef<Row> rows = file.table.name(tokens.text(name));
    return !rows.empty() && rows.front().keepsName() && *rows.front().library == *row.library &&
           !isDefinedTest(tokens, name);
  };
  for (uint32_t n = file.syntax.branchAt(tokens[id].offset); n;
       n = file.syntax.branches[n].parent) {
    const Span condition = file.syntax.branches[n].directive->tokens;
    const bool asksForNewer = tokens.holds(condition, ">=") || tokens.holds(condition, ">");
    for (TokenId name = condition.begin; asksForNewer && name < condition.end; ++name)
      if (isLibrarysOwn(name))
        return true;
  }
  return false;
}

/// Gives the reason why a name with no counterpart can't stop the build here, if there is one.
StringRef whyHarmless(TokenId id, const Row &row, const File &file) {
  const std::optional<Macro> macro = macroAround(file.tokens, id);
  if (macro && llvm::is_contained(file.indexed.unusedMacros, file.tokens.text(macro->name)))
    return "nothing uses this macro";
  return isUnderVersionTest(id, row, file) ? "an #if asks for a version that has it" : "";
}

/// Matches `decltype(&cuMemAlloc)`. A direct call gets casts, which a call through the pointer
/// lacks. A function that is listed for a table of pointers is function_tables.cpp's.
bool takesAddressOfOtherType(const CudaName &name, const Row &row, const File &file) {
  const auto castsArguments = [&](const Row &call) {
    return call.kind == RowKind::Call && (*call.hip).starts_with((*row.hip + "(").str()) &&
           (*call.hip).contains(")($");
  };
  return row.kind == RowKind::Function && llvm::any_of(name.rows, castsArguments) &&
         !file.tokens.isAny(name.tokens.end, "(<") &&
         !macroAround(file.tokens, name.tokens.begin) && !isListedFunction(name.tokens.begin, file);
}

void translateUse(const CudaName &name, const File &file, RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  const TokenId first = name.tokens.begin, last = name.tokens.end - 1;
  const bool hasCalls =
      llvm::any_of(name.rows, [](const Row &row) { return row.kind == RowKind::Call; });
  const auto arguments = hasCalls ? countedArguments(last, file) : std::nullopt;
  // `time` and `max` are names of variables too; `__hmax` is not.
  const bool isCalled = tokens.isAny(last + 1, "(<") || name.spelling.starts_with("__");
  const Choice choice = file.choose(name.rows, first, [&](const Row &row) {
    if (row.kind == RowKind::Call)
      return arguments && row.takes(arguments->size());
    if (row.kind == RowKind::Guard)
      return llvm::all_of(name.rows, [](const Row &other) { return other.kind == RowKind::Guard; });
    if (row.kind == RowKind::Namespace)
      return tokens.is(last + 1, "::") || tokens.directiveOf(first) ||
             tokens.holds({first - std::min(first, 4U), first}, "namespace");
    return row.kind != RowKind::Function || isCalled || !row.keepsName();
  });
  if (!choice.row) {
    // Rows for some uses of `a::b` leave the others to the row of `a`.
    if (name.tokens.size() > 1 || name.viaAlias) {
      if (const auto outer = name.viaAlias ? std::nullopt : outerName(name, file))
        translateUse(*outer, file, out);
    } else if (hasCalls && looksLikeCuda(name.spelling))
      out.report(UnknownForm, first, "cannot translate this use of '" + name.spelling + "'");
    return;
  }
  const Row &row = *choice.row;
  if (row.kind == RowKind::Guard && !row.hasCounterpart())
    return;
  if (tokens.is(last + 1, '(') && isHostRuntimeCall(name, row) && file.isNvcc())
    if (const uint16_t spaces = file.spacesAt(first); spaces && !(spaces & TraitHost))
      out.report(DeviceRuntime, first, "'" + name.spelling + "' is called in device code");
  if (const StringRef reason = row.hasCounterpart() ? "" : whyHarmless(first, row, file);
      !reason.empty())
    return out.report({&Unsupported, tokens[first].offset,
                       "'" + name.spelling + "' has no counterpart on ROCm, but " + reason.str(),
                       "Nothing to do, as long as this code is not compiled.", Severity::Note});
  if (takesAddressOfOtherType(name, row, file))
    out.report({&UnknownForm, tokens[first].offset,
                "a pointer to '" + name.spelling + "' gets other parameter types on ROCm",
                "Wrap the call in a function of your own, and point to that.", Severity::Warning});
  if (useRow(choice, name.spelling, first, file, out))
    rewrite(name, row, arguments.value_or(SmallVector<Span>()), file, out);
}

} // namespace

const ArrayRef<const FindingKind *> NameFindings = Kinds;

void translateName(TokenId id, const File &file, RuleOutput &out) {
  const Tokens &tokens = file.tokens;
  const std::optional<CudaName> name = cudaNameAt(id, file);
  if (!name || tokens.is(id - 1, "##") || tokens.is(id + 1, "##") ||
      file.regions.isHipCondition(id))
    return;
  const Answer own = name->viaAlias ? Answer::No : isProjects(id, name->rows, file, out);
  if (own == Answer::Unknown)
    out.report(UnknownOwner, id, "cannot tell whether '" + tokens.text(id) + "' is CUDA's here");
  if (own != Answer::No)
    return;

  // A declaration that did not make the name the project's restates CUDA's, or stands in for it.
  const std::optional<Declaration> declared = declarationAt(file.syntax, id);
  if (declared && declared->form != Form::Namespace) {
    if (const std::optional<std::string> hip = plainRename(name->spelling, id, file);
        hip && *hip != name->spelling && name->spelling == tokens.text(id))
      out.replace(id, {*hip});
  } else if (isDefinedTest(tokens, id) || tokens.is(id - 1, "undef")) {
    translateTest(*name, file, out);
  } else {
    translateUse(*name, file, out);
  }
}

} // namespace hipshift::rules
