// Translates a Makefile. nvcc's flags stay as they are, since the nvcc script maps them when the
// build runs. What changes is the path to nvcc, the toolkit's folders and the libraries.
#include "buildfiles/make_dual.h"
#include "buildfiles/make_paths.h"
#include "buildfiles/toolchain_files.h"
#include "buildfiles/toolkit.h"
#include "core/paths.h"

#include <llvm/ADT/StringExtras.h>

namespace hipshift {
namespace {

using Kind = MakeStatement::Kind;

constexpr StringRef Heading = "# Added by hipshift:";
/// References nest no deeper in a Makefile that a person wrote.
constexpr unsigned DeepestCall = 32;

/// Matches a word that names sources, such as `main.cpp` or `$(wildcard *.c)`.
bool isSource(StringRef word) { return isUnit(fileTypeOf(word.rtrim(")}\""))); }

/// Matches pkg-config's name for one of NVIDIA's libraries, such as `cudart-12.4`.
bool isCudaPackage(StringRef word) {
  return findLibrary(word.rtrim("`)").split('-').first).has_value();
}

/// Puts text before a command's program, but after make's own marks: `@g++` becomes `@TEXT g++`.
void putBefore(Word &program, StringRef text) {
  program.result.insert(program.result.find_first_not_of("@-+("), (text + " ").str());
}

class Translator {
public:
  Translator(StringRef text, const BuildOptions &options)
      : editor(text), options(options), statements(parseMakefile(text)), survey(statements),
        usesCuda(options.sourcesUseCuda || options.hostUnitsUseThrust ||
                 llvm::any_of(statements, namesCuda)) {}

  BuildEdits run() {
    if (statements.empty() || servesBoth())
      return std::move(editor.edits);
    bool needsModule = usesCuda && hasRules;
    for (const MakeStatement &statement : statements) {
      const std::string body = translate(statement);
      needsModule |= body != statement.body;
      if (options.rename && statement.kind == Kind::Rule)
        editor.replace(statement.name, withRenamedUnits(statement.name));
      editor.replace(statement.body, options.rename ? withRenamedUnits(body) : body);
    }
    if (needsModule)
      includeModule();
    return std::move(editor.edits);
  }

private:
  static bool namesCuda(const MakeStatement &statement) {
    return mentions(statement.body, "nvcc") || statement.body.contains("$(NVCC)") ||
           statement.body.contains("-lcuda");
  }

  bool servesBoth() {
    const auto naming = [&](StringRef name) {
      return llvm::find_if(statements, [&](const MakeStatement &statement) {
        return mentions(statement.body, name);
      });
    };
    if (naming("hipcc") == statements.end())
      return false;
    if (const auto cuda = naming("nvcc"); cuda != statements.end())
      editor.report(BuildDiffers, cuda->body,
                    "this file has a HIP build of its own, and was left as it is");
    return true;
  }

  /// The line goes after the comments at the top, but not between a comment and what it describes.
  void includeModule() {
    const StringRef top =
        editor.text.take_front(statements.front().whole.begin() - editor.text.begin());
    const std::string blank = (editor.newline + editor.newline).str();
    const size_t gap = top.rfind(blank);
    size_t start = 0;
    if (gap != StringRef::npos)
      start = gap + blank.size();
    else if (editor.text.starts_with("#!"))
      start = top.find('\n') + 1;
    else if (editor.text.starts_with(ByteOrderMark))
      start = ByteOrderMark.size();
    // It comes first among the changes, since the first statement may start at the same place.
    const size_t others = editor.edits.changes.size();
    editor.replace(editor.text.substr(start, 0),
                   options.dual ? dualMakeHeading(options.toolchain, editor.newline)
                                : (Heading + " builds for ROCm." + editor.newline +
                                   "include $(dir $(lastword $(MAKEFILE_LIST)))" +
                                   options.toolchain + "/" + MakeModuleName + blank)
                                      .str());
    std::vector<Change> &changes = editor.edits.changes;
    std::rotate(changes.begin(), changes.begin() + others, changes.end());
    editor.edits.module = options.dual ? DualMakeModuleName : MakeModuleName;
  }

  std::string translate(const MakeStatement &statement) {
    switch (statement.kind) {
    case Kind::Assignment:
      return translateValue(statement);
    case Kind::Condition:
      return chosen(translateCondition(statement), statement.body);
    case Kind::Rule:
    case Kind::Include:
      return statement.body.str();
    case Kind::Recipe:
    case Kind::Other:
      return translateCommands(statement);
    }
    return {};
  }

  std::string chosen(StringRef forRocm, StringRef forCuda) const {
    return options.dual ? eitherText(forRocm, forCuda) : forRocm.str();
  }

  /// For both vendors, mostly only the paths to nvcc change. The nvcc script maps the libraries, a
  /// folder of the toolkit's does no harm, and a recipe finds the script on its PATH.
  void keepForCuda(llvm::MutableArrayRef<Word> words, bool runsInRecipe) const {
    if (!options.dual)
      return;
    for (Word &word : words) {
      const bool isOnPath = runsInRecipe && word.text.ltrim("@-+") == "nvcc";
      const bool namesScript = StringRef(word.result).contains("$(HIP_NVCC)");
      const bool isLibrary = word.text.starts_with("-l") && word.result != word.text;
      const bool needsFlags =
          !runsKnownTools && StringRef(word.result).ends_with(" $(ROCM_CPPFLAGS)");
      if ((namesScript && !isOnPath) || (isLibrary && !runsKnownTools))
        word.result = eitherText(word.result, word.text);
      else if (needsFlags && word.text.starts_with("-I"))
        word.result = "$(ROCM_CPPFLAGS) " + word.text.str();
      else
        word.result = word.text.str() + (needsFlags ? " $(ROCM_CPPFLAGS)" : "");
    }
  }

  /// Whether each command that gets CUDA's libraries or headers is here, and is seen to be a
  /// compiler.
  bool knowsItsTools() const {
    const auto isCudas = [](StringRef word) {
      return (word.starts_with("-l") && findLibrary(word.substr(2))) ||
             (word.starts_with("-I") && word.contains_insensitive("cuda"));
    };
    for (const MakeStatement &statement : statements) {
      std::vector<Word> words = makeWords(statement.kind == Kind::Recipe ? statement.body : "");
      for (const llvm::MutableArrayRef<Word> command : shellCommands(words, survey))
        if (!survey.isNvcc(command.front().text) && !survey.isHostCompiler(command.front().text) &&
            llvm::any_of(command,
                         [&](const Word &word) { return survey.reaches(word.text, isCudas); }))
          return false;
    }
    return hasRules;
  }

  std::string translateCondition(const MakeStatement &condition) {
    const StringRef body = condition.body;
    // A test that the user has set CUDA_HOME must pass, since ROCm's folder is always known.
    if (oneOf(condition.name, {"ifdef", "ifndef"}) && isToolkitVariable(body.trim()))
      return " ROCM_PATH";
    // `ifeq ($(COMPILER),nvcc)` must go on matching a value that was translated. A test of the
    // program's name alone still holds, since the script has that name.
    const bool testsToolkit = llvm::any_of(survey.reachedFrom(body).keys(), [&](StringRef name) {
      return survey.nvccVariables.contains(name) || isToolkitVariable(name);
    });
    if (body.contains("$(notdir") || body.contains("$(findstring"))
      return body.str();
    const bool looksAtFiles = body.contains("$(shell") || body.contains("$(wildcard");
    return testsToolkit || looksAtFiles ? withRocmPaths(body, survey) : body.str();
  }

  std::string translateValue(const MakeStatement &assignment) {
    const StringRef space = assignment.body.take_while(llvm::isSpace);
    if (survey.rootsFromNvcc.contains(assignment.name))
      return chosen((space + "$(ROCM_PATH)").str(), assignment.body);
    if (survey.binsFromNvcc.contains(assignment.name))
      return chosen((space + "$(ROCM_PATH)/bin").str(), assignment.body);
    std::vector<Word> words = makeWords(assignment.body);
    if (survey.flagVariables.contains(assignment.name))
      editor.reportFlags(words);
    translateWords(words, 0);
    keepForCuda(words, /*runsInRecipe=*/false);
    return withWords(assignment.body, words);
  }

  std::string translateCommands(const MakeStatement &statement) {
    std::vector<Word> words = makeWords(statement.body);
    for (const llvm::MutableArrayRef<Word> command : shellCommands(words, survey)) {
      Word &program = command.front();
      if (program.text.contains_insensitive("echo") || program.text.ends_with("printf"))
        continue;
      if (oneOf(program.text.ltrim("@-"), {"cuobjdump", "nvdisasm", "nvprof", "ncu", "nsys",
                                           "compute-sanitizer", "cuda-memcheck"})) {
        editor.report(BuildDiffers, program.text, "this tool can't read a program built for ROCm");
        continue;
      }
      translateWords(command, 0);
      keepForCuda(command, statement.kind == Kind::Recipe);
      if (survey.isNvcc(program.text))
        editor.reportFlags(command);
      else if (usesCuda && survey.isHostCompiler(program.text))
        adaptHostCommand(command, statement);
    }
    return withWords(statement.body, words);
  }

  /// The files that a word of a recipe stands for.
  static StringRef filesOf(StringRef word, const MakeStatement &recipe) {
    if (oneOf(word, {"$^", "$+", "$?"}))
      return recipe.prerequisites;
    if (word != "$<")
      return word;
    const std::vector<Word> prerequisites = makeWords(recipe.prerequisites);
    // A suffix rule, such as `.cpp.o:`, has none.
    return prerequisites.empty() ? recipe.name.trim().rsplit('.').first : prerequisites[0].text;
  }

  /// Matches `$(CC) -O3 tool.c -lm -o tool`, if tool.c uses no CUDA.
  bool buildsNoCuda(ArrayRef<Word> command) const {
    bool hasSource = false;
    for (size_t n = 1; n < command.size(); ++n) {
      const StringRef word = command[n].text;
      if (word.starts_with("-") ? word.starts_with("-l") && findLibrary(word.substr(2))
                                : command[n - 1].text != "-o" &&
                                      !(options.isPlainSource && options.isPlainSource(word)))
        return false;
      hasSource |= isSource(word);
    }
    return hasSource;
  }

  void adaptHostCommand(llvm::MutableArrayRef<Word> command, const MakeStatement &recipe) const {
    const auto has = [&](llvm::function_ref<bool(StringRef)> test) {
      return llvm::any_of(command, [&](const Word &word) {
        return survey.reaches(filesOf(word.text, recipe), test);
      });
    };
    if (options.dual && buildsNoCuda(command))
      return;
    const bool stopsEarly =
        has([](StringRef flag) { return oneOf(flag, {"-c", "-S", "-E", "-M", "-MM"}); });
    if (stopsEarly || has(isSource))
      command.front().result += " $(ROCM_CPPFLAGS)";
    if (stopsEarly && options.hostUnitsUseThrust)
      putBefore(command.front(), "$(HIP_HOST)");
    if (!stopsEarly && has([](StringRef flag) { return flag.starts_with("-o"); }))
      putBefore(command.front(), "$(HIP_LINK)");
  }

  void translateWords(llvm::MutableArrayRef<Word> words, unsigned depth) {
    for (size_t n = 0; n < words.size(); ++n) {
      Word &word = words[n];
      if (word.text.starts_with("-l"))
        mapLibrary(word);
      else if (word.text.ends_with("pkg-config") && asksForCuda(words.drop_front(n + 1)))
        word.result = (word.text.drop_back(10) + "$(HIP_NVCC) --pkg-config").str();
      else
        word.result = translateCalls(word.text, depth);
      if (oneOf(word.text.ltrim('@'),
                {"nvc++", "nvc", "nvfortran", "nvlink", "ptxas", "fatbinary"}))
        editor.report(BuildNotTranslated, word.text, "ROCm has no " + word.text.ltrim('@'));
      if (!StringRef(word.result).ends_with("$(ROCM_PATH)/include"))
        continue;
      // As a system folder, /usr/include would come before the C++ library's own.
      if (n > 0 && words[n - 1].result == "-isystem")
        words[n - 1].result = "-I";
      // The variable may reach a compiler in another file.
      if (word.text.starts_with("-I") || (n > 0 && words[n - 1].result == "-I"))
        word.result += " $(ROCM_CPPFLAGS)";
    }
  }

  bool asksForCuda(ArrayRef<Word> arguments) const {
    return llvm::any_of(arguments,
                        [&](const Word &word) { return survey.reaches(word.text, isCudaPackage); });
  }

  void mapLibrary(Word &word) {
    const StringRef name = word.text.substr(2);
    const std::optional<Library> library = findLibrary(name);
    if (!library)
      return;
    switch (library->fate) {
    case Library::Fate::Mapped:
      word.result = ("-l" + library->rocm).str();
      if (library->rocm == "amdhip64")
        word.result = "$(ROCM_LDFLAGS) " + word.result;
      return;
    case Library::Fate::Optional:
      word.result = ("$(call rocm_library," + library->rocm + ")").str();
      return;
    case Library::Fate::Dropped:
      return word.result.clear();
    case Library::Fate::Unsupported:
      return editor.report(BuildNotTranslated, word.text,
                           "ROCm has no library in place of " + name);
    }
  }

  /// Goes into the arguments of make's functions, such as `$(if $(USE_GPU),-lcudart)`.
  std::string translateCalls(StringRef word, unsigned depth) {
    std::string out;
    StringRef rest = word;
    for (size_t at = 0; at < rest.size() && depth < DeepestCall; ++at) {
      if (rest[at] != '$')
        continue;
      const StringRef reference = rest.substr(at, referenceLength(rest.substr(at)));
      const MakeCall call = reference.empty() ? MakeCall() : parseCall(reference);
      if (call.function.empty())
        continue;
      out += withRocmPaths(rest.take_front(at), survey);
      rest = rest.substr(at);
      for (const StringRef argument : call.arguments) {
        if (oneOf(call.function, {"info", "warning", "error"}))
          break;
        std::vector<Word> words = makeWords(argument);
        translateWords(words, depth + 1);
        out += std::string(rest.begin(), argument.begin()) + withWords(argument, words);
        rest = rest.substr(argument.end() - rest.begin());
      }
      const size_t left = reference.end() - rest.begin();
      out += rest.take_front(left);
      rest = rest.substr(left);
      at = StringRef::npos; // The loop starts again at the front of `rest`.
    }
    return out + withRocmPaths(rest, survey);
  }

  BuildEditor editor;
  const BuildOptions &options;
  const std::vector<MakeStatement> statements;
  const MakeSurvey survey;
  const bool usesCuda;
  const bool hasRules = llvm::any_of(
      statements, [](const MakeStatement &statement) { return statement.kind == Kind::Rule; });
  const bool runsKnownTools = options.dual && knowsItsTools();
};

} // namespace

BuildEdits translateMakefile(StringRef text, const BuildOptions &options) {
  if (text.contains(Heading) || text.starts_with("# CMAKE generated file") || isToolchainFile(text))
    return {};
  return Translator(text, options).run();
}

} // namespace hipshift
