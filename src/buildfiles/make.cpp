#include "buildfiles/make_survey.h"
#include "buildfiles/nvcc_flags.h"
#include "buildfiles/toolkit.h"
#include "core/paths.h"

#include <llvm/ADT/StringExtras.h>

namespace hipshift {
namespace {

using Kind = MakeStatement::Kind;

constexpr StringRef Heading = "# Added by hipshift:";
/// References nest no deeper in a Makefile that a person wrote.
constexpr unsigned DeepestCall = 32;

/// Of a word that names files, or of `$(wildcard *.cu)`.
FileType typeOf(StringRef word) { return fileTypeOf(word.rtrim(")}\"")); }
bool isSource(StringRef word) { return isUnit(typeOf(word)); }
bool isForLinker(StringRef word) {
  const StringRef name = word.rtrim(")}\"");
  return name.ends_with(".o") || name.ends_with(".a") || name.ends_with(".so") ||
         name.contains(".o,");
}

class Translator {
public:
  Translator(StringRef text, const BuildOptions &options)
      : editor(text), options(options), statements(parseMakefile(text)), survey(statements) {}

  BuildEdits run() {
    if (statements.empty() || servesBoth())
      return std::move(editor.edits);
    std::vector<std::string> bodies;
    bodies.reserve(statements.size());
    for (const MakeStatement &statement : statements)
      bodies.push_back(translate(statement));
    const std::string all = llvm::join(bodies, "\n");
    const auto changed = [](const auto &pair) {
      return std::get<0>(pair).body != std::get<1>(pair);
    };
    if (llvm::any_of(llvm::zip(statements, bodies), changed))
      addPreamble(all);
    for (const auto &[statement, body] : llvm::zip(statements, bodies)) {
      if (namesUnusedGpu(statement, all)) {
        editor.replace(statement.whole, "");
        continue;
      }
      if (options.rename && statement.kind == Kind::Rule)
        editor.replace(statement.name, withRenamedUnits(statement.name));
      editor.replace(statement.body, options.rename ? withRenamedUnits(body) : body);
    }
    return std::move(editor.edits);
  }

private:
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

  /// `ARCH = sm_60` would look as if it still chose the GPU.
  bool namesUnusedGpu(const MakeStatement &statement, StringRef all) const {
    StringRef value = statement.body.trim();
    return statement.kind == Kind::Assignment && value.consume_front("sm_") &&
           llvm::all_of(value, llvm::isAlnum) && statement.whole.starts_with(statement.name) &&
           !statement.whole.contains('#') && survey.flagVariables.contains(statement.name) &&
           !mentions(all, statement.name);
  }

  void addPreamble(StringRef all) {
    const bool hasFlags = all.contains("$(HIP_FLAGS)");
    // After `nvcc -dlink`, the device code is linked already.
    const bool linksDevice = all.contains("-fgpu-rdc");
    const bool hasLibrary = all.contains("$(call rocm_library");
    SmallVector<std::string> lines{(Heading + " the settings for ROCm.").str()};
    if (hasLibrary || all.contains("$(ROCM_PATH)"))
      lines.emplace_back("ROCM_PATH ?= $(firstword $(wildcard /opt/rocm) /usr)");
    if (hasFlags) {
      // Where nvcc is installed too, some releases of hipcc would choose it.
      lines.emplace_back("export HIP_PLATFORM = amd");
      lines.push_back("HIP_ARCH ?= " + llvm::join(options.architectures, " "));
      lines.push_back(("HIP_FLAGS = $(HIP_ARCH:%=--offload-arch=%) " + DefaultStandard).str());
    }
    if (hasFlags && linksDevice) {
      lines.emplace_back("# Device code is linked too, by the lld that belongs to hipcc's Clang.");
      lines.emplace_back("HIP_CLANG := $(shell HIP_PLATFORM=amd hipcc "
                         "--offload-arch=$(firstword $(HIP_ARCH)) -print-resource-dir)");
      lines.push_back(std::string("HIP_FLAGS += -B$(HIP_CLANG)/../../../bin") +
                      (all.contains("--emit-static-lib") ? "" : " -fgpu-rdc"));
    }
    if (all.contains("$(call hip_inputs")) {
      lines.emplace_back("# hipcc would take each file that follows a source for source.");
      lines.emplace_back("hip_inputs = $(foreach file,$1,-x $(if $(filter %.o %.a "
                         "%.so,$(file)),none,hip) $(file))");
    }
    if (hasLibrary) {
      lines.emplace_back("# For a library that only some releases have.");
      lines.emplace_back("rocm_library = $(if $(realpath $(wildcard $(ROCM_PATH)/lib*/lib$1.so "
                         "$(ROCM_PATH)/lib/*/lib$1.so)),-l$1)");
    }
    if (lines.size() == 1)
      lines.front() = (Heading + " this file is for ROCm.").str();
    // After the comments at the top, but not between a comment and what it describes.
    const StringRef top =
        editor.text.take_front(statements.front().whole.begin() - editor.text.begin());
    const std::string blank = (editor.newline + editor.newline).str();
    const size_t gap = top.rfind(blank);
    const size_t start = editor.text.starts_with("#!")             ? top.find('\n') + 1
                         : editor.text.starts_with("\xEF\xBB\xBF") ? 3
                                                                   : 0;
    editor.replace(editor.text.substr(gap == StringRef::npos ? start : gap + blank.size(), 0),
                   llvm::join(lines, editor.newline) + blank);
  }

  std::string translate(const MakeStatement &statement) {
    switch (statement.kind) {
    case Kind::Assignment:
      return translateValue(statement);
    case Kind::Condition:
      return translateCondition(statement.body);
    case Kind::Rule:
    case Kind::Include:
      return statement.body.str();
    case Kind::Recipe:
    case Kind::Other:
      return translateCommands(statement);
    }
    return {};
  }

  /// `ifeq ($(COMPILER),nvcc)` must go on matching a value that was translated.
  std::string translateCondition(StringRef body) {
    const bool testsCompiler = llvm::any_of(survey.reachedFrom(body).keys(), [&](StringRef name) {
      return survey.nvccVariables.contains(name);
    });
    return testsCompiler || body.contains("$(shell") || body.contains("$(wildcard") ? respell(body)
                                                                                    : body.str();
  }

  std::string translateValue(const MakeStatement &statement) {
    std::vector<Word> words = makeWords(statement.body);
    translateWords(words, survey.flagVariables.contains(statement.name), 0);
    if (survey.runElsewhere.contains(statement.name))
      for (Word &word : words)
        if (survey.isNvcc(word.text) && !carriesFlags(word.text))
          word.result += " $(HIP_FLAGS)";
    return withWords(statement.body, words);
  }

  bool carriesFlags(StringRef program) const {
    return llvm::any_of(survey.reachedFrom(program).keys(),
                        [&](StringRef name) { return survey.runElsewhere.contains(name); });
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
      const bool isNvcc = survey.isNvcc(program.text);
      translateWords(command, isNvcc, 0);
      if (isNvcc)
        adaptToHipcc(command, statement);
      else if (oneOf(program.text.ltrim("@-+"), {"make", "gmake", "$(MAKE)", "${MAKE}"}))
        handFlagsOn(command);
      else if (usesCuda() && survey.isHostCompiler(program.text) && compiles(command, statement))
        program.result += (" " + PlatformMacro).str();
      if (options.usesTracing && (isNvcc || survey.isHostCompiler(program.text)) && links(command))
        command.back().result += " $(call rocm_library,roctx64)";
    }
    return withWords(statement.body, words);
  }

  /// The file that `make CC=$(NVCC)` reads knows nothing of hipcc, and would name no GPU.
  void handFlagsOn(llvm::MutableArrayRef<Word> command) const {
    for (Word &word : command) {
      const auto [name, value] = word.text.split('=');
      if (!value.empty() && llvm::all_of(name, isNamePart) && survey.isNvcc(value) &&
          !carriesFlags(value))
        word.result = (name + "=\"" + respell(value.trim("\"'")) + " $(HIP_FLAGS)\"").str();
    }
  }

  bool usesCuda() {
    if (!knownToUseCuda)
      knownToUseCuda = llvm::any_of(statements, [](const MakeStatement &statement) {
        return mentions(statement.body, "nvcc") || statement.body.contains("$(NVCC)") ||
               statement.body.contains("-lcuda");
      });
    return *knownToUseCuda;
  }

  /// The files that a word of a recipe stands for.
  static StringRef filesOf(StringRef word, const MakeStatement &recipe) {
    if (oneOf(word, {"$^", "$+", "$?"}))
      return recipe.prerequisites;
    if (word != "$<")
      return word;
    const std::vector<Word> prerequisites = makeWords(recipe.prerequisites);
    // A suffix rule, such as `.cu.o:`, has none.
    return prerequisites.empty() ? recipe.name.trim().rsplit('.').first : prerequisites[0].text;
  }

  bool holds(const Word &word, const MakeStatement &recipe,
             llvm::function_ref<bool(StringRef)> test) const {
    return survey.reaches(filesOf(word.text, recipe), test);
  }

  bool compiles(ArrayRef<Word> command, const MakeStatement &recipe) const {
    return llvm::any_of(command, [&](const Word &word) {
      return word.text == "-c" || holds(word, recipe, isSource);
    });
  }

  bool links(ArrayRef<Word> command) const {
    const auto isFlag = [&](std::initializer_list<StringRef> flags) {
      return llvm::any_of(command, [&](const Word &word) {
        return survey.reaches(word.text,
                              [&](StringRef flag) { return llvm::is_contained(flags, flag); });
      });
    };
    return isFlag({"-o"}) && !isFlag({"-c", "-dc", "-dlink", "-E", "-M", "-MM", "-lib"});
  }

  /// What nvcc does unasked, and hipcc does not.
  void adaptToHipcc(llvm::MutableArrayRef<Word> command, const MakeStatement &recipe) {
    if (command.size() == 2 && oneOf(command[1].text, {"--version", "-V"})) {
      command[1].result = "--version";
      return;
    }
    if (!carriesFlags(command.front().text))
      command.front().result += " $(HIP_FLAGS)";
    bool hasC = false, hasOther = false, followsSource = false;
    for (size_t n = 1; n < command.size(); ++n) {
      Word &word = command[n];
      if (word.text.starts_with("-") || word.isMapped ||
          oneOf(command[n - 1].text, {"-o", "-MT", "-MF", "-include"}))
        continue;
      const bool isC =
          holds(word, recipe, [](StringRef file) { return file.rtrim(")}").ends_with(".c"); });
      const bool isOther = holds(word, recipe, [](StringRef file) {
        return (isSource(file) && typeOf(file) != FileType::C) || file == ".cu";
      });
      followsSource |= isC || isOther;
      if (followsSource && holds(word, recipe, isForLinker))
        word.result = isOther ? "$(call hip_inputs," + word.result + ")" : "-x none " + word.result;
      else if (isOther && n > 1 && llvm::any_of(command.take_front(n), [](const Word &earlier) {
                 return StringRef(earlier.result).starts_with("-x none");
               }))
        word.result = "-x hip " + word.result;
      hasC |= isC;
      hasOther |= isOther;
    }
    // Clang, unlike nvcc, refuses a standard of C++ for a C file; the last one counts.
    if (hasC && !hasOther &&
        !survey.reaches(recipe.body, [](StringRef word) { return word == "cu"; }))
      command.back().result += " -std=gnu17";
    else if (hasC && hasOther)
      editor.report(BuildNotTranslated, command.front().text,
                    "hipcc can't compile C and HIP in one command; give the C files a rule of "
                    "their own");
  }

  void translateWords(llvm::MutableArrayRef<Word> words, bool areForNvcc, unsigned depth) {
    areForNvcc = areForNvcc || hasNvccFlag(words);
    if (areForNvcc)
      editor.mapFlags(words);
    for (size_t n = 0; n < words.size(); ++n) {
      Word &word = words[n];
      if (word.text.starts_with("-l") && !word.isMapped)
        mapLibrary(word);
      else if (word.isMapped)
        word.result = respell(word.result);
      else
        word.result = translateCalls(word.text, areForNvcc, depth);
      if (survey.isNvcc(word.text) && n + 1 < words.size() && words[n + 1].text == "--version")
        editor.report(BuildDiffers, word.text, "hipcc words its version differently from nvcc");
      if (oneOf(word.text.ltrim('@'),
                {"nvc++", "nvc", "nvfortran", "nvlink", "ptxas", "fatbinary"}))
        editor.report(BuildNotTranslated, word.text, "ROCm has no " + word.text.ltrim('@'));
      if (!StringRef(word.result).ends_with("$(ROCM_PATH)/include"))
        continue;
      // As a system folder, /usr/include would come before the C++ library's own.
      if (n > 0 && words[n - 1].result == "-isystem")
        words[n - 1].result = "-I";
      if (word.text.starts_with("-I") || (n > 0 && words[n - 1].result == "-I"))
        word.result += (" " + PlatformMacro).str();
    }
  }

  void mapLibrary(Word &word) {
    const StringRef name = word.text.substr(2);
    const std::optional<Library> library = findLibrary(name);
    if (!library || name == "toolkit")
      return;
    switch (library->fate) {
    case Library::Fate::Mapped:
      word.result = ("-l" + library->rocm).str();
      if (library->rocm == "hiprand") // Its headers use tables that are in rocRAND.
        word.result += " $(call rocm_library,rocrand)";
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

  /// Goes into the arguments of make's functions.
  std::string translateCalls(StringRef word, bool isForNvcc, unsigned depth) {
    std::string out;
    StringRef rest = word;
    for (size_t at = 0; at < rest.size() && depth < DeepestCall; ++at) {
      if (rest[at] != '$')
        continue;
      const StringRef reference = rest.substr(at, referenceLength(rest.substr(at)));
      const MakeCall call = reference.empty() ? MakeCall() : parseCall(reference);
      if (call.function.empty())
        continue;
      out += respell(rest.take_front(at));
      rest = rest.substr(at);
      for (const StringRef argument : call.arguments) {
        if (oneOf(call.function, {"info", "warning", "error"}))
          break;
        std::vector<Word> words = makeWords(argument);
        translateWords(words, isForNvcc && call.function != "shell", depth + 1);
        out += std::string(rest.begin(), argument.begin()) + withWords(argument, words);
        rest = rest.substr(argument.end() - rest.begin());
      }
      const size_t left = reference.end() - rest.begin();
      out += rest.take_front(left);
      rest = rest.substr(left);
      at = StringRef::npos;
    }
    return out + respell(rest);
  }

  /// Of the toolkit's folder, if the text starts with it.
  size_t rootLength(StringRef text) const {
    if (!text.starts_with("$"))
      return toolkitPathLength(text);
    const size_t length = referenceLength(text);
    const StringRef name = referencedVariable(text.take_front(length));
    return isToolkitVariable(name) || survey.toolkitVariables.contains(name)
               ? length
               : toolkitPathLength(text);
  }

  /// The compiler's name, and paths into the toolkit.
  std::string respell(StringRef rest) const {
    if (!rest.contains('$') && !rest.contains("cuda") && !rest.contains("nvcc"))
      return rest.str();
    std::string out;
    while (!rest.empty()) {
      const bool startsPath = out.empty() || (!isNamePart(out.back()) && out.back() != ')') ||
                              oneOf(StringRef(out).take_back(2), {"-I", "-L"});
      if (const size_t length = startsPath ? rootLength(rest) : 0) {
        rest = rest.substr(length);
        if (rest.starts_with("//"))
          rest = rest.drop_front();
        out += "$(ROCM_PATH)";
        out += takeToolkitFolder(rest);
        continue;
      }
      const StringRef name =
          rest.take_front(std::max<size_t>(1, rest.take_while(isNamePart).size()));
      rest = rest.substr(name.size());
      const bool isProgram = name == "nvcc" && !StringRef(out).ends_with("(") &&
                             (rest.empty() || !StringRef("./-").contains(rest.front())) &&
                             !StringRef(out).ends_with(".");
      // Wherever else nvcc was, hipcc is not.
      if (isProgram && StringRef(out).ends_with("/") && !StringRef(out).contains("$(ROCM_PATH)") &&
          !StringRef(out).contains(' '))
        out.resize(StringRef(out).take_while([](char c) { return c == '@' || c == '"'; }).size());
      out += isProgram ? "hipcc" : name;
    }
    return out;
  }

  BuildEditor editor;
  const BuildOptions &options;
  const std::vector<MakeStatement> statements;
  const MakeSurvey survey;
  std::optional<bool> knownToUseCuda;
};

} // namespace

BuildEdits translateMakefile(StringRef text, const BuildOptions &options) {
  if (text.contains(Heading) || text.starts_with("# CMAKE generated file"))
    return {};
  return Translator(text, options).run();
}

} // namespace hipshift
