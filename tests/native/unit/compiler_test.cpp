// compiler_test.cpp: the code that a few programs compile to, and the limits on source.
#include <gtest/gtest.h>

#include "base/text.h"
#include "host/host.h"
#include "myxo/compiler/disassembler.h"

namespace myxo::test {
namespace {

std::string listingOf(std::string source) {
  Script script(std::move(source), std::nullopt);
  return "\n" + disassemble(script.program({}), script.source());
}

TEST(Disassembly, ComparesWithAConstantAndBranchesInOneInstruction) {
  EXPECT_EQ(listingOf(R"(agent fib(n) {
  when n < 2 { report n }
  report fib(n - 1) + fib(n - 2)
})"),
            R"(
top level: 1 register
    0  [1]   Closure            r0 1
    1  [1]   SeedGlobal         r0 fib 0
    2  [1]   Load               r0 void
    4  [1]   Return             r0

agent 1, fib: 4 registers
    0  [2]   JumpUnlessLessK    r0 2 -> 3
    2  [2]   Return             r0
    3  [3]   GetGlobal          r1 fib
    4  [3]   SubtractK          r2 r0 1
    6  [3]   Call               r1 1
    7  [3]   GetGlobal          r2 fib
    8  [3]   SubtractK          r3 r0 2
   10  [3]   Call               r2 1
   11  [3]   Add                r1 r1 r2
   12  [3]   Return             r1
   13  [1]   Load               r1 void
   15  [1]   Return             r1
)");
}

TEST(Disassembly, WalksARangeWithoutAList) {
  EXPECT_EQ(listingOf(R"(agent total(n) {
  seed sum = 0
  for each i in range(n) { sum = sum + i }
  report sum
})"),
            R"(
top level: 2 registers
    0  [1]   Closure            r0 1
    1  [1]   Load               r1 void
    3  [1]   Return             r1

agent 1, total: 7 registers
    0  [2]   Load               r1 0
    2  [3]   Load               r2 0
    4  [3]   Move               r3 r0
    5  [3]   RangeBegin         r2 -> 7
    6  [3]   Add                r1 r1 r5
    7  [3]   RangeNext          r2 r5 -> 6
    8  [4]   Return             r1
    9  [1]   Load               r2 void
   11  [1]   Return             r2
)");
}

TEST(Disassembly, CapturesOnlyWhatAClosureUses) {
  EXPECT_EQ(listingOf(R"(agent counter(unused) {
  seed n = 0
  report agent() { n = n + 1 }
})"),
            R"(
top level: 2 registers
    0  [1]   Closure            r0 2
    1  [1]   Load               r1 void
    3  [1]   Return             r1

agent 1, anon: 2 registers
    0  [3]   GetCapturedCell    r0 0
    1  [3]   AddK               r0 r0 1 0
    3  [3]   GetCapture         r1 0
    4  [3]   SetCell            r0 r1 1
    5  [3]   Load               r0 void
    7  [3]   Return             r0

agent 2, counter: 3 registers
    0  [1]   NewCell            r1
    1  [2]   Load               r2 0
    3  [2]   SeedCell           r2 r1 0
    4  [3]   Closure            r2 1
    5  [3]   Return             r2
    6  [1]   Load               r2 void
    8  [1]   Return             r2
)");
}

std::string repeated(std::string_view text, size_t count) {
  std::string all;
  for (size_t i = 0; i < count; ++i) all += text;
  return all;
}

// Its output, or its error's code.
std::string outcomeOf(std::string source) {
  const Transcript transcript = runJob({.source = std::move(source)});
  return transcript.failure ? transcript.failure->code : transcript.output;
}

TEST(SourceLimits, EveryKindOfNestingGoes200DeepAndNoDeeper) {
  const std::vector<std::array<std::string_view, 3>> kinds{
      {"(", "1", ")"},
      {"[", "", "]"},
      {"{ k: ", "1", "}"},
      {"abs(", "1", ")"},
      {"\"{", "1", "}\""},
      {"not ", "1", ""},
      {"when live { ", "", "}"},
      {"agent f() { ", "", "}"},
      {"attempt { ", "", "} rescue e { }"},
  };
  for (const auto& [open, middle, close] : kinds) {
    for (const size_t depth : {200, 201, 50'000}) {
      EXPECT_EQ(outcomeOf(concat({repeated(open, depth), middle, repeated(close, depth)})),
                depth == 200 ? "" : "too-deep")
          << depth << " of " << open;
    }
  }
}

TEST(SourceLimits, APatternIsNestingToo) { EXPECT_EQ(outcomeOf("seed " + repeated("[", 50'000)), "too-deep"); }

TEST(SourceLimits, ALongChainIsNotNesting) {
  constexpr size_t kLinks = 20'000;
  EXPECT_EQ(outcomeOf("emit 0" + repeated(" + 1", kLinks)), "20000\n");
  EXPECT_EQ(outcomeOf("emit 0" + repeated(" or 1 and 2", kLinks)), "2\n");
  EXPECT_EQ(outcomeOf("emit -1" + repeated(" | abs", kLinks)), "1\n");
  EXPECT_EQ(outcomeOf("emit \"a\"" + repeated("[0]", kLinks)), "a\n");
  EXPECT_EQ(outcomeOf(repeated("when dead { } otherwise ", kLinks) + "{ emit 1 }"), "1\n");
}

TEST(SourceLimits, SourceMayBeFourMebibytes) {
  EXPECT_EQ(outcomeOf(std::string(size_t{4} << 20, '#')), "");
  EXPECT_EQ(outcomeOf(std::string((size_t{4} << 20) + 1, '#')), "source-too-large");
}

TEST(SourceLimits, SourceMustBeUtf8) { EXPECT_EQ(outcomeOf("emit \"caf\xE9\""), "encoding"); }

}  // namespace
}  // namespace myxo::test
