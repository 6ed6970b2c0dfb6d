// format_test.cpp: the formatter's promises, over every script case. Its style is in tests/api/format.test.mjs.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <random>

#include "case_file.h"
#include "format_promises.h"
#include "myxo/format/migrate.h"
#include "myxo/format/words.h"

namespace myxo::test {
namespace {

std::vector<Case> allCases() {
  std::vector<Case> cases;
  for (const auto& file : std::filesystem::recursive_directory_iterator(MYXO_CASES_FOLDER)) {
    if (file.path().extension() == ".cases") std::ranges::move(readCases(file.path()), std::back_inserter(cases));
  }
  return cases;
}

// Calls `check(source)` for each script and module that parses.
template <typename Check>
void forEachSource(Check check) {
  size_t count = 0;
  for (Case& each : allCases()) {
    SCOPED_TRACE(each.name);
    each.job.modules[""] = each.job.source;
    for (const auto& [path, text] : each.job.modules) {
      const Source source(text);
      if (!parses(source)) continue;
      check(source);
      ++count;
    }
  }
  EXPECT_GT(count, 500U);
}

// The same tokens with anything between them. It may well mean something else, or nothing.
std::string scattered(const Source& source, std::minstd_rand& random) {
  constexpr std::array kGaps{" # a\n", "\n# b\n", "\n\n# c\n\n# d \n", " # e\n\n", "\n", "\n\n\n", "\r", " # f\r"};
  const size_t rarity = 1 + random() % 6;
  std::string text;
  for (const Token& token : format::tokensOf(source.text())) {
    const bool couldSplit = token.kind == TokenKind::LeftParen || token.kind == TokenKind::LeftBracket;
    const bool changes = random() % (couldSplit ? 4 * rarity : rarity) == 0;
    const std::string_view usualGap = token.startsLine ? "\n" : " ";
    text += concat({changes ? kGaps[random() % kGaps.size()] : usualGap, source.text(token.span)});
  }
  return text;
}

TEST(Format, KeepsTheTreeAndTheCommentsOfEveryCase) {
  forEachSource([](const Source& source) {
    for (const uint32_t width : {100, 24}) EXPECT_EQ(brokenPromise(source, {width}), "");
  });
}

TEST(Format, KeepsThemWhereverCommentsAndLineEndsStand) {
  std::minstd_rand random;  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  size_t count = 0;
  forEachSource([&](const Source& original) {
    const Source source(scattered(original, random));
    if (!parses(source)) return;
    const FormatOptions options{static_cast<uint32_t>(1 + random() % 60), ++count % 5 == 0};
    EXPECT_EQ(brokenPromise(source, options), "") << source.text();
  });
  EXPECT_GT(count, 500U);
}

TEST(Format, TreesThatDifferHaveDifferentTexts) {
  constexpr std::array<std::pair<const char*, const char*>, 7> kPairs{{
      {R"(emit "\{x}")", R"(emit "{x}")"},
      {"emit 0.0000001", "emit 0"},
      {"(gather xs)[0]", "gather xs[0]"},
      {"agent f() { report void g() }", "agent f() { report g() }"},
      {"a\n-b", "a - b"},
      {"needs a(max 1)", "needs a(total 1)"},
      {"seed [a, b] = c", "seed [a, ...b] = c"},
  }};
  for (const auto& [one, other] : kPairs) {
    EXPECT_NE(treeTextOf(Source(one)), treeTextOf(Source(other))) << one;
    EXPECT_EQ(brokenPromise(Source(one), {}), "");
  }
}

TEST(Migrate, KeepsTheTreeWhereverCommentsAndLineEndsStand) {
  std::minstd_rand random;  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  size_t count = 0;
  forEachSource([&](const Source& original) {
    const Source source(scattered(original, random));
    if (!parses(source, parseOldSyntax)) return;
    const auto [converted, notes] = migrate(source);
    if (hasErrors(notes)) return;
    ++count;
    EXPECT_EQ(treeTextOf(Source(converted)), TreeText(parseOldSyntax(source)).text()) << source.text();
    EXPECT_EQ(commentsOf(Source(converted)), commentsOf(source));
  });
  EXPECT_GT(count, 400U);
}

}  // namespace
}  // namespace myxo::test
