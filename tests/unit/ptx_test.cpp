#include "ptx/translate.h"

#include <gtest/gtest.h>
#include <llvm/ADT/StringExtras.h>

namespace hipshift::ptx {
namespace {

/// The statements, parted by `; ` and without the namespace; or `refused: ` and the message.
std::string lower(StringRef text, ArrayRef<const char *> constraints = {}) {
  Expected<std::vector<Statement>> parsed = parse(text);
  if (!parsed)
    return "refused: " + llvm::toString(parsed.takeError());
  std::vector<Argument> arguments;
  for (const char *constraint : constraints)
    arguments.push_back({.constraint = constraint, .isName = true});
  const auto result = translate(*parsed, arguments, false);
  if (const auto *refusal = std::get_if<Refusal>(&result))
    return "refused: " + refusal->message;
  SmallVector<StringRef> parts;
  const std::string code = llvm::join(std::get<Translation>(result).statements, "; ");
  StringRef(code).split(parts, "hipshift::ptx::");
  return llvm::join(parts, "");
}

bool isRefused(StringRef text, ArrayRef<const char *> constraints = {"=r", "r", "l"}) {
  return lower(text, constraints).starts_with("refused: ");
}

TEST(Ptx, WritesOneInstructionInPlace) {
  EXPECT_EQ(lower("bfind.u32 %0, %1;", {"=r", "r"}), "@0@ = bfind<unsigned>(@1@)");
  EXPECT_EQ(lower("add.s32 %0, %1, -1", {"=r", "r"}), "@0@ = unsigned(@1@) + 0xffffffffU");
  EXPECT_EQ(lower("mov.b32 %0, %1;", {"=r", "f"}), "@0@ = as<unsigned>(float(@1@))");
}

TEST(Ptx, EvaluatesEachArgumentOnce) {
  EXPECT_EQ(lower("mul.lo.u32 %0, %1, %1;", {"=r", "r"}),
            "unsigned ptx_0 = 0; const unsigned ptx_1 = @1@; ptx_0 = ptx_1 * ptx_1; @0@ = ptx_0");
  EXPECT_EQ(lower("not.b32 %0, %0;", {"+r"}),
            "auto &ptx_0_out = @0@; unsigned ptx_0 = ptx_0_out; ptx_0 = ~ptx_0; ptx_0_out = ptx_0");
  EXPECT_EQ(lower("prefetch.global.L2 [%0];", {"l"}), "(void)(@0@)");
}

TEST(Ptx, StartsAnOutputAtTheInputThatIsTiedToIt) {
  EXPECT_EQ(lower("not.b32 %0, %1;", {"=r", "0"}),
            "unsigned ptx_0 = @1@; ptx_0 = ~ptx_0; @0@ = ptx_0");
}

TEST(Ptx, SetsPointersThroughAHelper) {
  EXPECT_EQ(lower("add.u64 %0, %1, 8;", {"=l", "l"}), "assign(@0@, uint64_t(@1@) + uint64_t(8U))");
}

TEST(Ptx, ReadsNumbers) {
  EXPECT_EQ(lower("mov.f32 %0, 0f3FC00000;", {"=f"}), "@0@ = 1.5f");
  EXPECT_EQ(lower("mov.f64 %0, -2e+3;", {"=d"}), "@0@ = (-2000.0)");
  EXPECT_EQ(lower("mov.s32 %0, -0b101;", {"=r"}), "@0@ = (-5)");
  EXPECT_EQ(lower("mov.u32 %0, 017;", {"=r"}), "@0@ = 15U");
}

TEST(Ptx, NamesTheInstructionThatItRefuses) {
  EXPECT_EQ(lower("add.u32 %0, %0, 1; wgmma.fence.sync.aligned;", {"+r"}),
            "refused: the PTX instruction 'wgmma.fence.sync.aligned' can't be carried over");
  EXPECT_EQ(lower("mov.u32 %0, t;", {"=r"}),
            "refused: the PTX instruction 'mov.u32' can't be carried over: 't' is no register of "
            "this asm statement");
}

TEST(Ptx, NeverIgnoresAModifier) {
  for (const char *text :
       {"add.unknown.u32 %0, %1, 1;", "ld.param.u32 %0, [%2];", "ld.shared::cluster.u32 %0, [%1];",
        "cvt.rn.satfinite.f16.f32 %0, %1;", "fence.proxy.async;", "cp.async.bulk.commit_group;",
        "bar.arrive 0;", "vadd4.u32.u32.u32 %0.b0, %1, %1, %1;"})
    EXPECT_TRUE(isRefused(text)) << text;
}

TEST(Ptx, RefusesWhatIsMalformed) {
  for (const char *text : {"{",
                           "}",
                           "} {",
                           "add.u32 %0, %1;",
                           "add.u32 %0, %1, %7;",
                           "add %0, %1, 1;",
                           "ld.u32 %0, %2;",
                           "ld.v2.u32 %0, [%2];",
                           "mov.b32 %0, {};",
                           "mov.u32 %0, 1.5;",
                           "@%1 trap;",
                           ".reg .u31 t;",
                           "setp.u32 %0;",
                           "shfl.sync.up.b32;",
                           "cvt;",
                           "cp.async.L2::cache_hint;",
                           "mov.u32 5, %1;",
                           "add.u32 %0, %1, [%2];",
                           "add.u32 %0 %1 1;",
                           "mov.f64 %0, %1;"})
    EXPECT_TRUE(isRefused(text)) << text;
  EXPECT_TRUE(isRefused("mov.u32 %0, 1;", {"=m"}));
}

TEST(Ptx, FollowsTheCarryFlag) {
  const auto use = [](StringRef text) { return carryUse(llvm::cantFail(parse(text))); };
  EXPECT_FALSE(use("add.cc.u32 %0, %0, 1; addc.u32 %1, %1, 0;").takes);
  EXPECT_FALSE(use("add.cc.u32 %0, %0, 1; addc.u32 %1, %1, 0;").leaves);
  EXPECT_TRUE(use("madc.lo.cc.u32 %0, %1, %1, %0;").takes);
  EXPECT_TRUE(use("madc.lo.cc.u32 %0, %1, %1, %0;").leaves);
}

TEST(Ptx, IsToldFromOtherAssembly) {
  for (const char *text : {"trap;", "membar.gl;", "mov.u32 %0, %%laneid;", "{ .reg .pred p;", "ld.",
                           "vabsdiff4.u32.u32.u32.add %0, %1, %2, %3;"})
    EXPECT_TRUE(looksLikePtx(text)) << text;
  for (const char *text : {"rdtsc", "trap", "mov %0, %1", "vcvt.f32.s32 s0, s0", "add.w r0, r0, #1",
                           "fence.i", "add. %0, %1, %2", ".global start", "v_add_f32 %0, %1, %2"})
    EXPECT_FALSE(looksLikePtx(text)) << text;
  EXPECT_TRUE(looksLikeAmdAssembly("s_waitcnt vmcnt(0)"));
  EXPECT_FALSE(looksLikeAmdAssembly("add.u32 s_0, %0, 1;"));
}

} // namespace
} // namespace hipshift::ptx
