#include "rewrite/includes.h"

#include "core/source_text.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace hipshift {
namespace {

class Placer {
public:
  Placer(const Syntax &syntax, StringRef newline, IncludePlan plan,
         llvm::function_ref<std::string(StringRef, uint32_t)> spell)
      : syntax(syntax), tokens(syntax.tokens), source(tokens.source), newline(newline),
        plan(std::move(plan)), spell(spell) {}

  std::vector<Change> place() {
    if (!plan.beforeRuntime.empty())
      insert(plan.beforeRuntime, top(), syntax.includeGuard);
    if (plan.runtimeFirst && !startsWithRuntime())
      insert(RuntimeHeader, top(), syntax.includeGuard);
    for (IncludeLine &line : plan.lines)
      keepOrDrop(line);
    llvm::MapVector<StringRef, std::vector<uint32_t>> uses;
    for (const Need &need : plan.needs)
      uses[need.header].push_back(need.offset);
    for (auto &[header, offsets] : uses) {
      llvm::sort(offsets);
      // Code under `#ifdef USE_BLAS` must not make a build without it need the library.
      if (llvm::any_of(offsets,
                       [&](uint32_t at) { return syntax.isUnconditional(branchAround({at, at})); }))
        supply(header, {offsets.front(), offsets.back()});
      else
        for (const uint32_t at : offsets)
          supply(header, {at, at});
    }
    for (const auto &[offset, text] : insertions)
      changes.push_back({Edit{{offset, offset}, {text}}});
    return std::move(changes);
  }

private:
  uint32_t offsetOf(const Directive &directive) const {
    return tokens[directive.tokens.begin].offset;
  }

  /// Gives the start of the line after a directive, skipping any comment at its end.
  uint32_t lineAfter(const Directive &directive) const {
    StringRef rest = source.substr(tokens.range(directive.tokens).end);
    for (bool inLineComment = false; !rest.empty();) {
      inLineComment |= rest.starts_with("//");
      if (!inLineComment && rest.starts_with("/*"))
        rest = rest.substr(std::min(rest.find("*/", 2), rest.size()) + 2);
      else if (rest.consume_front("\\\r\n") || rest.consume_front("\\\n"))
        continue;
      else if (rest.consume_front("\r\n") || rest.consume_front("\n") || rest.consume_front("\r"))
        break;
      else
        rest = rest.drop_front();
    }
    return source.size() - rest.size();
  }

  /// Gives the start of the line, if only blanks stand before `offset` on it.
  uint32_t lineStart(uint32_t offset) const {
    return source.take_front(offset).rtrim(" \t").size();
  }

  /// Gives the place after the opening comment, the include guard and `#pragma once`.
  uint32_t top() const {
    const uint32_t code = tokens.code.empty() ? source.size() : tokens[tokens.code.begin].offset;
    const Directive *guard = syntax.branches[syntax.includeGuard].directive;
    uint32_t offset = 0;
    for (const Directive &directive : tokens.directives) {
      const bool isGuardLine = guard && &directive <= guard + 1;
      const bool isOpening = isGuardLine || tokens.is(directive.operand(), "once");
      if (offsetOf(directive) > code || !isOpening)
        return offset ? offset : beforeComment(std::min(code, offsetOf(directive)));
      offset = lineAfter(directive);
    }
    return offset ? offset : beforeComment(code);
  }

  /// A comment right above the first declaration describes it, unless it opens the file.
  uint32_t beforeComment(uint32_t first) const {
    const StringRef opening = source.take_front(first);
    const size_t gap = opening.rfind((newline + newline).str());
    if (gap == StringRef::npos || opening.substr(gap).split("/*").first.contains("*/"))
      return lineStart(first);
    return gap + 2 * newline.size();
  }

  /// Whether only the system's headers stand before the runtime's, which then has the effect that
  /// nvcc's had.
  bool startsWithRuntime() const {
    for (const IncludeLine &line : plan.lines) {
      const uint32_t offset = offsetOf(*line.directive);
      if (line.isProjects || (!tokens.code.empty() && tokens[tokens.code.begin].offset < offset))
        return false;
      if (!isRuntime(line) || !syntax.isUnconditional(syntax.branchAt(offset)))
        continue;
      return !followsMacro(offset);
    }
    return false;
  }

  /// A macro of the program's could disturb a header that nvcc read first.
  bool followsMacro(uint32_t offset) const { return firstMacro < offset; }

  uint32_t findFirstMacro() const {
    for (const Directive &directive : tokens.directives) {
      // An earlier translation wrote `#define ullong hipshift_ullong` around the runtime's header.
      const TokenId name = directive.operand();
      if (directive.kind == DirectiveKind::Define &&
          tokens.text(name + 1) != ("hipshift_" + tokens.text(name)).str())
        return offsetOf(directive);
    }
    return UINT32_MAX;
  }

  void notePresent(StringRef header, uint32_t offset, uint32_t branch) {
    const StringRef path = header.drop_front().drop_back();
    uint32_t &first = present[path]
                          .try_emplace(syntax.isUnconditional(branch) ? 0 : branch, offset)
                          .first->second;
    first = std::min(first, offset);
    if (path == "hip/hip_runtime.h")
      notePresent("<hip/hip_runtime_api.h>", offset, branch);
  }

  static bool isRuntime(const IncludeLine &line) {
    return llvm::any_of(line.headers,
                        [](StringRef header) { return header.contains("hip/hip_runtime.h"); });
  }

  bool isPresent(StringRef header, Range uses) const {
    const auto byBranch = present.find(header.drop_front().drop_back());
    if (byBranch == present.end())
      return false;
    for (uint32_t branch = syntax.branchAt(uses.begin);; branch = syntax.branches[branch].parent) {
      const auto first = byBranch->second.find(branch);
      if (first != byBranch->second.end() && first->second <= uses.begin &&
          syntax.branches[branch].range.end >= uses.end)
        return true;
      if (!branch)
        return false;
    }
  }

  void keepOrDrop(IncludeLine &line) {
    const uint32_t offset = offsetOf(*line.directive);
    if (line.mapped)
      std::erase_if(line.headers,
                    [&](StringRef header) { return isPresent(header, {offset, offset}); });
    for (const std::string &header : line.headers)
      notePresent(header, offset, syntax.branchAt(offset));
    const TokenId name = line.directive->operand();
    // `#include MACRO` stays as it is, unless the macro names one of CUDA's headers.
    const bool isWrittenOut = tokens.is(name, TokenKind::Header);
    if (isWrittenOut ? line.headers.size() == 1 && line.headers[0] == tokens.text(name)
                     : !line.mapped)
      return;
    const Range operand =
        tokens.range(Span{name, isWrittenOut ? name + 1 : line.directive->tokens.end});
    if (line.headers.empty()) {
      // The line goes too, unless a comment is left on it.
      Range range{lineStart(offset), operand.end};
      const uint32_t next = lineAfter(*line.directive);
      range.end = next - source.slice(range.end, next).ltrim().size();
      changes.push_back({Edit{range, {}}});
      return;
    }
    std::string text;
    for (const std::string &header : line.headers)
      text += (text.empty() ? "" : newline.str()) + spell(header, offset);
    const StringRef keyword = "#include ";
    if (StringRef(text).starts_with(keyword) && !StringRef(text).contains("#pragma"))
      changes.push_back({Edit{operand, {text.substr(keyword.size())}}});
    else
      changes.push_back({Edit{{offset, operand.end}, {std::move(text)}}});
  }

  /// Gives the innermost branch that holds these uses, and at whose start an include can stand.
  uint32_t branchAround(Range uses) const {
    uint32_t branch = syntax.branchAt(uses.begin);
    while (branch && (syntax.branches[branch].range.end < uses.end ||
                      !isOutsideCode(syntax.branches[branch].range.begin)))
      branch = syntax.branches[branch].parent;
    return branch;
  }

  /// A header goes after the last include that all its uses follow, in the innermost branch that
  /// holds them all, so that a build that leaves the GPU code out does not need it.
  void supply(StringRef header, Range uses) {
    if (isPresent(header, uses))
      return;
    uint32_t branch = branchAround(uses);
    if (syntax.isUnconditional(branch))
      branch = syntax.includeGuard && syntax.branches[1].range.end >= uses.end ? 1 : 0;

    uint32_t offset =
        syntax.isUnconditional(branch) ? top() : lineAfter(*syntax.branches[branch].directive);
    for (const IncludeLine &line : plan.lines) {
      const uint32_t at = offsetOf(*line.directive);
      // In a .cu file the header stands in for nvcc's own, which came before the program's.
      const bool mustBeEarly = plan.runtimeFirst && syntax.isUnconditional(branch);
      if (at >= uses.begin || (mustBeEarly && (line.isProjects || followsMacro(at))))
        break;
      if (syntax.branchAt(at) == branch && isOutsideCode(at))
        offset = lineAfter(*line.directive);
    }
    insert(header, offset, branch);
  }

  /// Whether the offset is outside all braces, and between two declarations.
  bool isOutsideCode(uint32_t offset) const {
    const TokenId next = tokens.codeFrom(offset);
    const auto holdsIt = [&](Range range) { return range.contains(Range{offset, offset}); };
    return syntax.scopeAt(offset).kind == ScopeKind::File &&
           llvm::none_of(plan.inBracesOfMacros, holdsIt) &&
           (next == tokens.code.begin || tokens.isAny(next - 1, ";}"));
  }

  void insert(StringRef header, uint32_t offset, uint32_t branch) {
    notePresent(header, offset, branch);
    std::string &text = insertions[offset];
    const StringRef before = source.take_front(offset);
    if (text.empty() && !withoutByteOrderMark(before).empty() && !before.ends_with("\n") &&
        !before.ends_with("\r"))
      text = newline;
    text += spell(header, offset) + newline.str();
  }

  const Syntax &syntax;
  const Tokens &tokens;
  StringRef source, newline;
  IncludePlan plan;
  llvm::function_ref<std::string(StringRef, uint32_t)> spell;
  const uint32_t firstMacro = findFirstMacro();
  /// Tells where each header is first included in each branch.
  llvm::StringMap<std::map<uint32_t, uint32_t>> present;
  std::map<uint32_t, std::string> insertions;
  std::vector<Change> changes;
};

} // namespace

std::vector<Change> placeIncludes(const Syntax &syntax, StringRef newline, IncludePlan plan,
                                  llvm::function_ref<std::string(StringRef, uint32_t)> spell) {
  return Placer(syntax, newline, std::move(plan), spell).place();
}

} // namespace hipshift
