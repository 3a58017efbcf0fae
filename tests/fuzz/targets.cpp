#include "targets.h"

#include "buildfiles/build_file.h"
#include "buildfiles/cmake_roles.h"
#include "buildfiles/command_line.h"
#include "buildfiles/compile_database.h"
#include "check/baseline.h"
#include "check/diagnostics.h"
#include "commands/catalog.h"
#include "compat/flags.h"
#include "compat/torch/job.h"
#include "frontend/lexer.h"
#include "output/bases.h"
#include "output/merge.h"
#include "ptx/translate.h"
#include "report/diff.h"
#include "report/report.h"
#include "report/side_by_side.h"
#include "standin/line_marks.h"
#include "tree/config.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include <sys/mman.h>
#include <unistd.h>

namespace hipshift::fuzz {
namespace {

void promise(bool holds, const char *what) {
  if (!holds)
    llvm::report_fatal_error(what);
}

/// For a parser that reads a file.
std::string asFile(StringRef input) {
  static const int file = memfd_create("input", 0);
  promise(ftruncate(file, 0) == 0 &&
              std::cmp_equal(pwrite(file, input.data(), input.size(), 0), input.size()),
          "the input can't be written");
  return "/proc/self/fd/" + std::to_string(file);
}

/// The text's length chooses the file's name and the options.
std::optional<Translation> translated(StringRef text, const Table &table) {
  constexpr const char *Paths[] = {"/a.cu", "/a.cuh", "/a.cu", "/a.cpp", "/a.c"};
  const size_t choice = text.size();
  Options options{.warp = choice % 7 ? Warp::Lanes32 : Warp::Native,
                  .launch = choice % 2 ? Launch::Chevrons : Launch::Macro,
                  .parse = Parse::Never};
  if (choice % 3 == 0)
    options.stubs = {{"f", Stub::Remove}, {"g", Stub::Throw}};
  if (choice % 11 < 2)
    options.hipify = {.isOn = true, .reportsUnknownNames = true, .torch = Torch::V1};
  const Project project({{Paths[choice % 5], "a", "a", false, text.str()}}, options, table);
  std::optional<Translation> result;
  project.translate([&](FileId, Expected<Translation> translation) {
    result = llvm::expectedToOptional(std::move(translation));
  });
  return result;
}

void source(StringRef input) {
  const auto isSame = [](const Token &a, const Token &b) {
    return std::tie(a.offset, a.length, a.kind, a.symbol, a.spliced) ==
           std::tie(b.offset, b.length, b.kind, b.symbol, b.spliced);
  };
  const Tokens ours = lex(input), clangs = lexByClangAlone(input);
  promise(std::ranges::equal(ours.all, clangs.all, isSame), "the shortcut differs from Clang");

  const std::optional<Translation> translation = translated(input, Table::builtin());
  if (!translation)
    return;
  promise(translation->changed() || translation->bytes() == input, "bytes changed with no edit");
  withLineMarks(*translation, "a");
  sideBySide(unifiedDiff("a", "a", translation->source.text(), translation->rendered));
}

void ptx(StringRef input) {
  ptx::looksLikePtx(input);
  ptx::looksLikeAmdAssembly(input);
  const auto statements = llvm::expectedToOptional(ptx::parse(input));
  if (!statements)
    return;
  ptx::carryUse(*statements);
  const std::vector<ptx::Argument> lists[] = {{{"=r"}, {"r"}, {"r"}, {"r"}, {"n"}},
                                              {{"=f"}, {"f"}, {"f"}, {"f"}},
                                              {{"+l"}, {"l"}, {"d"}, {"h"}, {"0"}},
                                              {{"=r"}, {"=r"}, {"l"}, {"r"}, {"r"}, {"r"}}};
  for (const std::vector<ptx::Argument> &arguments : lists)
    ptx::translate(*statements, arguments, input.size() % 2);
}

template <BuildEdits Translate(StringRef, const BuildOptions &)> void buildFile(StringRef input) {
  const VariableRoles roles = findVariableRoles({input.str()});
  const BuildEdits edits = Translate(
      input,
      {.rename = input.size() % 2 == 0, .sourcesUseCuda = input.size() % 3 == 0, .roles = &roles});
  promise(render(input, edits.changes).conflicts.empty(), "edits overlap");
}

/// A map's rows are put to use, too.
void settings(StringRef input) {
  llvm::expectedToOptional(readConfig(asFile(input), allKinds()));
  parseReleaseRange(input);
  std::vector<RowText> rows;
  if (llvm::errorToBool(parseRows("map", input, rows)))
    return;
  const std::string image = Table::makeImage(rows);
  std::string uses;
  for (const RowText &row : ArrayRef(rows).take_front(8))
    uses += ("#include <" + row.name + ">\nvoid h() { " + row.name + "; " + row.name + "(); " +
             row.name + "(1); " + row.name + "(a, b) = c; }\n")
                .str();
  translated(uses, Table(image));
}

void commands(StringRef input) {
  const std::vector<std::string> words = splitCommand(input);
  readCommandLine(words, /*isNvcc=*/true);
  readCommandLine(words, /*isNvcc=*/false);
  std::vector<const char *> pointers;
  pointers.reserve(words.size());
  for (const std::string &word : words)
    pointers.push_back(word.c_str());
  constexpr compat::Flag Known[] = {{"o", "FILE"}, {"I", "DIR"}, {"inplace"}, {"in", "LIST"}};
  for (const compat::Dialect dialect : {compat::Dialect::Perl, compat::Dialect::Llvm})
    compat::Flags(Known, dialect, pointers).lists("in", [](StringRef) { return false; });
  // These would have it read files of the machine's.
  if (!input.contains('@') && !input.contains("-opt") && !input.contains("\\u"))
    llvm::expectedToOptional(CompileDatabase::read(asFile(input)));
}

void logs(StringRef input) {
  static const Translation unit =
      *translated("void h() {\n  cudaFree(0);\n  k<<<1, 2>>>();\n}\n", Table::builtin());
  const Origins origins{{"/a.cu", {"a.cu", &unit}}};
  promise(!findingsFromLog(input, "/a.cu", origins).empty(), "a failure has no finding");
  findingsFromLinkLog(input, {{"/a.o", "/a.cu"}}, {}, origins);
  warningsFromLog(input, origins);
  headersMissedIn(input);
}

void records(StringRef input) {
  const std::string path = asFile(input);
  if (const std::optional<Manifest> manifest = llvm::expectedToOptional(readManifest(path))) {
    promise(llvm::expectedToOptional(readManifest(asFile(manifestText(*manifest)))) == manifest,
            "a manifest does not read back");
    asFile(input);
  }
  Bases(path).find(0xa);
  compat::TorchJob job;
  llvm::consumeError(compat::readTorchConfig(path, job));
  if (const auto map = llvm::expectedToOptional(compat::CustomMap::read(path)))
    map->apply(input);

  Outcome outcome = llvm::expectedToOptional(mergeReports({path})).value_or(Outcome());
  llvm::consumeError(applyBaseline(path, /*update=*/false, outcome));
  printText(outcome, /*everyPlace=*/false, llvm::nulls());
  for (const auto print : {printJson, printJunit, printGithub, printHtml})
    print(outcome, llvm::nulls());

  const auto [base, others] = input.split("@@");
  const auto [edited, fresh] = others.split("@@");
  mergeLines(base, edited, fresh);
  promise(mergeLines(base, edited, base).text == edited &&
              mergeLines(base, base, fresh).text == fresh,
          "a merge with one side unchanged is not the other side");
}

} // namespace

Target targetNamed(StringRef name) {
  return llvm::StringSwitch<Target>(name)
      .Case("source", source)
      .Case("ptx", ptx)
      .Case("cmake", buildFile<translateCMake>)
      .Case("make", buildFile<translateMakefile>)
      .Case("settings", settings)
      .Case("commands", commands)
      .Case("logs", logs)
      .Case("records", records)
      .Default(nullptr);
}

} // namespace hipshift::fuzz
