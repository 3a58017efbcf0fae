#include "buildfiles/cmake_names.h"
#include "buildfiles/cmake_syntax.h"
#include "buildfiles/toolkit.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

namespace hipshift {
namespace {

bool setsVariable(const CMakeCommand &command) {
  return oneOf(command.name, {"set", "list", "string"});
}

/// The number of the argument that names the variable which the command sets.
size_t variableAt(const CMakeCommand &command) { return command.name != "set"; }

bool namesLanguage(const CMakeCommand &command, StringRef language) {
  return oneOf(command.name, {"project", "enable_language", "check_language"}) &&
         llvm::any_of(llvm::drop_begin(command.arguments,
                                       command.name == "project" && !command.arguments.empty()),
                      [&](const Word &word) { return word.text.trim('"') == language; });
}

class Translator {
public:
  Translator(StringRef text, const BuildOptions &options) : editor(text), options(options) {}

  BuildEdits run() {
    StringRef unclosed;
    std::vector<CMakeCommand> commands = parseCMake(editor.text, unclosed);
    if (!unclosed.empty()) {
      editor.report(BuildNotTranslated, unclosed,
                    "this command is not closed, so the file was left as it is");
      return std::move(editor.edits);
    }
    if (servesBoth(commands))
      return std::move(editor.edits);
    int depth = 0;
    StringRef outermost;
    for (CMakeCommand &command : commands) {
      if (depth == 0)
        outermost = command.text;
      depth += oneOf(command.name, {"if", "foreach", "while", "function", "macro", "block"});
      depth -= depth > 0 && StringRef(command.name).starts_with("end");
      const std::string result = translate(command);
      // Inside a function, the file's own folder is not known.
      if (result != command.text && needsModule(command, result) && !editor.edits.needsModule) {
        editor.edits.needsModule = true;
        editor.replace(outermost.take_front(0), "include(\"${CMAKE_CURRENT_LIST_DIR}/" +
                                                    options.module + "\")" + nextLine(outermost));
      }
      editor.replace(command.text, result);
    }
    return std::move(editor.edits);
  }

private:
  /// Also notes what the file itself defines.
  bool servesBoth(ArrayRef<CMakeCommand> commands) {
    const CMakeCommand *cuda = nullptr;
    bool hasHip = false;
    for (const CMakeCommand &command : commands) {
      const StringRef package = command.name == "find_package" ? command.value(0) : "";
      if (namesLanguage(command, "CUDA") || oneOf(package, {"CUDA", "CUDAToolkit"}))
        cuda = &command;
      hasHip |= namesLanguage(command, "HIP") || oneOf(package, {"hip", "HIP", "hipshift"});
      if (oneOf(command.name, {"add_library", "cuda_add_library", "function", "macro"}))
        ownNames.insert(command.value(0).lower());
      if (command.name == "include" && command.value(0).ends_with(CMakeModuleName))
        editor.edits.needsModule = true;
    }
    if (cuda && hasHip)
      editor.report(BuildDiffers, cuda->text,
                    "this file has a HIP build of its own, and was left as it is");
    return cuda && hasHip;
  }

  static bool needsModule(const CMakeCommand &command, StringRef result) {
    return namesLanguage(command, "CUDA") || result.starts_with("hipshift_find_rocm") ||
           result.starts_with("hipshift_check_hip") || result.contains("${ROCm_ROOT_DIR}") ||
           (result.contains("ROCm::") && !command.text.contains("CUDA"));
  }

  /// A line end, and the indent of the line that `place` is on.
  std::string nextLine(StringRef place) const {
    const StringRef before = editor.text.take_front(place.begin() - editor.text.begin());
    const StringRef line = before.substr(before.rfind('\n') + 1);
    return (editor.newline + line.take_while([](char c) { return c == ' ' || c == '\t'; })).str();
  }

  std::string translate(CMakeCommand &command) {
    if (std::optional<std::string> whole = replacement(command))
      return *whole;
    if (command.name != "message")
      mapFlags(command);
    mapNames(command);
    mapProperties(command);
    mapLanguages(command);
    reportDependencies(command);
    reportCopies(command);
    if (StringRef(command.name).starts_with("cuda_") && !ownNames.contains(command.name))
      return translateFindCuda(command);
    return render(command, command.spelled);
  }

  static std::string render(const CMakeCommand &command, StringRef name) {
    return name.str() +
           withWords(command.text.substr(command.spelled.size()), command.arguments, true);
  }

  /// For commands of which nothing is kept.
  std::optional<std::string> replacement(const CMakeCommand &command) {
    const StringRef first = command.value(0);
    const StringRef required = command.has("REQUIRED") ? "REQUIRED" : "";
    if (command.name == "find_package" && first == "CUDAToolkit")
      return ("hipshift_find_rocm(" + required + ")").str();
    if (command.name == "find_package" && first == "CUDA")
      return required.empty() ? "hipshift_find_rocm(ENABLE_HIP)"
                              : "hipshift_find_rocm(ENABLE_HIP REQUIRED)";
    if (command.name == "include" && oneOf(first, {"FindCUDA", "FindCUDAToolkit"}))
      return first == "FindCUDA" ? "hipshift_find_rocm(ENABLE_HIP)" : "hipshift_find_rocm()";
    if (command.name == "check_language" && first == "CUDA")
      return "hipshift_check_hip()";
    const StringRef variable = setsVariable(command) ? command.value(variableAt(command)) : "";
    // In the cache, so that -DCMAKE_HIP_ARCHITECTURES wins.
    if (variable == "CMAKE_CUDA_ARCHITECTURES" &&
        (command.name == "set" || oneOf(first, {"APPEND", "PREPEND"})))
      return "set(CMAKE_HIP_ARCHITECTURES \"" + llvm::join(options.architectures, ";") +
             R"(" CACHE STRING "The GPUs to build for"))";
    if (command.name == "set" && variable == "CMAKE_CUDA_COMPILER")
      return "hipshift_check_hip()";
    return std::nullopt;
  }

  void mapFlags(CMakeCommand &command) {
    const StringRef variable = setsVariable(command) ? command.value(variableAt(command)) : "";
    const bool isLine = variable.starts_with("CMAKE_CUDA_FLAGS") || command.name == "string" ||
                        command.has("COMPILE_FLAGS") || command.has("LINK_FLAGS");
    std::vector<Word> words;
    std::vector<size_t> ends;
    // What follows CACHE is a description.
    for (const Word &argument : ArrayRef(command.arguments).take_front(command.find("CACHE"))) {
      addFlagWords(argument.text, isLine, words);
      ends.push_back(words.size());
    }
    const std::string upper = variable.upper();
    const bool isNamedForNvcc =
        StringRef(upper).contains("NVCC") ||
        (StringRef(upper).contains("CUDA") &&
         (StringRef(upper).contains("FLAG") || StringRef(upper).contains("OPT")));
    if (command.has("COMMAND"))
      mapToolCommands(words);
    else if (isNamedForNvcc || hasNvccFlag(words) || command.text.contains(":CUDA") ||
             StringRef(command.name).starts_with("cuda_"))
      editor.mapFlags(words);
    mapLibraries(command, words);

    for (const auto [n, end] : llvm::enumerate(ends)) {
      const size_t begin = n ? ends[n - 1] : 0;
      Word &argument = command.arguments[n];
      argument.result = withWords(argument.text, ArrayRef(words).slice(begin, end - begin));
      if (argument.result == argument.text)
        continue;
      // Where one argument is expected, one must stay.
      const bool isOne =
          isLine || command.has("PROPERTIES") || oneOf(command.name, {"if", "elseif"});
      if (isOne && !argument.text.contains('"') &&
          (argument.result.empty() || StringRef(argument.result).contains(' ')))
        argument.result = '"' + argument.result + '"';
      else if (command.name == "target_compile_options" && isEmptyOption(argument.result))
        argument.result.clear();
    }
  }

  static bool isEmptyOption(StringRef option) {
    return oneOf(option.trim('"'), {"", "SHELL:", "$<$<COMPILE_LANGUAGE:CUDA>:>"});
  }

  /// A custom command may run nvcc, and other programs too.
  void mapToolCommands(llvm::MutableArrayRef<Word> words) {
    for (size_t n = 1; n < words.size(); ++n) {
      const StringRef program = words[n].text;
      if (words[n - 1].text != "COMMAND" ||
          !(program.ends_with("nvcc") || program == "${CMAKE_CUDA_COMPILER}" ||
            program.ends_with("_NVCC_EXECUTABLE}")))
        continue;
      const auto flags = words.drop_front(n + 1).take_until(
          [](const Word &word) { return oneOf(word.text, {"COMMAND", "COMMENT", "DEPENDS"}); });
      words[n].result = "${ROCm_HIPCC_COMMAND}";
      editor.mapFlags(flags);
    }
  }

  void mapLibraries(const CMakeCommand &command, llvm::MutableArrayRef<Word> words) {
    const bool links = StringRef(command.name).ends_with("link_libraries");
    const std::string variable = command.value(variableAt(command)).upper();
    const bool lists = setsVariable(command) && StringRef(variable).contains("LIB");
    const size_t named = lists ? variableAt(command) + 1 : command.name != "link_libraries";
    for (Word &word : words.drop_front(std::min(named, words.size()))) {
      const std::string text = word.result;
      StringRef name = text;
      const bool isFlag = name.consume_front("-l");
      const bool isFile =
          name.contains("/lib") && (name.consume_back(".so") || name.consume_back(".a"));
      if (isFile)
        name = name.rsplit("/lib").second;
      const std::optional<Library> library = findLibrary(name);
      if (command.name == "find_program" && name == "nvcc")
        word.result = "hipcc";
      if (command.name == "find_path" && oneOf(name, {"cuda.h", "cuda_runtime.h"}))
        word.result = "hip/hip_runtime.h";
      if (!library || !llvm::isLower(name.front()) || name == "toolkit" ||
          (!isFlag && !isFile && ownNames.contains(name.lower())))
        continue;
      if (links || isFile || (lists && !isFlag && name != "cuda")) {
        const std::string target = rocmTarget(name, word.text, editor);
        word.result = target == name ? text : target;
      } else if (isFlag || command.name == "find_library") {
        const std::string target = rocmTarget(name, word.text, editor);
        word.result = (isFlag ? "-l" : "") + StringRef(target).substr(target.rfind(':') + 1).str();
      }
    }
  }

  void mapNames(CMakeCommand &command) {
    // Elsewhere a bare word is text, such as the name of a macro.
    const bool takesVariables =
        setsVariable(command) ||
        oneOf(command.name, {"if", "elseif", "else", "endif", "while", "unset", "foreach", "option",
                             "separate_arguments", "mark_as_advanced", "get_filename_component"});
    for (auto [n, argument] : llvm::enumerate(command.arguments)) {
      if (argument.text.starts_with("["))
        continue;
      const std::string variable = takesVariables ? hipVariable(command.value(n)) : "";
      if (!variable.empty() && llvm::all_of(command.value(n), isNamePart))
        argument.result = variable;
      else if (command.value(n).starts_with("cuda_std_"))
        argument.result = ("hip" + command.value(n).substr(4)).str();
      else if (command.value(n) == "NVIDIA" && n >= 2 &&
               command.value(n - 2).contains("CMAKE_CUDA_COMPILER_ID"))
        argument.result = "\"Clang\"";
      else
        argument.result = withHipNames(argument.result, argument.text, editor);
      if (options.rename)
        argument.result = withRenamedUnits(argument.result);
    }
    if (command.name == "foreach" && command.text.contains("CMAKE_CUDA_ARCHITECTURES"))
      editor.report(BuildDiffers, command.text, "the architectures are now names, such as gfx90a");
  }

  void mapProperties(CMakeCommand &command) {
    if (!StringRef(command.name).contains("propert"))
      return;
    std::vector<Word> &arguments = command.arguments;
    for (size_t n = 1; n < arguments.size(); ++n) {
      const StringRef name = command.value(n);
      if (const std::string hip = hipProperty(name); !hip.empty())
        arguments[n].result = hip;
      if (n + 1 == arguments.size() || StringRef(command.name).starts_with("get_"))
        continue;
      if (name == "CUDA_ARCHITECTURES") {
        arguments[n + 1].result = "\"${CMAKE_HIP_ARCHITECTURES}\"";
        for (size_t more = n + 2; command.name == "set_property" && more < arguments.size(); ++more)
          arguments[more].result.clear();
      } else if (name == "CUDA_SOURCE_PROPERTY_FORMAT" && command.value(n + 1) == "OBJ") {
        arguments[n].result = "LANGUAGE";
        arguments[n + 1].result = "HIP";
      } else if (oneOf(name, {"LANGUAGE", "LINKER_LANGUAGE"}) && command.value(n + 1) == "CUDA") {
        arguments[n + 1].result = "HIP";
      } else if (oneOf(name, {"CUDA_PTX_COMPILATION", "CUDA_CUBIN_COMPILATION",
                              "CUDA_FATBIN_COMPILATION", "CUDA_OPTIX_COMPILATION"})) {
        editor.report(BuildNotTranslated, arguments[n].text,
                      "CMake has no " + name + " for HIP; run `hipcc --genco` as a custom command");
      }
    }
  }

  void mapLanguages(CMakeCommand &command) {
    const bool listsLanguages = (setsVariable(command) || oneOf(command.name, {"if", "elseif"})) &&
                                command.text.contains_insensitive("LANG");
    if (!namesLanguage(command, "CUDA") && !listsLanguages)
      return;
    // ROCm's own packages need C or C++ to be enabled.
    const bool needsHost = command.name == "project" && !command.has("CXX") && !command.has("C");
    for (size_t n = command.name == "project"; n < command.arguments.size(); ++n)
      if (command.value(n) == "CUDA")
        command.arguments[n].result = needsHost                             ? "CXX HIP"
                                      : command.arguments[n].text == "CUDA" ? "HIP"
                                                                            : "\"HIP\"";
  }

  void reportDependencies(const CMakeCommand &command) {
    const bool finds = oneOf(command.name, {"find_package", "find_dependency"});
    if (!finds && !oneOf(command.name, {"fetchcontent_declare", "externalproject_add",
                                        "cpmaddpackage", "cpmfindpackage"}))
      return;
    for (size_t n = 0; n < (finds ? 1 : command.arguments.size()); ++n)
      if (const StringRef advice = adviceOnPackage(command.value(n)); !advice.empty())
        return editor.report(CudaDependency, command.arguments[n].text,
                             "'" + command.value(n) + "' needs CUDA; " + advice);
  }

  bool isInToolkit(StringRef argument) const {
    StringRef name = argument.trim('"');
    name.consume_front("${");
    name = name.take_while(isNamePart);
    return (name.starts_with("ROCm_") && name.contains("_DIR")) || toolkitVariables.contains(name);
  }

  void reportCopies(const CMakeCommand &command) {
    const ArrayRef<Word> arguments = command.arguments;
    if (command.name == "set" && arguments.size() > 1 && isInToolkit(arguments[1].result))
      toolkitVariables.insert(command.value(0));
    if (command.name == "list" && arguments.size() == 4 && command.value(0) == "GET" &&
        isInToolkit(arguments[1].result))
      toolkitVariables.insert(command.value(3));
    const auto isCopyTool = [](const Word &word) {
      return word.text == "cp" || word.text.starts_with("copy");
    };
    if (!oneOf(command.name, {"install", "configure_file"}) &&
        !(command.name == "file" && command.value(0).starts_with("COPY")) &&
        !(command.has("COMMAND") && llvm::any_of(command.arguments, isCopyTool)))
      return;
    for (const Word &argument : arguments)
      if (StringRef(argument.result).contains("}/") && isInToolkit(argument.result))
        editor.report(BuildDiffers, argument.text,
                      "this copies a part of the CUDA toolkit, and ROCm may have none by its name");
  }

  /// The commands of the FindCUDA module.
  std::string translateFindCuda(CMakeCommand &command) {
    const StringRef name = StringRef(command.name).substr(5);
    const std::string first = command.arguments.empty() ? "" : command.arguments.front().result;
    if (oneOf(name, {"add_executable", "add_library"})) {
      const std::string call = ")" + nextLine(command.text) + "hipshift_use_hip(" + first;
      const size_t options = command.find("OPTIONS");
      if (options == command.arguments.size())
        return StringRef(render(command, name)).drop_back().str() + call + ")";
      command.arguments[options].result = call + " OPTIONS";
      return render(command, name);
    }
    if (name == "include_directories")
      return render(command, name);
    if (oneOf(name, {"add_cublas_to_target", "add_cufft_to_target"}))
      return "set_property(TARGET " + first + " APPEND PROPERTY LINK_LIBRARIES " +
             rocmTarget(name.split('_').second.split('_').first, command.text, editor) + ")";
    if (name == "compile")
      return render(command, "hipshift_compile_hip");
    if (name == "select_nvcc_arch_flags")
      return "set(" + first + " \"\")";
    if (oneOf(name,
              {"compile_ptx", "compile_fatbin", "compile_cubin", "wrap_srcs", "build_clean_target",
               "link_separable_compilation_objects", "detect_installed_gpus"}))
      editor.report(BuildNotTranslated, command.text,
                    "CMake's HIP language has nothing in place of " + command.spelled);
    return render(command, command.spelled);
  }

  BuildEditor editor;
  const BuildOptions &options;
  llvm::StringSet<> ownNames;
  llvm::StringSet<> toolkitVariables; ///< The file's own names for the toolkit's folders.
};

} // namespace

BuildEdits translateCMake(StringRef text, const BuildOptions &options) {
  if (isCMakeModule(text))
    return {};
  return Translator(text, options).run();
}

} // namespace hipshift
