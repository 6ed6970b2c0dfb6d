// The parser's statements.
#include <utility>

#include "base/number_text.h"
#include "base/text.h"
#include "myxo/syntax/parser.h"

namespace myxo {

using enum TokenKind;
using StatementNode = decltype(ast::Statement::node);

ast::Tree Parser::file(EditorNotes* notes) {
  notes_ = notes;
  tree_.body.id = tree_.blockCount++;
  tree_.body.span = {0, static_cast<uint32_t>(source_.text().size())};
  statements(tree_.body);
  resumeIfClear();
  return std::move(tree_);
}

ast::Block Parser::block(std::string_view hint) {
  const Token opener = current_;
  const Nested nested(*this, Lines::Separate);
  ast::Block block{.id = tree_.blockCount++, .span = nothingHere()};
  if (!expect(LeftBrace, at(Assign) ? "compare with `==`; a single `=` assigns" : hint)) return block;
  statements(block);
  close(RightBrace, opener, hint);
  block.span = since(opener.span);
  return block;
}

// Up to the block's `}`, or the end of the file.
void Parser::statements(ast::Block& block) {
  const OpenBraces outer = std::exchange(openBraces_, {});
  while (!at(End) && (!at(RightBrace) || openBraces_.count > 0 || nesting_ == 0)) {
    if (openBraces_.count == 0 || !accept(RightBrace)) {
      statement(block);
    } else if (--openBraces_.count == 0) {
      markBroken(openBraces_.lineStart);
    }
  }
  if (openBraces_.count > 0) markBroken(openBraces_.lineStart);
  openBraces_ = outer;
}

void Parser::statement(ast::Block& block) {
  meter_.add(kBytesPerStatement);
  if (errors_) resumeIfClear();
  noteHabit();
  const Token first = current_;
  if (first.startsLine && !at(LeftBrace)) lineStart_ = first.span.begin;
  StatementNode node = statementNode();
  if (current_.span.begin == first.span.begin) {
    advance();  // No rule could use this token.
  } else {
    block.statements.push_back({since(first.span), std::move(node)});
  }
}

StatementNode Parser::statementNode() {
  if (at(Agent) && next_.kind != LeftParen) return agentDeclaration();
  if (accept(Seed)) return seed();
  if (accept(Decay)) return decay();
  if (accept(Emit)) return emit();
  if (accept(When)) return when();
  if (accept(Reinforce)) return reinforce();
  if (accept(For)) return forEach();
  if (accept(Report)) return ast::Report{optionalValue()};
  if (accept(Fail)) return ast::Fail{optionalValue()};
  if (accept(Attempt)) return attempt();
  if (accept(Match)) return match();
  if (accept(Weave)) return weave();
  if (accept(Expose)) return ast::Expose{name("write `expose name`")};
  if (accept(Needs)) return needs();
  if (accept(Test)) return test();
  if (accept(Expect)) return expectation();
  if (accept(Give)) return give();
  if (accept(Take)) return take();
  if (accept(Yield)) return ast::Yield{};
  if (acceptLoopWord("break")) return ast::Break{};
  if (acceptLoopWord("continue")) return ast::Continue{};
  if (at(Otherwise)) failExpecting("a statement", "`otherwise` comes right after the `}` of a `when`");
  if (at(Rescue)) failExpecting("a statement", "`rescue` comes right after the `}` of an `attempt`");
  if (at(RightBrace)) failExpecting("a statement", "this `}` has no `{` to close");
  return assignmentOrExpression();
}

// `break` and `continue` are no keywords: a file may have either as a name of its own.
bool Parser::acceptLoopWord(std::string_view word) {
  const bool isUsedAsName = !next_.startsLine && (next_.kind == LeftParen || next_.kind == Assign);
  return isInLoop_ && !isUsedAsName && !symbolsByText_.contains(word) && acceptWord(word);
}

// The block of a loop, or one that `break` can't leave.
ast::Block Parser::bodyOf(bool isLoop, std::string_view hint) {
  const bool wasInLoop = std::exchange(isInLoop_, isLoop);
  ast::Block body = block(hint);
  isInLoop_ = wasInLoop;
  return body;
}

// An expression that more of its statement must follow, so a new line can't end it.
ast::Expression Parser::header() {
  const Lines outer = std::exchange(lines_, Lines::Glue);
  ast::Expression subject = expression();
  lines_ = outer;
  return subject;
}

ast::Expression Parser::target(ast::Expression expression, std::string_view hint) {
  const auto* postfix = expression.as<ast::Postfix>();
  const bool isPlace = expression.as<ast::Name>() || (postfix && !postfix->suffixes.back().isCall);
  if (!isPlace) fail("invalid-target", expression.span, "this is neither a name nor a slot", hint);
  return expression;
}

StatementNode Parser::seed() {
  constexpr std::string_view kForm = "write `seed name = value`, or `seed [a, b] = list`";
  if (at(LeftBracket) || at(LeftBrace)) {
    ast::Destructuring bound = destructuring();
    expect(Assign, kForm);
    return ast::SeedPattern{std::move(bound), expression()};
  }
  const ast::Name seeded = name(kForm);
  const Type type = annotation();
  if (isCompoundAssignment(current_.kind)) failExpecting("`=`", "`seed` makes a name; change one without it: `x += 1`");
  expect(Assign,
         at(LeftBracket) || at(Dot) ? "`seed` makes a name; set a slot without it: `items[key] = value`" : kForm);
  return ast::Seed{seeded, type, expression()};
}

StatementNode Parser::assignmentOrExpression() {
  ast::Expression first = expression();
  if (!at(Assign) && !isCompoundAssignment(current_.kind)) return first;
  return ast::Assign{target(std::move(first), "write `name = value` or `items[key] = value`"), advance(), expression()};
}

ast::AgentDeclaration Parser::agentDeclaration() {
  advance();
  return {name("write `agent name(a, b) { ... }`"), agent()};
}

ast::Decay Parser::decay() {
  ast::Decay decay{target(postfix(), "write `decay name` or `decay items[key]`")};
  if (const auto* decayed = decay.target.as<ast::Name>()) tree_.symbols[decayed->symbol].isDecayed = true;
  return decay;
}

ast::Emit Parser::emit() {
  ast::Emit emit;
  do emit.values.push_back(expression());
  while (accept(Comma));
  return emit;
}

ast::When Parser::when() {
  constexpr std::string_view kForm = "write `when condition { ... } otherwise { ... }`";
  ast::When when;
  do {
    when.branches.push_back({std::make_unique<ast::Expression>(header()), block(kForm)});
    if (!accept(Otherwise)) return when;
  } while (accept(When));
  if (atWord("if"))
    fail("foreign-syntax", current_.span, "`if` is not a Myxo keyword", "write `otherwise when x { ... }`");
  when.branches.push_back({nullptr, block(kForm)});
  return when;
}

ast::Reinforce Parser::reinforce() {
  return {header(), accept(Times), bodyOf(true, "write `reinforce condition { ... }` or `reinforce 3 times { ... }`")};
}

ast::ForEach Parser::forEach() {
  constexpr std::string_view kForm = "write `for each item in items { ... }`, or `for each i in range(n) { ... }`";
  expect(Each, kForm);
  std::vector names{name(kForm)};
  if (accept(Comma)) names.push_back(name(kForm));
  requireDistinct(names, "this loop");
  expect(In, at(Comma) ? "a loop binds one name or two: `for each key, value in mesh { ... }`" : kForm);
  return {std::move(names), header(), bodyOf(true, kForm)};
}

ast::Operand Parser::optionalValue() { return at(RightBrace) || at(End) ? nullptr : operand(); }

ast::Attempt Parser::attempt() {
  constexpr std::string_view kForm = "write `attempt { ... } rescue err { ... }`";
  ast::Block body = block(kForm);
  expect(Rescue, kForm);
  return {std::move(body), name(kForm), block(kForm)};
}

ast::Match Parser::match() {
  constexpr std::string_view kForm = "write `match value { 1 { ... } [a, b] { ... } _ { ... } }`";
  ast::Match match{.subject = header()};
  const Token opener = current_;
  if (!expect(LeftBrace, kForm)) return match;
  while (!at(RightBrace) && !at(End)) {
    const uint32_t start = current_.span.begin;
    match.arms.push_back({destructuring(), block(kForm)});
    if (current_.span.begin == start) break;
  }
  close(RightBrace, opener, kForm);
  return match;
}

ast::Weave Parser::weave() {
  constexpr std::string_view kForm = "write `weave \"file.myx\"`, then `as name` or `granting a, b` if wanted";
  ast::Weave weave{.path = string(kForm)};
  if (accept(As)) weave.alias = name(kForm);
  if ((next_.kind == Name || atCaret()) && acceptWord("granting")) {
    do weave.grants.push_back(name(kForm));
    while (accept(Comma));
  }
  return weave;
}

ast::Needs Parser::needs() {
  ast::Needs needs;
  do {
    const Span start = current_.span;
    needs.needs.push_back({name("write `needs lookup, spend(max 5, total 15)`"), bounds(), since(start)});
  } while (accept(Comma));
  return needs;
}

Bounds Parser::bounds() {
  constexpr std::string_view kForm = "write `needs spend(max 5, total 15, per_run 3)`, with any of the three";
  Bounds bounds;
  if (!atContinuation(LeftParen)) return bounds;
  const Token opener = advance();
  while (!at(RightParen)) {
    double* bound = nullptr;
    for (const auto& [word, each] :
         {std::pair("max", &bounds.max), {"total", &bounds.total}, {"per_run", &bounds.perRun}}) {
      if (!bound && acceptWord(word)) bound = each;
    }
    if (!bound || !accept(Number)) {
      failExpecting(bound ? "a number of 0 or more" : "`max`, `total` or `per_run`", kForm);
      break;
    }
    *bound = std::min(*bound, parseDecimal(text(previous_)));
    if (!accept(Comma)) break;
  }
  close(RightParen, opener, kForm);
  return bounds;
}

ast::Test Parser::test() {
  constexpr std::string_view kForm = "write `test \"what it shows\" { expect 1 + 1 is 2 }`";
  return {string(kForm), bodyOf(false, kForm)};
}

ast::Expect Parser::expectation() {
  ast::Expect expectation{.subject = expression()};
  if (acceptWord("is")) {
    expectation.form = accept(Not) ? ast::Expect::Form::IsNot : ast::Expect::Form::Is;
    expectation.other = operand();
  } else if ((next_.kind == Fail || atCaret()) && acceptWord("to")) {
    advance();
    expectation.form = ast::Expect::Form::ToFail;
    if (acceptWord("with")) expectation.other = operand();
  }
  return expectation;
}

ast::Give Parser::give() {
  ast::Expression item = header();
  expectWord("to", "write `give value to channel`");
  return {std::move(item), expression()};
}

ast::Take Parser::take() {
  constexpr std::string_view kForm = "write `take name from channel`";
  const ast::Name taken = name(kForm);
  expectWord("from", kForm);
  return {taken, expression()};
}

}  // namespace myxo
