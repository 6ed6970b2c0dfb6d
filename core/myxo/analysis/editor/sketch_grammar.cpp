// The sketcher's grammar. It follows syntax/parse_*.cpp, with every part optional.
#include <algorithm>
#include <array>
#include <utility>

#include "base/diagnostic.h"
#include "myxo/analysis/editor/sketcher.h"
#include "myxo/syntax/lexer.h"
#include "myxo/syntax/type.h"

namespace myxo::editor {

using enum TokenKind;

void Sketcher::statement() {
  static constexpr std::array<std::pair<TokenKind, Part>, 17> kStatements{{
      {Seed, &Sketcher::seed},
      {Decay, &Sketcher::lastValue},
      {Emit, &Sketcher::emit},
      {When, &Sketcher::when},
      {Reinforce, &Sketcher::reinforce},
      {For, &Sketcher::forEach},
      {Report, &Sketcher::lastValue},
      {Fail, &Sketcher::lastValue},
      {Attempt, &Sketcher::attempt},
      {Match, &Sketcher::match},
      {TokenKind::Weave, &Sketcher::weave},
      {Expose, &Sketcher::expose},
      {Needs, &Sketcher::needs},
      {Test, &Sketcher::test},
      {Expect, &Sketcher::expectation},
      {Give, &Sketcher::give},
      {Take, &Sketcher::take},
  }};
  if (nextKind() != LeftParen && accept(Agent)) return agentDeclaration();
  for (const auto& [keyword, rest] : kStatements) {
    if (accept(keyword)) return (this->*rest)();
  }
  const bool isLoopWord = loopDepth_ > 0 && nextKind() != Assign && (acceptWord("break") || acceptWord("continue"));
  if (!isLoopWord && !accept(Yield)) lastValue();
}

// The statements of a scope that is already open.
void Sketcher::body() {
  require(at(LeftBrace));
  if (at(LeftBrace)) bracketed(&Sketcher::statement);
}

void Sketcher::block(uint32_t bound) {
  binder_.open(previousEnd(), false);
  seedOne(bound);
  body();
  binder_.close(previousEnd());
}

void Sketcher::seed() {
  const uint32_t first = index_ - 1;
  const uint32_t from = declarationCount();
  const uint32_t name = declare(Kind::Variable);
  if (name == kNone) pattern();
  const uint32_t to = declarationCount();
  annotation();
  const bool hasValue = require(accept(Assign));
  const bool isAgent = name != kNone && current().kind == Agent && nextKind() == LeftParen;
  if (hasValue) lastValue();
  finish(name, first, previousEnd());
  if (isAgent) sketch_.declarations[name].kind = Kind::Agent;
  seedRange(from, to);
}

void Sketcher::agentDeclaration() {
  const uint32_t first = index_ - 1;
  const uint32_t name = declare(Kind::Agent);
  seedOne(name);
  const uint32_t headEnd = agent();
  finish(name, first, headEnd);
}

void Sketcher::emit() {
  do lastValue();
  while (accept(Comma));
}

void Sketcher::when() {
  do {
    innerValue();
    block();
    if (!accept(Otherwise)) return;
  } while (accept(When));
  block();
}

void Sketcher::reinforce() {
  innerValue();
  accept(Times);
  ++loopDepth_;
  block();
  --loopDepth_;
}

void Sketcher::forEach() {
  const uint32_t first = index_ - 1;
  require(accept(Each));
  const uint32_t item = declare(Kind::Variable);
  const uint32_t second = accept(Comma) ? declare(Kind::Variable) : kNone;
  if (require(accept(In))) innerValue();
  binder_.open(previousEnd(), false);
  for (const uint32_t name : {item, second}) {
    finish(name, first, previousEnd());
    seedOne(name);
  }
  ++loopDepth_;
  body();
  --loopDepth_;
  binder_.close(previousEnd());
}

void Sketcher::attempt() {
  block();
  const uint32_t first = index_;
  if (!require(accept(Rescue))) return;
  const uint32_t error = declare(Kind::Variable);
  finish(error, first, previousEnd());
  block(error);
}

void Sketcher::match() {
  innerValue();
  if (require(at(LeftBrace))) bracketed(&Sketcher::arm);
}

void Sketcher::arm() {
  const uint32_t from = declarationCount();
  pattern();
  binder_.open(previousEnd(), false);
  seedRange(from, declarationCount());
  body();
  binder_.close(previousEnd());
}

void Sketcher::weave() {
  const uint32_t first = index_ - 1;
  const Token path = current();
  require(string());
  const uint32_t alias = accept(As) ? declare(Kind::Module) : kNone;
  finish(alias, first, previousEnd());
  seedOne(alias);
  try {
    if (path.kind == Text) sketch_.weaves.push_back({decodeText(sketch_.text(path.span), 0), first + 1, alias});
  } catch (const Diagnostic&) {  // NOLINT(bugprone-empty-catch): a path with a bad escape names no module.
  }
  if (!acceptWord("granting", nextKind() == Name)) return;
  do {
    if (at(Name)) advance(Role::Grants);
  } while (accept(Comma));
}

// It exports what the name holds when the file ends.
void Sketcher::expose() {
  if (!at(Name)) return;
  sketch_.exposed.push_back(index_);
  binder_.use(index_);
  binder_.defer(advance(Role::Uses));
}

void Sketcher::needs() {
  do {
    const uint32_t first = index_;
    const uint32_t name = declare(Kind::Capability);
    if (atContinuation(LeftParen, Lines::Separate)) bracketed(&Sketcher::bound);
    finish(name, first, previousEnd());
  } while (accept(Comma));
}

void Sketcher::bound() {
  if (acceptWord("max") || acceptWord("total") || acceptWord("per_run")) require(accept(Number));
}

void Sketcher::test() {
  const uint32_t first = index_ - 1;
  const uint32_t title = at(Text) || at(TextOpen) ? declareHere(Kind::Test) : kNone;
  require(string());
  const uint32_t headEnd = previousEnd();
  if (title != kNone) sketch_.declarations[title].name.end = headEnd;
  block();
  finish(title, first, headEnd);
}

void Sketcher::expectation() {
  lastValue();
  if (acceptWord("is")) return lastValue();
  if (acceptWord("to", nextKind() == Fail) && accept(Fail) && acceptWord("with")) lastValue();
}

void Sketcher::give() {
  innerValue();
  if (require(acceptWord("to"))) lastValue();
}

void Sketcher::take() {
  const uint32_t first = index_ - 1;
  const uint32_t name = declare(Kind::Variable);
  if (require(acceptWord("from"))) lastValue();
  finish(name, first, previousEnd());
  seedOne(name);
}

// Precedence changes no name's meaning, so this is only operands with operators between them.
void Sketcher::expression(Lines lines) {
  do {
    while (acceptAny({Not, Minus, Gather, Spawn, Dispatch})) {
    }
    if (!primary()) return;
    while (suffix(lines)) {
    }
  } while (acceptOperator(lines));
}

bool Sketcher::suffix(Lines lines) {
  if (accept(Dot)) {
    const bool isWord = current().kind == Name || isKeyword(current().kind);
    if (isWord && current().span.begin == previousEnd()) advance(Role::Key);
    return true;
  }
  if (!atContinuation(LeftParen, lines) && !atContinuation(LeftBracket, lines)) return false;
  bracketed(&Sketcher::innerValue);
  return true;
}

// An assignment reads as one too, and so does a mark of another language, such as `&&`.
bool Sketcher::acceptOperator(Lines lines) {
  if (at(Minus)) return atContinuation(Minus, lines) && accept(Minus);
  if (isComparison(current().kind) || isCompoundAssignment(current().kind)) return accept(current().kind);
  if (current().kind == Not && nextKind() == In) advance();
  return acceptAny({Pipe, Or, And, In, Plus, Star, Slash, Percent, Assign, Stray});
}

bool Sketcher::primary() {
  if (acceptAny({Live, Dead, Void, Number}) || string()) return true;
  if (at(Agent) && nextKind() == LeftParen) {
    advance();
    agent();
  } else if (at(Name)) {
    binder_.use(advance(Role::Uses));
  } else if (at(LeftParen) || at(LeftBracket)) {
    bracketed(&Sketcher::innerValue);
  } else if (at(LeftBrace)) {
    bracketed(&Sketcher::meshEntry);
  } else {
    return false;
  }
  return true;
}

bool Sketcher::string() {
  if (!at(TextOpen)) return accept(Text);
  bracketed(&Sketcher::innerValue);
  return true;
}

void Sketcher::meshEntry() {
  const bool isWord = at(Name) || isKeyword(current().kind);
  if (isWord && (nextKind() == Colon || atCaret())) {
    advance(Role::Key);
  } else if (isKeyword(current().kind)) {
    statement();  // It was meant as a block, as in `if x { emit x }`.
  } else {
    innerValue();
  }
  if (accept(Colon)) innerValue();
}

// From its parameters on. Gives the offset at which its head ends.
uint32_t Sketcher::agent() {
  binder_.open(previousEnd(), true);
  if (require(at(LeftParen))) bracketed(&Sketcher::parameter);
  annotation();
  const uint32_t headEnd = previousEnd();
  const uint32_t outerLoops = std::exchange(loopDepth_, 0);
  body();
  loopDepth_ = outerLoops;
  binder_.close(previousEnd());
  return headEnd;
}

void Sketcher::parameter() {
  const uint32_t first = index_;
  accept(Ellipsis);
  const uint32_t name = declare(Kind::Parameter);
  annotation();
  if (accept(Assign)) innerValue();
  finish(name, first, previousEnd());
  seedOne(name);
  if (at(LeftBrace)) body();  // The `)` is missing.
}

void Sketcher::annotation() {
  if (!accept(Colon)) return;
  for (const std::string_view type : kAnnotationNames) suggest(type);
  if (atCaret() || std::ranges::count(kAnnotationNames, sketch_.text(current().span)) > 0) {
    advance(Role::Type);
  } else {
    accept(Name);
  }
}

void Sketcher::pattern() {
  acceptAny({Ellipsis, Minus});
  if (at(LeftBracket)) return bracketed(&Sketcher::pattern);
  if (at(LeftBrace)) return bracketed(&Sketcher::patternEntry);
  if (sketch_.text(current().span) == "_") {
    advance();
  } else if (declare(Kind::Variable) == kNone) {
    acceptAny({Live, Dead, Void, Number, Text});
  }
}

void Sketcher::patternEntry() {
  if (nextKind() == Colon && (at(Name) || isKeyword(current().kind))) advance(Role::Key);
  accept(Colon);
  pattern();
}

}  // namespace myxo::editor
