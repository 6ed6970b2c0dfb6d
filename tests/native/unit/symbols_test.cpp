// symbols_test.cpp: holds the editor's view of a file to the resolver's, and feeds it wreckage.
#include "myxo/editor/symbols.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <random>

#include "case_file.h"
#include "myxo/analysis/survey.h"
#include "myxo/editor/classify.h"
#include "myxo/editor/complete.h"
#include "myxo/editor/outline.h"
#include "myxo/syntax/parse.h"

namespace myxo::editor {
namespace {

std::vector<test::Case> conformanceCases() {
  std::vector<test::Case> cases;
  for (const auto& file : std::filesystem::directory_iterator(MYXO_CASES_FOLDER "/conformance")) {
    for (test::Case& each : test::readCases(file.path())) cases.push_back(std::move(each));
  }
  return cases;
}

// Where the scope of each variable ends. An editor starts an agent's at its parameters.
std::vector<uint32_t> scopeEnds(const Resolution& names) {
  std::vector<uint32_t> ends(names.variables.size());
  for (const myxo::Scope& scope : names.scopes) {
    for (const Variable* variable : scope.variables) ends[variable->id] = scope.span.end;
  }
  return ends;
}

// Returns how many uses of a local it compared.
size_t expectAgreement(const Source& source, const ast::Tree& tree) {
  const Survey survey(tree);
  const SymbolTable symbols = symbolsOf(source.text());
  const auto isName = [](const Word& word) {
    return word.role == Role::Uses || word.role == Role::Declares || word.role == Role::Grants;
  };
  EXPECT_EQ(std::ranges::count_if(symbols.words, isName), tree.nameCount);

  const std::vector<uint32_t> ends = scopeEnds(survey.names);
  size_t localCount = 0;
  for (const Survey::Use& use : survey.uses) {
    const auto& [candidates, certain] = survey.names.references[use.name.id];
    // These two are settled only by running.
    if (tree.symbols[use.name.symbol].isDecayed || (survey.weaves && !candidates.empty())) continue;
    const Variable* local = candidates.empty() ? certain : candidates.front();
    const Word& word = symbols.words[symbols.wordAt(use.name.span.begin)];
    const uint32_t scope = word.declaration == kNone ? kNone : symbols.declarations[word.declaration].scope;
    SCOPED_TRACE(source.excerpt(use.name.span));
    EXPECT_EQ(word.role, Role::Uses);
    if (local) {
      ++localCount;
      EXPECT_TRUE(scope != 0 && scope != kNone && symbols.scopes[scope].span.end == ends[local->id]);
    } else {
      const bool isSeeded = survey.globals[use.name.symbol].seedCount > 0;
      EXPECT_EQ(scope, isSeeded && (use.isInAgent || !survey.mayBePredefined(use.name)) ? 0 : kNone);
    }
  }
  return localCount;
}

TEST(SymbolTable, AgreesWithTheResolverOnEveryConformanceCaseThatParses) {
  size_t localCount = 0;
  for (const test::Case& each : conformanceCases()) {
    SCOPED_TRACE(each.name);
    const Source source(each.job.source);
    try {
      localCount += expectAgreement(source, parse(source));
    } catch (const Diagnostic&) {
      EXPECT_TRUE(each.error);
    }
  }
  EXPECT_GT(localCount, 250U);
}

TEST(SymbolTable, ReadsAnyJumbleOfTokens) {
  std::vector<std::string_view> pieces{"a", "b", "1", "\"", "\"s\"", "\"{", "\n", "# é", ";", "is", "to", "from", "_"};
  for (const Spelling& keyword : kKeywords) pieces.push_back(keyword.text);
  for (const Spelling& mark : kMarks) pieces.push_back(mark.text);
  pieces.insert(pieces.end(), {"a", "a", "b", "{", "{", "}", "(", ")"});
  std::minstd_rand random(1);  // NOLINT(bugprone-random-generator-seed): a failure must be repeatable.
  for (int round = 0; round < 2000; ++round) {
    std::string source;
    for (int i = 0; i < 40; ++i) source.append(pieces[random() % pieces.size()]).append(" ");
    SCOPED_TRACE(source);
    const Surroundings surroundings;
    const Document document(source, surroundings);
    uint32_t end = 0;
    for (const Classified& token : classify(document.symbols())) {
      ASSERT_TRUE(end <= token.span.begin && token.span.begin < token.span.end && token.span.end <= source.size());
      end = token.span.end;
    }
    for (const Heading& heading : outline(document.symbols())) {
      ASSERT_TRUE(heading.declaration->whole.contains(heading.declaration->name.begin));
    }
    const auto word = static_cast<uint32_t>(random() % document.symbols().words.size());
    if (const auto meaning = document.meaningOf(word)) ASSERT_FALSE(meaning->description.signature.empty());
    const uint32_t offset = document.symbols().words[word].token.span.end;
    if (round % 10 == 0) ASSERT_EQ(complete(source, offset, surroundings).typed.end, offset);
  }
}

}  // namespace
}  // namespace myxo::editor
