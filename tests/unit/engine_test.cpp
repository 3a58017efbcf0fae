#include "frontend/lexer.h"
#include "frontend/parse_pool.h"
#include "hipshift/hipshift.h"
#include "mappings/choice.h"
#include "mappings/table.h"
#include "rewrite/render.h"
#include "syntax/declarations.h"
#include "syntax/expressions.h"

#include <gtest/gtest.h>

namespace hipshift {
namespace {

using Words = std::vector<std::string>;

Words wordsOf(const std::string &text) {
  const Tokens tokens = lex(text);
  Words words;
  for (TokenId id = 0; id < tokens.all.size(); ++id)
    if (!tokens.isEnd(id))
      words.push_back(tokens.text(id).str());
  return words;
}

TEST(Lexer, JoinsSplicedNames) {
  EXPECT_EQ(wordsOf("cuda\\\nFree \\\r\nx"), (Words{"cudaFree", "x"}));
}

TEST(Lexer, TakesHeaderNamesWhole) {
  EXPECT_EQ(wordsOf("#include <a//b>\n#include \"c\\\" // d\n"),
            (Words{"#", "include", "<a//b>", "#", "include", "\"c\\\""}));
}

TEST(Lexer, RecoversFromAnApostropheAndKnowsRawStrings) {
  EXPECT_EQ(wordsOf("#error don't\nR\"x(\")\")x\" y").front(), "R\"x(\")\")x\"");
}

TEST(Lexer, ACommentGoesOnOnlyAtABackslashThatCanBeNoTrailByte) {
  EXPECT_EQ(wordsOf("// \x95\\\nnext"), Words{"next"});
  EXPECT_EQ(wordsOf("// caf\xc3\xa9\\\nnext"), Words{"next"});
  EXPECT_EQ(wordsOf("// caf\xc3\xa9 \\\nnext"), Words{});
}

bool declaresName(const std::string &text) {
  const Syntax syntax(lex(text));
  TokenId id = 0;
  while (!syntax.tokens.is(id, "name"))
    ++id;
  return declarationAt(syntax, id).has_value();
}

TEST(Declarations, AreToldFromUses) {
  for (const char *text :
       {"int name;", "void f(Foo *name);", "void f() { Foo<int> name = g(); }", "#define name 1",
        "enum { a, name };", "void f() { int a{1}, *name; }", "struct name {};",
        "typedef struct {} name;", "using name = int;", "Foo (*name)(int);", "Foo *name(int);"})
    EXPECT_TRUE(declaresName(text)) << text;
  for (const char *text :
       {"int a = b * name;", "void f() { return name(1); }", "void f() { g(a & name, 1); }",
        "void f() { if (a > name) {} }", "void f(const name);", "struct name *p;",
        "#define A name(1)", "void f() { x(a, name); }", "void f() { BEGIN name(1); }",
        "int a[] = {b * name, 1};"})
    EXPECT_FALSE(declaresName(text)) << text;
}

TEST(Expressions, SplitAtCommasOutsideTemplates) {
  const std::string text = "f(a<1, 2>(x), b < c, d > e, {1, 2})";
  const Syntax syntax(lex(text));
  EXPECT_EQ(callArguments(syntax.tokens, 1)->size(), 4U);
}

TEST(Render, NestsEditsInTheSourceThatAnotherKeeps) {
  const Rendered out = render("f(a, b)", {{Edit{{2, 3}, {"AA"}}},
                                          {Edit{{0, 7}, {"g(", Range{5, 6}, Range{2, 3}, ")"}}},
                                          {Edit{{0, 1}, {"dropped"}}}});
  EXPECT_EQ(out.text, "g(bAA)");
  EXPECT_TRUE(out.conflicts.empty());
  EXPECT_EQ(out.map.toSource(2), 5U);
  EXPECT_EQ(out.map.toSource(4), 2U);
}

TEST(Render, DropsTheWholeLaterChangeOfTwoThatOverlap) {
  const Rendered out =
      render("abcdef", {{Edit{{0, 3}, {"X"}}}, {Edit{{2, 4}, {"Y"}}, Edit{{5, 6}, {"Z"}}}});
  EXPECT_EQ(out.text, "Xdef");
  EXPECT_EQ(out.conflicts, std::vector<uint32_t>{2});
}

class Rows : public testing::Test {
protected:
  std::string pick(StringRef name, StringRef target, uint8_t when = WhenCxx) const {
    const Table table(image);
    const Choice choice =
        chooseRow(table.name(name), when, *parseReleaseRange(target), [](auto &) { return true; });
    return !choice.row ? "none" : choice.row->replacement(name) + (choice.partial ? "?" : "");
  }

  void SetUp() override {
    std::vector<RowText> rows;
    llvm::cantFail(parseRows("t",
                             "both  function  plain  6.0..\nboth  function  ns::shim  5.2..\n"
                             "late  function  hipLate  6.2..\nlate  function  -  -\n"
                             "pre*  function  hip*  -\nprefix*  function  -  -\n",
                             rows));
    image = Table::makeImage(rows);
  }

  std::string image;
};

TEST_F(Rows, FirstThatCoversTheTargetWins) {
  EXPECT_EQ(pick("both", "6.2"), "plain");
  EXPECT_EQ(pick("both", "5.7.."), "ns::shim");
  EXPECT_EQ(pick("both", "5.7..", WhenC), "plain?");
  EXPECT_EQ(pick("late", "5.7"), "hipLate?");
}

TEST_F(Rows, LongestPrefixWins) {
  EXPECT_EQ(pick("press", "6.0"), "hipss");
  EXPECT_EQ(pick("prefixed", "6.0"), "-");
  EXPECT_EQ(pick("pr", "6.0"), "none");
}

TEST(Children, AHungParseCostsOnlyItsOwnAnswers) {
  std::string bomb = "#define M0 1 +\n";
  for (int n = 1; n < 60; ++n)
    bomb += "#define M" + std::to_string(n) + " M" + std::to_string(n - 1) + " M" +
            std::to_string(n - 1) + "\n";
  const std::string plain = "int f(cudaDeviceProp p) { return p.major; }";
  const Question question{QuestionKind::MemberOfStruct, static_cast<uint32_t>(plain.find("major")),
                          "cudaDeviceProp"};
  Words outcomes;
  parseInChildren(
      1, 2,
      [&](size_t n) {
        return ParseJob{{{"/t.cu", n == 0 ? bomb + "#if M59 0\n#endif\n" : plain, {question}}}};
      },
      [&](size_t, Expected<ParseResult> result) {
        outcomes.push_back(!result ? toString(result.takeError())
                           : result->at(0) == Readings{{Answer::Yes, "major"}} ? "yes"
                                                                               : "other");
      },
      std::chrono::seconds(2));
  EXPECT_EQ(outcomes, (Words{"Clang ran past its time limit", "yes"}));
}

TEST(Api, TranslatesTextAndReportsAtItsLines) {
  const TranslatedSource out =
      translateSource("a.cu", "void f() {\n  cudaFree(0);\n  cudaGraphConditionalHandle h;\n}\n");
  EXPECT_EQ(out.text, "#include <hip/hip_runtime.h>\nvoid f() {\n  hipFree(0);\n"
                      "  cudaGraphConditionalHandle h;\n}\n");
  ASSERT_EQ(out.findings.size(), 1U);
  EXPECT_EQ(out.findings[0].id, "unsupported");
  EXPECT_EQ(out.findings[0].line, 3U);
  EXPECT_EQ(translateSource("a.cu", "", "six").findings.at(0).id, "invalid-input");
}

} // namespace
} // namespace hipshift
