#include "buildfiles/cmake_roles.h"

#include "core/words.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace hipshift {
namespace {

/// For each variable, the variables that share its role.
using Links = llvm::StringMap<std::vector<std::string>>;

/// Stands for all the arguments of a project's own function, as if they were one variable.
std::string argumentsOf(StringRef function) { return function.lower() + "()"; }

bool linksLibraries(const CMakeCommand &command) {
  return StringRef(command.name).ends_with("link_libraries") || command.has("LINK_LIBRARIES") ||
         command.has("INTERFACE_LINK_LIBRARIES");
}

bool hasLanguageProperty(const CMakeCommand &command) {
  return command.has("ENABLED_LANGUAGES") || command.has("LANGUAGE") ||
         command.has("LINKER_LANGUAGE");
}

void spread(llvm::StringSet<> &variables, const Links &links) {
  std::vector<std::string> waiting(variables.keys().begin(), variables.keys().end());
  while (!waiting.empty()) {
    const auto found = links.find(waiting.back());
    waiting.pop_back();
    if (found == links.end())
      continue;
    for (const std::string &other : found->second)
      if (variables.insert(other).second)
        waiting.push_back(other);
  }
}

class Survey {
public:
  void read(StringRef text) {
    StringRef unclosed;
    std::string function;
    for (const CMakeCommand &command : parseCMake(text, unclosed)) {
      if (oneOf(command.name, {"function", "macro"}))
        function = argumentsOf(command.value(0));
      else if (oneOf(command.name, {"endfunction", "endmacro"}))
        function.clear();
      else
        readCommand(command, function);
    }
  }

  VariableRoles finish() {
    // CMake itself links with what these hold.
    for (const StringRef name : {"CMAKE_REQUIRED_LIBRARIES", "CMAKE_C_STANDARD_LIBRARIES",
                                 "CMAKE_CXX_STANDARD_LIBRARIES", "CMAKE_CUDA_STANDARD_LIBRARIES"})
      roles.libraries.insert(name);
    spread(roles.libraries, sources);
    spread(roles.languages, copies);
    return std::move(roles);
  }

private:
  void readCommand(const CMakeCommand &command, const std::string &function) {
    const bool isLoop = command.name == "foreach";
    const SmallVector<StringRef> used = variablesIn(command, isLoop && command.has("LISTS"));
    if (linksLibraries(command)) {
      roles.libraries.insert(used.begin(), used.end());
      if (!function.empty() && !used.empty())
        roles.libraries.insert(function);
    } else if (oneOf(command.name, {"enable_language", "check_language"})) {
      roles.languages.insert(used.begin(), used.end());
    } else if (command.name == "project") {
      for (const StringRef name : used)
        if (!isProjectsName(name, command))
          roles.languages.insert(name);
    } else if (StringRef(command.name).starts_with("get_") && hasLanguageProperty(command)) {
      roles.languages.insert(command.value(0));
    } else if (setsVariable(command) || isLoop) {
      const std::string target = command.value(isLoop ? 0 : variableAt(command)).str();
      for (const StringRef name : used) {
        sources[target].push_back(name.str());
        copies[target].push_back(name.str());
        copies[name].push_back(target);
      }
    } else {
      for (const StringRef name : used)
        sources[argumentsOf(command.name)].push_back(name.str());
    }
  }

  /// Matches `project(${NAME} CUDA)`.
  static bool isProjectsName(StringRef name, const CMakeCommand &command) {
    return command.value(0) == ("${" + name + "}").str();
  }

  VariableRoles roles;
  /// A list of libraries is made from these.
  Links sources;
  /// A list of languages is made from these, or is copied to them.
  Links copies;
};

} // namespace

bool setsVariable(const CMakeCommand &command) {
  return oneOf(command.name, {"set", "list", "string"});
}

SmallVector<StringRef> variablesIn(const CMakeCommand &command, bool alsoBare) {
  SmallVector<StringRef> names;
  for (size_t n = 0; n < command.arguments.size(); ++n) {
    const StringRef value = command.value(n);
    for (const StringRef rest : llvm::drop_begin(llvm::split(value, "${")))
      names.push_back(rest.split('}').first);
    if (alsoBare && llvm::all_of(value, isNameCharacter) && !oneOf(value, {"IN", "LISTS", "ITEMS"}))
      names.push_back(value);
  }
  return names;
}

VariableRoles findVariableRoles(ArrayRef<std::string> texts) {
  Survey survey;
  for (const std::string &text : texts)
    survey.read(text);
  return survey.finish();
}

} // namespace hipshift
