#include "buildfiles/cmake_dual.h"
#include "buildfiles/cmake_names.h"
#include "buildfiles/cmake_roles.h"
#include "buildfiles/nvcc_flags.h"
#include "buildfiles/toolchain_files.h"
#include "buildfiles/toolkit.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

namespace hipshift {
namespace {

/// The commands of the FindCUDA module that rocm-findcuda.cmake does not define: its inner steps.
constexpr StringRef UnmatchedCommands[] = {"cuda_add_cuda_include_once",
                                           "cuda_build_shared_library",
                                           "cuda_compile_base",
                                           "cuda_compute_build_path",
                                           "cuda_compute_separable_compilation_object_file_name",
                                           "cuda_find_helper_file",
                                           "cuda_find_host_program",
                                           "cuda_find_library_local_first_with_path_ext",
                                           "cuda_get_sources_and_options",
                                           "cuda_include_nvcc_dependencies",
                                           "cuda_link_separable_compilation_objects",
                                           "cuda_parse_nvcc_options",
                                           "find_cuda_helper_libs"};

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
    if (options.dual) {
      for (CMakeCommand &command : commands)
        translate(command);
      editForBothVendors(commands, options, editor);
      return std::move(editor.edits);
    }
    int depth = 0;
    StringRef outermost;
    for (CMakeCommand &command : commands) {
      if (depth == 0)
        outermost = command.text;
      depth = std::max(depth + depthChangeOf(command), 0);
      const std::string result = translate(command);
      // Inside a function, the file's own folder is not known.
      if (result != command.text && needsModule(command, result) && editor.edits.module.empty()) {
        editor.edits.module = CMakeModuleName;
        editor.replace(
            outermost.take_front(0),
            ("include(\"${CMAKE_CURRENT_LIST_DIR}/" + options.toolchain + "/" + CMakeModuleName +
             "\")" + nextLine(outermost) +
             (options.hostUnitsUseThrust ? "hipshift_host_units_use_thrust()" + nextLine(outermost)
                                         : ""))
                .str());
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
        editor.edits.module = CMakeModuleName;
    }
    if (cuda && hasHip)
      editor.report(BuildDiffers, cuda->text,
                    "this file has a HIP build of its own, and was left as it is");
    return cuda && hasHip;
  }

  static bool needsModule(const CMakeCommand &command, StringRef result) {
    return namesLanguage(command, "CUDA") || result.starts_with("hipshift_find_rocm") ||
           result.starts_with("hipshift_check_hip") || result.contains("${ROCm_ROOT_DIR}") ||
           result.contains("${ROCm_NVCC_") ||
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
      mapCommandLines(command);
    mapNames(command);
    mapProperties(command);
    mapLanguages(command);
    reportDependencies(command);
    reportCopies(command);
    if (oneOf(command.name, UnmatchedCommands) && !ownNames.contains(command.name))
      editor.report(BuildNotTranslated, command.text,
                    "CMake's HIP language has nothing in place of " + command.spelled);
    return command.spelled.str() +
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
    if (command.name == "set" && first == "CMAKE_CUDA_COMPILER")
      return "hipshift_check_hip()";
    return std::nullopt;
  }

  /// Looks at the arguments as the words of a compiler's or linker's command line.
  void mapCommandLines(CMakeCommand &command) {
    std::vector<Word> words;
    std::vector<size_t> ends;
    // What follows CACHE is a description.
    for (const Word &argument : ArrayRef(command.arguments).take_front(command.find("CACHE"))) {
      addFlagWords(argument.text, words);
      ends.push_back(words.size());
    }
    const StringRef variable = setsVariable(command) ? command.value(variableAt(command)) : "";
    if (command.has("COMMAND"))
      mapToolCommands(words);
    else if (variable.starts_with("CMAKE_CUDA_FLAGS") || variable.starts_with("CUDA_NVCC_FLAGS") ||
             command.text.contains(":CUDA") || StringRef(command.name).starts_with("cuda_"))
      editor.reportFlags(words);
    if (command.name == "cuda_compile_ptx" && !ownNames.contains(command.name))
      editor.report(BuildDiffers, command.text, mapNvccFlag("-ptx", std::nullopt)->caveat);
    mapLibraries(command, words);

    for (const auto [n, end] : llvm::enumerate(ends)) {
      const size_t begin = n ? ends[n - 1] : 0;
      Word &argument = command.arguments[n];
      argument.result = withWords(argument.text, ArrayRef(words).slice(begin, end - begin));
    }
  }

  /// A custom command may run nvcc, and other programs too.
  void mapToolCommands(llvm::MutableArrayRef<Word> words) {
    for (size_t n = 1; n < words.size(); ++n) {
      const StringRef program = words[n].text;
      const bool isNvcc = program == "nvcc" || program.ends_with("/nvcc") ||
                          program == "${CMAKE_CUDA_COMPILER}" ||
                          program.ends_with("_NVCC_EXECUTABLE}");
      if (words[n - 1].text != "COMMAND" || !isNvcc)
        continue;
      // Inside quotes, a list would be taken for one file's name.
      const bool isQuoted = program.begin()[-1] == '"';
      words[n].result = isQuoted ? "${ROCm_NVCC_EXECUTABLE}" : "${ROCm_NVCC_COMMAND}";
      editor.reportFlags(words.drop_front(n + 1).take_until(
          [](const Word &word) { return oneOf(word.text, {"COMMAND", "COMMENT", "DEPENDS"}); }));
    }
  }

  void mapLibraries(const CMakeCommand &command, llvm::MutableArrayRef<Word> words) {
    const bool links = StringRef(command.name).ends_with("link_libraries");
    const bool lists = setsVariable(command) &&
                       options.roles->libraries.contains(command.value(variableAt(command)));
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
        word.result = "${ROCm_NVCC_EXECUTABLE}";
      if (const StringRef header = command.name == "find_path" ? rocmHeaderFor(name) : "";
          !header.empty())
        word.result = header;
      if (!library || !llvm::isLower(name.front()) ||
          (!isFlag && !isFile && ownNames.contains(name.lower())))
        continue;
      if (links || isFile || (lists && !isFlag)) {
        const std::string target = rocmTarget(name, word.text, editor);
        word.result = target == name ? text : target;
      } else if (isFlag || oneOf(command.name, {"find_library", "cuda_find_library_local_first"})) {
        const std::string target = rocmTarget(name, word.text, editor);
        word.result = (isFlag ? "-l" : "") + StringRef(target).substr(target.rfind(':') + 1).str();
      }
    }
  }

  /// Matches `set(CUDA_cudart_static_LIBRARY 0)`. One variable stands for several of CUDA's
  /// libraries, so switching a static or a needless one off must not reach it.
  static bool setsSecondLibrary(const CMakeCommand &command) {
    StringRef name = command.value(0);
    if (!oneOf(command.name, {"set", "unset"}) || !name.consume_front("CUDA_") ||
        !name.consume_back("_LIBRARY"))
      return false;
    const std::optional<Library> library = findLibrary(name);
    return library && (library->fate == Library::Fate::Dropped || name.ends_with("_static"));
  }

  void mapNames(CMakeCommand &command) {
    // Elsewhere a bare word is text, such as the name of a macro.
    const bool takesVariables =
        setsVariable(command) ||
        oneOf(command.name, {"if", "elseif", "else", "endif", "while", "unset", "foreach", "option",
                             "separate_arguments", "mark_as_advanced", "get_filename_component"});
    for (auto [n, argument] : llvm::enumerate(command.arguments)) {
      if (argument.text.starts_with("[") || (n == 0 && setsSecondLibrary(command)))
        continue;
      const std::string variable = takesVariables ? hipVariable(command.value(n)) : "";
      if (!variable.empty() && llvm::all_of(command.value(n), isNameCharacter))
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
      if (name == "CUDA_SOURCE_PROPERTY_FORMAT" && command.value(n + 1) == "OBJ") {
        arguments[n].result = "LANGUAGE";
        arguments[n + 1].result = "HIP";
      } else if (oneOf(name, {"LANGUAGE", "LINKER_LANGUAGE"}) && command.value(n + 1) == "CUDA") {
        arguments[n + 1].result = "HIP";
      } else if (oneOf(name, {"CUDA_PTX_COMPILATION", "CUDA_CUBIN_COMPILATION",
                              "CUDA_FATBIN_COMPILATION", "CUDA_OPTIX_COMPILATION"})) {
        editor.report(BuildNotTranslated, arguments[n].text,
                      "CMake has no " + name + " for HIP; run nvcc in a custom command");
      }
    }
  }

  /// Matches `list(APPEND WANTED CUDA)` and `if("CUDA" IN_LIST WANTED)`, if WANTED holds languages.
  bool handlesLanguages(const CMakeCommand &command) const {
    const auto holdsLanguages = [&](StringRef name) {
      return options.roles->languages.contains(name);
    };
    if (setsVariable(command))
      return holdsLanguages(command.value(variableAt(command)));
    return oneOf(command.name, {"if", "elseif", "foreach"}) &&
           llvm::any_of(variablesIn(command, /*alsoBare=*/true), holdsLanguages);
  }

  void mapLanguages(CMakeCommand &command) {
    if (!namesLanguage(command, "CUDA") && !handlesLanguages(command))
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
    name = name.take_while(isNameCharacter);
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

  BuildEditor editor;
  const BuildOptions &options;
  llvm::StringSet<> ownNames;
  llvm::StringSet<> toolkitVariables; ///< The file's own names for the toolkit's folders.
};

} // namespace

BuildEdits translateCMake(StringRef text, const BuildOptions &options) {
  if (isToolchainFile(text))
    return {};
  return Translator(text, options).run();
}

} // namespace hipshift
