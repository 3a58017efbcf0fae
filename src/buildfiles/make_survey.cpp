#include "buildfiles/make_survey.h"

#include "buildfiles/toolkit.h"

namespace hipshift {
namespace {

using Kind = MakeStatement::Kind;

StringRef bare(StringRef word) {
  if (word.empty() || ((word.front() == '$' || isNamePart(word.front())) &&
                       (word.back() == ')' || isNamePart(word.back()))))
    return word;
  return word.ltrim("@-+(").trim("\"'");
}

StringRef programName(StringRef word) { return word.substr(word.rfind('/') + 1); }

/// By custom, in files that include the one that sets them.
bool isNamedNvcc(StringRef name) { return oneOf(name, {"NVCC", "CUDACC", "CUDACXX", "CUCC"}); }

} // namespace

MakeSurvey::MakeSurvey(ArrayRef<MakeStatement> statements) {
  for (const MakeStatement &statement : statements) {
    if (statement.kind != Kind::Assignment)
      continue;
    values[statement.name].push_back(statement.body);
    const StringRef value = statement.body.trim().trim('"').rtrim('/');
    const StringRef other = referencedVariable(value);
    if ((!value.empty() && toolkitPathLength(value) == value.size()) || isToolkitVariable(other) ||
        toolkitVariables.contains(other))
      toolkitVariables.insert(statement.name);
  }
  findCompilers(statements);
  findUses(statements);
}

bool MakeSurvey::isNvcc(StringRef word) const {
  word = bare(word);
  const StringRef variable = referencedVariable(word);
  return programName(word) == "nvcc" || isNamedNvcc(variable) || nvccVariables.contains(variable);
}

bool MakeSurvey::isHostCompiler(StringRef word) const {
  word = bare(word);
  const auto isProgram = [](StringRef name) {
    return oneOf(programName(name).split('-').first, {"gcc", "g++", "cc", "c++", "clang", "clang++",
                                                      "mpicc", "mpicxx", "mpic++", "icc", "icpc"});
  };
  const StringRef variable = referencedVariable(word);
  return !isNvcc(word) && (isProgram(word) || oneOf(variable, {"CC", "CXX"}) ||
                           llvm::any_of(values.lookup(variable), [&](StringRef value) {
                             return isProgram(value.trim().split(' ').first);
                           }));
}

void MakeSurvey::findCompilers(ArrayRef<MakeStatement> statements) {
  // Twice, for a variable that is set from one further down.
  for (int round = 0; round < (nvccVariables.empty() ? 1 : 2); ++round)
    for (const MakeStatement &statement : statements) {
      if (statement.kind != Kind::Assignment || nvccVariables.contains(statement.name) ||
          (!statement.body.contains('$') && !statement.body.contains("nvcc")))
        continue;
      std::vector<Word> words = makeWords(statement.body);
      const auto commands = shellCommands(words, *this);
      const StringRef value = statement.body.trim();
      const bool looksItUp =
          value.starts_with("$(shell which nvcc") || value.starts_with("$(shell command -v nvcc");
      if (looksItUp || (!commands.empty() && isNvcc(commands.front().front().text)))
        nvccVariables.insert(statement.name);
    }
}

void MakeSurvey::findUses(ArrayRef<MakeStatement> statements) {
  llvm::StringSet<> run, compiles, inspected;
  bool includes = false;
  std::string commandLines;
  for (const MakeStatement &statement : statements) {
    includes |= statement.kind == Kind::Include;
    if (statement.kind == Kind::Condition)
      addReached(statement.body, inspected);
    if (statement.kind == Kind::Assignment &&
        (nvccVariables.contains(statement.name) || statement.name.contains_insensitive("NVCC")))
      commandLines += ("$(" + statement.name + ")").str();
    if (statement.kind != Kind::Recipe)
      continue;
    std::vector<Word> words = makeWords(statement.body);
    for (const ArrayRef<Word> command : shellCommands(words, *this)) {
      if (!isNvcc(command.front().text))
        continue;
      const StringRef program = bare(command.front().text);
      addReached(program, run);
      if (statement.name.contains(".o") || mentions(statement.body, "-c"))
        compiles.insert(referencedVariable(program));
      for (const Word &word : command)
        commandLines += word.text;
    }
  }
  for (const StringRef name : nvccVariables.keys()) {
    const bool isBuiltIn = oneOf(name, {"CC", "CXX"});
    const bool hasOwnName = isNamedNvcc(name);
    if (!inspected.contains(name) && !hasOwnName &&
        (!run.contains(name) || includes || (isBuiltIn && !compiles.contains(name))))
      runElsewhere.insert(name);
    if (isBuiltIn && runElsewhere.contains(name))
      commandLines += name == "CC" ? "$(CFLAGS)$(LDFLAGS)" : "$(CXXFLAGS)$(LDFLAGS)";
  }
  flagVariables = reachedFrom(commandLines);
}

llvm::StringSet<> MakeSurvey::reachedFrom(StringRef text) const {
  llvm::StringSet<> reached;
  addReached(text, reached);
  return reached;
}

void MakeSurvey::addReached(StringRef text, llvm::StringSet<> &reached) const {
  for (SmallVector<StringRef> pending{text}; !pending.empty();) {
    StringRef rest = pending.pop_back_val();
    while (!(rest = rest.split('$').second).empty()) {
      if (!rest.consume_front("(") && !rest.consume_front("{"))
        continue;
      const StringRef name = rest.take_until([](char c) { return StringRef(")}:$ ").contains(c); });
      if (reached.insert(name).second)
        llvm::append_range(pending, values.lookup(name));
    }
  }
}

bool MakeSurvey::reaches(StringRef text, llvm::function_ref<bool(StringRef)> test) const {
  // Only whole references are followed: `$(SOURCES:.cu=.o)` holds no source.
  llvm::StringSet<> seen;
  for (SmallVector<StringRef> pending{text}; !pending.empty();)
    for (const Word &word : makeWords(pending.pop_back_val())) {
      if (test(word.text))
        return true;
      if (const StringRef name = referencedVariable(word.text); seen.insert(name).second)
        llvm::append_range(pending, values.lookup(name));
    }
  return false;
}

SmallVector<llvm::MutableArrayRef<Word>> shellCommands(llvm::MutableArrayRef<Word> words,
                                                       const MakeSurvey &survey) {
  SmallVector<llvm::MutableArrayRef<Word>> commands;
  while (!words.empty()) {
    auto command =
        words.take_until([](const Word &word) { return oneOf(word.text, {";", "&&", "||", "|"}); });
    words = words.drop_front(std::min(words.size(), command.size() + 1));
    for (; command.size() > 1; command = command.drop_front()) {
      const StringRef first = bare(command.front().text);
      // `$(EXEC) $(NVCC)` runs nvcc, but `$(ECHO) $(NVCC)` does not.
      const bool isLauncher = !referencedVariable(first).empty() && !survey.isNvcc(first) &&
                              !first.contains_insensitive("ECHO") && survey.isNvcc(command[1].text);
      const bool setsEnvironment = first.drop_while(isNamePart).starts_with("=");
      if (!isLauncher && !setsEnvironment &&
          !oneOf(first, {"", "do", "then", "else", "time", "env", "ccache", "sccache", "nice"}))
        break;
    }
    if (!command.empty())
      commands.push_back(command);
  }
  return commands;
}

} // namespace hipshift
