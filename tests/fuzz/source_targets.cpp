// source_targets.cpp: everything that reads Myxo source without running it.
#include "format_promises.h"
#include "host/host.h"
#include "lc/targets/myxo_tests.h"
#include "myxo/analysis/check.h"
#include "myxo/analysis/plan.h"
#include "myxo/compiler/disassembler.h"
#include "myxo/editor/classify.h"
#include "myxo/editor/complete.h"
#include "myxo/editor/locator.h"
#include "myxo/editor/outline.h"
#include "myxo/format/migrate.h"
#include "myxo/syntax/source_queries.h"
#include "targets.h"

namespace myxo::fuzz {
namespace {

void requireWithin(std::string_view text, Span span) {
  require(span.begin <= span.end && span.end <= text.size(), "a span lies in its source");
  requireText(text.substr(span.begin, span.end - span.begin));
}

void requireSound(const Source& source, const Diagnostic& diagnostic) {
  requireWithin(source.text(), diagnostic.span);
  requireText(diagnostic.message + diagnostic.hint + source.excerpt(diagnostic.span));
}

void analyse(Script& script, Dice& dice) {
  static const std::array kHosts{Host{}, Host{true, test::testCapabilities(), {.requiresManifest = true}, {"a"}}};
  const Host& host = dice.among(kHosts);
  const std::vector<Diagnostic> diagnostics = check(script, host);
  for (const Diagnostic& diagnostic : diagnostics) requireSound(script.source(), diagnostic);
  if (precompile(script)) {
    require(hasErrors(diagnostics), "`check` finds a syntax error");
    return;
  }
  plan(script, host);
  if (dice.oneIn(8)) requireText(disassemble(script.program({}), script.source()));
}

void edit(std::string_view source, Dice& dice) {
  using namespace editor;
  const Surroundings surroundings{{{.name = "pay"}}, {"a"}, {{"0.myx", "0.myx", source}}};
  const Document document(source, surroundings);
  const SymbolTable& symbols = document.symbols();
  uint32_t end = 0;
  for (const auto& [kind, span] : classify(symbols)) {
    require(std::exchange(end, span.end) <= span.begin, "coloured tokens are in order, and apart");
    requireWithin(source, span);
  }
  for (const Heading& heading : outline(symbols)) requireText(headOf(symbols, *heading.declaration));

  const auto caret = static_cast<uint32_t>(utf8::prefix(source, dice.below(source.size() + 1)).size());
  if (const uint32_t word = symbols.wordAt(caret); word != kNone) {
    if (const std::optional<Meaning> meaning = document.meaningOf(word)) requireText(meaning->description.signature);
  }
  // Describing every builtin takes longer than all the rest.
  if (dice.oneIn(6)) requireWithin(source, complete(source, caret, surroundings).typed);
}

}  // namespace

void fuzzParser(std::string_view input, Dice& dice) {
  Script script(std::string(input), std::nullopt);
  const Source& source = script.source();
  if (dice.oneIn(2)) return analyse(script, dice);
  if (dice.oneIn(4)) {
    hasTests(source);
    const std::vector<std::string> files = filesOf(input);
    requireText(lc::tamperingProblem(files.back(), files.front()));
    for (const auto& [line, call] : lc::testedCalls(files.front())) requireText(call);
    if (isUnfinished(source)) require(!test::parses(source), "it is unfinished");
  }
  edit(input, dice);
}

void fuzzFormat(std::string_view input, Dice& dice) {
  const Source source(filesOf(input).front());
  const FormatOptions options{dice.pick({100U, 40U, 1 + dice.below(30)}), dice.oneIn(6)};
  if (!dice.oneIn(6)) {
    if (!test::parses(source)) return;
    const std::string broken = test::brokenPromise(source, options);
    return require(broken.empty(), broken);
  }
  if (!test::parses(source, parseOldSyntax)) return;
  const auto [converted, notes] = migrate(source, options);
  for (const Diagnostic& note : notes) requireSound(source, note);
  if (hasErrors(notes)) return;
  const Source result(converted);
  require(test::parses(result) && test::treeTextOf(result) == test::TreeText(parseOldSyntax(source)).text(),
          concat({"migrating keeps the tree:\n", converted}));
}

}  // namespace myxo::fuzz
