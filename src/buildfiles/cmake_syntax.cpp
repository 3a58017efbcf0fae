#include "buildfiles/cmake_syntax.h"

#include <llvm/ADT/StringExtras.h>

namespace hipshift {
namespace {

/// Of `[==[ ... ]==]`, or 0 if the text starts with none.
size_t bracketLength(StringRef text) {
  if (!text.starts_with("["))
    return 0;
  const StringRef level = text.drop_front().take_while([](char c) { return c == '='; });
  if (text.substr(level.size() + 1, 1) != "[")
    return 0;
  const size_t end = text.find(("]" + level + "]").str(), level.size() + 2);
  return end == StringRef::npos ? text.size() : end + level.size() + 2;
}

StringRef afterComment(StringRef text) {
  const size_t length = bracketLength(text.drop_front());
  return text.substr(length ? length + 1 : text.find('\n'));
}

size_t argumentLength(StringRef text) {
  if (const size_t length = bracketLength(text))
    return length;
  bool isQuoted = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '\\')
      ++at;
    else if (c == '"' && isQuoted && text.front() == '"')
      return at + 1;
    else if (c == '"')
      isQuoted = !isQuoted;
    else if (!isQuoted && (llvm::isSpace(c) || c == '(' || c == ')' || c == '#'))
      return at;
  }
  return text.size();
}

/// `rest` starts at the opening parenthesis, and is left after the closing one.
bool readArguments(StringRef &rest, std::vector<Word> &arguments) {
  for (int depth = 0; !(rest = rest.ltrim()).empty();) {
    if (rest.front() == '#') {
      rest = afterComment(rest);
    } else if (rest.consume_front("(")) {
      ++depth;
    } else if (rest.consume_front(")")) {
      if (--depth == 0)
        return true;
    } else {
      arguments.emplace_back(rest.take_front(argumentLength(rest)));
      rest = rest.substr(arguments.back().text.size());
    }
  }
  return false;
}

StringRef unquoted(StringRef argument) {
  return argument.size() > 1 && argument.starts_with("\"") && argument.ends_with("\"")
             ? argument.drop_front().drop_back()
             : argument;
}

/// Of the `$<CONDITION:` or `$<BUILD_INTERFACE:` that the text starts with, or 0.
size_t conditionLength(StringRef text) {
  for (const StringRef head : {"$<BUILD_INTERFACE:", "$<INSTALL_INTERFACE:", "$<LINK_ONLY:"})
    if (text.starts_with(head))
      return head.size();
  if (!text.starts_with("$<$"))
    return 0;
  int depth = 0;
  for (size_t at = 2; at < text.size() && depth >= 0; ++at) {
    if (text[at] == ':' && depth == 0)
      return at + 1;
    depth += (text[at] == '<') - (text[at] == '>');
  }
  return 0;
}

size_t wordLength(StringRef text, bool inCondition) {
  int depth = 0;
  char quote = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const StringRef rest = text.substr(at);
    if (c == '"' || (c == '\'' && (quote || rest.drop_front().contains(c))))
      quote = !quote ? c : quote == c ? '\0' : quote;
    else if (quote)
      continue;
    else if (rest.starts_with("$<"))
      ++depth;
    else if (c == '>' && depth > 0)
      --depth;
    else if (depth == 0 &&
             (llvm::isSpace(c) || c == ';' || (c == '>' && inCondition) ||
              rest.starts_with("\\\n") || rest.starts_with("\\\r") || rest.starts_with("\\;")))
      return at;
  }
  return text.size();
}

} // namespace

StringRef CMakeCommand::value(size_t n) const {
  return n < arguments.size() ? unquoted(arguments[n].text) : "";
}

size_t CMakeCommand::find(StringRef keyword) const {
  size_t n = 0;
  while (n < arguments.size() && value(n) != keyword)
    ++n;
  return n;
}

int depthChangeOf(const CMakeCommand &command) {
  StringRef name = command.name;
  const bool ends = name.consume_front("end");
  if (!oneOf(name, {"if", "foreach", "while", "function", "macro", "block"}))
    return 0;
  return ends ? -1 : 1;
}

std::vector<CMakeCommand> parseCMake(StringRef text, StringRef &unclosed) {
  std::vector<CMakeCommand> commands;
  for (StringRef rest = text; !rest.empty();) {
    const StringRef name = rest.take_while(isNameCharacter);
    if (name.empty()) {
      rest = rest.front() == '#' ? afterComment(rest) : rest.drop_front();
      continue;
    }
    rest = rest.substr(name.size()).ltrim(" \t");
    if (!rest.starts_with("("))
      continue;
    CMakeCommand command{.spelled = name, .name = name.lower()};
    if (!readArguments(rest, command.arguments)) {
      unclosed = name;
      break;
    }
    command.text = StringRef(name.begin(), rest.begin() - name.begin());
    commands.push_back(std::move(command));
  }
  return commands;
}

void addFlagWords(StringRef argument, std::vector<Word> &words) {
  if (bracketLength(argument))
    return;
  StringRef rest = unquoted(argument);
  // An expression may have been opened by an earlier argument.
  const bool inCondition = rest.contains("$<") || rest.ends_with(">");
  while (!rest.empty()) {
    if (rest.consume_front("SHELL:"))
      continue;
    if (const size_t head = conditionLength(rest)) {
      rest = rest.substr(head);
    } else if (const size_t length = wordLength(rest, inCondition)) {
      words.emplace_back(rest.take_front(length));
      rest = rest.substr(length);
    } else {
      rest = rest.drop_front();
    }
  }
}

} // namespace hipshift
